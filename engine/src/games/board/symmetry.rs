//! The turns and reflections of a board under which the rules stay the same.

use rustc_hash::{FxHashMap, FxHashSet};

use super::goals::Goals;
use super::grid::{Grid, MAX_SQUARES, members, set_of};
use super::masks::{Condition, Rewrite};
use super::move_table::MoveTable;
use crate::Move;

/// Where a symmetry takes each square and each move.
#[derive(Debug)]
pub(super) struct Mirror {
    pub squares: [u8; MAX_SQUARES],
    pub moves: Vec<Move>,
}

impl Mirror {
    /// The identity comes first.
    pub fn all(grid: &Grid, moves: &MoveTable, goals: &Goals) -> Vec<Mirror> {
        let numbers: FxHashMap<(usize, Rewrite), Move> = (moves.seats.iter().enumerate())
            .flat_map(|(seat, moves)| moves.rewrites.iter().map(move |(m, r)| ((seat, *r), *m)))
            .collect();
        let conditions: FxHashSet<_> = (goals.all().iter())
            .flat_map(|goal| goal.conditions.iter().map(|each| (goal.seat, goal.wins, *each)))
            .collect();
        let keeps_rules = |squares| {
            let mut mirror = Mirror { squares, moves: Vec::new() };
            let mut images = vec![None; moves.names.len()];
            for ((seat, rewrite), chosen) in &numbers {
                let image = *numbers.get(&(*seat, mirror.rewrite(rewrite)))?;
                if *images[usize::from(chosen.index())].get_or_insert(image) != image {
                    return None;
                }
            }
            mirror.moves = images.into_iter().collect::<Option<_>>()?;
            let keeps_goals = conditions.iter().all(|(seat, wins, condition)| {
                conditions.contains(&(*seat, *wins, mirror.condition(condition)))
            });
            keeps_goals.then_some(mirror)
        };
        grid.symmetries().into_iter().filter_map(keeps_rules).collect()
    }

    pub fn set(&self, squares: u64) -> u64 {
        set_of(members(squares).map(|square| self.squares[usize::from(square)]))
    }

    fn condition(&self, condition: &Condition) -> Condition {
        Condition(condition.0.map(|squares| self.set(squares)))
    }

    fn rewrite(&self, rewrite: &Rewrite) -> Rewrite {
        Rewrite {
            needs: self.condition(&rewrite.needs),
            clears: self.set(rewrite.clears),
            puts: rewrite.puts.map(|squares| self.set(squares)),
        }
    }
}
