//! What the sowing games share: two rows of pits and two stores.

use std::ops::RangeInclusive;

use crate::game::quoted;
use crate::games::notation::parse_seat;
use crate::{Move, MoveSet, Seat};

/// A row is packed into 64 bits, a byte a pit.
pub(crate) const MAX_PITS: u8 = 8;
pub(crate) const ONE_IN_EACH_PIT: u64 = 0x0101_0101_0101_0101;

/// One side's pits, numbered from 0 in sowing direction. A board holds at most 255 seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Row(u64);

impl Row {
    #[inline]
    pub fn seeds(self, pit: u8) -> u8 {
        (self.0 >> (8 * pit)) as u8
    }

    #[inline]
    pub fn from_packed(bytes: u64) -> Row {
        Row(bytes)
    }

    #[inline]
    pub fn packed(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn total(self) -> u8 {
        (self.0.wrapping_mul(ONE_IN_EACH_PIT) >> 56) as u8
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// A byte of 1 for each pit that holds seeds.
    #[inline]
    pub fn flags(self) -> u64 {
        const LOW_BITS: u64 = 0x7f * ONE_IN_EACH_PIT;
        ((((self.0 & LOW_BITS) + LOW_BITS) | self.0) >> 7) & ONE_IN_EACH_PIT
    }

    /// The pits that hold seeds, as moves.
    #[inline]
    pub fn filled(self) -> MoveSet {
        const GATHER: u64 = 0x0002_0408_1020_4081;
        MoveSet::from_bits(((self.flags() << 7).wrapping_mul(GATHER) >> 56).into())
    }

    /// Empties a pit and returns what it held.
    #[inline]
    pub fn take(&mut self, pit: u8) -> u8 {
        let seeds = self.seeds(pit);
        self.0 &= !(0xff << (8 * pit));
        seeds
    }

    /// Drops one seed in each of `count` pits, from `first` on.
    #[inline]
    pub fn sow(&mut self, first: u8, count: u8) {
        let stretch = ONE_IN_EACH_PIT.unbounded_shr(8 * u32::from(MAX_PITS - count));
        self.0 += stretch.unbounded_shl(8 * u32::from(first));
    }

    fn of(seeds: impl DoubleEndedIterator<Item = u8>) -> Row {
        Row(seeds.rev().fold(0, |row, seeds| row << 8 | u64::from(seeds)))
    }
}

/// A position of Kalah, and the board of Bohnenspiel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pits {
    pub(crate) rows: [Row; 2],
    pub(crate) stores: [u8; 2],
    pub(crate) mover: Seat,
}

impl Pits {
    /// The seeds in a seat's pit, counted from 0 in sowing direction.
    pub fn seeds(&self, seat: Seat, pit: u8) -> u8 {
        if pit < MAX_PITS { self.rows[seat.index()].seeds(pit) } else { 0 }
    }

    /// The seeds in a seat's store.
    pub fn store(&self, seat: Seat) -> u8 {
        self.stores[seat.index()]
    }

    pub(super) fn filled(pits: u8, seeds: u8) -> Pits {
        Pits { rows: [Row::of((0..pits).map(|_| seeds)); 2], stores: [0, 0], mover: Seat::First }
    }

    /// The mover's row, then the other.
    #[inline]
    pub(crate) fn sides(&self) -> (Row, Row) {
        (self.rows[self.mover.index()], self.rows[self.mover.other().index()])
    }

    /// The mover's store less the other.
    #[inline]
    pub(crate) fn lead(&self) -> i32 {
        i32::from(self.store(self.mover)) - i32::from(self.store(self.mover.other()))
    }

    /// Moves all of a row into a store.
    #[inline]
    pub(super) fn sweep(&mut self, row: Seat, store: Seat) {
        self.stores[store.index()] += std::mem::take(&mut self.rows[row.index()]).total();
    }

    #[inline]
    pub(super) fn with_first_to_move(&self) -> Pits {
        let (own, far) = self.sides();
        let stores = [self.store(self.mover), self.store(self.mover.other())];
        Pits { rows: [own, far], stores, mover: Seat::First }
    }

    pub(super) fn text(&self, pits: u8) -> String {
        let [first, second] = self.rows.map(|row| list((0..pits).map(|pit| row.seeds(pit))));
        format!("{first} {second} {} {}", list(self.stores), self.mover)
    }

    /// Reads the four fields that [`Pits::text`] writes. The error is the problem alone.
    pub(super) fn parse(
        fields: [&str; 4],
        pits: u8,
        seeds: RangeInclusive<u8>,
    ) -> Result<Pits, String> {
        let seeds_in_game = *seeds.end();
        let [first, second, stores, mover] = fields;
        let first = numbers("the pits of seat 0", first, pits, seeds_in_game)?;
        let second = numbers("the pits of seat 1", second, pits, seeds_in_game)?;
        let stores = numbers("the stores", stores, 2, seeds_in_game)?;
        let total: u32 =
            [&first, &second, &stores].into_iter().flatten().map(|n| u32::from(*n)).sum();
        if !u8::try_from(total).is_ok_and(|total| seeds.contains(&total)) {
            return Err(format!(
                "its pits and stores hold {total} in all, and the game has {seeds_in_game}"
            ));
        }
        Ok(Pits {
            rows: [first, second].map(|row| Row::of(row.into_iter())),
            stores: [stores[0], stores[1]],
            mover: parse_seat(mover)?,
        })
    }
}

pub(super) fn list(numbers: impl IntoIterator<Item = u8>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

pub(super) fn numbers(what: &str, field: &str, count: u8, most: u8) -> Result<Vec<u8>, String> {
    let parsed: Option<Vec<u8>> =
        field.split(',').map(|part| part.parse().ok().filter(|number| *number <= most)).collect();
    parsed.filter(|numbers| numbers.len() == usize::from(count)).ok_or_else(|| {
        format!("{what} must be {count} numbers from 0 to {most}, not {}", quoted(field))
    })
}

/// The text without the spaces that people put round commas.
pub(super) fn tidy(text: &str) -> String {
    text.split(',').map(str::trim).collect::<Vec<_>>().join(",")
}

/// Why `typed` names no pit that can be sown.
pub(super) fn refusal(typed: &str, pits: u8) -> &'static str {
    match typed.parse::<u8>() {
        Ok(number) if (1..=pits).contains(&number) => "is an empty pit",
        _ => "is not a pit",
    }
}

pub(super) fn pit_text(pit: Move) -> String {
    (pit.index() + 1).to_string()
}
