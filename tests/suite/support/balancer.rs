use std::sync::{Arc, Mutex};

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

/// A plain load balancer: each connection goes to the next server that accepts it.
pub struct Balancer {
    /// The next to be tried comes first.
    servers: Arc<Mutex<Vec<String>>>,
    task: JoinHandle<()>,
}

impl Balancer {
    pub async fn start(address: &str, servers: Vec<String>) -> Balancer {
        let listener = TcpListener::bind(address).await.unwrap();
        let servers = Arc::new(Mutex::new(servers));
        let turns = servers.clone();
        let task = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let mut turns = turns.lock().unwrap();
                tokio::spawn(pass_on(client, turns.clone()));
                turns.rotate_left(1);
            }
        });
        Balancer { servers, task }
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

async fn pass_on(mut client: TcpStream, servers: Vec<String>) {
    for address in servers {
        if let Ok(mut server) = TcpStream::connect(address).await {
            let _ = (client.set_nodelay(true), server.set_nodelay(true));
            let _ = tokio::io::copy_bidirectional(&mut client, &mut server).await;
            return;
        }
    }
}
