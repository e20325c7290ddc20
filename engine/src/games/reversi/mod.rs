#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
pub(crate) mod bitboard;
mod features;
mod heuristic;
mod info;
pub(crate) mod kernel;
mod patterns;
pub(crate) mod tuned;
mod written;

use self::kernel::Board;
use super::notation::{self, counted, parse_point, point_text};
use crate::game::{legal_move_named, quoted};
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat, SpecError, Symmetry};

const STANDARD_SIZE: u8 = 8;

/// The game of enclosing and turning discs. Seat 0 is black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reversi {
    size: u8,
    /// Every square of the board, as a bitboard.
    pub(crate) squares: u64,
}

/// A position of Reversi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs {
    /// The mover's discs: bit `8 * row + column`, which is also the number of the move there.
    pub(crate) own: u64,
    pub(crate) other: u64,
    pub(crate) mover: Seat,
}

impl Discs {
    /// Whose disc lies on a square, counted from 0 at the top left.
    pub fn owner(&self, column: u8, row: u8) -> Option<Seat> {
        let square = 1 << Reversi::square(column, row)?.index();
        Seat::BOTH.into_iter().find(|seat| self.of(*seat) & square != 0)
    }

    #[inline]
    pub(crate) fn board(&self) -> Board {
        Board { own: self.own, other: self.other }
    }

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> u64 {
        if seat == self.mover { self.own } else { self.other }
    }
}

impl Reversi {
    /// The move of a player who cannot place a disc.
    pub const PASS: Move = Move::new(64);

    pub(crate) const STANDARD: Reversi = Reversi { size: STANDARD_SIZE, squares: u64::MAX };

    /// How many squares the board has a side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The move that places a disc on a square, counted from 0 at the top left.
    pub fn square(column: u8, row: u8) -> Option<Move> {
        (column < 8 && row < 8).then(|| Move::new(8 * row + column))
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Reversi, SpecError> {
        let size = match spec.take_size().map(|size| size.replace('×', "x")).as_deref() {
            Some("4x4" | "4") => 4,
            Some("6x6" | "6") => 6,
            Some("8x8" | "8") | None => STANDARD_SIZE,
            Some(other) => {
                let other = quoted(other);
                return Err(spec.error(format!("the size must be 4x4, 6x6 or 8x8, not {other}")));
            }
        };
        Ok(Reversi { size, squares: bitboard::squares(size) })
    }

    #[inline]
    pub(crate) fn empty(&self, position: &Discs) -> u64 {
        self.squares & !(position.own | position.other)
    }

    pub(crate) fn corners(&self) -> u64 {
        let top = 1 | 1 << (self.size - 1);
        top | top << (8 * (self.size - 1))
    }

    fn points(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.size).flat_map(|row| (0..self.size).map(move |column| (column, row)))
    }
}

impl Game for Reversi {
    type Position = Discs;

    fn spec(&self) -> String {
        write_spec("reversi", [(self.size != STANDARD_SIZE).then(|| format!("{0}x{0}", self.size))])
    }

    fn rules(&self) -> String {
        let example = self.moves(&self.start()).iter().next().map(|first| self.move_text(first));
        format!(
            "Black (X) and White (O) take turns to place a disc on a board of {0} by {0}, and Black \
             starts. Name a square by column and row, such as {1}.\n\
             The new disc and another of yours must enclose a straight, unbroken line of the \
             opponent's discs, across, down or diagonally. Every line that it encloses turns to \
             your colour.\n\
             A player with no such move must play 'pass'. When neither has one, the player with \
             more discs wins.",
            self.size,
            example.unwrap_or_default(),
        )
    }

    fn start(&self) -> Discs {
        let top_left = 9 * (self.size / 2 - 1);
        Discs { own: 0x0102 << top_left, other: 0x0201 << top_left, mover: Seat::First }
    }

    #[inline]
    fn mover(&self, position: &Discs) -> Seat {
        position.mover
    }

    #[inline]
    fn moves(&self, position: &Discs) -> MoveSet {
        let empty = self.empty(position);
        let placements = bitboard::placements(position.own, position.other, empty);
        if placements == 0 && bitboard::placements(position.other, position.own, empty) != 0 {
            return MoveSet::from_bits(1 << Reversi::PASS.index());
        }
        MoveSet::from_bits(placements.into())
    }

    #[inline]
    fn play(&self, position: &Discs, chosen: Move) -> Discs {
        // A pass shifts the disc off the board, so it turns nothing.
        let placed = 1u64.unbounded_shl(chosen.index().into());
        let turned = bitboard::flips(position.own, position.other, placed);
        Discs {
            own: position.other ^ turned,
            other: position.own | turned | placed,
            mover: position.mover.other(),
        }
    }

    #[inline]
    fn score(&self, position: &Discs) -> [i32; 2] {
        Seat::BOTH.map(|seat| position.of(seat).count_ones() as i32)
    }

    /// Empty squares count for the winner.
    #[inline]
    fn margin(&self, position: &Discs, seat: Seat) -> i32 {
        Board { own: position.of(seat), other: position.of(seat.other()) }
            .margin(self.empty(position))
    }

    fn move_text(&self, chosen: Move) -> String {
        match chosen {
            Reversi::PASS => "pass".to_owned(),
            _ => point_text(chosen.index() % 8, chosen.index() / 8),
        }
    }

    fn parse_move(&self, position: &Discs, typed: &str) -> Result<Move, MoveError> {
        let typed = if written::is_pass(typed) { "pass" } else { typed };
        legal_move_named(self, position, typed, |typed| match parse_point(typed.as_bytes()) {
            Some((column, row)) if column.max(row) >= self.size => "is off the board",
            Some((column, row)) if position.owner(column, row).is_some() => "is taken",
            Some(_) => "would turn no disc",
            None if typed == "pass" => "is only for a player with no other move",
            None => "is not a square",
        })
    }

    fn narrate(&self, position: &Discs, chosen: Move) -> String {
        if chosen == Reversi::PASS {
            return "had no move and passed".to_owned();
        }
        let turned = (position.other ^ self.play(position, chosen).own).count_ones();
        format!("played {} and turned {}", self.move_text(chosen), counted(turned, "disc"))
    }

    fn position_text(&self, position: &Discs) -> String {
        let mark = |seat: Seat| ['X', 'O'][seat.index()];
        let squares =
            self.points().map(|(column, row)| position.owner(column, row).map_or('-', mark));
        squares.chain([' ', mark(position.mover)]).collect()
    }

    fn parse_position(&self, text: &str) -> Result<Discs, PositionError> {
        const LAYOUT: &str = "X, O or - for each square, row by row, then the side to move";
        self.read_position(text).map_err(|problem| notation::bad_position(self, &problem, LAYOUT))
    }

    #[inline]
    fn with_first_to_move(&self, position: &Discs) -> Discs {
        Discs { mover: Seat::First, ..*position }
    }

    fn symmetry_count(&self) -> u8 {
        8
    }

    fn transform(&self, position: &Discs, symmetry: Symmetry) -> Discs {
        let image = |discs| bitboard::image(discs, self.size, symmetry);
        Discs { own: image(position.own), other: image(position.other), mover: position.mover }
    }

    fn transform_move(&self, chosen: Move, symmetry: Symmetry) -> Move {
        if chosen == Reversi::PASS {
            return chosen;
        }
        Move::new(bitboard::image(1 << chosen.index(), self.size, symmetry).trailing_zeros() as u8)
    }
}
