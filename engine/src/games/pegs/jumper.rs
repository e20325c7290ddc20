use crate::agents::{Decision, Limits, Searcher};
use crate::games::{Holes, Pegs};
use crate::search::{Budget, Scope};
use crate::solitaire::{Allowance, Pruning, Solver, Unfinished};
use crate::{Game, Move, Random};

/// `perfect` and the ladder in peg solitaire, where a search for one solution beats alpha-beta.
#[derive(Debug)]
pub(super) struct Jumper {
    solver: Solver,
    limits: Limits,
    /// A rung's nodes and its chance of a random jump. Without them it plays as `perfect`.
    handicap: Option<(u64, f64)>,
}

impl Jumper {
    pub fn perfect(game: &Pegs, limits: Limits) -> Jumper {
        Jumper { solver: Solver::new(game, Pruning::ALL), limits, handicap: None }
    }

    pub fn on_ladder(game: &Pegs, mut limits: Limits, budget: Budget, slip: f64) -> Jumper {
        limits.time = limits.time.into_iter().chain(budget.time).min();
        let handicap = Some((budget.nodes.unwrap_or(u64::MAX), slip));
        Jumper { handicap, ..Jumper::perfect(game, limits) }
    }

    fn views(&mut self, pegs: Holes, jumps: &[Move], scope: Scope) -> Vec<Decision> {
        let (solver, allowance) = (&mut self.solver, Allowance::new(&self.limits));
        let max_nodes = self.handicap.map_or(u64::MAX, |(nodes, _)| nodes);
        if scope != Scope::Every && self.handicap.is_some() {
            return vec![match solver.solve_within(pegs, max_nodes, allowance) {
                Ok(Some(line)) => decision(line[0], Ok(Some(line[1..].to_vec()))),
                unsolved => decision(solver.leaning().unwrap_or(jumps[0]), unsolved),
            }];
        }
        let nodes_each = max_nodes / jumps.len() as u64;
        let mut views = Vec::new();
        for jump in jumps {
            let rest = solver.solve_within(pegs.after(*jump), nodes_each, allowance);
            let is_enough = scope != Scope::Every && matches!(rest, Ok(Some(_)));
            views.push(decision(*jump, rest));
            if is_enough {
                break;
            }
        }
        views.sort_by(|a, b| b.value.unwrap_or(0.0).total_cmp(&a.value.unwrap_or(0.0)));
        views
    }
}

impl Searcher<Pegs> for Jumper {
    fn search(
        &mut self,
        game: &Pegs,
        pegs: &Holes,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let mut jumps: Vec<Move> = game.moves(pegs).iter().collect();
        random.shuffle(&mut jumps);
        if scope == Scope::Best && self.handicap.is_some_and(|(_, slip)| random.chance(slip)) {
            return vec![Decision::of(jumps[0])];
        }
        let before = self.solver.effort();
        let views = self.views(*pegs, &jumps, scope);
        let after = self.solver.effort();
        let (nodes, cutoffs) = (1 + after.nodes - before.nodes, after.cuts() - before.cuts());
        let depth = pegs.len().saturating_sub(game.goal().len()).max(1) as u32;
        views.into_iter().map(|view| Decision { nodes, cutoffs, depth, ..view }).collect()
    }
}

/// A jump, valued by what the solver found to follow it.
fn decision(jump: Move, rest: Result<Option<Vec<Move>>, Unfinished>) -> Decision {
    let value = rest.as_ref().ok().map(|line| if line.is_some() { 1.0 } else { -1.0 });
    let line = [vec![jump], rest.ok().flatten().unwrap_or_default()].concat();
    Decision { value, exact: value.is_some(), line, ..Decision::of(jump) }
}
