//! One connection to PostgreSQL. Its calls block, and its statements are pipelined.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::task::Poll;
use std::time::{Duration, Instant};

use futures::TryStreamExt;
use futures::future::OptionFuture;
use tokio::runtime::{self, Runtime};
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Error, SimpleQueryMessage, Statement};
use tokio_util::sync::CancellationToken;

use super::PostgresUrl;
use crate::store::sql::{Params, Row, Sql, Value};
use crate::store::{StoreError, StoreResult};

/// Short enough to try a second host within one lease.
const TIME_TO_REACH_A_HOST: Duration = Duration::from_secs(2);
const TIME_TO_LOG_IN: Duration = Duration::from_secs(8);
/// How long a connection that has gone dead may seem merely slow.
const SILENCE_LIMIT: Duration = Duration::from_secs(10);
/// Short, because the database may be out of reach, and the caller is waiting to say so.
const TIME_TO_CANCEL: Duration = Duration::from_millis(500);
const PAUSE_BETWEEN_CANCELS: Duration = Duration::from_millis(100);
const MOST_STATEMENTS_QUEUED: usize = 2048;

const SETTINGS: &str = "
    -- Every query has an index meant for it, and a plan made while a table was small must use that.
    SET enable_seqscan = off;
    SET enable_hashjoin = off;
    SET enable_mergejoin = off;
    SET jit = off;
    -- If a BEGIN fails, the writes that were sent behind it must not commit one by one.
    SET default_transaction_read_only = on;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

/// How a process connects.
#[derive(Clone, Debug)]
pub struct ConnectOptions {
    pub url: PostgresUrl,
    /// The `application_name` of its sessions.
    pub name: String,
    /// How long it may sit in a transaction before PostgreSQL hangs up. Zero is for ever.
    pub idle_limit: Duration,
}

/// When to stop waiting for an answer.
#[derive(Clone, Debug, Default)]
pub struct WaitLimit {
    pub cancel: CancellationToken,
    pub deadline: Option<Instant>,
}

#[derive(Debug)]
pub struct Session {
    pub limit: WaitLimit,
    client: Client,
    prepared: RefCell<HashMap<String, Statement>>,
    queue: RefCell<Vec<(Statement, Vec<Value<'static>>)>>,
    met_deadlock: Cell<bool>,
    /// Whether a statement may still be running, because the wait for it was given up.
    gave_up: Cell<bool>,
    url: PostgresUrl,
    driver: Driver,
}

/// Runs a connection on whichever thread is using it, which spares two thread switches a round trip.
#[derive(Debug)]
struct Driver(Option<Runtime>);

impl Session {
    pub fn open(options: &ConnectOptions, limit: WaitLimit) -> StoreResult<Session> {
        let mut session = Session::log_in(options, limit.clone())?;
        let idle_ms = options.idle_limit.as_millis();
        session.run_script(&format!(
            "{SETTINGS}; SET idle_in_transaction_session_timeout = {idle_ms}"
        ))?;
        session.limit = limit;
        Ok(session)
    }

    /// Whether a pooler in between lends its sessions out by the transaction. Then a connection
    /// sees its session change, or two connections see the same one.
    pub fn is_pooled_by_transaction(options: &ConnectOptions) -> StoreResult<bool> {
        let log_in = || Session::log_in(options, WaitLimit::default());
        let (first, second) = (log_in()?, log_in()?);
        let own = first.backend()?;
        Ok(first.backend()? != own || second.backend()? == own || first.backend()? != own)
    }

    /// Sets nothing yet, and keeps the deadline for logging in as its limit.
    fn log_in(options: &ConnectOptions, limit: WaitLimit) -> StoreResult<Session> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build();
        let driver = Driver(Some(runtime.map_err(|cause| StoreError::Failed(cause.to_string()))?));
        let (url, hosts) = (options.url.clone(), options.url.hosts());
        let each_host = hosts[0].get_connect_timeout().copied().unwrap_or(TIME_TO_REACH_A_HOST);
        let all_hosts = each_host.saturating_mul(hosts.len() as u32);
        let overdue = Instant::now().checked_add(all_hosts.saturating_add(TIME_TO_LOG_IN));
        let connect = async {
            let mut failures = Vec::new();
            for mut host in hosts {
                host.application_name(&options.name)
                    .connect_timeout(each_host)
                    .keepalives_idle(SILENCE_LIMIT)
                    .tcp_user_timeout(SILENCE_LIMIT);
                match host.connect(url.tls()).await {
                    Ok((client, connection)) => {
                        tokio::spawn(connection);
                        return Ok(client);
                    }
                    Err(failure) => failures.push(StoreError::from(failure).to_string()),
                }
            }
            failures.dedup();
            Err(StoreError::Failed(failures.join("; ")))
        };
        let limit =
            WaitLimit { deadline: limit.deadline.into_iter().chain(overdue).min(), ..limit };
        let client = driver.wait(&limit, connect)??;
        let (prepared, queue, met_deadlock, gave_up) = Default::default();
        Ok(Session { limit, client, prepared, queue, met_deadlock, gave_up, url, driver })
    }

