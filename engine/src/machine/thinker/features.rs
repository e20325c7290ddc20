//! How `thinker` reads a game. It is part of the rule's arithmetic, apart from the words.

use std::ops::RangeInclusive;

use crate::Seat;
use crate::info::Module;
use crate::machine::patterns::{Cells, Layout, MAX_CELLS, Patterns};

/// By default a game is read as for the rule `patterns`. With no patterns at all, the machine still
/// looks ahead and remembers proofs.
pub(crate) trait Features: Module {
    fn feature_layout(&self) -> Layout {
        self.patterns().map(Patterns::layout).unwrap_or_default()
    }

    /// It may add cells to those of [`Patterns::cells`], but gives no cell another meaning.
    #[inline]
    fn features(&self, position: &Self::Position) -> Cells {
        self.patterns().map_or([0; MAX_CELLS], |patterns| patterns.cells(position))
    }

    /// What some cells hold in a position, as the player in `viewer`'s seat sees it.
    fn in_words(&self, position: &Self::Position, viewer: Seat, cells: &[u8]) -> String {
        self.patterns().map(|own| own.describe(position, viewer, cells)).unwrap_or_default()
    }

    /// Where some cells lie, as [`Weight::cells`](crate::machine::Weight::cells) names them.
    fn on_board(&self, _position: &Self::Position, _cells: &[u8]) -> Vec<String> {
        Vec::new()
    }

    /// What a finished game is worth to its mover, in points.
    #[inline]
    fn result(&self, position: &Self::Position) -> i32 {
        self.margin(position, self.mover(position))
    }

    /// The results that an unfinished game can still have.
    #[inline]
    fn results_left(&self, position: &Self::Position) -> RangeInclusive<i32> {
        let (banked, stake) = (self.banked(position), self.stake(position));
        banked - stake..=banked + stake
    }

    fn settings(&self) -> Settings {
        if self.has_points() { Settings::WITH_POINTS } else { Settings::WITHOUT_POINTS }
    }
}

/// The numbers that `thinker` learns and plays one game by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// How many positions a grown machine practises after each lesson.
    pub practice: u64,
    /// In thousandths, the part of an error that the first lessons correct.
    pub rate: i64,
    /// The lessons after which the rate has fallen by half.
    pub settle: u64,
    /// How much of a position's target comes from the rest of the game, and not from its best move.
    pub trace_percent: i64,
    /// The chance that a move in practice is random.
    pub noise_percent: u64,
    /// The margin in points past which more matter less and less.
    pub decisive: i64,
    /// The points that a win is worth besides its margin.
    pub win_bonus: i32,
    /// In thousandths of a point, how far a move trails the best for its balls to halve.
    pub spread: u32,
    /// How many more positions it looks at for each lesson that it has had.
    pub look_a_lesson: u64,
    /// Where the look-ahead stops growing, so that a move stays within 20 ms. Many places lower it.
    pub max_look: u64,
}

impl Settings {
    pub const WITH_POINTS: Settings = Settings {
        practice: 3000,
        rate: 600,
        settle: 300,
        trace_percent: 60,
        noise_percent: 8,
        decisive: 16,
        win_bonus: 0,
        spread: 30,
        look_a_lesson: 4,
        max_look: 40_000,
    };

    /// Squashed, a value is the expected result from -1 to 1, and the bonus puts a win beyond them all.
    pub const WITHOUT_POINTS: Settings = Settings {
        decisive: 1,
        win_bonus: 30,
        spread: 5,
        noise_percent: 12,
        ..Settings::WITH_POINTS
    };
}
