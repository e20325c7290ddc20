//! The top of a search: ever deeper steps, each move valued through narrow windows on all threads.

use std::cmp::Reverse;

use super::aspiration::close_in;
use super::search::{PROOF, Window, Worker, below};
use super::table::{BoundsTable, Key};
use super::weights::TRAINED;
use crate::games::reversi::kernel::Kernel;
use crate::games::{Discs, Reversi};
use crate::search::{Heuristic, INFINITY, Meter, POINT, Ranked, Ranking, Scope, Search, Stopped};
use crate::tuned::Job;
use crate::{Game, Move};

/// Most searches end sooner than threads could start, so each begins alone. The table keeps its work.
const NODES_ALONE: u64 = 8_000;
const DEPTHS_SKIPPED: u32 = 10;
const LEAST_EMPTIES_FOR_SELECTIVE_STEP: u32 = 19;
const LEAST_TABLE_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub(super) struct Root<'a, K> {
    kernel: K,
    game: &'a Reversi,
    position: Discs,
    job: Job<'a>,
    table: BoundsTable,
    meter: Meter,
    pub nodes_alone: u64,
    /// The latest value or bound of each move.
    guesses: [i32; Move::COUNT],
}

impl<'a, K: Kernel> Root<'a, K> {
    pub fn new(kernel: K, game: &'a Reversi, position: &Discs, job: Job<'a>) -> Self {
        let meter = job.meter();
        let reach = game.empty(position).count_ones().min(job.depth());
        let nodes = job.most_nodes().min(2.2f64.powi(reach as i32 + 1) as u64);
        // Few nodes are stored, so a byte for each is room enough.
        let bytes = usize::try_from(nodes).unwrap_or(usize::MAX).max(LEAST_TABLE_BYTES);
        let table = BoundsTable::new(bytes.min(job.memory_bytes()));
        Root {
            kernel,
            game,
            position: *position,
            job,
            table,
            meter,
            nodes_alone: NODES_ALONE,
            guesses: [0; Move::COUNT],
        }
    }

    /// The result of the last step that was finished.
    pub fn run(mut self) -> (Ranking, Meter) {
        let empties = self.game.empty(&self.position).count_ones();
        let (mut moves, scope) = (std::mem::take(&mut self.job.moves), self.job.scope);
        let mut finished = Ranking::default();
        for depth in steps(empties, self.job.depth()) {
            self.meter.announce(|| stage(depth, &finished));
            match self.rank(&moves, depth, scope) {
                Ok(ranking) => finished = Ranking { depth: depth.min(empties), ..ranking },
                Err(partial) => {
                    // The old favourite went first, so whatever leads now is at least as good.
                    if scope == Scope::Best && !partial.moves.is_empty() {
                        finished.moves = partial.moves;
                    }
                    break;
                }
            }
            let Ranked { value, ref line } = finished.moves[0];
            // No estimate is as large as a wipe-out, so only finished games can lead to one.
            if scope == Scope::Best && value.abs() == POINT * self.game.stake(&self.position) {
                finished.exact = true;
                break;
            }
            let leader = line[0];
            moves.sort_by_key(|m| (*m != leader, Reverse(self.guesses[usize::from(m.index())])));
        }
        (finished, self.meter)
    }

    fn search(&mut self, chosen: Move, depth: u32, (alpha, beta): Window) -> Result<i32, Stopped> {
        let board = self.game.play(&self.position, chosen).board();
        let depth = if chosen == Reversi::PASS && depth > 1 { depth } else { below(depth) };
        let Root { kernel, game, ref table, job: Job { threads, .. }, .. } = *self;
        let work =
            |meter: &mut Meter, in_company, last_node| {
                let (weights, selective) = (&TRAINED, true);
                Worker { kernel, game, weights, table, meter, selective, in_company, last_node }
                    .search(board, depth, (-beta, -alpha))
            };
        let last_alone = if threads > 1 { self.meter.nodes + self.nodes_alone } else { u64::MAX };
        let reply = work(&mut self.meter, false, last_alone).or_else(|Stopped| {
            self.meter.check()?;
            self.meter.race(threads, |_, meter| work(meter, true, u64::MAX))
        });
        Ok(-reply?)
    }
}

impl<K: Kernel> Search for Root<'_, K> {
    const REORDERS: bool = true;

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn value_of(&mut self, chosen: Move, depth: u32, floor: i32) -> Result<i32, Stopped> {
        self.meter.estimates += u64::from(depth != PROOF);
        let (mut guess, mut least) = (self.guesses[usize::from(chosen.index())], floor);
        if depth == PROOF {
            // Every final margin is even.
            guess = (guess + POINT).div_euclid(2 * POINT) * 2 * POINT;
        }
        let found = match depth {
            1 => self.search(chosen, depth, (-INFINITY, INFINITY)),
            _ => close_in(|window| self.search(chosen, depth, window), guess, &mut least),
        };
        let value = match found {
            // It is known to beat the favourite, though not by how much.
            Err(Stopped) if least > floor && floor > -INFINITY && self.job.scope == Scope::Best => {
                self.meter.estimates += 1;
                least
            }
            other => other?,
        };
        self.guesses[usize::from(chosen.index())] = value;
        Ok(value)
    }

    fn line_of(&self, chosen: Move, depth: u32) -> Vec<Move> {
        let mut position = self.position;
        let next = |last: &Move| {
            position = self.game.play(&position, *last);
            let legal = self.game.moves(&position);
            let known = Move::new(self.table.probe(Key::of(position.board())).square as u8);
            legal.iter().find(|m| *m == known || legal.len() == 1)
        };
        std::iter::successors(Some(chosen), next).take(depth as usize).collect()
    }
}

/// Near the end, the depths just short of it cost more than going all the way: first selectively,
/// which finds the likely value and best moves, and then as a proof.
fn steps(empties: u32, most: u32) -> Vec<u32> {
    if most < empties {
        return (1..=most).collect();
    }
    let selective = (empties >= LEAST_EMPTIES_FOR_SELECTIVE_STEP).then_some(empties);
    (1..=empties.saturating_sub(DEPTHS_SKIPPED).max(1)).chain(selective).chain([PROOF]).collect()
}

fn stage(depth: u32, before: &Ranking) -> String {
    match before.moves.first().filter(|_| depth == PROOF) {
        Some(best) => format!("proving a value near {:+}", best.value / POINT),
        None => format!("depth {depth}"),
    }
}
