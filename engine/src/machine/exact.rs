//! A machine's chances against perfect play, worked out over the whole game.

use rustc_hash::FxHashMap;

use super::Machine;
use crate::solve::GameGraph;
use crate::{AnyGame, Game, Move, Seat};

/// Enough for every counting game, and few enough to answer at once.
pub(super) const QUICK_POSITIONS: usize = 1200;

/// How a machine does from one seat against the agent `perfect`, or alone in a game for one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExactStrength {
    /// Its chance of winning.
    pub win_chance: f64,
    /// False if no player could win from this seat.
    pub can_win: bool,
    /// Its chance of a win, or of a draw where perfect play gets no more. `None` if the seat loses.
    pub(crate) par_chance: Option<f64>,
}

impl Machine {
    /// How it does from `seat` against perfect play. `None` where the game is too large to tell at once.
    pub fn exact_strength(&self, seat: Seat) -> Option<ExactStrength> {
        let quick = !self.rule.uses_patterns();
        quick
            .then(|| self.exact_strengths(QUICK_POSITIONS))
            .flatten()
            .map(|by_seat| by_seat[seat.index()])
    }

    /// By seat. `None` for a game of more positions than this.
    pub(crate) fn exact_strengths(&self, max_positions: usize) -> Option<[ExactStrength; 2]> {
        let start = self.game.start();
        let graph = GameGraph::solve(&self.game, &start, max_positions)?;
        let value = graph.value(&start)?;
        let wins = self.chances(&graph, |margin| margin > 0);
        let pars = if value == 0 { self.chances(&graph, |margin| margin >= 0) } else { wins };
        Some([(0, value), (1, -value)].map(|(seat, value)| ExactStrength {
            win_chance: wins[seat],
            can_win: value > 0,
            par_chance: (value >= 0).then_some(pars[seat]),
        }))
    }

    /// By seat, the chance that a game against `perfect` ends with a margin that is `wanted`.
    fn chances(&self, graph: &GameGraph<AnyGame>, wanted: impl Fn(i32) -> bool) -> [f64; 2] {
        let game = &self.game;
        // By position: with the machine to move, then with its opponent to move.
        let mut chances: FxHashMap<_, [f64; 2]> = FxHashMap::default();
        for position in graph.positions() {
            let mover = game.mover(position);
            let after = |chosen: Move, waiting: usize| {
                let child = game.play(position, chosen);
                chances[&game.canonical(&child).0]
                    [waiting ^ usize::from(game.mover(&child) != mover)]
            };
            let chance = if game.is_over(position) {
                [mover, mover.other()].map(|seat| f64::from(wanted(game.margin(position, seat))))
            } else {
                let best = graph.best_moves(position);
                [
                    self.cup(position).shares().map(|(ball, share)| share * after(ball, 0)).sum(),
                    best.iter().map(|answer| after(answer, 1)).sum::<f64>() / best.len() as f64,
                ]
            };
            chances.insert(*position, chance);
        }
        chances[&game.canonical(&game.start()).0]
    }
}
