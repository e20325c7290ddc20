//! Roughly how many positions lie ahead, from what the moves can do to each kind of piece.

use super::move_table::MoveTable;
use super::{BoardGame, Piece, Pieces, masks};
use crate::Seat;

/// What can happen to one kind of piece.
#[derive(Clone, Copy, Debug, Default)]
struct Changes {
    /// It can appear on a square.
    arrives: bool,
    /// It can leave a square.
    leaves: bool,
    grows: bool,
    shrinks: bool,
}

#[derive(Debug)]
pub(super) struct Growth {
    kinds: [Changes; 3],
    /// The fewest squares that a move changes.
    least_change: u32,
}

impl Growth {
    pub fn of(moves: &MoveTable) -> Growth {
        let kinds = Piece::ALL.map(|piece| {
            moves.rewrites().fold(Changes::default(), |so_far, rewrite| {
                let added = rewrite.puts[piece as usize].count_ones();
                let removed = rewrite.takes(piece).count_ones();
                Changes {
                    arrives: so_far.arrives || added > 0,
                    leaves: so_far.leaves || removed > 0 || rewrite.sweeps() != 0,
                    grows: so_far.grows || added > removed,
                    shrinks: so_far.shrinks || added < removed || rewrite.sweeps() != 0,
                }
            })
        });
        let least_change = moves.rewrites().map(|rewrite| rewrite.changes().count_ones()).min();
        Growth { kinds, least_change: least_change.unwrap_or(1) }
    }

    pub fn can_arrive(&self, piece: Piece) -> bool {
        self.kinds[piece as usize].arrives
    }
}

pub(super) fn positions_ahead(game: &BoardGame, position: &Pieces) -> f64 {
    let Some(limit) = game.0.book.limit else { return boards_ahead(game, position) };
    let moves_left = limit - position.moves_made;
    let choices = game.moves_of(position.mover).mobility(&masks::sets_of(position.planes));
    let lines = f64::from(choices + 2).powi(moves_left.into());
    lines.min(boards_ahead(game, position) * f64::from(moves_left))
}

fn boards_ahead(game: &BoardGame, position: &Pieces) -> f64 {
    let (grid, Growth { kinds, least_change }) = (&game.0.grid, &game.0.growth);
    let filled = masks::sets_of(position.planes)[masks::FILLED];
    let count = |squares: u64| squares.count_ones() as i32;
    let growing = kinds.iter().filter(|kind| kind.grows).count() as f64;
    let is_fixed = |plane: &usize| !kinds[*plane].leaves;
    let fixed = (0..3).filter(is_fixed).fold(0, |all, plane| all | position.planes[plane]);
    let open = grid.squares & !fixed;

    if kinds.iter().all(|kind| !kind.arrives) {
        // Pieces only go. Clearing leaves a first part of each row or column.
        if game.clearing_steps(Seat::First).is_empty() {
            return 2f64.powi(count(open & filled));
        }
        let prefixes = |line: u64| f64::from(count(line & filled) + 1);
        let by_rows: f64 = (0..grid.rows).map(|row| prefixes(grid.row(row))).product();
        return by_rows.max((0..grid.columns).map(|column| prefixes(grid.column(column))).sum());
    }
    if kinds.iter().all(|kind| !kind.leaves) {
        // Pieces only come, and in turn, which rules out most ways to fill the board.
        let stacks =
            |column| (0..=count(grid.column(column) & open)).map(|h| growing.powi(h)).sum::<f64>();
        let fillings = match game.pieces_fall() {
            true => (0..grid.columns).map(stacks).product(),
            false => (1.0 + growing).powf(f64::from(count(open)) / f64::from(*least_change).sqrt()),
        };
        return fillings / f64::from(count(open).max(1)).sqrt();
    }
    let roaming =
        (0..3).filter(|plane| kinds[*plane].leaves && !kinds[*plane].grows).map(|plane| {
            let pieces = count(position.planes[plane]);
            let fewest = if kinds[plane].shrinks { 0 } else { pieces };
            (fewest..=pieces).map(|pieces| choose(count(open), pieces)).sum::<f64>()
        });
    let is_in_use = |plane: &usize| kinds[*plane].grows || position.planes[*plane] & open != 0;
    let states = 1.0 + (0..3).filter(is_in_use).count() as f64;
    (roaming.product::<f64>() * (1.0 + growing).powi(count(open))).min(states.powi(count(open)))
}

fn choose(among: i32, count: i32) -> f64 {
    (0..count).map(|taken| f64::from(among - taken) / f64::from(taken + 1)).product()
}
