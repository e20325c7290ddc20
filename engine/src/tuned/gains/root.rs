//! Closes in on the values of the root's moves by a series of null windows: MTD(f).

use super::entry::{Bound, DEEPEST};
use super::prover::{Prover, Test};
use super::{Rules, UNIT};
use crate::Move;
use crate::games::dots::grid::members;
use crate::search::{FULL_DEPTH, INFINITY, Meter, POINT, Ranking, Search, Stopped, order};
use crate::tuned::Job;

/// The depth of the answer to fall back on, if a search that goes straight to the end is stopped.
const FALLBACK_DEPTH: u32 = 2;
const HUNDREDTHS: i32 = POINT / UNIT;

#[derive(Debug)]
pub(super) struct Root<'a, R: Rules> {
    prover: Prover<'a, R>,
    board: R::Board,
    /// The mover's lead so far, in hundredths.
    banked: i32,
    job: &'a Job<'a>,
    /// The last value found for each move.
    guesses: [i32; 64],
}

impl<'a, R: Rules> Root<'a, R> {
    pub fn new(prover: Prover<'a, R>, board: R::Board, lead: i32, job: &'a Job<'a>) -> Self {
        Root { prover, board, banked: POINT * lead, job, guesses: [0; 64] }
    }

    /// Deepens for as long as the job allows. The last step goes to the end of the game.
    pub fn play(&mut self, goes_straight: bool) -> Ranking {
        let depth = if goes_straight { FALLBACK_DEPTH } else { self.job.depth().min(DEEPEST) };
        let rough = self.deepen(&mut self.job.moves.clone(), depth, self.job.scope);
        if rough.exact || depth == self.job.depth() || self.meter().check().is_err() {
            return rough;
        }
        self.prove(&rough).unwrap_or(rough)
    }

    /// Searches to the end, starting with the move and the value that a lesser search found.
    pub fn prove(&mut self, hunch: &Ranking) -> Option<Ranking> {
        let mut moves = self.job.moves.clone();
        if let Some(best) = hunch.moves.first() {
            order::put_first(&mut moves, best.line[0]);
            self.guesses[usize::from(best.line[0].index())] =
                (best.value - self.banked) / HUNDREDTHS;
        }
        self.rank(&moves, FULL_DEPTH, self.job.scope).ok()
    }

    fn announce_test(&self, chosen: Move, beta: i32) {
        self.prover.meter.announce(|| {
            let margin = (self.banked + beta * HUNDREDTHS + POINT - 1).div_euclid(POINT);
            let place = self.job.moves.iter().filter(|other| **other <= chosen).count();
            format!("testing move {place} of {} for {margin:+} or more", self.job.moves.len())
        });
    }
}

impl<R: Rules> Search for Root<'_, R> {
    const REORDERS: bool = true;

    fn meter(&mut self) -> &mut Meter {
        self.prover.meter
    }

    fn value_of(&mut self, chosen: Move, depth: u32, floor: i32) -> Result<i32, Stopped> {
        let step = self.prover.rules.play(&self.board, chosen.index());
        let stake = R::stake(&step.board);
        let [mut lower, mut upper] = [step.gain - stake, step.gain + stake].map(Bound::proven);
        let least_useful = (floor - self.banked).div_euclid(HUNDREDTHS) + 1;
        let guess = usize::from(chosen.index());
        let mut beta = if floor == -INFINITY { self.guesses[guess] } else { least_useful };
        while lower.value < upper.value && upper.value >= least_useful {
            beta = beta.clamp(lower.value + 1, upper.value);
            let depth = if depth == FULL_DEPTH { depth } else { depth - 1 };
            if depth == FULL_DEPTH {
                self.announce_test(chosen, beta);
            }
            let found = self.prover.test_move(&step, Test { beta, depth, ply: 1 })?;
            *if found.value >= beta { &mut lower } else { &mut upper } = found;
        }
        // Bounds can cross only where one is an estimate, and then a proven one has the last word.
        let value =
            if lower.value > upper.value && lower.proven { lower.value } else { upper.value };
        let is_exact = upper.proven && (lower.proven || upper.value < least_useful);
        self.prover.meter.estimates += u64::from(!is_exact);
        self.guesses[guess] = value;
        Ok(self.banked + value * HUNDREDTHS)
    }

    /// The line is read from the table, so it ends early where an entry was overwritten.
    fn line_of(&self, chosen: Move, depth: u32) -> Vec<Move> {
        let (Prover { rules, table, .. }, mut board) = (&self.prover, self.board);
        let line = std::iter::successors(Some(chosen.index()), |last| {
            board = Some(rules.play(&board, *last).board).filter(|board| R::stake(board) > 0)?;
            let name = table.find(rules.key(&board)).best_move();
            members(rules.moves(&board)).find(|next| rules.move_name(&board, *next) == name)
        });
        line.take(depth as usize).map(Move::new).collect()
    }
}
