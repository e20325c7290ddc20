//! Running a server in this process, for `serve` and for the bare command.

use std::io;
use std::path::PathBuf;

use cupmachine_client::Keyring;
use cupmachine_server::{Config, Server, StartError, new_secret};

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7878";
pub const ADDRESS_VARIABLE: &str = "CUPMACHINE_LISTEN";

pub fn default_database() -> PathBuf {
    Keyring::home().join("cupmachine.db")
}

/// A started server whose default rooms this user hosts.
#[derive(Debug)]
pub struct Hosted {
    pub server: Server,
    keyring: Keyring,
}

impl Hosted {
    /// Leaves the operator's key where this user's clients find it. Unless one is set, each run has its own.
    pub async fn start(address: &str, mut config: Config) -> Result<Hosted, StartError> {
        let operator_key = config.operator_key.get_or_insert_with(new_secret).clone();
        let server = Server::start(address, config).await?;
        let keyring = Keyring::new(&Keyring::home(), &server.address().into());
        if let Err(error) = keyring.set_operator_key(Some(&operator_key)) {
            tracing::warn!(%error, "the operator's key was not kept; set --operator-key to host the default rooms");
        }
        Ok(Hosted { server, keyring })
    }

    pub async fn run(self, stop: impl Future<Output = ()>) {
        let stop = async {
            stop.await;
            // While the port is still ours, so that the next server's key is never the one removed.
            let _ = self.keyring.set_operator_key(None);
        };
        self.server.run(stop).await;
    }
}

/// Catches SIGINT, SIGTERM and the closing of the terminal from now on. The future ends at the first.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;

    // Handling it turns a write past the file-size limit from a death into an error.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Under nohup there is no terminal, and SIGHUP must stay ignored.
    let hang_up = io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            Some(()) = async { hang_up?.recv().await } => {}
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
