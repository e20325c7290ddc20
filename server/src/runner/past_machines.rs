//! Machines as they were after any lesson, rebuilt from the store without troubling their rooms.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock};

use cupmachine_engine::Seat;
use cupmachine_engine::machine::Machine;
use futures::FutureExt;
use futures::future::{BoxFuture, WeakShared};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::rebuild::{self, on_pool};
use crate::common::Refusal;
use crate::room::{Learner, Lent, MachineView, Priority};
use crate::runner::Services;
use crate::store::{MilestoneRow, RoomId, RoomRow};

/// Enough for a few clients to page through cups or a file, each without rebuilding for every page.
const KEPT: usize = 4;
/// Each holds a machine in memory.
const REBUILDS_AT_ONCE: usize = 8;

/// A room, the count of its revisions, and a lesson. After a revision, a lesson's number means another machine.
type Key = (RoomId, u32, u64);
type Rebuild = BoxFuture<'static, Result<Arc<PastMachine>, Refusal>>;

#[derive(Debug)]
pub struct PastMachines {
    /// Newest first.
    kept: Mutex<VecDeque<Arc<PastMachine>>>,
    /// Each is shared by all who ask for it, and ends when the last of them leaves.
    under_way: Mutex<HashMap<Key, WeakShared<Rebuild>>>,
    turns: Arc<Semaphore>,
}

#[derive(Debug)]
pub struct PastMachine {
    key: Key,
    learner: Learner,
    seat: Option<Seat>,
    measured: Option<MilestoneRow>,
    file: OnceLock<Vec<u8>>,
}

impl Default for PastMachines {
    fn default() -> PastMachines {
        let turns = Arc::new(Semaphore::new(REBUILDS_AT_ONCE));
        PastMachines { kept: Mutex::default(), under_way: Mutex::default(), turns }
    }
}

impl PastMachines {
    /// The machine of a room after one of its lessons, or before any for 0.
    pub async fn after(
        &self,
        services: &Arc<Services>,
        row: RoomRow,
        lesson: u64,
    ) -> Result<Arc<PastMachine>, Refusal> {
        let key = (row.id, row.state.revisions, lesson);
        if let Some(past) = self.kept.lock().iter().find(|past| past.key == key) {
            return Ok(past.clone());
        }
        let rebuild = {
            let mut under_way = self.under_way.lock();
            under_way.retain(|_, rebuild| rebuild.upgrade().is_some());
            under_way.get(&key).and_then(WeakShared::upgrade).unwrap_or_else(|| {
                let begun = build(services.clone(), self.turns.clone(), row, key).boxed().shared();
                under_way.extend(begun.downgrade().map(|weak| (key, weak)));
                begun
            })
        };
        let past = rebuild.await?;
        let mut kept = self.kept.lock();
        kept.retain(|other| other.key != key);
        kept.push_front(past.clone());
        kept.truncate(KEPT);
        Ok(past)
    }
}

async fn build(
    services: Arc<Services>,
    turns: Arc<Semaphore>,
    row: RoomRow,
    key @ (.., lesson): Key,
) -> Result<Arc<PastMachine>, Refusal> {
    let (_turn, seat) = (turns.acquire().await, row.game_and_settings()?.1.machine_seat);
    let (learner, measured) =
        rebuild::machine(&services, &row, Some(lesson), Priority::Long, &mut |_, _| ()).await?;
    Ok(Arc::new(PastMachine { key, learner, seat, measured, file: OnceLock::new() }))
}

impl PastMachine {
    pub fn machine(&self) -> &Arc<Machine> {
        self.learner.machine()
    }

    pub fn lend(&self) -> Lent {
        Lent { machine: self.machine().clone(), bytes: self.learner.bytes() }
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
        let file = on_pool(services, self.key.0, move || machine.save()).await?;
        Ok(self.file.get_or_init(|| file))
    }
}
