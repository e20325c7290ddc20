//! Teaching and testing a machine offline.
//!
//! ```
//! use cupmachine_engine::machine::Machine;
//! use cupmachine_engine::training::{Exam, Seating, Trainer};
//!
//! let machine = Machine::new("sticks".parse()?, "classic".parse()?);
//! let mut trainer = Trainer::new(machine, "perfect".parse()?, Seating::First, 1);
//! trainer.teach(200)?;
//! let exam = Exam::new("perfect".parse()?, Seating::First, 100);
//! assert!(exam.sit(trainer.machine())?.score() > 0.9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exam;
mod level;
mod outsider;
mod results;
mod seating;
mod sparring;
mod strength;
mod trainer;

pub use exam::Exam;
pub use level::{Level, LevelTest};
pub use outsider::{Outsider, OutsiderError};
pub use results::Results;
pub use seating::Seating;
pub use sparring::Sparring;
pub use strength::{Measurement, Strength};
pub use trainer::Trainer;

pub use crate::games::reversi::tuned::training::{FitRound, ReversiFit};

use crate::agents::{AgentSpec, Limits};
use crate::machine::{Effort, Machine};
use crate::{Game, Playthrough, Random, Seat, SpecError};

/// Plays a game to its end against an agent, which in a game for one is never made.
fn play(
    machine: &Machine,
    effort: &Effort,
    seat: Seat,
    mut played: Playthrough,
    opponent: &AgentSpec,
    random: &mut Random,
) -> Result<Playthrough, SpecError> {
    let game = machine.game();
    let alone = game.seats().len() == 1;
    let mut agent = (!alone).then(|| opponent.build(game, Limits::default())).transpose()?;
    loop {
        let chosen = match agent.as_mut().filter(|_| played.mover() != Some(seat)) {
            Some(agent) => agent.decide(played.position(), random).map(|decision| decision.chosen),
            None => machine.think(&played, effort, random).map(|thought| thought.draw.chosen),
        };
        let Some(chosen) = chosen else { return Ok(played) };
        played.play(chosen);
    }
}
