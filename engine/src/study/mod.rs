//! The study: how many games does a machine of position cups need until it cannot lose?
//!
//! ```
//! use cupmachine_engine::study::Study;
//!
//! let study = Study { runs: 20_000, ..Study::of("sticks:2".parse()?) };
//! assert_eq!(study.run(|_| {})?.quantile(0.5), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod findings;
mod fit;
mod opponent;
mod recurrence;
mod run;
mod sweep;

use rayon::prelude::*;

pub use board::Never;
pub use findings::{Findings, GameRow};
pub use opponent::StudyOpponent;
pub use sweep::{ClassFit, Sweep, SweepRow};

use crate::agents::{Cancel, Limits};
use crate::machine::{CupRule, Rule};
use crate::{AnyGame, GameInfo, Random, Seat, SpecError};
use board::Board;
use findings::Tally;
use opponent::{Asked, Listed};
use run::Run;

/// Runs share their set-up in chunks of this many.
const CHUNK_RUNS: u64 = 256;

/// Many new machines, each playing a small game until it cannot lose. Cups have no capacity.
#[derive(Clone, Debug)]
pub struct Study {
    /// One with few positions, in which the opponent never moves twice running.
    pub game: AnyGame,
    /// A rule for position cups.
    pub rule: Rule,
    /// Who the machines play.
    pub opponent: StudyOpponent,
    /// The machines' seat.
    pub seat: Seat,
    /// How many machines.
    pub runs: u64,
    /// A run stops after this many games.
    pub cap: u64,
    /// How many games, from the first, [`Findings::by_game`] follows.
    pub curve_games: usize,
    /// The same seed gives the same findings on any number of threads.
    pub seed: u64,
}

impl Study {
    /// 10,000 machines of the game's own rule and seat against `perfect`, for at most 10,000 games each.
    pub fn of(game: AnyGame) -> Study {
        Study {
            rule: Some(game.default_rule())
                .filter(|rule| !rule.uses_patterns())
                .unwrap_or_else(Rule::classic),
            seat: game.default_seating().seats(&game)[0],
            game,
            opponent: StudyOpponent::perfect(),
            runs: 10_000,
            cap: 10_000,
            curve_games: 100,
            seed: 0,
        }
    }

    /// Does the runs on all cores, and tells `progress` of each batch of them that ends.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Result<Findings, SpecError> {
        self.run_until(&Cancel::default(), progress)
    }

    /// The same, but once `cancel` is raised the findings are those of the batches that had begun.
    pub fn run_until(
        &self,
        cancel: &Cancel,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Findings, SpecError> {
        let board = Board::new(&self.game, self.seat, &self.opponent)?;
        let rule = self.rule.for_position_cups().ok_or_else(|| {
            SpecError(
                "the study counts balls in position cups; use classic, menace or gardner".into(),
            )
        })?;
        let never = board.never(rule);
        let curve_games = self.curve_games.min(self.cap.try_into().unwrap_or(usize::MAX));
        // Past the curve, a run that can never end has nothing more to tell.
        let cap = if never.is_some() { curve_games as u64 } else { self.cap };
        let empty = || Tally::new(curve_games);
        let tally = (0..self.runs.div_ceil(CHUNK_RUNS))
            .into_par_iter()
            .take_any_while(|chunk| *chunk == 0 || !cancel.is_cancelled())
            .try_fold(empty, |mut tally, chunk| {
                let runs = chunk * CHUNK_RUNS..self.runs.min((chunk + 1) * CHUNK_RUNS);
                self.run_chunk(&board, rule, cap, runs.clone(), &mut tally)?;
                progress(runs.end - runs.start);
                Ok::<_, SpecError>(tally)
            })
            .try_reduce(empty, |one, other| Ok(one.merged(other)))?;
        Ok(Findings::new(tally, self.cap, never, board.has_draws()))
    }

    /// With two sticks, the exact chance of needing more than 0, 1, 2... games, without end.
    pub fn exact_tail(&self) -> Option<impl Iterator<Item = f64> + use<>> {
        let two_sticks = self.game == "sticks:2".parse().ok()? && self.seat == Seat::First;
        recurrence::tail(self.rule.for_position_cups().filter(|_| two_sticks)?)
    }

    /// With two sticks, the exact value that [`Findings::capped_mean`] estimates.
    pub fn exact_capped_mean(&self) -> Option<f64> {
        Some(self.exact_tail()?.take(self.cap.try_into().ok()?).sum())
    }

    fn run_chunk(
        &self,
        board: &Board,
        rule: &CupRule,
        cap: u64,
        runs: std::ops::Range<u64>,
        tally: &mut Tally,
    ) -> Result<(), SpecError> {
        let mut run = Run::new(board, rule);
        let streams = runs.map(|number| Random::stream(self.seed, number));
        match self.opponent.agent_to_ask() {
            None => streams.for_each(|random| run.play_out(&mut Listed, cap, random, tally)),
            Some(spec) => {
                let mut asked = Asked(spec.build(&self.game, Limits::default())?);
                streams.for_each(|random| run.play_out(&mut asked, cap, random, tally));
            }
        }
        Ok(())
    }
}
