use super::{Engine, Job};
use crate::agents::Decision;
use crate::search::{Heuristic, Search, Tabled, TranspositionTable};

/// The search that serves any game, on one thread.
#[derive(Debug)]
pub(crate) struct General;

impl<G: Heuristic> Engine<G> for General {
    fn search(&mut self, game: &G, position: &G::Position, mut job: Job<'_>) -> Vec<Decision> {
        let (mut table, depth) = (TranspositionTable::new(job.limits.memory_bytes), job.depth());
        let mut search = Tabled::new(game, position, &mut table, job.meter());
        search.deepen(&mut job.moves, depth, job.scope).decisions(search.meter())
    }

    fn solve(
        &mut self,
        game: &G,
        position: &G::Position,
        job: Job<'_>,
    ) -> Result<Vec<Decision>, u64> {
        let mut table = TranspositionTable::new(job.memory_bytes());
        let mut search = Tabled::new(game, position, &mut table, job.meter());
        search.solve(job.scope, job.limits).proven(search.meter())
    }
}
