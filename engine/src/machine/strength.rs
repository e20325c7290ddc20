use rustc_hash::FxHashMap;

use super::Machine;
use crate::solve::GameGraph;
use crate::{Game, Move, Seat};

/// Enough for every counting game, and few enough to answer at once.
const MAX_POSITIONS: usize = 1200;

/// How a machine does from one seat against the agent `perfect`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExactStrength {
    /// Its chance of winning.
    pub win_chance: f64,
    /// False if no player could win from this seat.
    pub can_win: bool,
}

pub(super) fn against_perfect(machine: &Machine, seat: Seat) -> Option<ExactStrength> {
    let game = machine.game();
    let graph = GameGraph::solve(game, &game.start(), MAX_POSITIONS)?;
    // The machine's chance of winning, by position and by whether it is the one to move.
    let mut chances = FxHashMap::default();
    for position in graph.positions() {
        for machine_moves in [true, false] {
            let after = |chosen: Move| -> f64 {
                let child = game.play(position, chosen);
                let same_mover = game.mover(&child) == game.mover(position);
                chances[&(game.canonical(&child).0, machine_moves == same_mover)]
            };
            let chance = if game.is_over(position) {
                let margin = game.margin(position, game.mover(position));
                f64::from(if machine_moves { margin > 0 } else { margin < 0 })
            } else if machine_moves {
                let cup = machine.cup(position);
                let weighted =
                    cup.balls.iter().map(|(ball, count)| f64::from(*count) * after(*ball));
                weighted.sum::<f64>() / cup.total() as f64
            } else {
                let best = graph.best_moves(position);
                best.iter().map(after).sum::<f64>() / best.len() as f64
            };
            chances.insert((*position, machine_moves), chance);
        }
    }
    let starts = seat == game.mover(&game.start());
    let value = graph.value(&game.start())?;
    Some(ExactStrength {
        win_chance: chances[&(game.canonical(&game.start()).0, starts)],
        can_win: if starts { value > 0 } else { value < 0 },
    })
}
