//! The threads on which all slow work runs.
//!
//! A search cannot be put aside half done. So each priority has threads of its own, and the
//! operating system takes the core from a less urgent one.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use cupmachine_engine::agents::Cancel;
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::common::RoomId;
use crate::room::Priority;

const STACK_BYTES: usize = 16 << 20;
/// For each [`Priority`]. All are above 0, so that people's moves go first, and none so high that other
/// programs on the same host would starve it.
const NICENESS: [i32; 4] = [1, 6, 8, 10];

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
struct Queue {
    state: Mutex<State>,
    has_work: Condvar,
}

/// A queue for each priority. In each, the room that has thought least goes next.
pub struct Pool([Arc<Queue>; NICENESS.len()]);

impl Pool {
    /// A room runs up to `cores` jobs of one priority. One more thread keeps the way open for the others.
    pub fn start(cores: usize) -> io::Result<Pool> {
        let pool = Pool(Default::default());
        for (queue, niceness) in pool.0.iter().zip(NICENESS) {
            for queue in std::iter::repeat_n(queue.clone(), cores + 1) {
                let builder = thread::Builder::new().name("thinker".into()).stack_size(STACK_BYTES);
                builder.spawn(move || queue.work(cores, niceness))?;
            }
        }
        Ok(pool)
    }

    pub fn waiting(&self) -> usize {
        let waiting = |state: &State| state.lanes.values().map(|lane| lane.waiting.len()).sum();
        self.0.iter().map(|queue| -> usize { waiting(&queue.state.lock()) }).sum()
    }

    /// Queues `run`, which must not panic. It is skipped if `cancel` is raised before its turn.
    pub fn submit(
        &self,
        room: RoomId,
        priority: Priority,
        cancel: Cancel,
        run: impl FnOnce() + Send + 'static,
    ) {
        let queue = &self.0[priority as usize];
        let mut state = queue.state.lock();
        let used = state.lanes.values().map(|lane| lane.used).min().unwrap_or_default();
        let lane =
            state.lanes.entry(room).or_insert(Lane { waiting: VecDeque::new(), running: 0, used });
        if lane.waiting.len() == lane.waiting.capacity() {
            lane.waiting.retain(|work| !work.cancel.is_cancelled());
        }
        lane.waiting.push_back(Work { cancel, run: Box::new(run) });
        queue.has_work.notify_one();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for queue in &self.0 {
            queue.state.lock().stopped = true;
            queue.has_work.notify_all();
        }
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pool").finish_non_exhaustive()
    }
}

impl State {
    fn take_next(&mut self, most_for_a_room: usize) -> Option<(RoomId, Work)> {
        let ready = self
            .lanes
            .iter_mut()
            .filter(|(_, lane)| !lane.waiting.is_empty() && lane.running < most_for_a_room);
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

impl Queue {
    fn work(&self, most_for_a_room: usize, niceness: i32) {
        set_niceness(niceness);
        let mut state = self.state.lock();
        while !state.stopped {
            let Some((room, work)) = state.take_next(most_for_a_room) else {
                self.has_work.wait(&mut state);
                continue;
            };
            let started = Instant::now();
            if !work.cancel.is_cancelled() {
                MutexGuard::unlocked(&mut state, work.run);
            }
            state.charge(room, started.elapsed());
        }
    }
}

/// Only Linux sets this for one thread. Elsewhere the priorities share the cores evenly.
fn set_niceness(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// Jobs that report their name as they start, and then wait to be let go.
    struct Jobs {
        pool: Pool,
        started: (mpsc::Sender<&'static str>, mpsc::Receiver<&'static str>),
    }

    impl Jobs {
        fn on_one_core() -> Jobs {
            Jobs { pool: Pool::start(1).unwrap(), started: mpsc::channel() }
        }

        /// The job ends when the sender is dropped.
        fn add(&self, room: u64, priority: Priority, name: &'static str) -> mpsc::Sender<()> {
            let ((hold, held), started) = (mpsc::channel(), self.started.0.clone());
            self.pool.submit(RoomId(room), priority, Cancel::default(), move || {
                let _ = (started.send(name), held.recv());
            });
            hold
        }

        fn next_to_start(&self) -> &'static str {
            self.started.1.recv().unwrap()
        }
    }

    #[test]
    fn a_short_job_starts_while_long_ones_hold_all_their_threads() {
        let jobs = Jobs::on_one_core();
        let long = [Priority::Long, Priority::BackgroundLong];
        let _held = [1, 2].map(|room| long.map(|priority| jobs.add(room, priority, "long")));
        assert_eq!([(); 4].map(|()| jobs.next_to_start()), ["long"; 4]);
        jobs.add(3, Priority::Long, "waits");
        jobs.add(1, Priority::Short, "short");
        assert_eq!((jobs.next_to_start(), jobs.pool.waiting()), ("short", 1));
    }

    #[test]
    fn one_room_never_takes_every_thread_and_cancelled_work_is_skipped() {
        let jobs = Jobs::on_one_core();
        let first = jobs.add(1, Priority::Long, "first");
        assert_eq!(jobs.next_to_start(), "first");
        let (cancel, started) = (Cancel::default(), jobs.started.0.clone());
        jobs.pool.submit(RoomId(1), Priority::Long, cancel.clone(), move || {
            started.send("cancelled").unwrap()
        });
        cancel.cancel();
        jobs.add(1, Priority::Long, "backlog");
        jobs.add(2, Priority::Long, "quiet");
        assert_eq!(jobs.next_to_start(), "quiet");
        drop(first);
        assert_eq!(jobs.next_to_start(), "backlog");
    }
}
