//! A fixed number of connections, each lent to one thread at a time.

use parking_lot::{Condvar, Mutex};

#[derive(Debug)]
pub struct Pool<C> {
    /// The most recently used comes last.
    free: Mutex<Vec<C>>,
    freed: Condvar,
}

/// Gives its connection back even after a panic.
struct Loan<'a, C> {
    pool: &'a Pool<C>,
    connection: Option<C>,
}

impl<C> Pool<C> {
    /// Waits for a connection.
    pub fn with<T>(&self, work: impl FnOnce(&mut C) -> T) -> T {
        let mut free = self.free.lock();
        self.freed.wait_while(&mut free, |free| free.is_empty());
        let mut loan = Loan { pool: self, connection: free.pop() };
        drop(free);
        work(loan.connection.as_mut().expect("the wait ends only when one is free"))
    }
}

impl<C> FromIterator<C> for Pool<C> {
    fn from_iter<I: IntoIterator<Item = C>>(connections: I) -> Pool<C> {
        Pool { free: Mutex::new(Vec::from_iter(connections)), freed: Condvar::new() }
    }
}

impl<C> Drop for Loan<'_, C> {
    fn drop(&mut self) {
        self.pool.free.lock().extend(self.connection.take());
        self.pool.freed.notify_one();
    }
}
