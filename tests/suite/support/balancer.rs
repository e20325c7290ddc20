use std::sync::{Arc, Mutex};

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;

/// A plain load balancer: each connection goes to the next server that accepts it.
pub struct Balancer {
    /// The next to be tried comes first.
    servers: Arc<Mutex<Vec<String>>>,
    is_stalled: watch::Sender<bool>,
    task: JoinHandle<()>,
}

impl Balancer {
    pub async fn start(address: &str, servers: Vec<String>) -> Balancer {
        let listener = TcpListener::bind(address).await.unwrap();
        let servers = Arc::new(Mutex::new(servers));
        let (turns, (is_stalled, stalls)) = (servers.clone(), watch::channel(false));
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let mut turns = turns.lock().unwrap();
                tokio::spawn(pass_on(client, turns.clone(), stalls.clone()));
                turns.rotate_left(1);
            }
        });
        Balancer { servers, is_stalled, task }
    }

    /// A stall leaves its connections open and for ever silent, as a cut cable would.
    pub fn stall(&self, is_stalled: bool) {
        self.is_stalled.send_replace(is_stalled);
    }

    /// Sends a server no new connections, as after a failed health check.
    pub fn pass_over(&self, server: &str) {
        self.servers.lock().unwrap().retain(|other| other != server);
    }
}

impl Drop for Balancer {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn pass_on(mut client: TcpStream, servers: Vec<String>, mut stalls: watch::Receiver<bool>) {
    for address in servers {
        if let Ok(mut server) = TcpStream::connect(address).await {
            let _ = (client.set_nodelay(true), server.set_nodelay(true));
            tokio::select! {
                biased;
                _ = stalls.wait_for(|is_stalled| *is_stalled) => {}
                _ = tokio::io::copy_bidirectional(&mut client, &mut server) => return,
            }
            return std::future::pending().await;
        }
    }
}
