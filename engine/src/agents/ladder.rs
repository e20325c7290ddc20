use super::{Decision, Limits, Searcher};
use crate::search::{
    Budget, FULL_DEPTH, Heuristic, Meter, Scope, Search, Tabled, TranspositionTable,
};
use crate::{Move, Random};

/// In a game with fewer positions, a short search already plays perfectly. Only slips can then set
/// the rungs apart.
const TINY_GAME_POSITIONS: f64 = 10_000.0;

/// One step of the ladder from `easy` to `best`. Its budget is in nodes, so that a seed repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rung {
    pub name: &'static str,
    pub budget: Budget,
    /// The chance of a random move.
    pub slip: f64,
    slip_in_tiny_games: f64,
}

impl Rung {
    pub const EASY: Rung = Rung::new("easy", Some(1), 100, 0.3, 0.6);
    pub const MEDIUM: Rung = Rung::new("medium", Some(3), 2_000, 0.1, 0.3);
    pub const HARD: Rung = Rung::new("hard", None, 10_000, 0.0, 0.1);
    pub const BEST: Rung = Rung::new("best", None, 500_000, 0.0, 0.0);

    const fn new(name: &'static str, depth: Option<u32>, nodes: u64, slip: f64, tiny: f64) -> Rung {
        let budget = Budget { depth, time: None, nodes: Some(nodes) };
        Rung { name, budget, slip, slip_in_tiny_games: tiny }
    }
}

/// Deepening alpha-beta with a table, as far as its rung allows.
#[derive(Debug)]
pub(super) struct Ladder {
    pub rung: Rung,
    pub limits: Limits,
}

impl<G: Heuristic> Searcher<G> for Ladder {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let Rung { budget, slip, slip_in_tiny_games, .. } = self.rung;
        let mut moves: Vec<Move> = game.moves(position).iter().collect();
        // The first of equal moves is chosen, so this varies the play.
        random.shuffle(&mut moves);
        let is_tiny = game.positions_ahead(&game.start()) < TINY_GAME_POSITIONS;
        if scope == Scope::Best && random.chance(if is_tiny { slip_in_tiny_games } else { slip }) {
            return vec![Decision::of(moves[0])];
        }
        let mut table = TranspositionTable::new(self.limits.memory_bytes);
        let mut search =
            Tabled::new(game, position, &mut table, Meter::start(budget, &self.limits));
        let ranking = search.deepen(&mut moves, budget.depth.unwrap_or(FULL_DEPTH), scope);
        ranking.decisions(search.meter())
    }
}
