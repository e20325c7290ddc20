//! Noticing that a database's files were moved or deleted under its server.
//!
//! SQLite would go on writing to them, and the next start would find none of that.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::common::time::system_time_ms;
use crate::store::{StoreError, StoreResult};

/// The files that a server writes. They must be dropped after its connections, because closing
/// any handle to a file ends the locks that SQLite holds on it.
#[derive(Debug)]
pub struct Files {
    path: PathBuf,
    database: File,
    /// The database and its log, as they were opened.
    identities: Vec<(PathBuf, Identity)>,
    /// Whether the database file has been given all that was committed, since one went missing.
    is_salvaged: bool,
    /// Keeps other servers out.
    _lock: File,
}

/// A device and an inode.
type Identity = (u64, u64);

impl Files {
    /// The log must exist by now.
    pub fn watch(path: &Path, lock: File) -> io::Result<Files> {
        let identify = |path: PathBuf| fs::metadata(&path).map(|found| (path, identity(&found)));
        Ok(Files {
            path: path.to_owned(),
            database: File::open(path)?,
            identities: vec![identify(path.to_owned())?, identify(log_of(path))?],
            is_salvaged: false,
            _lock: lock,
        })
    }

    /// Fails while a file is not in its place.
    pub fn check(&mut self) -> StoreResult<()> {
        let missing = self.identities.iter().find(|(path, opened)| {
            !fs::metadata(path).is_ok_and(|found| identity(&found) == *opened)
        });
        self.is_salvaged &= missing.is_some();
        missing.map_or(Ok(()), |(path, _)| {
            let path = path.display();
            Err(StoreError::Failed(format!(
                "{path} was moved or deleted; move it back, or restart the server"
            )))
        })
    }

    /// If a file is not in its place, sees to it that nothing committed is lost.
    pub fn salvage(&mut self, writer: &Connection) {
        if self.check().is_ok() || self.is_salvaged {
            return;
        }
        let saved = self.save_all(writer);
        self.is_salvaged = saved.is_ok();
        match saved {
            Ok(()) => {
                tracing::warn!("a file is missing, but all that was committed has been saved")
            }
            Err(error) => {
                tracing::error!(%error, "a file is missing, and its data could not be saved")
            }
        }
    }

    /// Empties the log into the database file, wherever that now is.
    fn save_all(&self, writer: &Connection) -> StoreResult<()> {
        // To move a file to another disk is to copy and delete it, and that copy lacks the log.
        if self.database.metadata().is_ok_and(|found| is_deleted(&found)) {
            let copy = self.path.with_added_extension(format!("rescued-{}", system_time_ms()));
            writer.execute("VACUUM INTO ?", [copy.to_string_lossy()]).inspect_err(|_| {
                let _ = fs::remove_file(&copy);
            })?;
            tracing::warn!(copy = %copy.display(), "the database was deleted, so a copy was saved");
            // The next attempt would make a second copy, and this one lacks nothing.
            let _ = empty_log(writer);
            return Ok(());
        }
        empty_log(writer)
    }
}

/// The path of a database's write-ahead log.
pub fn log_of(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

fn empty_log(writer: &Connection) -> StoreResult<()> {
    match writer.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get("busy"))? {
        true => Err(StoreError::Failed("it is still being read".into())),
        false => Ok(()),
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(unix)]
fn is_deleted(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) == 0
}

/// Windows lets nobody move or delete a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    (0, 0)
}

#[cfg(not(unix))]
fn is_deleted(_: &Metadata) -> bool {
    false
}
