//! The thin task that owns a [`Room`]: it feeds it letters and the time, commits its writes, and
//! only then sends its messages.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::Random;
use cupmachine_protocol::{Refusal, code};
use futures::FutureExt;
use futures::future::{BoxFuture, OptionFuture};
use tokio::sync::{mpsc, oneshot};

use crate::audience::{Audience, Listener};
use crate::cluster::Tenure;
use crate::directory::{self, Inbox};
use crate::gate::{Gate, Passage};
use crate::room::{
    Activity, ConnectionId, Continuation, Delivery, Input, RECENT_GAMES, Room, Surroundings,
    room_deleted,
};
use crate::services::Services;
use crate::store::{Committed, RoomId, Store, StoreResult, Write};
use crate::time::Time;
use crate::wire;

/// How long an empty room stays in memory, so that a run of short commands loads it once.
const LINGER: Duration = Duration::from_secs(10);
const PAUSE_BEFORE_RELOADING: Duration = Duration::from_secs(5);
const LETTERS_AT_ONCE: usize = 256;

/// What a room's task can be sent.
#[derive(Debug)]
pub enum Letter {
    Input(Input),
    /// Comes ahead of a connection's first input.
    Attach(ConnectionId, Listener),
    /// Answered once all that came before it is on disk.
    Sync(oneshot::Sender<()>),
}

struct RoomTask<'a> {
    services: &'a Services,
    name: &'a str,
    letters: mpsc::Receiver<Letter>,
    /// On a node, once it has claimed the room.
    tenure: Option<Tenure>,
    audience: Audience,
    gate: Gate,
    commit: Option<BoxFuture<'static, StoreResult<Committed>>>,
    /// Those that wait for the commit under way, and those that wait for the next.
    syncs: [Vec<oneshot::Sender<()>>; 2],
    reported: Activity,
}

pub async fn run(services: Arc<Services>, name: String, letters: mpsc::Receiver<Letter>) {
    let mut task = RoomTask {
        services: &services,
        name: &name,
        letters,
        tenure: None,
        audience: Audience::default(),
        gate: Gate::default(),
        commit: None,
        syncs: Default::default(),
        reported: Activity::default(),
    };
    let lived = AssertUnwindSafe(task.live()).catch_unwind().await;
    let Err(failure) = lived.unwrap_or_else(|_| Err(restarting())) else { return };

    // What the room decided may be ahead of the disk, so it is thrown away and read again.
    task.close(&failure).await;
    if services.cluster.as_ref().is_some_and(|cluster| cluster.term().is_err()) {
        // The node has lost all its rooms, and whichever is in touch with the database adopts them.
        return;
    }
    services.metrics.room_failures.inc();
    tracing::error!(code = failure.code, "a room failed and will be reloaded");
    if services
        .stopping
        .run_until_cancelled(tokio::time::sleep(PAUSE_BEFORE_RELOADING))
        .await
        .is_some()
    {
        directory::open(&services, &name);
    }
}

/// Waits until the room is loaded and all that it was sent before is on disk.
pub async fn sync(inbox: &Inbox) -> Result<(), Refusal> {
    let (done, committed) = oneshot::channel();
    inbox.send(Letter::Sync(done)).await.map_err(|_| restarting())?;
    committed.await.map_err(|_| restarting())
}

pub fn restarting() -> Refusal {
    Refusal::new(code::RESTARTING, "the room is restarting; connect again and your game will go on")
}

