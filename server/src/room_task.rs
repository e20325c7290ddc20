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
use crate::gate::{Gate, Passage};
use crate::room::{
    Activity, ConnectionId, Continuation, Delivery, Input, RECENT_GAMES, Room, Surroundings,
    room_deleted,
};
use crate::services::Services;
use crate::store::{Committed, RoomId, Store, StoreResult};
use crate::time::Time;
use crate::{directory, wire};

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
        audience: Audience::default(),
        gate: Gate::default(),
        commit: None,
        syncs: Default::default(),
        reported: Activity::default(),
    };
    let ended =
        AssertUnwindSafe(services.stopping.run_until_cancelled(task.serve())).catch_unwind().await;
    let Some(Err(reason)) = ended.unwrap_or_else(|_| Some(Err(restarting()))) else { return };

    if reason == room_deleted() {
        return task.close(&reason).await;
    }
    // What the room decided may be ahead of the disk, so it is thrown away and read again.
    services.metrics.room_failures.inc();
    tracing::error!(code = reason.code, "a room failed and will be reloaded");
    task.close(&reason).await;
    if services
        .stopping
        .run_until_cancelled(tokio::time::sleep(PAUSE_BEFORE_RELOADING))
        .await
        .is_some()
    {
        directory::open(&services, &name);
    }
}

pub fn restarting() -> Refusal {
    Refusal::new(code::RESTARTING, "the room is restarting; connect again and your game will go on")
}

impl RoomTask<'_> {
    async fn serve(&mut self) -> Result<(), Refusal> {
        let Some((id, mut room)) = self.load().await? else {
            self.services.directory.remove(self.name);
            return Ok(());
        };
        let clock = self.services.clock;
        let (thinker, mut thoughts) = mpsc::unbounded_channel();
        let mut alarm = pin!(tokio::time::sleep(Duration::ZERO));
        let mut alarm_at: Option<Time> = None;
        let mut letters = Vec::new();
        loop {
            self.start_jobs(id, &mut room, &thinker);
            self.flush(&mut room);
            if room.is_deleted() && !self.gate.is_shut() {
                return Err(room_deleted());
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
                           Some(result) = commit => self.release(&mut room, result)?,
                           Some(thought) = thoughts.recv() => room.handle(Input::Thought(thought.ok_or_else(restarting)?), clock.now()),
                           _ = self.letters.recv_many(&mut letters, LETTERS_AT_ONCE) => {
                               letters.drain(..).for_each(|letter| self.open(&mut room, letter));
                           }
                           () = &mut alarm, if alarm_at.is_some() => {
                               if is_idle && self.services.directory.remove_if_unused(self.name) {
                                   tracing::debug!(room = id, "room unloaded");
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
            Passage::Commit(writes) => {
                self.commit = Some(self.services.journal.commit(writes).boxed())
            }
            Passage::Announce(deliveries) => self.announce(room, deliveries),
        }
    }

    fn release(&mut self, room: &mut Room, result: StoreResult<Committed>) -> Result<(), Refusal> {
        self.commit = None;
        let committed = result.map_err(wire::storage_failed)?;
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

    async fn close(mut self, reason: &Refusal) {
        // The next task must not read the store while a write of this one may still land.
        OptionFuture::from(self.commit.take()).await;
        self.services.directory.remove(self.name);
        self.letters.close();
        while let Ok(letter) = self.letters.try_recv() {
            if let Letter::Attach(connection, listener) = letter {
                self.audience.attach(connection, listener);
            }
        }
        self.audience.dismiss_all(reason);
    }
}
