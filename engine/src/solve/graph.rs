use rustc_hash::FxHashMap;

use crate::{Game, Move, MoveSet};

/// Every position that a small game can reach, with its value. Positions that play alike are one.
#[derive(Clone, Debug)]
pub struct GameGraph<G: Game> {
    game: G,
    order: Vec<G::Position>,
    values: FxHashMap<G::Position, i32>,
}

impl<G: Game> GameGraph<G> {
    /// Solves all that can be reached from `root`, or gives up past `max_positions`.
    pub fn solve(game: &G, root: &G::Position, max_positions: usize) -> Option<GameGraph<G>> {
        let mut graph =
            GameGraph { game: game.clone(), order: Vec::new(), values: FxHashMap::default() };
        let visit = |position: G::Position| (position, game.moves(&position).iter());
        // An explicit stack, because a long game would overflow a thread's own.
        let mut path = vec![visit(game.canonical(root).0)];
        while let Some((position, untried)) = path.last_mut() {
            let position = *position;
            if let Some(next) = untried.next() {
                let child = game.canonical(&game.play(&position, next)).0;
                if !graph.values.contains_key(&child) {
                    path.push(visit(child));
                }
                continue;
            }
            if graph.order.len() == max_positions {
                return None;
            }
            let best =
                game.moves(&position).iter().filter_map(|m| graph.move_value(&position, m)).max();
            let value = best.unwrap_or_else(|| game.margin(&position, game.mover(&position)));
            graph.values.insert(position, value);
            graph.order.push(position);
            path.pop();
        }
        Some(graph)
    }

    /// The canonical positions, each after all that it leads to.
    pub fn positions(&self) -> &[G::Position] {
        &self.order
    }

    /// The mover's final margin under perfect play. `None` outside the graph.
    pub fn value(&self, position: &G::Position) -> Option<i32> {
        self.values.get(&self.game.canonical(position).0).copied()
    }

    /// The mover's final margin after `chosen` and perfect play. `None` outside the graph.
    pub fn move_value(&self, position: &G::Position, chosen: Move) -> Option<i32> {
        let child = self.game.play(position, chosen);
        let value = self.value(&child)?;
        Some(if self.game.mover(&child) == self.game.mover(position) { value } else { -value })
    }

    /// The moves that keep the position's value: all of them when all lose alike.
    pub fn best_moves(&self, position: &G::Position) -> MoveSet {
        let value = self.value(position);
        self.game
            .moves(position)
            .iter()
            .filter(|m| self.move_value(position, *m) == value)
            .collect()
    }
}
