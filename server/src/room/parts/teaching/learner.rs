//! A room's machine with its tally, rebuilt from a snapshot and the lessons since.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use cupmachine_engine::machine::{CupChange, ExactStrength, Lesson, Machine, StrengthFormula};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};

use crate::common::TableId;
use crate::room::parts::tables::replay;
use crate::store::{LessonRow, MachineRow, StoreError, StoreResult, Tally};

const FEWEST_LESSONS_BETWEEN_SNAPSHOTS: u64 = 500;
/// A larger machine is saved less often, so that snapshots cost a lesson about this much at most.
const SNAPSHOT_BYTES_A_LESSON: u64 = 1000;
/// A lesson with its practice takes as long as hundreds of any other kind.
pub const THINKERS_LESSONS_BETWEEN_SNAPSHOTS: u64 = 250;

#[derive(Debug)]
pub struct Learner {
    /// Shared with work in the background. A lesson copies it only while such work holds it.
    machine: Arc<Machine>,
    /// Of the lessons that `machine` has had.
    tally: Tally,
    /// Oldest first. Only a machine that thinks has any.
    unpractised: VecDeque<Unpractised>,
    /// By seat; empty for a game too large to tell at once. Kept, because every lesson shows it.
    exact: Vec<ExactStrength>,
    formula: Option<StrengthFormula>,
    /// The most memory that the machine will ever hold.
    max_bytes: usize,
    /// The lesson of the last snapshot.
    saved_after: u64,
    /// How many more make the next one due. `None` while a snapshot is being taken.
    snapshot_interval: Option<u64>,
}

/// A lesson that waits for its practice. It keeps its moves as text, since thousands may wait.
#[derive(Clone, Debug)]
pub struct Unpractised {
    row: LessonRow,
    is_visitors: bool,
    /// With this lesson counted.
    tally: Tally,
}

/// A lesson in the form that the machine takes.
#[derive(Debug)]
pub struct Exercise {
    pub number: u64,
    pub table: TableId,
    /// A visitor played it, and may ask what it taught.
    pub is_visitors: bool,
    played: Playthrough,
    seats: Vec<Seat>,
    capacity: Option<u32>,
}

impl Unpractised {
    pub fn exercise(&self, game: &AnyGame) -> Exercise {
        let played = replay(game, &self.row.moves).expect("it was replayed before it was queued");
        Exercise::new(&self.row, played, self.is_visitors)
    }
}

impl Exercise {
    pub fn new(row: &LessonRow, played: Playthrough, is_visitors: bool) -> Exercise {
        let (number, table, capacity) = (row.number, row.table, row.capacity);
        Exercise { number, table, is_visitors, played, seats: seats_of(row), capacity }
    }

    pub fn lesson(&self) -> Lesson<'_> {
        Lesson { played: &self.played, seats: &self.seats, capacity: self.capacity }
    }
}

/// About how much memory a machine holds.
pub fn machine_bytes(machine: &Machine) -> usize {
    bytes_in_use(machine, machine.rule().max_bytes(machine.game()))
}

/// Pattern cups are all there from the start.
fn bytes_in_use(machine: &Machine, max_bytes: usize) -> usize {
    if machine.rule().uses_patterns() {
        return max_bytes;
    }
    max_bytes / machine.max_cups().max(1) * machine.cups_used()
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
            unpractised: VecDeque::new(),
            saved_after: 0,
            snapshot_interval: None,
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

    /// Of all its lessons, practised or not.
    pub fn tally(&self) -> Tally {
        self.unpractised.back().map_or(self.tally, |last| last.tally)
    }

    /// Of the lessons that [`Learner::machine`] has had.
    pub fn practised(&self) -> Tally {
        self.tally
    }

    /// The numbers of the others.
    pub fn unpractised(&self) -> Range<u64> {
        self.tally.games() + 1..self.tally().games() + 1
    }

    /// Counts a lesson, and leaves the machine as it is until [`Learner::take_practised`].
    pub fn queue(&mut self, lesson: &LessonRow, played: &Playthrough, is_visitors: bool) {
        let (row, tally) =
            (LessonRow { visitor: None, ..lesson.clone() }, counted(self.tally(), lesson, played));
        self.unpractised.push_back(Unpractised { row, is_visitors, tally });
    }

    /// Takes in a stored lesson quickly: it is queued if the machine thinks, and else repeated.
    pub fn catch_up(&mut self, lesson: &LessonRow) -> StoreResult<()> {
        if !self.machine.rule().thinks() {
            return self.repeat(lesson);
        }
        replay(self.machine.game(), &lesson.moves).map(|played| self.queue(lesson, &played, false))
    }

    pub fn next_to_practise(&self) -> Option<Unpractised> {
        self.unpractised.front().cloned()
    }

    /// `machine` has had that lesson.
    pub fn take_practised(&mut self, machine: Arc<Machine>) {
        if let Some(lesson) = self.unpractised.pop_front() {
            (self.machine, self.tally) = (machine, lesson.tally);
            self.work_out_strength();
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        bytes_in_use(&self.machine, self.max_bytes)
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
        self.claim_snapshot_within(u64::MAX)
    }

    /// The same, if no more than so many lessons are to be without one.
    pub fn claim_snapshot_within(&mut self, lessons: u64) -> bool {
        let unsaved = self.tally.games().saturating_sub(self.saved_after);
        self.snapshot_interval.take_if(|interval| unsaved >= lessons.min(*interval)).is_some()
    }

    pub fn is_being_saved(&self) -> bool {
        self.snapshot_interval.is_none()
    }

    /// Gives the lesson of the snapshot before.
    pub fn saved(&mut self, tally: Tally, bytes: usize) -> u64 {
        self.snapshot_interval = Some(if self.machine.rule().thinks() {
            THINKERS_LESSONS_BETWEEN_SNAPSHOTS
        } else {
            (bytes as u64 / SNAPSHOT_BYTES_A_LESSON).max(FEWEST_LESSONS_BETWEEN_SNAPSHOTS)
        });
        std::mem::replace(&mut self.saved_after, tally.games())
    }

    /// Learns a stored lesson again, without working out the strength.
    pub fn repeat(&mut self, lesson: &LessonRow) -> StoreResult<()> {
        self.apply(lesson, &replay(self.machine.game(), &lesson.moves)?);
        Ok(())
    }

    fn apply(&mut self, lesson: &LessonRow, played: &Playthrough) -> Vec<CupChange> {
        self.tally = counted(self.tally, lesson, played);
        Arc::make_mut(&mut self.machine).learn(Lesson {
            played,
            seats: &seats_of(lesson),
            capacity: lesson.capacity,
        })
    }

    pub fn work_out_strength(&mut self) {
        self.exact = self.formula.iter().flat_map(|own| own.evaluate(&self.machine)).collect();
    }
}

fn seats_of(lesson: &LessonRow) -> Vec<Seat> {
    Seat::BOTH.into_iter().filter(|seat| lesson.seats[seat.index()]).collect()
}

fn counted(mut tally: Tally, lesson: &LessonRow, played: &Playthrough) -> Tally {
    let seats = seats_of(lesson);
    match played.game().margin(played.position(), seats.first().copied().unwrap_or_default()) {
        _ if lesson.forfeited => tally.wins += 1,
        1.. => tally.wins += 1,
        0 => tally.draws += 1,
        _ => tally.losses += 1,
    }
    tally.self_play += u64::from(seats.len() == 2);
    tally
}
