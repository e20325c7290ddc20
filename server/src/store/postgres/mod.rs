//! The store that several nodes share, and the rows by which they divide the rooms.

mod commit;
mod import;
mod join_codes;
mod leases;
mod lifeline;
mod pool;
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
pub use lifeline::{Lifeline, NodeId};
pub use url::{PostgresUrl, UrlError};

use super::database::Obstacle;
use super::sql::{Backend, Sql};
use super::{Committed, OpenError, StoreResult, Write};
use pool::Pool;
use session::{Dial, Patience, Session};

const READERS: usize = 8;
const ATTEMPTS_AFTER_DEADLOCKS: usize = 8;

#[derive(Debug)]
pub struct Postgres {
    dial: Dial,
    /// The journal's, so that a commit never waits for reads.
    writer: Pool,
    readers: Pool,
    /// Cancelled while the store is suspended.
    in_touch: Mutex<CancellationToken>,
}

impl Postgres {
    /// Connects, and brings the schema up to date. A transaction that this process leaves waiting
    /// for `idle_limit`, as it does when frozen, is ended by PostgreSQL.
    pub fn open(url: &PostgresUrl, idle_limit: Duration) -> Result<Postgres, OpenError> {
        let store = Postgres::new(url, idle_limit);
        let migrated = store.transaction(&store.writer, schema::migrate);
        migrated.unwrap_or_else(|error| Err(error.into())).map_err(|why| why.at(url.clone()))?;
        Ok(store)
    }

    /// Connects to a database that nodes may be using, and never changes it.
    pub fn open_to_read(url: &PostgresUrl) -> Result<Postgres, OpenError> {
        let store = Postgres::new(url, Duration::ZERO);
        let checked = store.read(schema::check_current);
        checked.unwrap_or_else(|error| Err(error.into())).map_err(|why| why.at(url.clone()))?;
        Ok(store)
    }

    /// Fails every call under way, and every later one until [`Postgres::resume`], without waiting
    /// for a database that may never answer.
    pub fn suspend(&self) {
        self.in_touch.lock().cancel();
    }

    pub fn resume(&self) {
        let mut in_touch = self.in_touch.lock();
        if in_touch.is_cancelled() {
            *in_touch = CancellationToken::new();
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

    fn new(url: &PostgresUrl, idle_limit: Duration) -> Postgres {
        let name = format!("cupmachine {:016x}", rand::random::<u64>());
        Postgres {
            dial: Dial { url: url.clone(), name, idle_limit },
            writer: Pool::new(1),
            readers: Pool::new(READERS),
            in_touch: Mutex::default(),
        }
    }

    fn connect(&self) -> StoreResult<Session> {
        let cancel = self.in_touch.lock().clone();
        Session::open(&self.dial, Patience { cancel, deadline: None })
    }

    /// Commits `work`, which is done again if PostgreSQL undoes it to end a deadlock.
    fn transaction<T>(
        &self,
        pool: &Pool,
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
        pool.with(|| self.connect(), persist)
    }

    /// A transaction that is not the journal's.
    fn write<T>(&self, work: impl Fn(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        self.transaction(&self.readers, |db| work(db))
    }
}

impl Backend for Postgres {
    fn transact(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        self.transaction(&self.writer, |db| commit::apply(db, batches))
    }

    fn read<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        self.readers.with(|| self.connect(), |db| read(db))
    }

    fn read_together<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ";
        self.readers.with(|| self.connect(), |db| db.within(begin, |db| read(db)))
    }
}

/// What the database said, or else why it is not ours to use.
type Verdict<T> = StoreResult<Result<T, Obstacle>>;
