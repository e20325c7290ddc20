//! A room's machine with its tally, rebuilt from a snapshot and the lessons since.

use cupmachine_engine::machine::{CupChange, ExactStrength, Lesson, Machine};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};

use super::table::replay;
use crate::store::{LessonRow, MachineRow, StoreError, StoreResult, Tally};

const LESSONS_BETWEEN_SNAPSHOTS: u64 = 500;

#[derive(Debug)]
pub(super) struct Learner {
    machine: Machine,
    tally: Tally,
    /// By seat. Kept, because every snapshot and lesson shows it.
    strength: [Option<ExactStrength>; 2],
}

impl Learner {
    pub fn restore(
        game: &AnyGame,
        rule: &str,
        snapshot: Option<MachineRow>,
        lessons: &[LessonRow],
    ) -> StoreResult<Learner> {
        let (machine, tally) = match snapshot {
            Some(row) => (
                Machine::load(&row.bytes).map_err(|cause| StoreError::damaged("machine", cause))?,
                row.tally,
            ),
            None => {
                let rule = rule.parse().map_err(|cause| StoreError::damaged("rule", cause))?;
                (Machine::new(game.clone(), rule), Tally::default())
            }
        };
        let mut learner = Learner { machine, tally, strength: [None; 2] };
        for lesson in lessons {
            learner.apply(lesson, &replay(game, &lesson.moves)?);
        }
        learner.measure();
        Ok(learner)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn strength(&self, seat: Seat) -> Option<ExactStrength> {
        self.strength[seat.index()]
    }

    /// `played` is the lesson's game.
    pub fn learn(&mut self, lesson: &LessonRow, played: &Playthrough) -> Vec<CupChange> {
        let changes = self.apply(lesson, played);
        self.measure();
        changes
    }

    /// A snapshot, when one is due after the last lesson.
    pub fn due_snapshot(&self) -> Option<MachineRow> {
        let is_due = self.tally.games().is_multiple_of(LESSONS_BETWEEN_SNAPSHOTS);
        is_due.then(|| MachineRow { tally: self.tally, bytes: self.machine.save() })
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
        self.machine.learn(Lesson { played, seats: &seats, capacity: lesson.capacity })
    }

    fn measure(&mut self) {
        for seat in self.machine.game().seats() {
            self.strength[seat.index()] = self.machine.exact_strength(*seat);
        }
    }
}
