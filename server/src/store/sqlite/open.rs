//! Opening a database file, and refusing one that is not ours to change.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::{Files, Sqlite};
use crate::store::database::OpenFailure;
use crate::store::pool::Pool;
use crate::store::{OpenError, StoreError, StoreResult};

/// Each entry takes the schema from the version of its index to the next.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

const APPLICATION_ID: [u8; 4] = *b"cups";
const MAGIC: &[u8] = b"SQLite format 3\0";
const VERSION_OFFSET: usize = 60;
const APPLICATION_ID_OFFSET: usize = 68;
const HEADER_BYTES: usize = 100;
const READERS: usize = 4;
const CACHED_STATEMENTS: usize = 128;

impl Sqlite {
    /// Opens the file, making it and its folder if need be, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<Sqlite, OpenError> {
        open(path).map_err(|failure| failure.at(path))
    }

    /// Opens a file that a server may be using, and never changes it.
    pub fn open_to_read(path: &Path) -> Result<Sqlite, OpenError> {
        let open = || {
            // A server would make an empty file its database, but there is nothing in it to read.
            if path.metadata()?.len() == 0 {
                return Err(OpenFailure::Foreign);
            }
            check_header(path)?;
            let readers = Pool::from_iter([reader(path)?]);
            Ok(Sqlite {
                readers,
                writer: Mutex::new(reader(path)?),
                files: None,
                temporary_folder: None,
            })
        };
        open().map_err(|failure: OpenFailure| failure.at(path))
    }

    /// The same data in the current schema. An older file is migrated in a temporary copy.
    pub fn up_to_date(self) -> StoreResult<Sqlite> {
        let version: u32 =
            self.writer.lock().pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version as usize == MIGRATIONS.len() {
            return Ok(self);
        }
        let failed = |cause: &dyn Display| StoreError::Failed(cause.to_string());
        let folder = TempDir::new().map_err(|cause| failed(&cause))?;
        let path = folder.path().join("copy.db");
        self.copy_into(&path)?;
        let mut copy = Sqlite::open(&path).map_err(|cause| failed(&cause))?;
        copy.temporary_folder = Some(folder);
        Ok(copy)
    }

    /// Keeps servers away from a path for as long as the file that it gives is open.
    pub fn reserve(path: &Path) -> Result<File, OpenError> {
        let reserve = || lock_beside(&path.canonicalize()?);
        reserve().map_err(|failure| failure.at(path))
    }

    /// Refuses a path whose server still runs, as it does when its file is moved from under it.
    pub fn check_unused(path: &Path) -> Result<(), OpenError> {
        if path.with_added_extension("lock").exists() {
            lock_beside(path).map_err(|failure| failure.at(path))?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl crate::store::Store {
    pub fn open_file(path: &Path) -> Result<Self, OpenError> {
        Sqlite::open(path).map(|file| Self::Sqlite(file.into()))
    }

    /// A store that is gone when it is dropped, and whose commits wait for no disk.
    pub fn in_memory(name: &str) -> Self {
        let connect = || {
            let connection = Connection::open(format!("file:/{name}?vfs=memdb")).unwrap();
            connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
            connection
        };
        let mut writer = connect();
        assert!(migrate(&mut writer).is_ok());
        let readers = Pool::from_iter([connect()]);
        Self::Sqlite(Box::new(Sqlite {
            readers,
            writer: Mutex::new(writer),
            files: None,
            temporary_folder: None,
        }))
    }
}

fn reader(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let reader = Connection::open_with_flags(path, flags)?;
    keep_statements(&reader)?;
    Ok(reader)
}

fn keep_statements(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // Without this, SQLite compiles a statement again whenever its `LIMIT` is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map(drop)
}

/// Marks the file as ours.
pub(super) fn sign(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))
}

fn open(path: &Path) -> Result<Sqlite, OpenFailure> {
    let path = resolve(path)?;
    check_header(&path)?;
    let lock = lock_beside(&path)?;
    let mut writer = Connection::open(&path)?;
    writer.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this has no effect.
    writer.pragma_update(None, "fullfsync", true)?;
    // Before WAL, so that the file's own header names us from its first commit.
    migrate(&mut writer)?;
    writer.pragma_update(None, "journal_mode", "WAL")?;
    keep_statements(&writer)?;
    let readers = (0..READERS).map(|_| reader(&path)).collect::<Result<Vec<_>, _>>()?;
    // A connection opens the log by its name at its first read, and by then that may be another file.
    for connection in [&writer].into_iter().chain(&readers) {
        connection.query_row("PRAGMA user_version", [], |_| Ok(()))?;
    }
    let files = Some(Mutex::new(Files::watch(&path, lock)?));
    Ok(Sqlite {
        readers: Pool::from_iter(readers),
        writer: Mutex::new(writer),
        files,
        temporary_folder: None,
    })
}

/// The path with its links followed, so that two names of one file share one lock.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if !path.exists() {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        File::options().append(true).create(true).open(path)?;
    }
    path.canonicalize()
}

/// Reads the bytes itself, because SQLite may write beside a file merely to open it.
fn check_header(path: &Path) -> Result<(), OpenFailure> {
    if !path.is_file() {
        return Err(OpenFailure::Foreign);
    }
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    if header.is_empty() {
        return Ok(());
    }
    let word_at = |offset: usize| header.get(offset..).and_then(<[u8]>::first_chunk::<4>).copied();
    if !header.starts_with(MAGIC) || word_at(APPLICATION_ID_OFFSET) != Some(APPLICATION_ID) {
        return Err(OpenFailure::Foreign);
    }
    match word_at(VERSION_OFFSET).map(u32::from_be_bytes) {
        Some(version) if version as usize > MIGRATIONS.len() => Err(OpenFailure::Newer),
        _ => Ok(()),
    }
}

fn lock_beside(path: &Path) -> Result<File, OpenFailure> {
    let lock = File::options().append(true).create(true).open(path.with_added_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenFailure::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn migrate(connection: &mut Connection) -> Result<(), OpenFailure> {
    let transaction = connection.transaction()?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (migration, reached) in
        MIGRATIONS.get(version as usize..).ok_or(OpenFailure::Newer)?.iter().zip(version + 1..)
    {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", reached)?;
        sign(&transaction)?;
    }
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_reach_the_drive_and_the_library_is_free_of_the_wal_reset_bug() {
        let folder = tempfile::tempdir().unwrap();
        let store = Sqlite::open(&folder.path().join("test.db")).unwrap();
        let setting = |name| store.writer.lock().pragma_query_value(None, name, |row| row.get(0));
        assert_eq!([setting("synchronous"), setting("fullfsync")], [Ok(2), Ok(1)]);
        assert!(rusqlite::version_number() >= 3_051_003);
    }
}
