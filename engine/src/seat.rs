use std::fmt;

/// A place at a table. A one-player game uses only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// Seat 0, which moves first.
    #[default]
    First,
    /// Seat 1.
    Second,
}

impl Seat {
    /// Both seats, in order of play.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// The seat numbered 0 or 1.
    pub fn from_number(number: u8) -> Option<Seat> {
        Seat::BOTH.get(usize::from(number)).copied()
    }

    /// 0 or 1, as written in records and on the wire.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// 0 or 1, for arrays with one entry a seat.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The score when this seat has won a game without points.
    pub(crate) fn winning_score(self) -> [i32; 2] {
        Seat::BOTH.map(|seat| i32::from(seat == self))
    }

    /// The seat across the table.
    #[must_use]
    pub const fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}
