//! The pattern cups that follow from a game's rules: its goals, its moves, and small blocks of squares.

use std::collections::BTreeSet;

use super::grid::{members, set_of};
use super::masks::{FILLED, sets_of};
use super::{BoardGame, Piece, Pieces};
use crate::Seat;
use crate::machine::patterns::{Cells, Layout, MAX_CELLS, Patterns, Tuning};

// The first cells are the squares: empty, the mover's, the other's, or `SPECIAL`. The others are these.
/// Whose turn it is, since forward and the parity of the moves left differ by seat.
pub(super) const SEAT: u8 = 64;
/// Two cells: how many moves the mover has, and the other.
const MOBILITY: u8 = 65;
/// Two cells: how many pieces the mover has, and the other.
const MATERIAL: u8 = 67;
const STONES: u8 = 69;
const MOST_COUNTED: u32 = 23;

/// A stone, or in a game without stones an empty square that the mover can fill.
const SPECIAL: u8 = 3;
const MAX_SQUARES_A_TABLE: u32 = 6;
/// Each kind of table stops here, so that no file makes a machine large or slow.
const MAX_PLACES_A_KIND: usize = 160;

impl Patterns<Pieces> for BoardGame {
    fn layout(&self) -> Layout {
        let counts = [MOST_COUNTED as u8 + 1; 5];
        let mut layout = Layout::with_cells([4; 64].into_iter().chain([2]).chain(counts));
        let goals = self.0.goals.all().iter().flat_map(|goal| &goal.conditions);
        let goals: BTreeSet<u64> = goals.map(|condition| condition.squares()).collect();
        let lines = goals.iter().filter(|squares| squares.count_ones() > 1);
        for size in 2..=MAX_SQUARES_A_TABLE {
            let alike = lines.clone().filter(|squares| squares.count_ones() == size);
            let places = alike.take(MAX_PLACES_A_KIND).map(|squares| members(*squares).collect());
            layout.add(format!("any goal of {size}"), 2, places);
        }
        let grid = &self.0.grid;
        let mut seen = BTreeSet::new();
        let mut add =
            |kind: &str, shapes: Vec<u64>| self.add_tables(&mut layout, &mut seen, kind, shapes);
        add("square", members(grid.squares).map(|square| 1 << square).collect());
        add("goal", lines.copied().collect());
        add("move", self.0.moves.rewrites().map(|rewrite| rewrite.needs.squares()).collect());
        add("block", [(2, 3), (3, 2)].into_iter().flat_map(|size| self.blocks(size)).collect());
        add("column", (0..grid.columns).map(|column| grid.column(column)).collect());
        layout.add("moves", 8, [vec![MOBILITY, MOBILITY + 1, SEAT]]);
        layout.add("pieces", 8, [vec![MATERIAL, MATERIAL + 1, SEAT]]);
        layout.add("stones", 8, [vec![STONES]]);
        layout
    }

    fn cells(&self, position: &Pieces) -> Cells {
        let position = crate::Game::with_first_to_move(self, position);
        let (sets, mut cells) = (sets_of(position.planes), [0; MAX_CELLS]);
        let seats = [position.mover, position.mover.other()];
        let special = match self.has(Piece::Stone) {
            true => sets[Piece::Stone as usize],
            false => {
                let rewrites = self.moves_of(position.mover).applying(&sets);
                rewrites.fold(0, |all, (_, rewrite)| all | rewrite.changes()) & !sets[FILLED]
            }
        };
        for (state, squares) in
            [(1, sets[seats[0].index()]), (2, sets[seats[1].index()]), (SPECIAL, special)]
        {
            members(squares).for_each(|square| cells[usize::from(square)] = state);
        }
        let moves = seats.map(|seat| self.moves_of(seat).mobility(&sets));
        let pieces = [seats[0].index(), seats[1].index(), Piece::Stone as usize]
            .map(|set| sets[set].count_ones());
        cells[usize::from(SEAT)] = position.mover.number();
        for (cell, count) in
            cells[usize::from(MOBILITY)..].iter_mut().zip(moves.into_iter().chain(pieces))
        {
            *cell = count.min(MOST_COUNTED) as u8;
        }
        cells
    }

    /// `a1 b1 c1 = X X .`
    fn describe(&self, position: &Pieces, viewer: Seat, place: &[u8]) -> String {
        let cells = self.cells(position);
        let pair = |first: u8| {
            let own = usize::from(viewer != position.mover);
            let [own, other] = [own, 1 - own].map(|side| cells[usize::from(first) + side]);
            format!("{own} against {other}")
        };
        match place.iter().find(|cell| **cell > SEAT) {
            Some(&STONES) => format!("stones left = {}", cells[usize::from(STONES)]),
            Some(cell) if *cell < MATERIAL => format!("moves open = {}", pair(MOBILITY)),
            Some(_) => format!("pieces = {}", pair(MATERIAL)),
            None => {
                let squares =
                    place.iter().filter(|cell| **cell < SEAT).map(|cell| self.0.grid.square(*cell));
                let symbol = |square| self.piece_on(position, square).map_or('.', Piece::symbol);
                let (names, symbols): (Vec<_>, Vec<_>) =
                    squares.map(|square| (square.to_string(), symbol(square).to_string())).unzip();
                format!("{} = {}", names.join(" "), symbols.join(" "))
            }
        }
    }

    fn tuning(&self) -> Tuning {
        Tuning { settle: 20_000, spread: 20, decisive: 4, win_bonus: 0, trace_percent: 50 }
    }
}

impl BoardGame {
    fn blocks(&self, (rows, columns): (u8, u8)) -> Vec<u64> {
        let grid = &self.0.grid;
        let (rows, columns) = (rows.min(grid.rows), columns.min(grid.columns));
        let band = |line: &dyn Fn(u8) -> u64, first: u8, count: u8| {
            (first..first + count).map(line).sum::<u64>()
        };
        let corners = (0..=grid.rows - rows)
            .flat_map(|row| (0..=grid.columns - columns).map(move |c| (row, c)));
        let block = |(row, column)| {
            band(&|row| grid.row(row), row, rows)
                & band(&|column| grid.column(column), column, columns)
        };
        corners.map(block).collect()
    }

    /// One table for each new shape, which all of the shape's symmetric images share.
    fn add_tables(
        &self,
        layout: &mut Layout,
        seen: &mut BTreeSet<u64>,
        kind: &str,
        shapes: Vec<u64>,
    ) {
        let mut places = 0;
        for shape in shapes {
            let fits = (1..=MAX_SQUARES_A_TABLE).contains(&shape.count_ones());
            if !fits || seen.contains(&shape) || places >= MAX_PLACES_A_KIND {
                continue;
            }
            let images: BTreeSet<Vec<u8>> = (self.0.mirrors.iter())
                .map(|mirror| {
                    members(shape).map(|square| mirror.squares[usize::from(square)]).collect()
                })
                .collect();
            seen.extend(images.iter().map(|image| set_of(image.iter().copied())));
            places += images.len();
            let names: String =
                members(shape).map(|square| format!(" {}", self.0.grid.square(square))).collect();
            let with_seat = |image: Vec<u8>| [image, vec![SEAT]].concat();
            layout.add(format!("{kind}{names}"), 2, images.into_iter().map(with_seat));
        }
    }
}
