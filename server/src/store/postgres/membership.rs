//! The connection on which a node says that it is alive. No other work can delay it.

use std::time::{Duration, Instant};

use super::Postgres;
use super::session::{ConnectOptions, Session, WaitLimit};
use crate::store::StoreResult;
use crate::store::sql::Sql;

/// A node has a new one each time that it joins.
pub type NodeId = u64;

#[derive(Debug)]
pub struct Membership {
    options: ConnectOptions,
    address: String,
    lease: Duration,
    session: Option<Session>,
}

impl Postgres {
    /// For a node that its peers reach at `address`, and whose row lasts for `lease` unless renewed.
    pub fn membership(&self, address: String, lease: Duration) -> Membership {
        Membership { options: self.options.clone(), address, lease, session: None }
    }
}

impl Membership {
    pub fn join(&mut self, node: NodeId, deadline: Instant) -> StoreResult<()> {
        let (address, sessions) = (self.address.clone(), self.options.name.clone());
        let sql = "INSERT INTO nodes VALUES ($1, $2, $3, now() + make_interval(secs => $4))";
        let seconds = self.lease.as_secs_f64();
        self.ask(deadline, |db| db.all(sql, &[&node, &address, &sessions, &seconds], |_| Ok(())))
            .map(drop)
    }

    /// False if the others have given the node up.
    pub fn renew(&mut self, node: NodeId, deadline: Instant) -> StoreResult<bool> {
        let sql = "UPDATE nodes SET expires = now() + make_interval(secs => $2)
                   WHERE id = $1 RETURNING id";
        let seconds = self.lease.as_secs_f64();
        Ok(self.ask(deadline, |db| db.one(sql, &[&node, &seconds], |_| Ok(())))?.is_some())
    }

    /// Leaves to the others whatever rooms this process still holds, under any id.
    pub fn leave(&mut self, deadline: Instant) -> StoreResult<()> {
        // These are statements that it gave up on and could not cancel at the time.
        let hang_up = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                       WHERE application_name = $1 AND usename = current_user
                       AND state <> 'idle' AND pid <> pg_backend_pid()";
        let (remove, sessions) =
            ("DELETE FROM nodes WHERE sessions = $1", self.options.name.clone());
        self.ask(deadline, |db| {
            db.run(hang_up, &[&sessions])?;
            db.all(remove, &[&sessions], |_| Ok(())).map(drop)
        })
    }

    /// Each statement commits by itself, so that a node which freezes holds no lock on its row.
    fn ask<T>(
        &mut self,
        deadline: Instant,
        ask: impl FnOnce(&dyn Sql) -> StoreResult<T>,
    ) -> StoreResult<T> {
        let limit = WaitLimit { deadline: Some(deadline), ..WaitLimit::default() };
        self.session.iter_mut().for_each(|session| session.limit = limit.clone());
        let session = match self.session.take().filter(Session::is_open) {
            Some(session) => session,
            None => {
                let session = Session::open(&self.options, limit)?;
                session.run_script("SET default_transaction_read_only = off")?;
                session
            }
        };
        ask(&session).inspect(|_| self.session = Some(session))
    }
}
