//! A room's machine with its tally, rebuilt from a snapshot and the lessons since.

use std::sync::Arc;

use cupmachine_engine::machine::{CupChange, ExactStrength, Lesson, Machine, StrengthFormula};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};

use crate::room::parts::tables::replay;
use crate::store::{LessonRow, MachineRow, StoreError, StoreResult, Tally};

const FEWEST_LESSONS_BETWEEN_SNAPSHOTS: u64 = 500;
/// A larger machine is saved less often, so that snapshots cost a lesson about this much at most.
const SNAPSHOT_BYTES_A_LESSON: u64 = 1000;

#[derive(Debug)]
pub struct Learner {
    /// Shared with work in the background. A lesson copies it only while such work holds it.
    machine: Arc<Machine>,
    tally: Tally,
    /// By seat; empty for a game too large to tell at once. Kept, because every lesson shows it.
    exact: Vec<ExactStrength>,
    formula: Option<StrengthFormula>,
    /// The most memory that the machine will ever hold.
    max_bytes: usize,
    /// The lesson after which the next snapshot is due.
    next_snapshot: u64,
}

impl Learner {
    pub fn restore(
        game: &AnyGame,
        rule: &str,
        snapshot: Option<MachineRow>,
        lessons: &[LessonRow],
    ) -> StoreResult<Learner> {
        let machine = match &snapshot {
            Some(row) => Machine::load_for(game, &row.bytes)
                .map_err(|cause| StoreError::damaged("machine", format!("it {cause}")))?,
            None => Machine::new(
                game.clone(),
                rule.parse().map_err(|cause| StoreError::damaged("rule", cause))?,
            ),
        };
        let (tally, bytes) = snapshot.map(|row| (row.tally, row.bytes.len())).unwrap_or_default();
        let mut learner = Learner {
            tally,
            exact: Vec::new(),
            formula: StrengthFormula::new(&machine),
            max_bytes: machine.rule().max_bytes(game),
            next_snapshot: 0,
            machine: Arc::new(machine),
        };
        learner.saved(tally, bytes);
        lessons.iter().try_for_each(|lesson| learner.repeat(lesson))?;
        learner.work_out_strength();
        Ok(learner)
    }

    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// About how much memory it holds. Pattern cups are all there from the start.
    pub fn bytes(&self) -> usize {
        if self.machine.rule().uses_patterns() {
            return self.max_bytes;
        }
        self.max_bytes / self.machine.max_cups().max(1) * self.machine.cups_used()
    }

    pub fn exact_strength(&self, seat: Seat) -> Option<ExactStrength> {
        self.exact.get(seat.index()).copied()
    }

    /// `played` is the lesson's game.
    pub fn learn(&mut self, lesson: &LessonRow, played: &Playthrough) -> Vec<CupChange> {
        let changes = self.apply(lesson, played);
        self.work_out_strength();
        changes
    }

    /// Whether a snapshot is due. No other will be until [`Learner::saved`] is told of this one.
    pub fn claim_snapshot(&mut self) -> bool {
        let is_due = self.tally.games() >= self.next_snapshot;
        if is_due {
            self.next_snapshot = u64::MAX;
        }
        is_due
    }

    pub fn saved(&mut self, tally: Tally, bytes: usize) {
        let interval =
            (bytes as u64 / SNAPSHOT_BYTES_A_LESSON).max(FEWEST_LESSONS_BETWEEN_SNAPSHOTS);
        self.next_snapshot = tally.games() + interval;
    }

    /// Learns a stored lesson again, without working out the strength.
    pub fn repeat(&mut self, lesson: &LessonRow) -> StoreResult<()> {
        self.apply(lesson, &replay(self.machine.game(), &lesson.moves)?);
        Ok(())
    }

    fn apply(&mut self, lesson: &LessonRow, played: &Playthrough) -> Vec<CupChange> {
        let seats: Vec<Seat> =
            Seat::BOTH.into_iter().filter(|seat| lesson.seats[seat.index()]).collect();
        match played.game().margin(played.position(), seats.first().copied().unwrap_or_default()) {
            1.. => self.tally.wins += 1,
            0 => self.tally.draws += 1,
            _ => self.tally.losses += 1,
        }
        self.tally.self_play += u64::from(seats.len() == 2);
        Arc::make_mut(&mut self.machine).learn(Lesson {
            played,
            seats: &seats,
            capacity: lesson.capacity,
        })
    }

    pub fn work_out_strength(&mut self) {
        self.exact = self.formula.iter().flat_map(|own| own.evaluate(&self.machine)).collect();
    }
}
