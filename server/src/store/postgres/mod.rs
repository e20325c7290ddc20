//! The store that several nodes share, and the rows by which they divide the rooms.

mod commit;
mod import;
mod join_codes;
mod leases;
mod membership;
mod parameters;
mod schema;
#[cfg(all(test, unix))]
pub mod scratch;
mod session;
#[cfg(all(test, unix))]
mod tests;
mod tls;
mod url;
mod values;

use std::time::Duration;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub use leases::{Peer, Usage};
pub use membership::{Membership, NodeId};
pub use url::{PostgresUrl, UrlError};

use super::database::OpenFailure;
use super::pool::Pool;
use super::sql::Sql;
use super::{Committed, OpenError, StoreResult, Write};
use session::{ConnectOptions, Session, WaitLimit};

const READERS: usize = 8;
const ATTEMPTS_AFTER_DEADLOCKS: usize = 8;

/// Each connection is opened when it is first needed or found dead.
type Sessions = Pool<Option<Session>>;

#[derive(Debug)]
pub struct Postgres {
    options: ConnectOptions,
    /// The journal's, so that a commit never waits for reads.
    writer: Sessions,
    readers: Sessions,
    /// Cancelled while the store is suspended.
    suspension: Mutex<CancellationToken>,
}

impl Postgres {
    /// Connects, and brings the schema up to date. A transaction that this process leaves waiting
    /// for `idle_limit`, as it does when frozen, is ended by PostgreSQL.
    pub fn open(url: &PostgresUrl, idle_limit: Duration) -> Result<Postgres, OpenError> {
        let store = Postgres::new(url, idle_limit)?;
        let migrated = store.transaction(&store.writer, schema::migrate);
        migrated.unwrap_or_else(|error| Err(error.into())).map_err(|why| why.at(url.clone()))?;
        Ok(store)
    }

    /// Connects to a database that nodes may be using, and never changes it.
    pub fn open_to_read(url: &PostgresUrl) -> Result<Postgres, OpenError> {
        let store = Postgres::new(url, Duration::ZERO)?;
        let checked = store.read(schema::check_current);
        checked.unwrap_or_else(|error| Err(error.into())).map_err(|why| why.at(url.clone()))?;
        Ok(store)
    }

    /// Fails every call under way, and every later one until [`Postgres::resume`], without waiting
    /// for a database that may never answer.
    pub fn suspend(&self) {
        self.suspension.lock().cancel();
    }

    pub fn resume(&self) {
        let mut suspension = self.suspension.lock();
        if suspension.is_cancelled() {
            *suspension = CancellationToken::new();
        }
    }

    /// What a node shows another, to be believed.
    pub fn shared_secret(&self) -> StoreResult<String> {
        let secret =
            |db: &dyn Sql| db.one("SELECT secret FROM cupmachine", &[], |row| row.get("secret"));
        self.read(secret)?.ok_or_else(|| super::StoreError::damaged("secret", "it is missing"))
    }

    /// The address from which PostgreSQL sees this process come, unless that is a Unix socket.
    pub fn own_address(&self) -> StoreResult<Option<String>> {
        let sql = "SELECT host(inet_client_addr()) AS host";
        self.read(|db| db.one(sql, &[], |row| row.get("host"))).map(Option::flatten)
    }

    fn new(url: &PostgresUrl, idle_limit: Duration) -> Result<Postgres, OpenError> {
        let name = format!("cupmachine {:016x}", rand::random::<u64>());
        let options = ConnectOptions { url: url.clone(), name, idle_limit };
        match Session::is_pooled_by_transaction(&options) {
            Ok(false) => Ok(Postgres {
                options,
                writer: Pool::from_iter([None]),
                readers: (0..READERS).map(|_| None).collect(),
                suspension: Mutex::default(),
            }),
            Ok(true) => Err(OpenError::Pooled(url.clone().into())),
            Err(error) => Err(OpenFailure::from(error).at(url.clone())),
        }
    }

    /// Waits for a connection, and rolls it back if `work` fails.
    fn with_session<T>(
        &self,
        pool: &Sessions,
        work: impl FnOnce(&Session) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let open = || {
            let cancel = self.suspension.lock().clone();
            Session::open(&self.options, WaitLimit { cancel, deadline: None })
        };
        pool.with(|kept| {
            let session = kept.take().filter(Session::is_open).map_or_else(open, Ok)?;
            let result = work(&session);
            *kept = Some(session).filter(|used| result.is_ok() || used.roll_back().is_ok());
            result
        })
    }

    /// Commits `work`, which is done again if PostgreSQL undoes it to end a deadlock.
    fn transaction<T>(
        &self,
        pool: &Sessions,
        work: impl Fn(&Session) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let attempt = |db: &Session| db.within("BEGIN READ WRITE", &work);
        let persist = |db: &Session| {
            for _ in 1..ATTEMPTS_AFTER_DEADLOCKS {
                match attempt(db) {
                    Err(_) if db.met_deadlock() => db.roll_back()?,
                    result => return result,
                }
            }
            attempt(db)
        };
        self.with_session(pool, persist)
    }

    /// A transaction that is not the journal's.
    fn write<T>(&self, work: impl Fn(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        self.transaction(&self.readers, |db| work(db))
    }

    pub(super) fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        self.transaction(&self.writer, |db| commit::apply(db, batches))
    }

    pub(super) fn clean_up(&self) -> StoreResult<bool> {
        self.transaction(&self.writer, |db| commit::clean_up(db))
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        self.with_session(&self.readers, |db| read(db))
    }

    pub(super) fn read_together<T>(
        &self,
        read: impl FnOnce(&dyn Sql) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ";
        self.with_session(&self.readers, |db| db.within(begin, |db| read(db)))
    }
}

/// What the database said, or else why it is not ours to use.
type Checked<T> = StoreResult<Result<T, OpenFailure>>;
