//! The bare command: play at once, and be the local server whenever there is none.

use std::net::SocketAddr;
use std::time::Duration;

use cupmachine_client::{RoomLink, ServerAddress};
use cupmachine_server::{Config, StartError};
use tokio::sync::oneshot;

use super::play;
use crate::hosting::{self, Hosted};
use crate::online::{Remote, block_on};
use crate::output::{Output, note};

pub const ROOM: &str = "sticks";
const PAUSE_BETWEEN_TAKEOVERS: Duration = Duration::from_millis(300);

pub async fn run(output: Output, remote: &Remote) -> anyhow::Result<()> {
    with_a_server(remote, |server| {
        let room = RoomLink { server: Some(server), room: ROOM.to_owned(), invitation: None };
        play::in_room(room, play::Wishes::default(), output, remote)
    })
    .await
}

/// Has `visit` call the server that the user named or else the local one, serving it if need be.
pub async fn with_a_server<Visit: Future<Output = anyhow::Result<()>>>(
    remote: &Remote,
    visit: impl FnOnce(ServerAddress) -> Visit,
) -> anyhow::Result<()> {
    if let Some(server) = remote.named_server()? {
        return visit(server).await;
    }
    let address = std::env::var(hosting::ADDRESS_VARIABLE)
        .unwrap_or_else(|_| hosting::DEFAULT_ADDRESS.to_owned());
    let interrupted = hosting::stop_signal()?;
    let (started, first_attempt) = oneshot::channel();
    let (stop, stopped) = oneshot::channel();
    // On its own thread, so that a terminal which is slow to read never holds up other visitors.
    let hosting = std::thread::spawn({
        let address = address.clone();
        move || block_on(host(&address, started, stopped))
    });
    let server = match first_attempt.await? {
        Ok(bound) => bound.into(),
        Err(StartError::AddressInUse(_)) => address.parse()?,
        Err(error) => return Err(error.into()),
    };
    let played = tokio::select! {
        played = visit(server) => played,
        () = interrupted => {
            note("\nRun this again to go on with an open game.");
            Ok(())
        }
    };
    drop(stop);
    hosting.join().unwrap_or(Ok(())).and(played)
}

/// Serves until `stopped`, beginning as soon as the address and the database are free.
async fn host(
    address: &str,
    started: oneshot::Sender<Result<SocketAddr, StartError>>,
    mut stopped: oneshot::Receiver<()>,
) -> anyhow::Result<()> {
    let start = || Hosted::start(address, Config::new(hosting::default_database()));
    let mut hosted = None;
    let _ = started.send(start().await.map(|first| hosted.insert(first).server.address()));
    loop {
        if let Some(hosted) = hosted {
            hosted.run(async { stopped.await.unwrap_or_default() }).await;
            return Ok(());
        }
        if tokio::time::timeout(PAUSE_BETWEEN_TAKEOVERS, &mut stopped).await.is_ok() {
            return Ok(());
        }
        hosted = start().await.ok();
    }
}
