//! The thin task that owns a [`Room`]: it feeds it mail and the time, commits its writes, and
//! only then sends its messages.

mod life;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{Extended, Reply, code};
use futures::future::{BoxFuture, OptionFuture};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use tokio::sync::{mpsc, oneshot};

pub use life::run;

use crate::audience::{Audience, Delivery, Listener};
use crate::cluster::RoomLease;
use crate::common::time::Time;
use crate::common::{ConnectionId, Refusal, VisitorId};
use crate::room::{Activity, Input, JobDone, Room};
use crate::runner::directory::Inbox;
use crate::runner::gate::{Gate, Passage};
use crate::runner::memory::Share;
use crate::runner::{Services, loans};
use crate::store::{Committed, RoomId, StoreResult, Write, wire};

/// How long an empty room stays in memory, so that a run of short commands loads it once.
const LINGER: Duration = Duration::from_secs(10);
/// The same when many are lingering. It covers the gap between a connection's first mails.
const SHORT_LINGER: Duration = Duration::from_millis(100);
const MAIL_AT_ONCE: usize = 256;

/// What a room's task can be sent.
#[derive(Debug)]
pub enum Mail {
    Input(Input),
    /// Comes ahead of a connection's first input.
    Attach(ConnectionId, Listener),
    /// Answered once all that came before it is on disk.
    Sync(oneshot::Sender<()>),
    /// Answered at once, so a `Sync` must follow before anyone is told.
    Machine {
        offset: Option<u32>,
        limit: Option<u32>,
        page: oneshot::Sender<Extended<Reply>>,
    },
    /// Whether a visitor may take a name. Answered at once.
    CheckName {
        visitor: VisitorId,
        name: String,
        verdict: oneshot::Sender<Result<(), Refusal>>,
    },
}

struct RoomTask<'a> {
    services: &'a Arc<Services>,
    name: &'a str,
    inbox: mpsc::Receiver<Mail>,
    /// Taken from the inbox, and yet to be read.
    mail: Vec<Mail>,
    /// On a node, once it has claimed the room.
    lease: Option<RoomLease>,
    audience: Audience,
    gate: Gate,
    commit: Option<BoxFuture<'static, StoreResult<Committed>>>,
    /// Those that wait for the commit under way, and those that wait for the next.
    syncs: [Vec<oneshot::Sender<()>>; 2],
    reported: Activity,
}

/// Waits until the room is loaded and all that it was sent before is on disk.
pub async fn sync(inbox: &Inbox) -> Result<(), Refusal> {
    let (done, committed) = oneshot::channel();
    inbox.send(Mail::Sync(done)).await.map_err(|_| restarting())?;
    committed.await.map_err(|_| restarting())
}

pub fn restarting() -> Refusal {
    Refusal::new(code::RESTARTING, "the room is restarting; connect again and your game will go on")
}

