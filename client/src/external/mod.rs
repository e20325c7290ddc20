//! Agents that are other programs: `exec:COMMAND` and `gtp:COMMAND`.
//!
//! They live here, and not in the engine, so that a server has no way to start one.

mod exec;
mod family;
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
enum Dialect {
    Exec,
    Gtp,
}

impl Dialect {
    fn name(self) -> &'static str {
        match self {
            Dialect::Exec => "exec",
            Dialect::Gtp => "gtp",
        }
    }
}

/// A shell command that plays one game.
#[derive(Clone, Debug)]
pub struct Program {
    dialect: Dialect,
    command: String,
    game: AnyGame,
}

impl Program {
    /// Reads `exec:COMMAND` or `gtp:COMMAND`. Any other agent gives `None`.
    pub fn parse(typed: &str, game: &AnyGame) -> Result<Option<Program>, ProgramError> {
        let (name, command) = typed.split_once(':').unwrap_or((typed, ""));
        let is_named = |dialect: &Dialect| name.trim().eq_ignore_ascii_case(dialect.name());
        let Some(dialect) = [Dialect::Exec, Dialect::Gtp].into_iter().find(is_named) else {
            return Ok(None);
        };
        let (name, command) = (dialect.name(), command.trim().to_owned());
        let problem = if command.is_empty() {
            format!("write {name}:COMMAND, with the command that starts your bot")
        } else if dialect == Dialect::Gtp && gtp::board_size(game).is_none() {
            format!("gtp: engines play only reversi, not {game}; a bot for any game can use exec:")
        } else if let Some(program) = family::missing_program(&command) {
            format!(
                "there is no program '{program}'; give its path, such as ./bot, and make it executable"
            )
        } else {
            return Ok(Some(Program { dialect, command, game: game.clone() }));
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
        if self.dialect == Dialect::Gtp {
            gtp::greet(&mut process, &self.game)?;
        }
        Ok(process)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.dialect.name(), self.command)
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
        // Under a clock, a successor loads while the opponent thinks.
        if answer.is_err() && question.time_left.is_some() && self.program.dialect == Dialect::Exec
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
        let answer = match self.program.dialect {
            Dialect::Exec => exec::ask(&mut process, game, question, time),
            Dialect::Gtp => gtp::ask(&mut process, game, question, time),
        }?;
        let chosen = game
            .parse_move(question.position, &answer)
            .map_err(|cause| Forfeit::Illegal { answer, cause })?;
        self.process = Some(process);
        Ok(Decision::of(chosen))
    }
}
