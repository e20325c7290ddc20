//! The embedded store: one file, one writer, and several readers beside it.

mod files;
mod open;
mod statements;

use std::path::Path;

use parking_lot::Mutex;
use rusqlite::{Connection, TransactionBehavior};
use tempfile::TempDir;

use super::pool::Pool;
use super::sql::{self, Sql};
use super::*;
use files::Files;
pub use files::log_of;

#[derive(Debug)]
pub struct Sqlite {
    readers: Pool<Connection>,
    writer: Mutex<Connection>,
    /// A server's. They are released after the connections close.
    files: Option<Mutex<Files>>,
    temporary_folder: Option<TempDir>,
}

impl Sqlite {
    /// `target` must be an empty file.
    pub fn copy_into(&self, target: &Path) -> StoreResult<()> {
        self.writer.lock().execute("VACUUM INTO ?", [target.to_string_lossy()])?;
        Ok(())
    }

    /// The first thing that SQLite finds wrong with the file.
    pub fn damage(&self) -> Option<String> {
        let found =
            self.readers.with(|db| db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)));
        Some(found.unwrap_or_else(|error| error.to_string())).filter(|found| found != "ok")
    }

    /// Fails while the database or its log is not where it was opened.
    pub(super) fn check_files(&self) -> StoreResult<()> {
        self.files.as_ref().map_or(Ok(()), |files| files.lock().check())
    }

    pub(super) fn salvage(&self) {
        if let Some(files) = &self.files {
            files.lock().salvage(&self.writer.lock());
        }
    }

    pub(super) fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        self.write(|db| batches.iter().map(|batch| apply(db, batch)).collect())
    }

    pub(super) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.check_files()?;
        let mut writer = self.writer.lock();
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let done = work(&transaction)?;
        transaction.commit()?;
        Ok(done)
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        self.readers.with(|db| read(db))
    }

    pub(super) fn read_together<T>(
        &self,
        read: impl FnOnce(&dyn Sql) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.readers.with(|db| read(&*db.transaction()?))
    }
}

impl Drop for Sqlite {
    /// As it closes, SQLite empties its log only into a file that has not been moved.
    fn drop(&mut self) {
        self.salvage();
    }
}

fn apply(db: &Connection, batch: &[Write]) -> StoreResult<Committed> {
    let mut committed = Committed::default();
    for write in batch {
        match write {
            Write::Probe => open::sign(db)?,
            write => sql::write::apply(db, write, &mut committed)?,
        }
    }
    Ok(committed)
}
