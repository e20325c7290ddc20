use super::{Decision, Limits, Searcher};
use crate::search::{Budget, FULL_DEPTH, Heuristic, Meter, Scope, Search, Style, Textbook};
use crate::{Move, Random};

/// The agents `minimax` and `alphabeta`.
#[derive(Debug)]
pub(super) struct Minimax {
    pub style: Style,
    pub budget: Budget,
    pub limits: Limits,
}

impl<G: Heuristic> Searcher<G> for Minimax {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let Minimax { style, budget, ref limits } = *self;
        let mut search = Textbook::new(game, position, style, Meter::start(budget, limits), random);
        let legal = game.moves(position);
        let followed = if scope == Scope::Every { legal } else { search.with_noise(legal) };
        let mut moves: Vec<Move> = followed.iter().collect();
        let depth = budget.depth.unwrap_or(FULL_DEPTH);

        // Going straight to the depth gives the node counts of the textbook. Half of any time
        // limit is held back, to find a fair move by deepening if that proves too far.
        let mut straight = None;
        if budget.time.is_none() && budget.nodes.is_none() {
            search
                .meter()
                .allow(Budget { time: limits.time.map(|time| time / 2), ..budget }, limits);
            straight = search.rank(&moves, depth, scope).ok();
            search.meter().allow(budget, limits);
        }
        let mut ranking = straight.unwrap_or_else(|| search.deepen(&mut moves, depth, scope));
        ranking.exact &= followed == legal;
        ranking.decisions(search.meter())
    }
}
