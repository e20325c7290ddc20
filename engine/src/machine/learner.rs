//! What every kind of learner does. A [`Machine`](super::Machine) adds the game and the count of lessons.

use super::file::StoredCups;
use super::{Choice, Cup, CupChange, Draw, Effort, Lesson, Thought};
use crate::{AnyGame, AnyPosition, Random, Turn};

/// A position in which a machine is to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation<'a> {
    pub game: &'a AnyGame,
    pub position: &'a AnyPosition,
    /// The moves that led here, if they are known.
    pub turns: Option<&'a [Turn]>,
    /// How many lessons the machine has had.
    pub lessons: u64,
    pub effort: &'a Effort,
}

pub(super) trait Learner {
    /// The cup that a draw would use.
    fn cup(&self, situation: Situation<'_>) -> Cup;

    /// Draws a move, or `None` if the game is over.
    fn think(&self, situation: Situation<'_>, random: &mut Random) -> Option<Thought> {
        let draw = Draw::out_of(self.cup(situation), random)?;
        Some(Thought::of(draw))
    }

    /// Every legal move, in the order of their numbers, and without its patterns.
    fn choices(&self, situation: Situation<'_>) -> Vec<Choice>;

    /// Fills in the patterns of what [`Learner::choices`] gave.
    fn add_patterns(&self, _situation: Situation<'_>, _choices: &mut [Choice]) {}

    /// Learns the lesson of this number, counted from 1. Rooms are rebuilt from their lessons, so
    /// within one version of a rule the outcome can never change.
    fn learn(&mut self, game: &AnyGame, lesson: Lesson<'_>, number: u64) -> Vec<CupChange>;

    /// How many cups lessons have touched.
    fn cups_used(&self) -> usize;

    fn max_cups(&self) -> usize;

    fn store(&self, game: &AnyGame) -> StoredCups;

    /// Takes its own parts out of `stored`, into a learner that knows nothing yet.
    fn restore(&mut self, game: &AnyGame, stored: &mut StoredCups) -> Result<(), String>;
}
