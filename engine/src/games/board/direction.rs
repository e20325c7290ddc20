//! Directions as people name them: `forward`, `diagonally forward`, `up left`, `any way`.

use super::grid::{Grid, Offset};
use crate::Seat;

const KNIGHT: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// A word that narrows a direction down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Any,
    Straight,
    Diagonal,
    Knight,
    /// Up for X and down for O.
    Forward,
    Back,
    Up,
    Down,
    Left,
    Right,
    Sideways,
}

/// The usual spelling of each comes first.
const SPELLINGS: [(Word, &[&str]); 11] = [
    (Word::Any, &["any way", "any", "anyway", "anywhere", "all", "every"]),
    (Word::Straight, &["straight", "orthogonal", "orthogonally"]),
    (Word::Diagonal, &["diagonal", "diagonally", "diagonals"]),
    (Word::Knight, &["knight"]),
    (Word::Forward, &["forward", "forwards", "ahead"]),
    (Word::Back, &["back", "backward", "backwards"]),
    (Word::Up, &["up", "upward", "upwards"]),
    (Word::Down, &["down", "downward", "downwards"]),
    (Word::Left, &["left"]),
    (Word::Right, &["right"]),
    (Word::Sideways, &["sideways", "across"]),
];

impl Word {
    pub fn parse(typed: &str) -> Option<Word> {
        SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&typed)).map(|(word, _)| *word)
    }

    pub fn names() -> Vec<&'static str> {
        SPELLINGS.iter().map(|(_, spellings)| spellings[0]).collect()
    }

    fn name(self) -> &'static str {
        SPELLINGS[self as usize].1[0]
    }

    /// Whether it allows a step that goes `down` and `right` as the board is drawn.
    fn allows(self, (down, right): Offset, seat: Seat) -> bool {
        let ahead = if seat == Seat::First { -down } else { down };
        match self {
            Word::Any | Word::Knight => true,
            Word::Straight => down == 0 || right == 0,
            Word::Diagonal => down != 0 && right != 0,
            Word::Forward => ahead > 0,
            Word::Back => ahead < 0,
            Word::Up => down < 0,
            Word::Down => down > 0,
            Word::Left => right < 0,
            Word::Right => right > 0,
            Word::Sideways => right != 0,
        }
    }
}

/// Words that together name some steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Direction(pub Vec<Word>);

impl Direction {
    pub fn text(&self) -> String {
        self.0.iter().map(|word| word.name()).collect::<Vec<_>>().join(" ")
    }

    /// A lone word such as `forward` means straight that way, where the grid has such a step.
    pub fn steps(&self, grid: &Grid, seat: Seat) -> Vec<Offset> {
        let is_knight = self.0.contains(&Word::Knight);
        let drawn = |(down, right): Offset| {
            (down, if grid.is_triangular { 2 * right - down } else { right })
        };
        let mut steps = if is_knight { KNIGHT.to_vec() } else { grid.neighbours() };
        steps.retain(|step| self.0.iter().all(|word| word.allows(drawn(*step), seat)));
        let is_straight = |step: &Offset| Word::Straight.allows(drawn(*step), seat);
        if matches!(self.0[..], [word] if word >= Word::Forward) && steps.iter().any(is_straight) {
            steps.retain(is_straight);
        }
        steps
    }
}

/// The steps of all of them, each once.
pub(super) fn steps(directions: &[Direction], grid: &Grid, seat: Seat) -> Vec<Offset> {
    let mut steps: Vec<_> = directions.iter().flat_map(|each| each.steps(grid, seat)).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

pub(super) fn list_text(directions: &[Direction]) -> String {
    directions.iter().map(Direction::text).collect::<Vec<_>>().join(", ")
}
