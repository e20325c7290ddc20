//! A fixed number of connections, each opened when it is first needed or found dead.

use parking_lot::{Condvar, Mutex};

use super::session::Session;
use crate::store::StoreResult;

#[derive(Debug)]
pub struct Pool {
    /// The places that are not in use, the most recently used last.
    free: Mutex<Vec<Option<Session>>>,
    freed: Condvar,
}

/// Gives its place back even after a panic.
struct Place<'a> {
    pool: &'a Pool,
    session: Option<Session>,
}

impl Pool {
    pub fn new(size: usize) -> Pool {
        Pool { free: Mutex::new((0..size).map(|_| None).collect()), freed: Condvar::new() }
    }

    /// Waits for a connection, and rolls it back if `work` fails.
    pub fn with<T>(
        &self,
        open: impl FnOnce() -> StoreResult<Session>,
        work: impl FnOnce(&Session) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let mut place = self.take_place();
        let session = place.session.take().filter(Session::is_open).map_or_else(open, Ok)?;
        let result = work(&session);
        place.session = Some(session).filter(|used| result.is_ok() || used.roll_back().is_ok());
        result
    }

    fn take_place(&self) -> Place<'_> {
        let mut free = self.free.lock();
        self.freed.wait_while(&mut free, |free| free.is_empty());
        Place { pool: self, session: free.pop().flatten() }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.pool.free.lock().push(self.session.take());
        self.pool.freed.notify_one();
    }
}
