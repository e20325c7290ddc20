//! The learning machine: cups of balls that are rewarded and punished.
//!
//! A draw changes nothing, so one machine can play at many tables. It changes only by a [`Lesson`].

mod cups;
mod rule;
mod strength;

use serde::{Deserialize, Serialize};

pub use cups::{Cup, CupChange};
pub use rule::Rule;
pub use strength::ExactStrength;

use crate::{AnyGame, AnyPosition, Game, Move, Playthrough, Random, Seat};
use cups::PositionCups;

/// One game's learner.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    game: AnyGame,
    rule: Rule,
    cups: PositionCups,
}

/// A ball drawn from a cup.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    /// The move to play on the board.
    pub chosen: Move,
    /// The cup that it came from.
    pub cup: Cup,
    /// The ball as the cup knows it, which differs from `chosen` if the cup shows the board turned.
    pub ball: Move,
}

/// One finished game to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<'a> {
    /// The game, played to its end.
    pub played: &'a Playthrough,
    /// The seats whose moves count as the machine's draws: both in self-play.
    pub seats: &'a [Seat],
    /// A cup with more balls than this has every colour halved, rounding up.
    pub capacity: Option<u32>,
}

/// Why stored bytes do not give a machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

#[derive(Serialize, Deserialize)]
struct Saved {
    game: String,
    rule: String,
    cups: Vec<(String, Vec<u32>)>,
}

impl Machine {
    /// A machine that knows nothing yet.
    pub fn new(game: AnyGame, rule: Rule) -> Machine {
        Machine { game, rule, cups: PositionCups::default() }
    }

    /// The game that it plays.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The rule that it learns by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Draws the next move of `played`, or `None` if that game is over.
    pub fn draw(&self, played: &Playthrough, random: &mut Random) -> Option<Draw> {
        self.cups.draw(&self.game, &self.rule, played.position(), random)
    }

    /// Rewards or punishes the balls that the lesson drew, and says what changed.
    pub fn learn(&mut self, lesson: Lesson<'_>) -> Vec<CupChange> {
        self.cups.learn(&self.game, &self.rule, lesson)
    }

    /// The cup that a draw in this position would use.
    pub fn cup(&self, position: &AnyPosition) -> Cup {
        self.cups.for_drawing(&self.game, &self.rule, self.game.canonical(position).0)
    }

    /// The cups that lessons have made, in order of position.
    pub fn cups(&self) -> impl ExactSizeIterator<Item = Cup> {
        self.cups.iter(&self.game)
    }

    /// How it does from `seat` against perfect play. `None` where the game is too large to tell at once.
    pub fn exact_strength(&self, seat: Seat) -> Option<ExactStrength> {
        strength::against_perfect(self, seat)
    }

    /// The whole machine as bytes that [`Machine::load`] reads.
    pub fn save(&self) -> Vec<u8> {
        let counts = |cup: &Cup| cup.balls.iter().map(|(_, count)| *count).collect();
        let cups = self.cups().map(|cup| (self.game.position_text(&cup.position), counts(&cup)));
        let saved =
            Saved { game: self.game.spec(), rule: self.rule.to_string(), cups: cups.collect() };
        serde_json::to_vec(&saved).expect("strings and numbers always serialise")
    }

    /// Reads what [`Machine::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Machine, LoadError> {
        fn damaged(cause: impl ToString) -> LoadError {
            LoadError(format!("the machine is damaged: {}", cause.to_string()))
        }
        let saved: Saved = serde_json::from_slice(bytes).map_err(damaged)?;
        let mut machine = Machine::new(
            saved.game.parse().map_err(damaged)?,
            saved.rule.parse().map_err(damaged)?,
        );
        for (text, counts) in saved.cups {
            let position = machine.game.parse_position(&text).map_err(damaged)?;
            if counts.len() != machine.game.moves(&position).len() {
                return Err(damaged(format!("cup {text} does not have one colour for each move")));
            }
            machine.cups.insert(position, counts);
        }
        Ok(machine)
    }
}
