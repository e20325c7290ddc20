/// A move, as a number below [`Move::COUNT`] whose meaning belongs to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// No game has more distinct moves than this.
    pub const COUNT: usize = 128;

    pub(crate) const fn new(index: u8) -> Move {
        debug_assert!((index as usize) < Move::COUNT);
        Move(index)
    }

    /// The move's number within its game.
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// A set of moves that copies without allocating. It iterates in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(u128);

impl MoveSet {
    /// The set with no move.
    pub const EMPTY: MoveSet = MoveSet(0);

    pub(crate) const fn from_bits(bits: u128) -> MoveSet {
        MoveSet(bits)
    }

    pub(crate) const fn bits(self) -> u128 {
        self.0
    }

    /// How many moves it holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `candidate`.
    pub const fn contains(self, candidate: Move) -> bool {
        self.0 >> candidate.0 & 1 == 1
    }

    /// Its moves, lowest first.
    pub fn iter(self) -> Moves {
        Moves(self.0)
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> MoveSet {
        MoveSet(moves.into_iter().fold(0, |bits, next| bits | 1 << next.0))
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.iter()
    }
}

/// The iterator of a [`MoveSet`].
#[derive(Clone, Debug)]
pub struct Moves(u128);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Move(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
