//! Depth-first search of the game tree, and what its two forms do alike at the root.
//!
//! Values are hundredths of a point, seen by whoever is to move. They change sign only when the
//! mover changes, which keeps them right where one player moves twice running.

mod heuristic;
mod meter;
pub(crate) mod order;
mod table;
mod tabled;
mod textbook;

use std::cmp::Reverse;

pub(crate) use heuristic::{Evaluation, Heuristic};
pub(crate) use meter::{Budget, Meter, Stopped};
pub(crate) use table::TranspositionTable;
pub(crate) use tabled::Tabled;
pub(crate) use textbook::{Style, Textbook};

use crate::Move;
use crate::agents::Decision;

/// The value of one point of margin.
pub(crate) const POINT: i32 = 100;
/// Beyond every value, and small enough for a table's 16 bits.
pub(crate) const INFINITY: i32 = 32_000;
/// The depth of a search to the end. It also bounds the recursion, to well under 1 MiB of stack.
pub(crate) const FULL_DEPTH: u32 = 1024;

/// Which moves of the root need their true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The first of the best.
    Best,
    /// All that share the best value.
    Ties,
    Every,
}

/// The moves in scope after one pass over the root, best first.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    pub moves: Vec<Ranked>,
    pub depth: u32,
    pub exact: bool,
}

#[derive(Debug)]
pub(crate) struct Ranked {
    pub value: i32,
    pub line: Vec<Move>,
}

impl Ranking {
    fn sort(&mut self) {
        self.moves.sort_by_key(|ranked| Reverse(ranked.value));
    }

    pub fn decisions(self, meter: &Meter) -> Vec<Decision> {
        let decision = |ranked: Ranked| Decision {
            chosen: ranked.line[0],
            value: Some(f64::from(ranked.value) / f64::from(POINT)),
            exact: self.exact,
            depth: self.depth,
            nodes: meter.nodes,
            cutoffs: meter.cutoffs,
            line: ranked.line,
            remark: None,
        };
        self.moves.into_iter().map(decision).collect()
    }

    /// The decisions if they are exact, or else the count of nodes that did not suffice.
    pub fn proven(self, meter: &Meter) -> Result<Vec<Decision>, u64> {
        if self.exact { Ok(self.decisions(meter)) } else { Err(meter.nodes) }
    }
}

/// A search from one position.
pub(crate) trait Search {
    /// Whether each step of deepening starts with the best move of the step before.
    const REORDERS: bool;

    fn meter(&mut self) -> &mut Meter;

    /// The value of a move of the root, `depth` moves deep. At or below `floor` it is only a bound.
    fn value_of(&mut self, chosen: Move, depth: u32, floor: i32) -> Result<i32, Stopped>;

    /// The play expected from the move that was last valued, starting with it.
    fn line_of(&self, chosen: Move, depth: u32) -> Vec<Move>;

    /// Searches `moves` to one depth. The error holds those that were finished in time.
    fn rank(&mut self, moves: &[Move], depth: u32, scope: Scope) -> Result<Ranking, Ranking> {
        let estimates = self.meter().estimates;
        self.meter().nodes += 1;
        let mut ranking = Ranking { moves: Vec::new(), depth, exact: false };
        for &chosen in moves {
            let best = ranking.moves.first().map_or(-INFINITY, |ranked| ranked.value);
            let floor = match scope {
                Scope::Best => best,
                Scope::Ties => (best - 1).max(-INFINITY),
                Scope::Every => -INFINITY,
            };
            let Ok(value) = self.value_of(chosen, depth, floor) else { return Err(ranking) };
            if value > best && scope != Scope::Every {
                ranking.moves.clear();
            }
            if value > floor {
                ranking.moves.push(Ranked { value, line: self.line_of(chosen, depth) });
            }
        }
        ranking.sort();
        ranking.exact = self.meter().estimates == estimates;
        if ranking.exact {
            ranking.depth = depth.min(self.meter().deepest);
        }
        Ok(ranking)
    }

    /// Searches one move deeper at a time, until `depth`, the end of the game or the meter stops it.
    fn deepen(&mut self, moves: &mut [Move], depth: u32, scope: Scope) -> Ranking {
        let mut finished = Ranking::default();
        for step in 1..=depth {
            match self.rank(moves, step, scope) {
                Ok(ranking) => finished = ranking,
                // The old favourite went first, so whatever leads now is at least as good.
                Err(partial)
                    if Self::REORDERS && scope == Scope::Best && !partial.moves.is_empty() =>
                {
                    return Ranking { depth: finished.depth, ..partial };
                }
                Err(_) => break,
            }
            self.meter().announce(|| format!("depth {step}"));
            if finished.exact {
                break;
            }
            if let Some(best) = finished.moves.first().filter(|_| Self::REORDERS) {
                order::put_first(moves, best.line[0]);
            }
        }
        finished
    }
}
