//! The engine of the games whose points, once won, are kept: Kalah, Bohnenspiel, and Dots and Boxes.
//!
//! It values a board by what the mover will gain from there on, less what the opponent will. So the
//! score is no part of a key, and the points still at stake bound every value.

mod crowd;
mod entry;
mod prover;
mod root;
mod rules;
mod table;

use self::crowd::Crowd;
use self::prover::Prover;
use self::root::Root;
pub(crate) use self::rules::{Endgame, Rules, Step, UNIT};
use self::table::GainsTable;
use super::general::General;
use super::{Engine, Job};
use crate::Game;
use crate::agents::Decision;
use crate::search::{Budget, Heuristic, Meter, Ranking, Stopped};

/// The nodes of a proof's first stage. Each stage has twice as many as the one before.
const FIRST_STAGE_NODES: u64 = 1 << 15;
/// A stage first looks for the likely move and value, since a wrong start can double a proof.
const MOST_NODES_FOR_A_HUNCH: u64 = 1 << 20;
/// The database runs a little ahead of the proof: its positions cost a sixth as much as nodes.
const ENDGAMES_A_NODE: u64 = 10;
/// In play, the database gets one position for this many nodes of a move's budget.
const NODES_AN_ENDGAME: u64 = 64;
const MOST_ENDGAMES_IN_PLAY: u64 = 1 << 22;
/// Once the winner is certain, nobody is kept waiting for the sake of the margin.
const NODES_WHEN_DECIDED: u64 = 1_000_000;

type Position<R> = <<R as Rules>::Game as Game>::Position;

/// The engine. What it learns about a board stays true, so it keeps its tables between moves.
#[derive(Debug)]
pub(crate) struct Gains<R> {
    tables: Option<Tables<R>>,
}

#[derive(Debug)]
struct Tables<R> {
    rules: R,
    table: GainsTable,
}

impl<R: Rules> Gains<R> {
    pub fn boxed() -> Box<dyn Engine<R::Game>> {
        Box::new(Gains::<R> { tables: None })
    }
}

impl<R: Rules> Tables<R> {
    fn new(game: &R::Game, board: &R::Board, job: &Job<'_>, nodes: u64, endgames: usize) -> Self {
        let rules = R::new(game, board, endgames.min(job.memory_bytes() / 3 * 2));
        let bytes = job.memory_bytes() - rules.endgame_bytes();
        Tables { table: GainsTable::new(nodes, bytes, rules.key_bits(board)), rules }
    }

    /// Every thread follows the same plan. They share out the work through the table and the crowd.
    fn search(
        &self,
        (game, position): (&R::Game, &Position<R>),
        job: &Job<'_>,
        meter: &mut Meter,
        plan: impl Fn(&mut Root<'_, R>) -> Ranking + Sync,
    ) -> Ranking {
        let board = R::board(game, position);
        let crowd = (job.threads > 1).then(|| Crowd::new(R::stake(&board)));
        let ranking = meter.race(job.threads, |thread, meter| {
            let prover = Prover::new(&self.rules, &self.table, crowd.as_ref(), meter);
            let ranking = plan(&mut Root::new(prover, board, game.banked(position), job));
            if thread == 0 { Ok(ranking) } else { Err(Stopped) }
        });
        ranking.unwrap_or_default()
    }

    /// Nobody knows beforehand how hard a proof is. So it goes in stages, and the database and the
    /// table grow with the work spent. A stage starts again at the root, and the table carries it on.
    fn prove(
        &mut self,
        (game, position): (&R::Game, &Position<R>),
        job: &Job<'_>,
        meter: &mut Meter,
    ) -> Result<Ranking, Stopped> {
        let (mut nodes, mut hunch) = (FIRST_STAGE_NODES, Ranking::default());
        let allow = |meter: &mut Meter, nodes: u64| {
            let nodes = Some(meter.nodes + nodes / job.threads as u64);
            meter.allow(Budget { nodes, ..job.budget }, job.limits);
        };
        loop {
            if nodes / 4 <= MOST_NODES_FOR_A_HUNCH {
                allow(meter, nodes / 4);
                hunch = self.search((game, position), job, meter, |root| root.play(false));
            }
            allow(meter, nodes);
            let plan = |root: &mut Root<'_, R>| root.prove(&hunch).unwrap_or_default();
            let proof = self.search((game, position), job, meter, plan);
            if proof.exact {
                return Ok(proof);
            }
            meter.allow(job.budget, job.limits);
            meter.check()?;
            nodes *= 2;
            self.table.grow(2 * nodes, meter)?;
            let (board, endgames) = (R::board(game, position), nodes * ENDGAMES_A_NODE);
            self.rules.study_endgames(&board, endgames, job.threads, meter)?;
        }
    }
}

impl<R: Rules> Engine<R::Game> for Gains<R> {
    fn search(&mut self, game: &R::Game, position: &Position<R>, job: Job<'_>) -> Vec<Decision> {
        let (mut meter, board) = (job.meter(), R::board(game, position));
        // Each move of depth about doubles a search.
        let nodes = job.most_nodes().min(100u64.saturating_mul(1 << job.depth().min(63)));
        let endgames = (nodes / NODES_AN_ENDGAME).min(MOST_ENDGAMES_IN_PLAY);
        self.tables.take_if(|old| old.rules.key_bits(&board) > old.table.key_bits());
        let new = || Tables::new(game, &board, &job, nodes, endgames as usize);
        let tables = self.tables.get_or_insert_with(new);
        // If this is stopped, so is the search, once it has looked one move ahead.
        let _ = tables.rules.study_endgames(&board, endgames, 1, &mut meter);

        let is_decided = UNIT * game.banked(position).abs() > R::stake(&board);
        if is_decided && job.budget.nodes.is_none() && job.budget.depth.is_none() {
            let nodes = Some(meter.nodes + NODES_WHEN_DECIDED);
            meter.allow(Budget { nodes, ..job.budget }, job.limits);
        }
        let goes_straight = job.budget.depth.is_none() && R::is_solved_within(&board, nodes);
        let plan = |root: &mut Root<'_, R>| root.play(goes_straight);
        tables.search((game, position), &job, &mut meter, plan).decisions(&meter)
    }

    fn solve(
        &mut self,
        game: &R::Game,
        position: &Position<R>,
        job: Job<'_>,
    ) -> Result<Vec<Decision>, u64> {
        let (mut meter, board) = (job.meter(), R::board(game, position));
        let mut tables = Tables::<R>::new(game, &board, &job, FIRST_STAGE_NODES, usize::MAX);
        if !tables.table.tells_all_keys_apart() {
            return General.solve(game, position, job);
        }
        tables.prove((game, position), &job, &mut meter).unwrap_or_default().proven(&meter)
    }
}
