//! Which pieces of a board have cups. It is part of the machine file, so it can never change.
//!
//! A board is read as a row of small numbers, its cells. A table holds one cup for each way to fill a
//! few cells, and is laid on the board at one or more places.

use std::ops::Range;

use super::Tuning;
use crate::info::Module;
use crate::registry::{Registered, with_game};
use crate::{AnyGame, AnyPosition, Seat};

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

    pub fn cup_count(&self) -> usize {
        self.tables.last().map_or(0, |table| table.cups.end)
    }

    /// A layout with no table yet, whose cells take this many values each.
    pub fn with_cells(states: impl IntoIterator<Item = u8>) -> Layout {
        let states: Vec<u8> = states.into_iter().collect();
        Layout { covering: vec![Vec::new(); states.len()], states, ..Layout::default() }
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
pub(super) struct Reader<'a> {
    game: &'a AnyGame,
    layout: &'a Layout,
    cells: Cells,
    cups: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a AnyGame, layout: &'a Layout) -> Reader<'a> {
        let cups = layout.places.iter().map(|place| place.first_cup).collect();
        Reader { game, layout, cells: [0; MAX_CELLS], cups }
    }

    pub fn cups_of(&mut self, position: &AnyPosition) -> &[u32] {
        let cells = with_game!(self.game, |game: G| {
            game.patterns().map_or([0; MAX_CELLS], |patterns| patterns.cells(G::own(position)))
        });
        let cups = &mut self.cups[..];
        for ((now, before), covering) in cells.iter().zip(&self.cells).zip(&self.layout.covering) {
            if now != before {
                let steps = u32::from(*now).wrapping_sub(u32::from(*before));
                for (place, stride) in covering {
                    let cup = &mut cups[*place as usize];
                    *cup = cup.wrapping_add(steps.wrapping_mul(*stride));
                }
            }
        }
        self.cells = cells;
        &self.cups
    }
}

/// [`Patterns::describe`] for any game.
pub(super) fn describe(
    game: &AnyGame,
    position: &AnyPosition,
    viewer: Seat,
    cells: &[u8],
) -> String {
    with_game!(game, |game: G| {
        game.patterns().map(|patterns| patterns.describe(G::own(position), viewer, cells))
    })
    .unwrap_or_default()
}
