use std::io;
use std::path::PathBuf;

use cupmachine_protocol::{Refusal, code};

pub(crate) const NO_ANSWER: &str = "no answer";
pub(crate) const OUT_OF_FILES: &str = "too many open files";

/// What can go wrong between a client and a server.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// No connection could be made.
    #[error("cannot reach a cupmachine server at {server} ({cause}); {}", way_to_reach(.cause))]
    Unreachable { server: String, cause: String },
    /// The connection ended, for the reason given.
    #[error("the connection to the server was lost ({0}); try again")]
    Lost(String),
    /// The server said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The server said something that does not fit the request.
    #[error("the server's answer was not understood; use a client of the same release")]
    Unexpected,
    /// The server at this address now has other data.
    #[error(
        "the server came back with another database, which does not have your game; start again"
    )]
    OtherDatabase,
    /// A token or key could not be read or kept.
    #[error("cannot use {} ({cause}); fix its permissions, or set CUPMACHINE_HOME to a folder of yours", path.display())]
    Keyring { path: PathBuf, cause: io::Error },
    /// The terminal or pipe failed.
    #[error(transparent)]
    Terminal(#[from] io::Error),
}

fn way_to_reach(cause: &str) -> &'static str {
    if cause.contains("certificate") {
        "use a name that its certificate has, renew it, or name its authority's file in SSL_CERT_FILE"
    } else if cause == NO_ANSWER {
        "it may have all the connections that it allows, so try again shortly, or name another with --server"
    } else if cause == OUT_OF_FILES {
        "make fewer connections, or raise the limit that `ulimit -Hn` shows"
    } else {
        "start one with `cupmachine serve`, or name another with --server"
    }
}

impl ClientError {
    /// Whether connecting again may help.
    pub(crate) fn is_passing(&self) -> bool {
        match self {
            ClientError::Unreachable { .. } | ClientError::Lost(_) => true,
            ClientError::Refused(refusal) => {
                [code::RESTARTING, code::STORAGE_FAILED].contains(&&*refusal.code)
            }
            _ => false,
        }
    }

    /// The cause alone, without advice.
    pub(crate) fn cause(&self) -> String {
        match self {
            ClientError::Unreachable { cause, .. } | ClientError::Lost(cause) => cause.clone(),
            other => other.to_string().split(';').next().unwrap_or_default().to_owned(),
        }
    }
}
