//! Rules as bit masks, and how they are matched against a board.

use super::Piece;

/// The squares that hold X, O and stones.
pub(super) type Planes = [u64; 3];

/// Two more sets of squares that a rule may ask for, numbered on from the pieces.
pub(super) const EMPTY: usize = 3;
pub(super) const FILLED: usize = 4;

/// The planes, [`EMPTY`] and [`FILLED`]. There are eight so that an index needs no check.
pub(super) type Sets = [u64; 8];

#[inline]
pub(super) fn sets_of([x, o, stones]: Planes) -> Sets {
    [x, o, stones, !(x | o | stones), x | o | stones, 0, 0, 0]
}

/// The squares that must be in each set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition(pub [u64; 5]);

impl Condition {
    pub fn squares(&self) -> u64 {
        self.0.iter().fold(0, |all, squares| all | squares)
    }

    #[inline]
    pub fn holds(&self, sets: &Sets) -> bool {
        self.0.iter().zip(sets).all(|(needed, set)| needed & !set == 0)
    }

    /// Whether one board can meet both.
    pub fn fits_with(&self, other: &Condition) -> bool {
        let [x, o, stones, empty, filled] = std::array::from_fn(|set| self.0[set] | other.0[set]);
        (x & o) | (x | o) & stones | (x | o | stones | filled) & empty == 0
    }
}

/// One move of one seat at one place on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rewrite {
    pub needs: Condition,
    /// It empties these squares, and then adds the pieces of `puts`.
    pub clears: u64,
    pub puts: Planes,
}

impl Rewrite {
    #[inline]
    pub fn apply(&self, planes: Planes) -> Planes {
        std::array::from_fn(|plane| planes[plane] & !self.clears | self.puts[plane])
    }

    /// The squares that are certain to lose a piece of this kind.
    pub fn takes(&self, piece: Piece) -> u64 {
        self.needs.0[piece as usize] & self.clears
    }

    /// The squares that it empties whatever they hold.
    pub fn sweeps(&self) -> u64 {
        self.clears & !self.needs.squares()
    }

    /// The squares of its pattern that change.
    pub fn changes(&self) -> u64 {
        self.clears & self.needs.squares()
    }
}

/// Conditions that differ only in where they lie, so that a few shifts test all of them at once.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// A set, and how far its square lies past the lowest square of the condition.
    tests: Vec<(u8, u8)>,
    /// The lowest square of each condition.
    anchors: u64,
    /// For each anchor, the condition's place in the list that it came from.
    places: [u16; 64],
}

impl Shape {
    pub fn group(conditions: impl IntoIterator<Item = Condition>) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = Vec::new();
        for (place, condition) in (0..).zip(conditions) {
            let anchor = condition.squares().trailing_zeros();
            let sets = (0..).zip(condition.0);
            let tests: Vec<(u8, u8)> = sets
                .flat_map(|(set, squares)| {
                    super::grid::members(squares >> anchor).map(move |shift| (set, shift))
                })
                .collect();
            let has_room = |shape: &Shape| shape.anchors >> anchor & 1 == 0 && shape.tests == tests;
            let number = shapes.iter().position(has_room).unwrap_or(shapes.len());
            if number == shapes.len() {
                shapes.push(Shape { tests, anchors: 0, places: [0; 64] });
            }
            shapes[number].anchors |= 1 << anchor;
            shapes[number].places[anchor as usize] = place;
        }
        shapes
    }

    /// The anchors of the conditions that hold.
    #[inline]
    pub fn matches(&self, sets: &Sets) -> u64 {
        let test = |found, (set, shift): &(u8, u8)| found & passes(sets, *set, *shift);
        self.tests.iter().fold(self.anchors, test)
    }

    /// The anchors of the conditions that lack one piece on an empty square, and of those that lack two.
    #[inline]
    pub fn near_matches(&self, sets: &Sets) -> [u64; 2] {
        let (mut all, mut but_one, mut but_two) = (self.anchors, 0, 0);
        for (set, shift) in &self.tests {
            let (has, is_empty) = (passes(sets, *set, *shift), passes(sets, EMPTY as u8, *shift));
            but_two = but_two & has | but_one & is_empty & !has;
            but_one = but_one & has | all & is_empty & !has;
            all &= has;
        }
        [1, 2]
            .map(|lacking| [but_one, but_two][lacking - 1] * u64::from(self.tests.len() > lacking))
    }

    #[inline]
    pub fn place(&self, anchor: u8) -> usize {
        self.places[usize::from(anchor) % 64].into()
    }
}

#[inline]
fn passes(sets: &Sets, set: u8, shift: u8) -> u64 {
    sets[usize::from(set) % 8].wrapping_shr(shift.into())
}
