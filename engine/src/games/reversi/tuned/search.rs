//! Principal variation search, to a depth or to the end.

use super::endgame;
use super::ordering::{CORNERS, Queue, likeliest};
use super::table::{BoundsTable, Entry, Key, NO_SQUARE};
use super::weights::Weights;
use crate::Seat;
use crate::games::reversi::bitboard::{each, spread};
use crate::games::reversi::kernel::{Board, Kernel};
use crate::games::{Discs, Reversi};
use crate::search::{Heuristic, INFINITY, Meter, POINT, Stopped};

/// The depth of a search whose value rests on no estimate. Any other counts placed discs.
pub(super) const PROOF: u32 = 100;
const LEAST_DEPTH_TO_SHARE: u32 = 4;

/// Alpha and beta. A value at or beyond either is only a bound.
pub(super) type Window = (i32, i32);

/// One thread's search.
#[derive(Debug)]
pub(super) struct Worker<'a, K> {
    pub kernel: K,
    pub game: &'a Reversi,
    pub weights: &'a Weights,
    pub table: &'a BoundsTable,
    pub meter: &'a mut Meter,
    /// Whether a search that is not a proof may skip what looks hopeless.
    pub selective: bool,
    /// Whether other threads are searching the same tree.
    pub in_company: bool,
    /// The meter's count at which it stops, whatever the meter allows.
    pub last_node: u64,
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn empty(&self, board: Board) -> u64 {
        self.game.squares & !board.discs()
    }

    /// Counts a position at which the search may be stopped.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Stopped> {
        if self.meter.nodes >= self.last_node { Err(Stopped) } else { self.meter.visit(2) }
    }

    /// The value of a position at the horizon.
    pub fn estimate(&mut self, board: Board) -> i32 {
        let kernel = self.kernel;
        kernel.compiled(
            #[inline(always)]
            move || {
                self.meter.nodes += 1;
                let empty = self.empty(board);
                let moves =
                    [kernel.placements(board, empty), kernel.placements(board.passed(), empty)];
                if moves == [0, 0] {
                    POINT * board.margin(empty)
                } else if self.game.squares == Reversi::STANDARD.squares {
                    self.weights.estimate(board, moves).clamp(-63 * POINT, 63 * POINT)
                } else {
                    self.game.estimate(&Discs {
                        own: board.own,
                        other: board.other,
                        mover: Seat::First,
                    })
                }
            },
        )
    }

    /// The mover's margin in hundredths.
    #[inline(always)]
    pub fn search(&mut self, board: Board, depth: u32, window: Window) -> Result<i32, Stopped> {
        if depth == 0 {
            return Ok(self.estimate(board));
        }
        let empty = self.empty(board);
        let empties = empty.count_ones();
        if depth < empties || empties > endgame::MOST_EMPTIES {
            self.expand(board, depth, window)
        } else if window.0 + 1 == window.1 {
            self.finish(board, empty, window.0)
        } else {
            self.expand(board, PROOF, window)
        }
    }

    fn expand(&mut self, board: Board, depth: u32, window: Window) -> Result<i32, Stopped> {
        let kernel = self.kernel;
        kernel.compiled(
            #[inline(always)]
            move || {
                self.visit()?;
                let (empty, key) = (self.empty(board), Key::of(board));
                let moves = kernel.placements(board, empty);
                if moves == 0 {
                    return match kernel.placements(board.passed(), empty) {
                        0 => Ok(POINT * board.margin(empty)),
                        _ => Ok(-self.expand(board.passed(), depth, (-window.1, -window.0))?),
                    };
                }
                let known = self.table.probe(key);
                if let Some(value) = known.settles(window, depth) {
                    return Ok(value);
                }
                if let Some(value) = self.shortcut(board, moves, depth, window)? {
                    return Ok(value);
                }
                let first = moves & 1u64.unbounded_shl(known.square);
                let (value, square) = match depth {
                    1 => self.best_leaf(board, moves, first, window.1),
                    _ => self.best_child(board, [first, moves ^ first], depth, window)?,
                };
                self.meter.cutoffs += u64::from(value >= window.1);
                self.table.store(
                    key,
                    Entry::found(value, window, depth, square),
                    empty.count_ones(),
                );
                Ok(value)
            },
        )
    }

    #[inline(always)]
    fn best_leaf(&mut self, board: Board, moves: u64, first: u64, beta: i32) -> (i32, u32) {
        let risky = spread(CORNERS & !board.discs());
        let mut best = (-INFINITY, NO_SQUARE);
        let mut left = moves;
        while left != 0 {
            let square = likeliest(left, [first, CORNERS, !risky]);
            left ^= 1 << square;
            let value = -self.estimate(self.kernel.play(board, square));
            if value > best.0 {
                best = (value, square);
                if value >= beta {
                    break;
                }
            }
        }
        best
    }

    /// The move in `first`, if any, is searched before the `rest` are even put in order.
    ///
    /// Threads part ways after the first move: one that another thread has claimed is put off.
    #[inline(always)]
    fn best_child(
        &mut self,
        board: Board,
        [first, mut rest]: [u64; 2],
        depth: u32,
        (mut alpha, beta): Window,
    ) -> Result<(i32, u32), Stopped> {
        let (table, mut queue, mut put_off) = (self.table, Queue::new(), 0u64);
        let is_shared = self.in_company && depth >= LEAST_DEPTH_TO_SHARE;
        each(first).for_each(|square| queue.push(square, 0));
        let mut best = (-INFINITY, NO_SQUARE);
        while alpha < beta {
            let Some(square) = queue.pop() else {
                match rest.count_ones() {
                    0 if put_off == 0 => break,
                    0 => each(put_off).for_each(|square| queue.push(square, 0)),
                    1 => queue.push(rest.trailing_zeros(), 0),
                    _ => self.order(&mut queue, board, rest, depth)?,
                }
                rest = 0;
                continue;
            };
            let (child, is_first) = (self.kernel.play(board, square), best.1 == NO_SQUARE);
            let mut _claim = None;
            if is_shared && !is_first {
                let known = table.probe(Key::of(board));
                if known.depth >= depth && known.lower >= beta {
                    return Ok((known.lower, known.square));
                }
                _claim = table.claim(Key::of(child));
                if _claim.is_none() && put_off & 1 << square == 0 {
                    put_off |= 1 << square;
                    continue;
                }
            }
            put_off &= !(1 << square);
            let scouted = if is_first { beta } else { alpha + 1 };
            let mut value = -self.search(child, below(depth), (-scouted, -alpha))?;
            if (scouted..beta).contains(&value) {
                value = -self.search(child, below(depth), (-beta, -alpha))?;
            }
            if value > best.0 {
                best = (value, square);
                alpha = alpha.max(value);
            }
        }
        Ok(best)
    }
}

/// The depth that is left after a disc is placed.
#[inline(always)]
pub(super) fn below(depth: u32) -> u32 {
    if depth == PROOF { PROOF } else { depth - 1 }
}
