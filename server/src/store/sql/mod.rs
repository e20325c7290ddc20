//! The store in SQL, written once for every database.
//!
//! Statements keep to what SQLite and PostgreSQL both understand, and each gets them as written.

pub mod cleanup;
mod drafts;
mod games;
mod history;
mod hosting;
mod invitations;
mod levels;
mod machines;
#[cfg(test)]
mod plans;
mod pupils;
mod read;
mod tournaments;
mod values;
mod waiting;
mod watching;
pub mod write;

pub use drafts::DraftId;
pub use read::{rating_row, subject};
pub use values::{Json, Row, ToValue, Value, subject_columns};
pub use waiting::RoomAgenda;

use super::StoreResult;

pub type Params<'a> = &'a [&'a dyn ToValue];

/// One connection.
pub trait Sql {
    /// The statement may be held back until the next query or the commit, and then fails that.
    fn run(&self, sql: &str, params: Params) -> StoreResult<()>;

    fn for_each_row(
        &self,
        sql: &str,
        params: Params,
        visit: &mut dyn FnMut(&dyn Row) -> StoreResult<()>,
    ) -> StoreResult<()>;
}

impl dyn Sql + '_ {
    pub fn all<T>(
        &self,
        sql: &str,
        params: Params,
        mut read: impl FnMut(&dyn Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        let mut found = Vec::new();
        self.for_each_row(sql, params, &mut |row| read(row).map(|item| found.push(item)))?;
        Ok(found)
    }

    /// For a query that finds one row at most.
    pub fn one<T>(
        &self,
        sql: &str,
        params: Params,
        read: impl FnMut(&dyn Row) -> StoreResult<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(sql, params, read)?.pop())
    }
}
