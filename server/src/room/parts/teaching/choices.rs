//! Why the machine moves as it does: each move's share of the draw, and the reasons for it.

use cupmachine_engine::machine::{self, Effort, Machine};
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Playthrough};
use cupmachine_protocol::{Choice, Extended, Reasons, Reply, Weight, code};

use super::{Teaching, TeachingResult};
use crate::common::Refusal;
use crate::room::Asker;
use crate::room::context::Context;
use crate::room::jobs::{JobResult, Priority};

/// A shelf shows every cup of a counting game no larger than this.
const MOST_POSITIONS_ON_A_SHELF: usize = 50;

/// A position that the machine is asked about.
#[derive(Debug)]
pub enum Inquiry {
    Position(AnyPosition),
    /// With the moves that led there.
    Game(Playthrough),
}

impl Inquiry {
    pub fn read(
        machine: &Machine,
        position: &str,
        moves: Option<&[String]>,
    ) -> Result<Inquiry, Refusal> {
        let game = machine.game();
        let position =
            game.parse_position(position).map_err(|cause| Refusal::new(code::BAD_VALUE, cause))?;
        let Some(moves) = moves else {
            // The balls of a fresh cup can depend on the move at which it is first needed.
            let is_on_a_shelf = !machine.rule().uses_patterns() && game.count(&position).is_some();
            let earliest = is_on_a_shelf
                .then(|| Playthrough::shortest_to(game, &position, MOST_POSITIONS_ON_A_SHELF));
            return Ok(earliest.flatten().map_or(Inquiry::Position(position), Inquiry::Game));
        };
        let played = Playthrough::replay(game.clone(), moves)
            .map_err(|cause| Refusal::new(code::BAD_VALUE, cause))?;
        if game.position_text(played.position()) != game.position_text(&position) {
            let why = "those moves lead to another position; correct them or leave them out";
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        Ok(Inquiry::Game(played))
    }

    /// It costs a machine that thinks several times as much as a move.
    pub fn answer(&self, machine: &Machine, effort: &Effort) -> Extended<Reply> {
        let (position, found) = match self {
            Inquiry::Position(position) => (position, machine.choices_within(position, effort)),
            Inquiry::Game(played) => (played.position(), machine.explain(played, effort)),
        };
        let game = machine.game();
        let choices = found.iter().map(|one| choice(game, one)).collect();
        let reasons = (machine.rule().uses_patterns())
            .then(|| found.into_iter().map(|one| reasons(game, position, one)).collect());
        Extended::with(Reply::Choices { choices }, |extras| extras.reasons = reasons)
    }
}

impl Teaching {
    /// Answers `get_choices`, at once or from the pool.
    pub fn explain(
        &self,
        cx: &mut Context,
        asker: Asker,
        position: &str,
        moves: Option<&[String]>,
    ) {
        let machine = self.machine().clone();
        match Inquiry::read(&machine, position, moves) {
            Ok(inquiry) if machine.rule().thinks() => {
                cx.out.start(self.answers.job(Priority::Long, move || {
                    let reply = inquiry.answer(&machine, &Effort::default());
                    JobResult::Teaching(TeachingResult::Explained(asker, Box::new(reply)))
                }))
            }
            read => cx.out.answer(asker, read.map(|own| own.answer(&machine, &Effort::default()))),
        }
    }
}

fn choice(game: &AnyGame, choice: &machine::Choice) -> Choice {
    let weight = |weight: &machine::Weight| Weight {
        pattern: weight.pattern.clone(),
        points: weight.points,
    };
    Choice {
        chosen: game.move_text(choice.chosen),
        share: choice.share,
        balls: choice.balls,
        value: choice.value,
        patterns: choice.patterns.iter().map(weight).collect(),
    }
}

fn reasons(game: &AnyGame, position: &AnyPosition, choice: machine::Choice) -> Reasons {
    Reasons {
        proven: choice.proven,
        line: choice.line.iter().map(|planned| game.move_text(*planned)).collect(),
        position: game.position_text(&game.play(position, choice.chosen)),
        cells: choice.patterns.into_iter().map(|weight| weight.cells).collect(),
    }
}
