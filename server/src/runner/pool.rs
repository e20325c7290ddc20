//! The threads on which all search runs.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use cupmachine_engine::agents::Cancel;
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::store::RoomId;

const STACK_BYTES: usize = 16 << 20;

struct Work {
    cancel: Cancel,
    run: Box<dyn FnOnce() + Send>,
}

/// One room's queue. It is bounded by the room: a table has one job at most.
struct Lane {
    waiting: VecDeque<Work>,
    running: usize,
    /// Thinking time used, counted from the level of the other lanes when this one appeared.
    used: Duration,
}

#[derive(Default)]
struct State {
    lanes: HashMap<RoomId, Lane>,
    stopped: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_work: Condvar,
}

/// A fixed number of threads. The room that has thought least goes next.
pub struct Pool(Arc<Shared>);

impl Pool {
    pub fn start(threads: usize) -> io::Result<Pool> {
        let pool = Pool(Arc::default());
        for _ in 0..threads {
            let shared = pool.0.clone();
            thread::Builder::new()
                .name("thinker".into())
                .stack_size(STACK_BYTES)
                .spawn(move || work(&shared))?;
        }
        Ok(pool)
    }

    pub fn waiting(&self) -> usize {
        self.0.state.lock().lanes.values().map(|lane| lane.waiting.len()).sum()
    }

    /// Queues `run`, which must not panic. It is skipped if `cancel` is raised before its turn.
    pub fn submit(&self, room: RoomId, cancel: Cancel, run: impl FnOnce() + Send + 'static) {
        let mut state = self.0.state.lock();
        let used = state.lanes.values().map(|lane| lane.used).min().unwrap_or_default();
        let lane =
            state.lanes.entry(room).or_insert(Lane { waiting: VecDeque::new(), running: 0, used });
        if lane.waiting.len() == lane.waiting.capacity() {
            lane.waiting.retain(|work| !work.cancel.is_cancelled());
        }
        lane.waiting.push_back(Work { cancel, run: Box::new(run) });
        self.0.has_work.notify_one();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.state.lock().stopped = true;
        self.0.has_work.notify_all();
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pool").finish_non_exhaustive()
    }
}

impl State {
    fn take_next(&mut self) -> Option<(RoomId, Work)> {
        let ready = self.lanes.iter_mut().filter(|(_, lane)| !lane.waiting.is_empty());
        let (room, lane) = ready.min_by_key(|(_, lane)| (lane.running, lane.used))?;
        lane.running += 1;
        Some((*room, lane.waiting.pop_front()?))
    }

    fn charge(&mut self, room: RoomId, spent: Duration) {
        let Some(lane) = self.lanes.get_mut(&room) else { return };
        lane.running -= 1;
        lane.used += spent;
        if lane.running == 0 && lane.waiting.is_empty() {
            self.lanes.remove(&room);
        }
    }
}

/// Lets people's moves go first when every core is thinking. Only Linux sets this for one thread.
fn yield_to_people() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
}

fn work(shared: &Shared) {
    yield_to_people();
    let mut state = shared.state.lock();
    while !state.stopped {
        let Some((room, work)) = state.take_next() else {
            shared.has_work.wait(&mut state);
            continue;
        };
        let started = Instant::now();
        if !work.cancel.is_cancelled() {
            MutexGuard::unlocked(&mut state, work.run);
        }
        state.charge(room, started.elapsed());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_quiet_room_goes_before_a_busy_ones_backlog_and_cancelled_work_is_skipped() {
        let pool = Pool::start(1).unwrap();
        let (open_gate, gate) = mpsc::channel();
        let (done, order) = mpsc::channel();
        let started = done.clone();
        pool.submit(RoomId(1), Cancel::default(), move || {
            started.send("first").unwrap();
            gate.recv().unwrap()
        });
        assert_eq!(order.recv(), Ok("first"));
        for (room, name) in [(1, "backlog"), (1, "cancelled"), (2, "quiet")] {
            let (done, cancel) = (done.clone(), Cancel::default());
            pool.submit(RoomId(room), cancel.clone(), move || done.send(name).unwrap());
            if name == "cancelled" {
                cancel.cancel();
            }
        }
        drop(done);
        open_gate.send(()).unwrap();
        assert_eq!(order.iter().collect::<Vec<_>>(), ["quiet", "backlog"]);
    }
}
