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

mod report;

use std::time::Instant;

use rayon::prelude::*;
pub use report::{Effort, Report, elo};

use crate::agents::Agent;
use crate::{AnyGame, Game, MoveSet, Playthrough, Random, Seat, SpecError};

const LONGEST_DEFAULT_OPENING: u32 = 4;
/// By default an opening is at most this fraction of a game, so that skill still decides.
const OPENINGS_IN_A_GAME: u32 = 6;

/// A match between side 0 and side 1. The same seed gives the same games on any number of threads.
#[derive(Clone, Debug)]
pub struct Arena {
    game: AnyGame,
    games: u32,
    seed: u64,
    /// How many random moves start each pair of games.
    pub opening: u32,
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
        Ok(Arena { game, games, seed, opening })
    }

    /// Plays on all cores. `make` gives a fresh agent for side 0 or 1, and `watch` sees each game end.
    ///
    /// # Panics
    /// If an agent answers a position with no move or an illegal one.
    pub fn play<E: Send>(
        &self,
        make: impl Fn(usize) -> Result<Box<dyn Agent>, E> + Sync,
        watch: impl Fn(&Bout) + Sync,
    ) -> Result<Report, E> {
        let play_pair = |pair: u32| {
            let mut random = Random::stream(self.seed, pair.into());
            let opening = random_opening(&self.game, self.opening, &mut random);
            let mut report = Report::default();
            for (number, seat) in (2 * pair..self.games).zip(Seat::BOTH) {
                let mut bout = Bout { number, seat, played: opening.clone() };
                play_out(&mut bout, [make(0)?, make(1)?], &mut report.efforts, &mut random);
                report.count(&bout);
                watch(&bout);
            }
            Ok(report.into_pair())
        };
        // Pairs differ widely in cost, so they are handed out singly.
        let pairs = (0..self.games.div_ceil(2)).into_par_iter().with_max_len(1);
        pairs.map(play_pair).try_reduce(Report::default, |left, right| Ok(left.joined(right)))
    }
}

/// Random moves, none of which ends the game.
pub(crate) fn random_opening(game: &AnyGame, length: u32, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(game.clone());
    for _ in 0..length {
        let goes_on = |chosen: &_| !game.is_over(&game.play(played.position(), *chosen));
        let choices: MoveSet = played.legal_moves().iter().filter(goes_on).collect();
        let Some(chosen) = random.pick(choices) else { break };
        played.play(chosen);
    }
    played
}

fn play_out(
    bout: &mut Bout,
    mut agents: [Box<dyn Agent>; 2],
    efforts: &mut [Effort; 2],
    random: &mut Random,
) {
    while let Some(mover) = bout.played.mover() {
        let (side, started) = (usize::from(mover != bout.seat), Instant::now());
        let decision = agents[side].decide(bout.played.position(), random);
        let decision = decision.expect("an agent has a move until the game is over");
        efforts[side] += Effort { moves: 1, nodes: decision.nodes, time: started.elapsed() };
        bout.played.play(decision.chosen);
    }
}