    /// Names the process that answers. It prepares nothing, so it works through any pooler.
    fn backend(&self) -> StoreResult<Option<String>> {
        let sql = "SELECT pg_backend_pid() || ' ' || pg_postmaster_start_time()";
        Ok(self.wait(self.client.simple_query(sql))?.iter().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        }))
    }

    /// Whether it has survived the time since its last use.
    pub fn is_open(&self) -> bool {
        // One turn reads the socket, and the next lets the connection act on what it read.
        let look = async {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
        };
        self.driver.wait(&self.limit, look).is_ok() && !self.client.is_closed()
    }

    /// Does `work` in a transaction. If it only writes, all goes in one round trip.
    pub fn within<T>(
        &self,
        begin: &str,
        work: impl FnOnce(&Session) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.run(begin, &[])?;
        let done = work(self)?;
        self.run("COMMIT", &[])?;
        self.flush().map(|_| done)
    }

    /// Runs what is queued, then several statements that have no parameters.
    pub fn run_script(&self, script: &str) -> StoreResult<()> {
        self.flush()?;
        self.wait(self.client.batch_execute(script))
    }

    /// Sends all that is queued in one round trip, and gives the rows of the last statement.
    fn flush(&self) -> StoreResult<Vec<tokio_postgres::Row>> {
        let queue = self.queue.take();
        self.wait(async {
            let mut sent = Vec::with_capacity(queue.len());
            for (statement, values) in &queue {
                let mut query = Box::pin(self.client.query_raw(statement, values));
                // The first poll sends it, and nothing can be answered until this task waits.
                if let Poll::Ready(Err(unsent)) = futures::poll!(&mut query) {
                    return Err(unsent);
                }
                sent.push(query);
            }
            let mut rows = Vec::new();
            for query in sent {
                rows = query.await?.try_collect().await?;
            }
            Ok(rows)
        })
    }

    /// Whether PostgreSQL has undone its transaction to let another go on.
    pub fn met_deadlock(&self) -> bool {
        self.met_deadlock.get()
    }

    /// Makes it fit for use again after an error.
    pub fn roll_back(&self) -> StoreResult<()> {
        self.queue.take();
        self.met_deadlock.set(false);
        self.run_script("ROLLBACK")
    }

    fn enqueue(&self, sql: &str, params: Params) -> StoreResult<()> {
        let known = self.prepared.borrow().get(sql).cloned();
        let statement = match known {
            Some(statement) => statement,
            None => {
                let statement = self.wait(self.client.prepare(sql))?;
                self.prepared.borrow_mut().insert(sql.to_owned(), statement.clone());
                statement
            }
        };
        let values = params.iter().map(|param| param.value().into_owned()).collect();
        self.queue.borrow_mut().push((statement, values));
        Ok(())
    }

    fn wait<T>(&self, work: impl Future<Output = Result<T, Error>>) -> StoreResult<T> {
        let answer = self.driver.wait(&self.limit, work).inspect_err(|_| self.gave_up.set(true))?;
        answer.map_err(|error| {
            self.met_deadlock.set(error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED));
            error.into()
        })
    }
}

impl Drop for Session {
    /// Hanging up does not end a statement that waits for a lock or a standby. It would keep its
    /// place among the database's connections for as long as that takes.
    fn drop(&mut self) {
        if !self.gave_up.get() {
            return;
        }
        // A request that arrives between two statements of a pipeline has no effect.
        let cancel = async {
            while self.client.cancel_token().cancel_query(self.url.tls()).await.is_ok() {
                tokio::time::sleep(PAUSE_BETWEEN_CANCELS).await;
            }
        };
        let until_idle = async {
            tokio::select! {
                () = cancel => {}
                _ = self.client.check_connection() => {}
            }
        };
        let deadline = Some(Instant::now() + TIME_TO_CANCEL);
        let _ = self.driver.wait(&WaitLimit { deadline, ..WaitLimit::default() }, until_idle);
    }
}

impl Sql for Session {
    fn run(&self, sql: &str, params: Params) -> StoreResult<()> {
        if self.queue.borrow().len() >= MOST_STATEMENTS_QUEUED {
            self.flush()?;
        }
        self.enqueue(sql, params)
    }

    fn for_each_row(
        &self,
        sql: &str,
        params: Params,
        visit: &mut dyn FnMut(&dyn Row) -> StoreResult<()>,
    ) -> StoreResult<()> {
        self.enqueue(sql, params)?;
        self.flush()?.iter().try_for_each(|row| visit(row))
    }
}

impl Driver {
    fn wait<T>(&self, limit: &WaitLimit, work: impl Future<Output = T>) -> StoreResult<T> {
        let gave_up = |why: &str| Err(StoreError::Failed(why.to_owned()));
        self.0.as_ref().expect("the runtime is there until it is dropped").block_on(async {
            let overdue = limit.deadline.map(|time| tokio::time::sleep_until(time.into()));
            tokio::select! {
                biased;
                () = limit.cancel.cancelled() => gave_up("this node has lost touch with it"),
                Some(()) = OptionFuture::from(overdue) => gave_up("it did not answer in time"),
                done = work => Ok(done),
            }
        })
    }
}

impl Drop for Driver {
    /// A runtime that is simply dropped waits for its threads, which an async task must not.
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