impl RoomTask<'_> {
    /// Runs until the room is deleted, or has been at rest for a while.
    async fn serve(
        &mut self,
        id: RoomId,
        room: &mut Room,
        share: &mut Share<'_>,
    ) -> Result<(), Refusal> {
        let clock = &self.services.clock;
        let (finished, mut results) = mpsc::unbounded_channel();
        let (mut done, mut fetches) = (Vec::new(), FuturesUnordered::new());
        let mut alarm = pin!(tokio::time::sleep(Duration::ZERO));
        let mut alarm_at: Option<Time> = None;
        let mut leaves_at: Option<Time> = None;
        loop {
            leaves_at.take_if(|_| !self.mail.is_empty());
            self.read_mail(room);
            self.check_lease()?;
            self.start_jobs(id, room, &finished);
            let (services, name) = (self.services, self.name);
            fetches.extend(room.take_loans().into_iter().map(|loan| async move {
                let lent = loans::fetch(services, name, &loan).await;
                Input::Lent(Box::new(loan), lent)
            }));
            self.flush(room);
            share.resize(room.bytes());
            leaves_at
                .take_if(|time| *time <= clock.now() && room.has_spare_work() && share.linger());
            if self.gate.is_shut() || !room.is_at_rest() && !room.is_deleted() {
                share.stop_lingering();
                leaves_at = None;
            } else if room.is_deleted() || leaves_at.is_some_and(|time| time <= clock.now()) {
                return Ok(());
            } else if leaves_at.is_none() {
                leaves_at = Some(clock.now() + if share.linger() { LINGER } else { SHORT_LINGER });
            }
            // Moving the alarm for every move would cost more than the needless tick of an early one.
            let deadline = room.deadline().into_iter().chain(leaves_at).min();
            if let Some(time) = deadline.filter(|time| alarm_at.is_none_or(|set| *time < set)) {
                alarm.as_mut().reset(clock.instant(time));
                alarm_at = deadline;
            }
            let commit = OptionFuture::from(self.commit.as_mut());
            tokio::select! {
                Some(result) = commit => self.release(room, result)?,
                _ = results.recv_many(&mut done, MAIL_AT_ONCE) => {
                    for one in done.drain(..) {
                        room.handle(Input::JobDone(one.ok_or_else(restarting)?), clock.now());
                    }
                }
                Some(lent) = fetches.next() => room.handle(lent, clock.now()),
                _ = self.inbox.recv_many(&mut self.mail, MAIL_AT_ONCE) => {}
                () = &mut alarm, if alarm_at.is_some() => {
                    alarm_at = None;
                    room.handle(Input::Tick, clock.now());
                }
            }
        }
    }

    fn read_mail(&mut self, room: &mut Room) {
        let now = self.services.clock.now();
        for mail in self.mail.drain(..) {
            match mail {
                Mail::Input(input) => room.handle(input, now),
                Mail::Attach(connection, listener) => self.audience.attach(connection, listener),
                Mail::Sync(done) => self.syncs[1].push(done),
                Mail::CheckName { visitor, name, verdict } => {
                    drop(verdict.send(room.check_name(visitor, &name)))
                }
                Mail::Machine { offset, limit, page } => {
                    drop(page.send(room.machine_page(offset, limit)))
                }
            }
        }
    }

    /// A job that panics sends `None`.
    fn start_jobs(
        &self,
        id: RoomId,
        room: &mut Room,
        finished: &mpsc::UnboundedSender<Option<JobDone>>,
    ) {
        for job in room.take_jobs() {
            let finished = finished.clone();
            self.services.pool.submit(id, job.priority(), job.cancel(), move || {
                drop(finished.send(catch_unwind(AssertUnwindSafe(|| job.run())).ok()))
            });
        }
    }

    fn flush(&mut self, room: &mut Room) {
        let Some(passage) = self.gate.next(room) else { return };
        self.syncs.swap(0, 1);
        match passage {
            Passage::Commit(writes) => self.commit = Some(self.send_to_disk(writes)),
            Passage::Announce(deliveries) => self.announce(room, deliveries),
        }
    }

    fn release(&mut self, room: &mut Room, result: StoreResult<Committed>) -> Result<(), Refusal> {
        self.commit = None;
        let committed = result.map_err(wire::storage_failed)?;
        self.check_lease()?;
        let deliveries = self.gate.open();
        self.announce(room, deliveries);
        room.handle(Input::Committed(committed), self.services.clock.now());
        Ok(())
    }

    fn announce(&mut self, room: &Room, deliveries: Vec<Delivery>) {
        let activity = room.activity();
        if std::mem::replace(&mut self.reported, activity) != activity {
            self.services.directory.report(self.name, activity);
        }
        deliveries.iter().for_each(|delivery| delivery.count_in(&self.services.metrics));
        self.audience.deliver(deliveries);
        for done in self.syncs[0].drain(..) {
            let _ = done.send(());
        }
    }

    fn send_to_disk(&self, mut writes: Vec<Write>) -> BoxFuture<'static, StoreResult<Committed>> {
        writes.extend(self.lease.as_ref().map(|held| Write::CheckLease(held.lease)));
        self.services.journal.commit(writes).boxed()
    }

    /// Past its term the room may be another node's, so nothing that it says can be trusted.
    fn check_lease(&self) -> Result<(), Refusal> {
        let is_held = self.lease.as_ref().is_none_or(|lease| lease.term.is_good());
        is_held.then_some(()).ok_or_else(wire::no_database)
    }
}
