/// A move, as a number below [`Move::COUNT`] whose meaning belongs to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// No game has more distinct moves than this.
    pub const COUNT: usize = 256;

    pub(crate) const fn new(index: u8) -> Move {
        Move(index)
    }

    /// The move's number within its game.
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// A set of moves that copies without allocating. It iterates in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSet {
    low: u128,
    /// Only games from files use it. For the others the compiler sees that it is 0, and drops it.
    high: u128,
}

impl MoveSet {
    /// The set with no move.
    pub const EMPTY: MoveSet = MoveSet::from_bits(0);

    pub(crate) const fn from_bits(low: u128) -> MoveSet {
        MoveSet { low, high: 0 }
    }

    /// The lowest moves come first.
    pub(crate) const fn from_words([a, b, c, d]: [u64; 4]) -> MoveSet {
        MoveSet { low: a as u128 | (b as u128) << 64, high: c as u128 | (d as u128) << 64 }
    }

    /// The moves below 128.
    pub(crate) const fn bits(self) -> u128 {
        self.low
    }

    #[inline]
    pub(crate) const fn with(self, added: Move) -> MoveSet {
        match added.0 {
            ..128 => MoveSet { low: self.low | 1 << added.0, ..self },
            _ => MoveSet { high: self.high | 1 << (added.0 - 128), ..self },
        }
    }

    /// How many moves it holds.
    #[inline]
    pub const fn len(self) -> usize {
        (self.low.count_ones() + self.high.count_ones()) as usize
    }

    /// Whether it holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.low | self.high == 0
    }

    /// Whether it holds `candidate`.
    #[inline]
    pub const fn contains(self, candidate: Move) -> bool {
        (if candidate.0 < 128 { self.low } else { self.high }) >> (candidate.0 % 128) & 1 == 1
    }

    /// Its moves, lowest first.
    #[inline]
    pub fn iter(self) -> Moves {
        Moves(self)
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> MoveSet {
        moves.into_iter().fold(MoveSet::EMPTY, MoveSet::with)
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
pub struct Moves(MoveSet);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let take_lowest = |bits: &mut u128| {
            let lowest = bits.trailing_zeros() as u8;
            *bits &= *bits - 1;
            lowest
        };
        if self.0.low != 0 {
            return Some(Move(take_lowest(&mut self.0.low)));
        }
        (self.0.high != 0).then(|| Move(128 + take_lowest(&mut self.0.high)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
