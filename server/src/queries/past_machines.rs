//! Machines as they were after any lesson, rebuilt from the store without troubling their rooms.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use cupmachine_engine::Seat;
use cupmachine_engine::agents::Cancel;
use cupmachine_engine::machine::Machine;
use cupmachine_protocol::{Refusal, code};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};

use crate::room::{Learner, MachineView, Priority};
use crate::runner::Services;
use crate::store::{MilestoneRow, RoomId, RoomRow, StoredMachine, wire};

/// Enough for a few clients to page through cups or a file, each without rebuilding for every page.
const KEPT: usize = 4;
const REBUILDS_AT_ONCE: usize = 2;

#[derive(Debug)]
pub struct PastMachines {
    /// Newest first.
    kept: Mutex<VecDeque<Arc<PastMachine>>>,
    rebuilds: Semaphore,
}

#[derive(Debug)]
pub struct PastMachine {
    room: RoomId,
    /// After the next, the same lesson number means another machine.
    revisions: u32,
    learner: Learner,
    seat: Option<Seat>,
    measured: Option<MilestoneRow>,
    file: OnceLock<Vec<u8>>,
}

impl Default for PastMachines {
    fn default() -> PastMachines {
        PastMachines { kept: Mutex::default(), rebuilds: Semaphore::new(REBUILDS_AT_ONCE) }
    }
}

impl PastMachines {
    /// The machine of a room after one of its lessons, or before any for 0.
    pub async fn after(
        &self,
        services: &Services,
        row: RoomRow,
        lesson: u64,
    ) -> Result<Arc<PastMachine>, Refusal> {
        let (room, revisions) = (row.id, row.state.revisions);
        if let Some(past) = self.find((room, revisions), lesson) {
            return Ok(past);
        }
        let _turn = self.rebuilds.acquire().await;
        let stored = stored_machine(services, room, lesson).await?;
        let (game, settings) = row.game_and_settings()?;
        let restore =
            move || Learner::restore(&game, &row.definition.rule, stored.snapshot, &stored.lessons);
        let learner = on_pool(services, room, restore).await?.map_err(wire::storage_failed)?;
        let past = Arc::new(PastMachine {
            room,
            revisions,
            learner,
            seat: settings.machine_seat,
            measured: stored.measured,
            file: OnceLock::new(),
        });
        self.keep(past.clone());
        Ok(past)
    }

    fn find(&self, room: (RoomId, u32), lesson: u64) -> Option<Arc<PastMachine>> {
        let is_it = |past: &&Arc<PastMachine>| {
            (past.room, past.revisions) == room && past.learner.tally().games() == lesson
        };
        self.kept.lock().iter().find(is_it).cloned()
    }

    fn keep(&self, past: Arc<PastMachine>) {
        let mut kept = self.kept.lock();
        kept.push_front(past);
        kept.truncate(KEPT);
    }
}

impl PastMachine {
    pub fn machine(&self) -> &Arc<Machine> {
        self.learner.machine()
    }

    pub fn view(&self) -> MachineView<'_> {
        MachineView::new(&self.learner, self.seat, self.measured.as_ref())
    }

    /// The machine file, which is written the first time that it is asked for.
    pub async fn file(self: &Arc<Self>, services: &Services) -> Result<&[u8], Refusal> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let machine = self.learner.machine().clone();
        let file = on_pool(services, self.room, move || machine.save()).await?;
        Ok(self.file.get_or_init(|| file))
    }
}

/// What gives the machine of a room after one of its lessons.
pub async fn stored_machine(
    services: &Services,
    room: RoomId,
    lesson: u64,
) -> Result<StoredMachine, Refusal> {
    services.metrics.rebuilds.inc();
    services.read(move |store| store.machine_after(room, lesson)).await?.map_err(|last| {
        Refusal::new(
            code::BAD_VALUE,
            format!("there is no lesson {lesson} in this room; choose one from 0 to {last}"),
        )
    })
}

/// Runs `work` on the thinking pool, at the cost of this room.
pub async fn on_pool<T: Send + 'static>(
    services: &Services,
    room: RoomId,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let (done, result) = oneshot::channel();
    services.pool.submit(room, Priority::Long, Cancel::default(), move || {
        drop(done.send(catch_unwind(AssertUnwindSafe(work)).ok()))
    });
    result.await.ok().flatten().ok_or_else(|| {
        Refusal::new(code::RESTARTING, "the server could not finish that; try again")
    })
}
