use crate::Seat;

/// What can stand on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// The first seat's.
    X,
    /// The second seat's.
    O,
    /// Nobody's.
    Stone,
}

impl Piece {
    pub(super) const ALL: [Piece; 3] = [Piece::X, Piece::O, Piece::Stone];

    /// The piece of a seat.
    pub fn of(seat: Seat) -> Piece {
        Piece::ALL[seat.index()]
    }

    /// `X`, `O` or `*`.
    pub fn symbol(self) -> char {
        ['X', 'O', '*'][self as usize]
    }
}

/// How a game's pieces are drawn. It has no effect on play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Crosses and noughts.
    Crosses,
    /// Round counters or pegs.
    Discs,
    /// Chess pawns.
    Pawns,
    /// Upright sticks.
    Sticks,
    /// Pieces that fill their squares, like chocolate or dominoes.
    Tiles,
}

impl Look {
    /// Every look.
    pub const ALL: [Look; 5] = [Look::Crosses, Look::Discs, Look::Pawns, Look::Sticks, Look::Tiles];

    /// Its word in a rules file.
    pub fn name(self) -> &'static str {
        ["crosses", "discs", "pawns", "sticks", "tiles"][self as usize]
    }
}
