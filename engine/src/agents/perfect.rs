use super::{Decision, Limits, Searcher};
use crate::search::{Budget, Heuristic, Meter, Scope, Search, Tabled, TranspositionTable};
use crate::{Random, SpecError};

/// About as many as can be solved in the second or two that an opponent will wait.
const MOST_POSITIONS: f64 = 2e7;

/// Plays the solver's move, at random among equals.
#[derive(Debug)]
pub(super) struct Perfect {
    /// Kept from move to move, since what is proven stays true.
    table: TranspositionTable,
    limits: Limits,
}

impl Perfect {
    pub fn new<G: Heuristic>(
        game: &G,
        from: &G::Position,
        limits: Limits,
    ) -> Result<Perfect, SpecError> {
        if !game.is_over(from) && game.positions_ahead(from) > MOST_POSITIONS {
            return Err(SpecError(format!(
                "{} is too large for perfect play; use the agent best, or choose a smaller board",
                game.label()
            )));
        }
        Ok(Perfect { table: TranspositionTable::new(limits.memory_bytes), limits })
    }
}

impl<G: Heuristic> Searcher<G> for Perfect {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let meter = Meter::start(Budget::default(), &self.limits);
        let mut search = Tabled::new(game, position, &mut self.table, meter);
        if scope == Scope::Every {
            return search.solve(scope, &self.limits).decisions(search.meter());
        }
        let mut equals = search.solve(Scope::Ties, &self.limits).decisions(search.meter());
        // The table changes the order in which they are found, and must not change the choice.
        let chosen = random.pick(equals.iter().map(|equal| equal.chosen).collect());
        equals.retain(|equal| Some(equal.chosen) == chosen);
        equals
    }
}
