//! Counting what a crowd sees.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Round trips are counted in steps of this, so that memory does not grow with the run.
const RESOLUTION: Duration = Duration::from_micros(10);

/// What the crowd saw.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How long it played.
    pub duration: Duration,
    /// Moves that were played and confirmed.
    pub moves: u64,
    /// Games that were finished.
    pub games: u64,
    /// Those of them that the machine learned from.
    pub lessons: u64,
    /// Moves that reached a spectator, counted for each.
    pub moves_watched: u64,
    /// Half of the moves were confirmed within this.
    pub median: Duration,
    /// And 99 in 100 within this.
    pub p99: Duration,
    /// From a trainer's move until the machine's move that followed it, in half of the cases.
    pub answer_median: Duration,
    /// And in 99 of 100.
    pub answer_p99: Duration,
}

/// How often each number of steps was counted.
#[derive(Debug, Default)]
struct Histogram(BTreeMap<u32, u64>);

#[derive(Debug, Default)]
struct Counts {
    began: Option<Instant>,
    report: Report,
    round_trips: Histogram,
    answers: Histogram,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally(Arc<Mutex<Counts>>);

impl Tally {
    pub fn begin(&self) {
        self.count(|counts| counts.began = Some(Instant::now()));
    }

    pub fn add_move(&self, round_trip: Duration) {
        self.count(|counts| counts.round_trips.add(round_trip));
    }

    pub fn add_answer(&self, wait: Duration) {
        self.count(|counts| counts.answers.add(wait));
    }

    pub fn add_game(&self, was_a_lesson: bool) {
        self.count(|counts| {
            counts.report.games += 1;
            counts.report.lessons += u64::from(was_a_lesson);
        });
    }

    pub fn add_watched_move(&self) {
        self.count(|counts| counts.report.moves_watched += 1);
    }

    fn count<T>(&self, change: impl FnOnce(&mut Counts) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn report(&self) -> Report {
        self.count(|Counts { began, report, round_trips, answers }| Report {
            duration: began.map_or(Duration::ZERO, |began| began.elapsed()),
            moves: round_trips.0.values().sum(),
            median: round_trips.percentile(50),
            p99: round_trips.percentile(99),
            answer_median: answers.percentile(50),
            answer_p99: answers.percentile(99),
            ..*report
        })
    }
}

impl Histogram {
    fn add(&mut self, time: Duration) {
        *self.0.entry(time.div_duration_f64(RESOLUTION).ceil() as u32).or_default() += 1;
    }

    fn percentile(&self, percent: u64) -> Duration {
        let (total, mut passed) = (self.0.values().sum::<u64>(), 0);
        let reached = self.0.iter().find(|(_, count)| {
            passed += **count;
            100 * passed >= percent * total
        });
        reached.map_or(Duration::ZERO, |(steps, _)| RESOLUTION * *steps)
    }
}
