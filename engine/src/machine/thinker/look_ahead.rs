//! Ranking the moves of a position: one move deeper at a time, until the budget is spent.

use std::cmp::Reverse;

use super::search::{INFINITY, Search, Window};
use super::{Features, Settings};
use crate::machine::patterns::{POINT, balls};
use crate::{Move, MoveSet};

const MAX_DEPTH: u8 = 64;
/// A move that trails the best by more than this many spreads gets no ball, and no exact value.
const SPREADS_WITH_BALLS: i32 = 4;
/// Valuing the moves without balls may take this many times the budget of a draw.
const BUDGETS_TO_EXPLAIN: u64 = 8;

/// A move and what the look-ahead made of it.
#[derive(Clone, Debug)]
pub(super) struct Ranked {
    pub chosen: Move,
    /// For a move without balls, only an upper bound unless it was asked for.
    pub value: i32,
    /// Whether `value` rests on the rules alone.
    pub certain: bool,
    pub balls: u32,
    pub line: Vec<Move>,
}

impl Ranked {
    /// A move that was ruled out before the look-ahead.
    pub fn unsearched(chosen: Move) -> Ranked {
        Ranked { chosen, value: INFINITY, certain: false, balls: 0, line: Vec::new() }
    }
}

pub(super) struct LookAhead<'a, G: Features> {
    search: Search<'a, G>,
    position: &'a G::Position,
    spread: i32,
    /// About how many positions it may visit.
    budget: u64,
    /// The depth of the last round that counted.
    depth: u8,
}

impl<'a, G: Features> LookAhead<'a, G> {
    pub fn new(
        search: Search<'a, G>,
        position: &'a G::Position,
        settings: &Settings,
        budget: u64,
    ) -> Self {
        let spread = (i64::from(settings.spread) * POINT / 1000) as i32;
        LookAhead { search, position, spread, budget, depth: 0 }
    }

    /// How many moves ahead it has looked, and at how many positions.
    pub fn work(&self) -> (u32, u64) {
        (self.depth.max(1).into(), self.search.visited)
    }

    /// These moves with their balls, best first. `in_full` searches even if there is only one.
    pub fn rank(&mut self, moves: MoveSet, in_full: bool) -> Vec<Ranked> {
        let (lost, won) = self.search.evaluator.bounds(self.position);
        let mut ranking: Vec<Ranked> =
            moves.iter().map(|chosen| self.at_a_glance(chosen)).collect();
        best_first(&mut ranking);
        // A round takes about as long as all before it, so on average the budget is met.
        self.search.limit = 2 * self.budget;
        while (in_full || ranking.len() > 1)
            && self.depth < MAX_DEPTH
            && self.search.visited < self.budget * 2 / 3
            && !ranking.iter().all(|ranked| ranked.certain)
            && ranking[0].value < won
        {
            let Some(deeper) = self.round(&ranking, self.depth + 1) else { break };
            self.depth += 1;
            if deeper[0].value == lost {
                // Every move loses all. The round before knows which of them hold out longest.
                self.fill(&mut ranking);
                return ranking
                    .into_iter()
                    .map(|r| Ranked { value: lost, certain: true, ..r })
                    .collect();
            }
            ranking = deeper;
        }
        self.fill(&mut ranking);
        ranking
    }

    /// The value of a move that got no ball, at the depth that [`LookAhead::rank`] reached.
    pub fn value_in_full(&mut self, bounded: &Ranked) -> Ranked {
        let chosen = bounded.chosen;
        self.search.limit = BUDGETS_TO_EXPLAIN * self.budget;
        let searched = self.valued(chosen, self.depth, None);
        let ranked = searched.unwrap_or_else(|| self.at_a_glance(chosen));
        // Reductions depend on the window, so a second search can pass the bound of the first.
        let value = ranked.value.min(bounded.value);
        let certain = if value < ranked.value { bounded.certain } else { ranked.certain };
        Ranked { value, certain, line: self.search.line(*self.position, chosen), ..ranked }
    }

    fn round(&mut self, earlier: &[Ranked], depth: u8) -> Option<Vec<Ranked>> {
        let (mut ranking, mut best) = (Vec::with_capacity(earlier.len()), None);
        for Ranked { chosen, .. } in earlier {
            let floor = best.map(|best| best - SPREADS_WITH_BALLS * self.spread - 1);
            let ranked = self.valued(*chosen, depth, floor)?;
            best = best.max(Some(ranked.value));
            ranking.push(ranked);
        }
        best_first(&mut ranking);
        Some(ranking)
    }

    fn at_a_glance(&mut self, chosen: Move) -> Ranked {
        self.valued(chosen, 0, None).expect("only a search that goes deeper can be stopped")
    }

    /// At or below `floor`, the value is only an upper bound.
    fn valued(&mut self, chosen: Move, depth: u8, floor: Option<i32>) -> Option<Ranked> {
        let window = Window { ply: 0, depth, alpha: floor.unwrap_or(-INFINITY), beta: INFINITY };
        let estimates = self.search.estimates;
        let value = match floor {
            Some(_) => self.search.scout(self.position, chosen, window, 0)?,
            None => self.search.value_of(self.position, chosen, window)?,
        };
        let (lost, won) = self.search.evaluator.bounds(self.position);
        let certain = self.search.estimates == estimates || value == lost || value == won;
        Some(Ranked { chosen, value, certain, balls: 0, line: Vec::new() })
    }

    /// Gives balls and a line to the moves that are near enough to the best.
    fn fill(&self, ranking: &mut [Ranked]) {
        let best = ranking[0].value;
        for ranked in
            ranking.iter_mut().filter(|r| best - r.value <= SPREADS_WITH_BALLS * self.spread)
        {
            ranked.balls = balls((best - ranked.value).into(), self.spread.into());
            ranked.line = self.search.line(*self.position, ranked.chosen);
        }
    }
}

/// Outside the look-ahead, so that it is compiled once for all games.
fn best_first(ranking: &mut [Ranked]) {
    ranking.sort_by_key(|ranked| Reverse(ranked.value));
}
