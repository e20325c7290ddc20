//! Starting, accepting connections, and stopping.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use futures::future::BoxFuture;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::cluster::LeaseRenewer;
use crate::common::time::SteadyClock;
use crate::config::Config;
use crate::connection::Frontend;
use crate::http;
use crate::operator::allow_many_sockets;
use crate::operator::startup::Opened;
use crate::runner::memory::Memory;
use crate::runner::pool::Pool;
use crate::runner::{
    Services, directory, keep_up_with_cluster, league, wake_rooms_when_due, watch_for_stalls,
};
use crate::store::OpenError;
use crate::store::journal::Journal;

/// Accepting fails when the process is out of files. This gives connections time to close.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Something else listens there.
    #[error(
        "{0} is already in use; stop what is listening there, or choose another port with --listen"
    )]
    AddressInUse(String),
    /// The address is malformed, forbidden or not this machine's.
    #[error(
        "cannot listen on {0} ({1}); give --listen an address of this machine, such as 127.0.0.1:7878"
    )]
    BadAddress(String, String),
    /// The database was refused.
    #[error(transparent)]
    Database(#[from] OpenError),
    /// The system refused a thread.
    #[error("cannot start the server's threads ({0}); raise the system's limit on them")]
    Threads(String),
}

/// A server that is bound to its address and has its database open.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    services: Arc<Services>,
    writer: thread::JoinHandle<()>,
    renewer: Option<LeaseRenewer>,
}

impl Server {
    /// Binds `address`, opens the database, and sets going the games that were in progress.
    pub async fn start(address: &str, config: Config) -> Result<Server, StartError> {
        let unusable = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::AddressInUse(address.to_owned()),
            _ => StartError::BadAddress(address.to_owned(), error.to_string()),
        };
        allow_many_sockets();
        super::allocator::return_large_blocks();
        let listener = TcpListener::bind(address).await.map_err(unusable)?;
        let address = listener.local_addr().map_err(unusable)?;

        let (stopping, opening) = (CancellationToken::new(), config.clone());
        let open = {
            let stopping = stopping.clone();
            move || Opened::open(&opening, address, stopping)
        };
        let opened = tokio::task::spawn_blocking(open).await;
        let Opened { store, busy_rooms, node, metrics } =
            opened.map_err(|error| StartError::Threads(error.to_string()))??;
        let (cluster, renewer) = node.unzip();

        let no_threads = |error: io::Error| StartError::Threads(error.to_string());
        let metrics = Arc::new(metrics);
        let (journal, writer) =
            Journal::start(store.clone(), metrics.clone()).map_err(no_threads)?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let services = Arc::new(Services {
            memory: Memory::new(config.limits.room_memory_bytes),
            config,
            port: address.port(),
            store,
            cluster,
            journal,
            pool: Pool::start(cores).map_err(no_threads)?,
            directory: Default::default(),
            past_machines: Default::default(),
            league_is_wanted: Default::default(),
            budgets: Arc::default(),
            clock: Arc::new(SteadyClock::start()),
            metrics,
            draining: Default::default(),
            stopping,
            tasks: Default::default(),
        });
        for name in busy_rooms {
            directory::open(&services, &name);
        }
        Ok(Server { listener, address, services, writer, renewer })
    }

    /// The address that it is bound to, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop`, then saves every room and closes every connection and the database.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Server { listener, address, services, writer, renewer } = self;
        tracing::info!(%address, database = %services.config.database, "serving");
        let drain = async {
            stop.await;
            services.draining.cancel();
            tokio::time::sleep(services.config.drain).await;
        };
        tokio::select! {
            () = serve(&listener, &services) => {}
            () = drain => {}
        }
        // A node's callers have others to turn to. A lone server's port goes last, so that whoever
        // takes it over finds the database free.
        let listener = renewer.is_none().then_some(listener);
        services.stopping.cancel();
        services.tasks.close();
        services.tasks.wait().await;
        drop(services);
        let finish = || (writer.join(), renewer.map(LeaseRenewer::leave));
        let _ = tokio::task::spawn_blocking(finish).await;
        drop(listener);
        tracing::info!("stopped");
    }
}

/// A future is compiled in the crate that polls it. The box keeps every connection's code in this
/// one, which is optimised more than the program.
#[inline(never)]
fn serve<'a>(listener: &'a TcpListener, services: &'a Arc<Services>) -> BoxFuture<'a, ()> {
    services.tasks.spawn(keep_up_with_cluster(services.clone()));
    services.tasks.spawn(wake_rooms_when_due(services.clone()));
    services.tasks.spawn(watch_for_stalls(services.clone()));
    services.tasks.spawn(league::play_in_idle_time(services.clone()));
    Box::pin(accept(listener, services))
}

async fn accept(listener: &TcpListener, services: &Arc<Services>) {
    let frontend = Arc::new(Frontend::new(services.clone()));
    let places =
        Arc::new(Semaphore::new(services.config.limits.connections.min(Semaphore::MAX_PERMITS)));
    while let Ok(place) = places.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, peer)) => {
                drop(services.tasks.spawn(http::serve(frontend.clone(), stream, peer.ip(), place)))
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::{SinkExt, StreamExt};
    use tokio_tungstenite::tungstenite::Message;

    use super::*;
    use crate::room::Input;
    use crate::runner::Mail;

    /// Sends the requests one after another, and gives the first message that holds `wanted`.
    async fn exchange(
        socket: &mut (
                 impl SinkExt<Message>
                 + StreamExt<Item = tokio_tungstenite::tungstenite::Result<Message>>
                 + Unpin
             ),
        requests: &[&str],
        wanted: &str,
    ) -> String {
        for request in requests {
            assert!(
                socket
                    .send(Message::text(format!(r#"{{"id":1,"request":{request}}}"#)))
                    .await
                    .is_ok()
            );
        }
        loop {
            let text = socket.next().await.unwrap().unwrap().to_string();
            if text.contains(wanted) {
                return text;
            }
        }
    }

    #[tokio::test]
    async fn a_panic_in_one_room_leaves_the_others_playing_and_that_room_reloads() {
        let folder = tempfile::tempdir().unwrap();
        let server =
            Server::start("127.0.0.1:0", Config::new(folder.path().join("test.db"))).await.unwrap();
        let (url, services) = (format!("ws://{}", server.address()), server.services.clone());
        tokio::spawn(server.run(std::future::pending()));
        let hello = format!(r#"{{"hello":{{"token":"{}"}}}}"#, "0".repeat(32));
        let sit = r#"{"sit":{"key":"k","opponent":"random","terms":{"seat":0}}}"#;
        let first_move = r#"{"move":{"table":1,"version":0,"move":"1"}}"#;
        let seated_in = async |room: &str| {
            let (mut socket, _) = tokio_tungstenite::connect_async(&url).await.unwrap();
            exchange(
                &mut socket,
                &[&hello, &format!(r#"{{"enter":{{"room":"{room}"}}}}"#), sit],
                r#""seated""#,
            )
            .await;
            socket
        };
        let (mut struck, mut spared) = (seated_in("sticks").await, seated_in("takeaway").await);

        directory::open(&services, "sticks").send(Mail::Input(Input::Panic)).await.unwrap();
        assert!(exchange(&mut struck, &[], r#""error""#).await.contains("restarting"));
        exchange(&mut spared, &[first_move], r#""moved""#).await;
        exchange(&mut seated_in("sticks").await, &[first_move], r#""moved""#).await;
        assert_eq!(services.metrics.room_failures.get(), 1);
    }
}
