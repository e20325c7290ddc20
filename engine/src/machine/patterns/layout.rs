//! Which pieces of a board have cups. It is part of the machine file, so it can never change.
//!
//! A board is read as a row of small numbers, its cells. A table holds one cup for each way to fill a
//! few cells, and is laid on the board at one or more places.

use std::ops::Range;
use std::sync::Arc;

use super::Tuning;
use crate::info::Module;
use crate::registry::with_game;
use crate::{AnyGame, Seat};

/// A multiple of eight, for [`differing`].
pub(crate) const MAX_CELLS: usize = 144;

/// A position as its mover sees it.
pub(crate) type Cells = [u8; MAX_CELLS];

/// How a game with positions `P` is read for pattern cups.
pub(crate) trait Patterns<P> {
    fn layout(&self) -> Layout;

    fn cells(&self, position: &P) -> Cells;

    /// What some cells hold in a position, in words, as the player in `viewer`'s seat sees it.
    fn describe(&self, position: &P, viewer: Seat, cells: &[u8]) -> String;

    fn tuning(&self) -> Tuning;
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(super) tables: Vec<PatternTable>,
    pub(super) places: Vec<Place>,
    /// For each cell, the places that cover it, and how many cups one step of the cell moves there.
    covering: Vec<Vec<(u32, u32)>>,
    /// A bit for each cell that any place covers.
    covered: Vec<u64>,
    states: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct PatternTable {
    pub name: String,
    pub cups: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Place {
    first_cup: u32,
    pub cells: Vec<u8>,
    /// Its part in a correction, beside the other places.
    pub pull: i32,
}

impl Layout {
    /// Empty for a game without patterns.
    pub fn of(game: &AnyGame) -> Layout {
        with_game!(game, |game: G| game.patterns().map(Patterns::layout)).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// How many cups are read for one position, which is most of what judging it costs.
    pub fn place_count(&self) -> u64 {
        self.places.len() as u64
    }

    pub fn cup_count(&self) -> usize {
        self.tables.last().map_or(0, |table| table.cups.end)
    }

    /// A layout with no table yet, whose cells take this many values each.
    pub fn with_cells(states: impl IntoIterator<Item = u8>) -> Layout {
        let states: Vec<u8> = states.into_iter().collect();
        let covered = vec![0; states.len().div_ceil(64)];
        Layout { covering: vec![Vec::new(); states.len()], covered, states, ..Layout::default() }
    }

    /// Adds a table that all these places share. The first cell of a place is its lowest digit.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        pull: i32,
        places: impl IntoIterator<Item = Vec<u8>>,
    ) {
        let (first_cup, mut size) = (self.cup_count(), 0);
        for cells in places {
            size = 1;
            for cell in cells.iter().map(|cell| usize::from(*cell)) {
                self.covering[cell].push((self.places.len() as u32, size));
                self.covered[cell / 64] |= 1 << (cell % 64);
                size *= u32::from(self.states[cell]);
            }
            self.places.push(Place { first_cup: first_cup as u32, cells, pull });
        }
        if size > 0 {
            self.tables.push(PatternTable {
                name: name.into(),
                cups: first_cup..first_cup + size as usize,
            });
        }
    }
}

/// Finds the cup at each place. It keeps them from one position to the next, where most are the same.
pub(in crate::machine) struct Reader {
    layout: Arc<Layout>,
    cells: Cells,
    cups: Vec<u32>,
}

impl Reader {
    pub fn new(layout: &Arc<Layout>) -> Reader {
        let cups = layout.places.iter().map(|place| place.first_cup).collect();
        Reader { layout: Arc::clone(layout), cells: [0; MAX_CELLS], cups }
    }

    pub fn cups_of(&mut self, cells: &Cells) -> &[u32] {
        let (cups, covering) = (&mut self.cups[..], &self.layout.covering[..]);
        for (block, covered) in self.layout.covered.iter().enumerate() {
            let first = 64 * block;
            let mut changed = covered & differing(&cells[first..], &self.cells[first..]);
            while changed != 0 {
                let cell = first + changed.trailing_zeros() as usize;
                changed &= changed - 1;
                let steps = u32::from(cells[cell]).wrapping_sub(self.cells[cell].into());
                for (place, stride) in &covering[cell] {
                    let cup = &mut cups[*place as usize];
                    *cup = cup.wrapping_add(steps.wrapping_mul(*stride));
                }
            }
        }
        self.cells = *cells;
        &self.cups
    }
}

/// A bit for each of the first 64 cells that differ. It takes eight at a time, without a branch.
#[inline]
fn differing(now: &[u8], before: &[u8]) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let words = now.as_chunks().0.iter().zip(before.as_chunks().0).zip(0..8);
    words.fold(0, |bits, ((now, before), word)| {
        let unlike = u64::from_le_bytes(*now) ^ u64::from_le_bytes(*before);
        let flags = ((unlike & LOW_BITS).wrapping_add(LOW_BITS) | unlike) & !LOW_BITS;
        bits | flags.wrapping_mul(GATHER) >> 56 << (8 * word)
    })
}
