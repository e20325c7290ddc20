//! Matches between two agents, played in pairs with the seats swapped.
//!
//! ```
//! use cupmachine_engine::agents::{AgentSpec, Limits};
//! use cupmachine_engine::{AnyGame, arena::Arena};
//!
//! let game: AnyGame = "takeaway".parse()?;
//! let agents: [AgentSpec; 2] = ["perfect".parse()?, "random".parse()?];
//! let arena = Arena::new(game.clone(), 100, 1)?;
//! let report = arena.play(|side| agents[side].build(&game, Limits::default()), |_| {})?;
//! assert!(report.ci95()[0] > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ratings;
mod report;
mod sequential;

use std::convert::Infallible;
use std::ops::Range;
use std::time::Instant;

pub use ratings::{Estimate, Meeting, ratings};
use rayon::prelude::*;
pub use report::{Effort, Report, elo};
pub use sequential::Verdict;

use crate::agents::{Agent, Cancel, Forfeit, GameOver, Question};
use crate::{AnyGame, Game, MoveSet, Playthrough, Random, Seat, SpecError};

const LONGEST_DEFAULT_OPENING: u32 = 4;
/// By default an opening is at most this fraction of a game, so that skill still decides.
const OPENINGS_IN_A_GAME: u32 = 6;
/// The sequential test plays this far ahead, so that threads seldom wait for each other.
const PAIRS_A_THREAD: usize = 2;

/// A match between side 0 and side 1. The same seed gives the same games on any number of threads.
#[derive(Clone, Debug)]
pub struct Arena {
    game: AnyGame,
    games: u32,
    seed: u64,
    /// How many random moves start each pair of games.
    pub opening: u32,
    /// Stops at the first pair after which [`Report::verdict`] has an answer for this margin.
    pub until_clear_elo: Option<f64>,
    /// Ends the match early. The games that it cuts short do not count.
    pub cancel: Cancel,
}

/// One finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bout {
    /// Its place in the match, from 0.
    pub number: u32,
    /// Where side 0 sat.
    pub seat: Seat,
    /// The moves, the opening included.
    pub played: Playthrough,
    /// Why the seat to move lost without moving, if it did.
    pub forfeit: Option<Forfeit>,
}

impl Bout {
    /// The seat that won, by the rules or by forfeit.
    pub fn winner(&self) -> Option<Seat> {
        self.played.mover().map(Seat::other).or_else(|| self.played.outcome()?.winner)
    }

    /// The side that forfeited, and why.
    pub fn forfeiter(&self) -> Option<(usize, &Forfeit)> {
        Some((usize::from(self.played.mover()? != self.seat), self.forfeit.as_ref()?))
    }
}

impl Arena {
    /// Plans a match with the default opening. A game for one player is refused.
    pub fn new(game: AnyGame, games: u32, seed: u64) -> Result<Arena, SpecError> {
        if game.seats().len() < 2 {
            return Err(SpecError(format!(
                "{game} is for one player, and a match needs two; try solve or think"
            )));
        }
        let typical = random_opening(&game, u32::MAX, &mut Random::seeded(0)).turns().len() as u32;
        let opening = (typical / OPENINGS_IN_A_GAME).min(LONGEST_DEFAULT_OPENING);
        Ok(Arena { game, games, seed, opening, until_clear_elo: None, cancel: Cancel::default() })
    }

    /// Plays on all cores. `make` gives a fresh agent for side 0 or 1, and `watch` sees each game end.
    ///
    /// # Panics
    /// If an agent answers a position with an illegal move.
    pub fn play<E: Send>(
        &self,
        make: impl Fn(usize) -> Result<Box<dyn Agent>, E> + Sync,
        watch: impl Fn(&Bout) + Sync,
    ) -> Result<Report, E> {
        let pairs = self.games.div_ceil(2);
        // Pairs differ widely in cost, so they are handed out singly.
        let play = |some: Range<u32>| {
            let some = some.into_par_iter().with_max_len(1);
            some.take_any_while(|_| !self.cancel.is_cancelled()).map(|pair| {
                self.play_pair(pair, |bout, efforts, random| {
                    Ok(self.play_out(bout, [&mut *make(0)?, &mut *make(1)?], efforts, random))
                })
            })
        };
        let show = |(report, bouts): (Report, Vec<Bout>)| {
            bouts.iter().for_each(&watch);
            report
        };
        let Some(margin_elo) = self.until_clear_elo else {
            let reports = play(0..pairs).map(|pair| pair.map(show));
            return reports.try_reduce(Report::default, |left, right| Ok(left.joined(right)));
        };
        // Pairs are counted in order, and those played beyond the verdict are dropped.
        let (mut report, batch) =
            (Report::default(), PAIRS_A_THREAD * rayon::current_num_threads());
        for first in (0..pairs).step_by(batch) {
            for pair in play(first..pairs.min(first + batch as u32)).collect::<Vec<_>>() {
                report = report.joined(show(pair?));
                if report.verdict(margin_elo).is_some() {
                    return Ok(report);
                }
            }
        }
        Ok(report)
    }

