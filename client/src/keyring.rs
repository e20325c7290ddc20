//! The secrets that one server gave this user. Each is a small file that only the user can read.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;

use crate::{ClientError, ServerAddress};

const TOKEN: &str = "token";
const HOST_PREFIX: &str = "host-";
const OPERATOR_KEY: &str = "operator-key";

/// The token and host keys for one server, which are sent to no other.
#[derive(Clone, Debug)]
pub struct Keyring {
    folder: PathBuf,
}

impl Keyring {
    /// `CUPMACHINE_HOME`, or else the platform's folder for a program's data.
    pub fn home() -> PathBuf {
        let chosen =
            env::var_os("CUPMACHINE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        chosen.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("cupmachine"))
    }

    /// The keyring for `server` under `home`.
    pub fn new(home: &Path, server: &ServerAddress) -> Keyring {
        Keyring { folder: home.join("servers").join(server.folder_name()) }
    }

    /// The visitor's token, if it has been to this server.
    pub fn token(&self) -> Result<Option<String>, ClientError> {
        self.read(TOKEN)
    }

    /// Keeps a token, or with `None` drops it.
    pub fn set_token(&self, token: Option<&str>) -> Result<(), ClientError> {
        self.write(TOKEN, token)
    }

    /// The key to enter a room with: its own, or else the operator's.
    pub fn host_key(&self, room: &str) -> Result<Option<String>, ClientError> {
        Ok(self.read(&host_file(room))?.or(self.operator_key()?))
    }

    /// The rooms that this user hosts, in order, each with its key.
    pub fn host_keys(&self) -> Result<Vec<(String, String)>, ClientError> {
        let unreadable = |cause| ClientError::Keyring { path: self.folder.clone(), cause };
        let mut keys = Vec::new();
        for entry in fs::read_dir(&self.folder).map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name().to_string_lossy().into_owned();
            if let Some(room) = name.strip_prefix(HOST_PREFIX) {
                keys.extend(self.read(&name)?.map(|key| (room.to_owned(), key)));
            }
        }
        keys.sort();
        Ok(keys)
    }

    /// The key of the server's operator, if this user runs it.
    pub fn operator_key(&self) -> Result<Option<String>, ClientError> {
        self.read(OPERATOR_KEY)
    }

    /// Keeps a room's host key, or with `None` drops it.
    pub fn set_host_key(&self, room: &str, key: Option<&str>) -> Result<(), ClientError> {
        self.write(&host_file(room), key)
    }

    /// Keeps the key of the server's default rooms, or with `None` drops it.
    pub fn set_operator_key(&self, key: Option<&str>) -> Result<(), ClientError> {
        self.write(OPERATOR_KEY, key)
    }

    /// Keeps a new visitor's token unless another window was quicker, and gives the one that is kept.
    pub(crate) fn keep_first_token(&self, token: &str) -> Result<String, ClientError> {
        let is_first =
            self.draft(token).is_ok_and(|file| file.persist_noclobber(self.token_path()).is_ok());
        if !is_first {
            match self.token()? {
                Some(first) => return Ok(first),
                None => self.set_token(Some(token))?,
            }
        }
        Ok(token.to_owned())
    }

    pub(crate) fn token_path(&self) -> PathBuf {
        self.folder.join(TOKEN)
    }

    fn read(&self, name: &str) -> Result<Option<String>, ClientError> {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Ok(bytes) => {
                let secret = String::from_utf8_lossy(&bytes)
                    .trim_start_matches('\u{feff}')
                    .trim()
                    .to_owned();
                Ok(Some(secret).filter(|secret| !secret.is_empty()))
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(ClientError::Keyring { path, cause }),
        }
    }

    /// A temporary file is private from the start, and takes the real one's place in one step.
    fn draft(&self, secret: &str) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        writeln!(file, "{secret}")?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    fn write(&self, name: &str, secret: Option<&str>) -> Result<(), ClientError> {
        let path = self.folder.join(name);
        let replace = |secret: &str| {
            self.draft(secret)?.persist(&path).map(drop).map_err(|failed| failed.error)
        };
        let done = match secret {
            Some(secret) => replace(secret),
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        done.map_err(|cause| ClientError::Keyring { path, cause })
    }
}

fn host_file(room: &str) -> String {
    // An archived room is named ROOM.SUFFIX, and shares the host key of ROOM.
    let room = room.split('.').next().unwrap_or(room);
    let name = room.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    let safe =
        name.chars().filter(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')).take(100);
    format!("{HOST_PREFIX}{}", safe.collect::<String>())
}