impl RoomTask<'_> {
    /// Unless it fails, the room is out of the directory afterwards, or the server is stopping.
    async fn live(&mut self) -> Result<(), Refusal> {
        let mut closing = self.services.stopping.clone();
        if let Some(cluster) = &self.services.cluster {
            let Some(tenure) = cluster.claim(self.name).await? else {
                self.close(&restarting()).await;
                return Ok(());
            };
            closing = self.tenure.insert(tenure).term.closing.clone();
        }
        let Some((id, mut room)) = self.load().await? else {
            self.close(&room_deleted()).await;
            self.give_up(Vec::new(), false).await;
            return Ok(());
        };
        match closing.run_until_cancelled(self.serve(id, &mut room)).await.transpose()? {
            None => return self.hand_over(&mut room).await,
            Some(()) if room.is_deleted() => self.close(&room_deleted()).await,
            Some(()) => tracing::debug!(room = id, "room unloaded"),
        }
        self.give_up(Vec::new(), false).await;
        Ok(())
    }

    /// Runs until the room is deleted, or has left the directory for want of use.
    async fn serve(&mut self, id: RoomId, room: &mut Room) -> Result<(), Refusal> {
        let clock = self.services.clock;
        let (thinker, mut thoughts) = mpsc::unbounded_channel();
        let mut alarm = pin!(tokio::time::sleep(Duration::ZERO));
        let mut alarm_at: Option<Time> = None;
        let mut letters = Vec::new();
        loop {
            self.check_lease()?;
            self.start_jobs(id, room, &thinker);
            self.flush(room);
            if room.is_deleted() && !self.gate.is_shut() {
                return Ok(());
            }
            let is_idle = room.is_idle() && !self.gate.is_shut();
            let deadline = if is_idle { Some(clock.now() + LINGER) } else { room.deadline() };
            // Moving the alarm for every move would cost more than the needless tick of an early one.
            if let Some(time) =
                deadline.filter(|time| is_idle || alarm_at.is_none_or(|set| *time < set))
            {
                alarm.as_mut().reset(clock.instant(time));
                alarm_at = deadline;
            }
            let commit = OptionFuture::from(self.commit.as_mut());
            tokio::select! {
                Some(result) = commit => self.release(room, result)?,
                Some(thought) = thoughts.recv() => room.handle(Input::Thought(thought.ok_or_else(restarting)?), clock.now()),
                _ = self.letters.recv_many(&mut letters, LETTERS_AT_ONCE) => {
                    letters.drain(..).for_each(|letter| self.open(room, letter));
                }
                () = &mut alarm, if alarm_at.is_some() => {
                    if is_idle && self.services.directory.remove_if_unused(self.name) {
                        return Ok(());
                    }
                    alarm_at = None;
                    room.handle(Input::Tick, clock.now());
                }
            }
        }
    }

    async fn load(&mut self) -> Result<Option<(RoomId, Room)>, Refusal> {
        let (name, clock) = (self.name.to_owned(), self.services.clock);
        let surroundings = Surroundings {
            limits: self.services.config.limits,
            budgets: self.services.budgets.clone(),
            random: Random::unseeded(),
        };
        let load = move |store: &dyn Store| {
            let Some(row) = store.room(&name)? else { return Ok(None) };
            let (id, stored) = (row.id, store.load_room(row.id, RECENT_GAMES as u32)?);
            tracing::debug!(room = id, tables = stored.tables.len(), "room loaded");
            Ok(Some((id, Room::load(row, stored, surroundings, clock.now())?)))
        };
        self.services.read(load).await
    }

    fn open(&mut self, room: &mut Room, letter: Letter) {
        match letter {
            Letter::Input(input) => room.handle(input, self.services.clock.now()),
            Letter::Attach(connection, listener) => self.audience.attach(connection, listener),
            Letter::Sync(done) => self.syncs[1].push(done),
        }
    }

    /// A job that panics sends `None`.
    fn start_jobs(
        &self,
        id: RoomId,
        room: &mut Room,
        thinker: &mpsc::UnboundedSender<Option<Continuation>>,
    ) {
        for job in room.take_jobs() {
            let thinker = thinker.clone();
            self.services.pool.submit(id, job.cancel, move || {
                drop(thinker.send(catch_unwind(AssertUnwindSafe(job.run)).ok()))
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
        self.services.metrics.count(&deliveries);
        self.audience.deliver(deliveries);
        for done in self.syncs[0].drain(..) {
            let _ = done.send(());
        }
    }

    fn send_to_disk(&self, mut writes: Vec<Write>) -> BoxFuture<'static, StoreResult<Committed>> {
        writes.extend(self.tenure.as_ref().map(|tenure| Write::CheckLease(tenure.lease)));
        self.services.journal.commit(writes).boxed()
    }

    /// Past its term the room may be another node's, so nothing that it says can be trusted.
    fn check_lease(&self) -> Result<(), Refusal> {
        let is_held = self.tenure.as_ref().is_none_or(|tenure| tenure.term.is_good());
        is_held.then_some(()).ok_or_else(wire::no_database)
    }

    /// Commits all that the room has decided, with its clocks as they stand, for its next owner.
    async fn hand_over(&mut self, room: &mut Room) -> Result<(), Refusal> {
        self.check_lease()?;
        room.handle(Input::Closing, self.services.clock.now());
        if let Some(commit) = self.commit.take() {
            commit.await.map_err(wire::storage_failed)?;
        }
        self.give_up(room.take_batch().writes, !room.is_idle()).await;
        Ok(())
    }

    /// Commits the last writes and frees the lease. A lease that stays passes on with the node's others.
    async fn give_up(&mut self, mut writes: Vec<Write>, needs_owner: bool) {
        if let Some(Tenure { lease, .. }) = self.tenure.take() {
            writes.extend((!writes.is_empty()).then_some(Write::CheckLease(lease)));
            writes.push(Write::ReleaseLease { lease, needs_owner });
        }
        if !writes.is_empty() {
            let _ = self.services.journal.commit(writes).await.map_err(wire::storage_failed);
        }
    }

    async fn close(&mut self, reason: &Refusal) {
        // The next task must not read the store while a write of this one may still land.
        OptionFuture::from(self.commit.take()).await;
        self.services.directory.remove(self.name);
        self.letters.close();
        while let Ok(letter) = self.letters.try_recv() {
            if let Letter::Attach(connection, listener) = letter {
                self.audience.attach(connection, listener);
            }
        }
        std::mem::take(&mut self.audience).dismiss_all(reason);
        self.syncs = Default::default();
    }
}