    /// Plays one game after another with the same two agents, so that they can learn.
    ///
    /// # Panics
    /// If an agent answers a position with an illegal move.
    pub fn play_in_order(
        &self,
        [first, second]: [&mut dyn Agent; 2],
        mut watch: impl FnMut(&Bout),
    ) -> Report {
        let mut report = Report::default();
        for pair in (0..self.games.div_ceil(2)).take_while(|_| !self.cancel.is_cancelled()) {
            let Ok((pair, _)) = self.play_pair::<Infallible>(pair, |bout, efforts, random| {
                let is_over = self.play_out(bout, [first, second], efforts, random);
                if is_over {
                    watch(bout);
                }
                Ok(is_over)
            });
            report = report.joined(pair);
            if self.until_clear_elo.and_then(|margin_elo| report.verdict(margin_elo)).is_some() {
                break;
            }
        }
        report
    }

    fn play_pair<E>(
        &self,
        pair: u32,
        mut play: impl FnMut(&mut Bout, &mut [Effort; 2], &mut Random) -> Result<bool, E>,
    ) -> Result<(Report, Vec<Bout>), E> {
        let mut random = Random::stream(self.seed, pair.into());
        let opening = random_opening(&self.game, self.opening, &mut random);
        let (mut report, mut bouts) = (Report::default(), Vec::new());
        for (number, seat) in (2 * pair..self.games).zip(Seat::BOTH) {
            let mut bout = Bout { number, seat, played: opening.clone(), forfeit: None };
            if !play(&mut bout, &mut report.efforts, &mut random)? {
                break;
            }
            report.count(&bout);
            bouts.push(bout);
        }
        Ok((if bouts.is_empty() { Report::default() } else { report.into_pair() }, bouts))
    }

    /// Plays a game to its end or to a forfeit, and tells both sides the result. False if cancelled.
    fn play_out(
        &self,
        bout: &mut Bout,
        agents: [&mut dyn Agent; 2],
        efforts: &mut [Effort; 2],
        random: &mut Random,
    ) -> bool {
        let mut moves: Vec<_> = bout.played.turns().iter().map(|turn| turn.chosen).collect();
        while let Some(mover) = bout.played.mover().filter(|_| bout.forfeit.is_none()) {
            let (side, started) = (usize::from(mover != bout.seat), Instant::now());
            let question =
                Question { moves: Some(&moves), ..Question::new(bout.played.position()) };
            let answer = agents[side].answer(question, random);
            if self.cancel.is_cancelled() {
                return false;
            }
            match answer {
                Ok(decision) => {
                    efforts[side] +=
                        Effort { moves: 1, nodes: decision.nodes, time: started.elapsed() };
                    moves.push(bout.played.play(decision.chosen).chosen);
                }
                Err(forfeit) => bout.forfeit = Some(forfeit),
            }
        }
        for (agent, seat) in agents.into_iter().zip([bout.seat, bout.seat.other()]) {
            agent.game_over(GameOver { played: &bout.played, seat, winner: bout.winner() });
        }
        true
    }
}

/// Random moves, none of which ends the game.
pub fn random_opening(game: &AnyGame, length: u32, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(game.clone());
    for _ in 0..length {
        let goes_on = |chosen: &_| !game.is_over(&game.play(played.position(), *chosen));
        let choices: MoveSet = played.legal_moves().iter().filter(goes_on).collect();
        let Some(chosen) = random.pick(choices) else { break };
        played.play(chosen);
    }
    played
}
