//! Agents that are other programs: `exec:COMMAND` and `gtp:COMMAND`.
//!
//! They live here, and not in the engine, so that a server has no way to start one.

mod child;
mod exec;
mod gtp;
mod process;

use std::fmt;
use std::time::Duration;

use cupmachine_engine::agents::{Agent, Decision, Forfeit, Question};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Random};

use process::Process;

/// The time for a move where no clock or limit gives one.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// Why a program cannot play at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProgramError(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Exec,
    Gtp,
}

impl Protocol {
    fn name(self) -> &'static str {
        match self {
            Protocol::Exec => "exec",
            Protocol::Gtp => "gtp",
        }
    }
}

/// A shell command that plays one game.
#[derive(Clone, Debug)]
pub struct Program {
    protocol: Protocol,
    command: String,
    game: AnyGame,
}

impl Program {
    /// Reads `exec:COMMAND` or `gtp:COMMAND`. Any other agent gives `None`.
    pub fn parse(typed: &str, game: &AnyGame) -> Result<Option<Program>, ProgramError> {
        let (name, command) = typed.split_once(':').unwrap_or((typed, ""));
        let is_named = |protocol: &Protocol| name.trim().eq_ignore_ascii_case(protocol.name());
        let Some(protocol) = [Protocol::Exec, Protocol::Gtp].into_iter().find(is_named) else {
            return Ok(None);
        };
        let (name, command) = (protocol.name(), command.trim().to_owned());
        let problem = if command.is_empty() {
            format!("write {name}:COMMAND, with the command that starts your bot")
        } else if protocol == Protocol::Gtp && gtp::board_size(game).is_none() {
            format!("gtp: engines play only reversi, not {game}; a bot for any game can use exec:")
        } else if let Some(program) = child::missing_program(&command) {
            format!(
                "there is no program '{program}'; give its path, such as ./bot, and make it executable"
            )
        } else {
            return Ok(Some(Program { protocol, command, game: game.clone() }));
        };
        Err(ProgramError(problem))
    }

    /// Starts it, with at most `time` for a move. Dropping the agent ends all that it started.
    pub fn start(&self, time: Option<Duration>) -> Result<Box<dyn Agent>, ProgramError> {
        let process = self.launch().map_err(|fault| ProgramError(format!("{self} {fault}")))?;
        Ok(Box::new(Running { program: self.clone(), time, process: Some(process) }))
    }

    fn launch(&self) -> Result<Process, Forfeit> {
        let mut process = Process::start(&self.command)?;
        if self.protocol == Protocol::Gtp {
            gtp::greet(&mut process, &self.game)?;
        }
        Ok(process)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.protocol.name(), self.command)
    }
}

#[derive(Debug)]
struct Running {
    program: Program,
    time: Option<Duration>,
    /// A process that has been at fault is killed, so nothing that it says can reach a later turn.
    process: Option<Process>,
}

impl Agent for Running {
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision> {
        if self.program.game.is_over(position) {
            return None;
        }
        self.answer(Question::new(position), random).ok()
    }

    fn answer(&mut self, question: Question<'_>, _: &mut Random) -> Result<Decision, Forfeit> {
        let answer = self.ask(question);
        // In a timed game, start the next process now, so that it loads while the opponent thinks.
        if answer.is_err()
            && question.time_left.is_some()
            && self.program.protocol == Protocol::Exec
        {
            self.process = self.program.launch().ok();
        }
        answer
    }
}

impl Running {
    fn ask(&mut self, question: Question<'_>) -> Result<Decision, Forfeit> {
        let game = &self.program.game;
        let time = self.time.into_iter().chain(question.time_left).min().unwrap_or(USUAL_TIME);
        let mut process = self.process.take().map_or_else(|| self.program.launch(), Ok)?;
        let answer = match self.program.protocol {
            Protocol::Exec => exec::ask(&mut process, game, question, time),
            Protocol::Gtp => gtp::ask(&mut process, game, question, time),
        }?;
        let chosen = game
            .parse_move(question.position, &answer)
            .map_err(|cause| Forfeit::Illegal { answer, cause })?;
        self.process = Some(process);
        Ok(Decision::of(chosen))
    }
}
