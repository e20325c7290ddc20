//! Agents that are other programs: `exec:COMMAND`, `gtp:COMMAND`, `kgp:COMMAND` and `FILE.py`.
//!
//! They live here, and not in the engine, so that a server has no way to start one.

mod bot;
mod child;
mod exec;
mod gtp;
mod kgp;
mod process;
mod python;
mod sandbox;
mod time;
#[cfg(unix)]
mod usage;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

pub use bot::{Bot, Log};
use child::ChildGroup;
use cupmachine_engine::agents::{Agent, Forfeit};
use cupmachine_engine::{AnyGame, Game};
use process::Process;
pub use python::Python;
pub use sandbox::{Files, Sandbox};

/// The player of a Python file that searches with the file's score function.
const SCORE: &str = "score";

/// Why a program cannot play at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProgramError(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Exec,
    Gtp,
    Kgp,
}

const PREFIXES: [(&str, Protocol); 3] =
    [("exec", Protocol::Exec), ("gtp", Protocol::Gtp), ("kgp", Protocol::Kgp)];

/// How a program is started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Launcher {
    /// By the shell.
    Shell(String),
    /// As it is.
    Executable(PathBuf),
    /// By Python. The file speaks the protocol itself.
    Script(Arc<Python>, PathBuf),
    /// By the kit, with the class or function that plays if the file's last one does not.
    Kit(Arc<Python>, PathBuf, Option<String>),
}

/// A command that plays one game.
#[derive(Clone, Debug)]
pub struct Program {
    name: String,
    protocol: Protocol,
    /// `None` for a KGP bot that is started by hand.
    launcher: Option<Launcher>,
    /// Where a KGP bot connects, or 0 for any free port.
    port: u16,
    /// For a search with a score function.
    depth: Option<u32>,
    game: AnyGame,
    seed: Option<u64>,
    sandbox: Option<(Arc<Sandbox>, Arc<Files>)>,
}

impl Program {
    /// Reads `exec:COMMAND`, `gtp:COMMAND`, `kgp:[PORT] [COMMAND]` or `FILE.py[:PLAYER]`. Any other
    /// agent gives `None`.
    pub fn parse(typed: &str, game: &AnyGame) -> Result<Option<Program>, ProgramError> {
        let (name, command) = typed.split_once(':').unwrap_or((typed, ""));
        let is_named = |(prefix, _): &(&str, _)| name.trim().eq_ignore_ascii_case(prefix);
        let program = match PREFIXES.into_iter().find(is_named) {
            Some((prefix, protocol)) => Program::of_command(prefix, protocol, command.trim(), game),
            None => match python_file(typed.trim()) {
                Some((file, player)) => Program::of_python(typed.trim(), file, player, game),
                None => return Ok(None),
            },
        };
        program?.for_game(game).map(Some)
    }

    /// A program that speaks the protocol of `exec:`.
    pub fn new(name: &str, launcher: Launcher, game: &AnyGame) -> Program {
        Program {
            name: name.to_owned(),
            protocol: Protocol::Exec,
            launcher: Some(launcher),
            port: 0,
            depth: None,
            game: game.clone(),
            seed: None,
            sandbox: None,
        }
    }

    fn of_command(
        prefix: &str,
        protocol: Protocol,
        typed: &str,
        game: &AnyGame,
    ) -> Result<Program, ProgramError> {
        let (first, rest) = exec::first_word(typed);
        let port = first.parse().ok().filter(|_| protocol == Protocol::Kgp);
        let command = if port.is_some() { rest } else { typed };
        if typed.is_empty() {
            let why = format!("write {prefix}:COMMAND, with the command that starts your bot");
            return Err(ProgramError(why));
        }
        if let Some(program) = child::missing_program(command) {
            return Err(ProgramError(format!(
                "there is no program '{program}' that may be run; give its path, such as ./bot, and make it executable"
            )));
        }
        let shell = Launcher::Shell(command.to_owned());
        let program = Program::new(&format!("{prefix}:{typed}"), shell, game);
        let launcher = program.launcher.clone().filter(|_| !command.is_empty());
        Ok(Program { protocol, launcher, port: port.unwrap_or(0), ..program })
    }

    fn of_python(
        typed: &str,
        file: &Path,
        player: Option<&str>,
        game: &AnyGame,
    ) -> Result<Program, ProgramError> {
        if !file.is_file() {
            let why = format!("there is no file {}; give the path of your bot", file.display());
            return Err(ProgramError(why));
        }
        let python = Arc::new(Python::find(&std::env::temp_dir())?);
        Ok(Program::new(typed, Launcher::Kit(python, file.into(), player.map(Into::into)), game))
    }

    /// The same program for another game, if its protocol has that game.
    pub fn for_game(&self, game: &AnyGame) -> Result<Program, ProgramError> {
        let only = match self.protocol {
            Protocol::Gtp if gtp::board_size(game).is_none() => "gtp: engines play only reversi",
            Protocol::Kgp if !matches!(game, AnyGame::Kalah(_)) => "kgp: bots play only kalah",
            _ => return Ok(Program { game: game.clone(), ..self.clone() }),
        };
        Err(ProgramError(format!("{only}, not {game}; a bot for any game can use exec:")))
    }

    /// Tells it a seed for its own chance, in `CUPMACHINE_SEED`.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Program {
        Program { seed: Some(seed), ..self }
    }

    /// Runs it in a copy of `files`, within which its launcher's path then lies.
    #[must_use]
    pub fn confined(self, sandbox: Arc<Sandbox>, files: Files) -> Program {
        Program { sandbox: Some((sandbox, Arc::new(files))), ..self }
    }

    /// Whether it gains by playing all its games in one process.
    pub fn may_learn(&self) -> bool {
        self.protocol != Protocol::Gtp
    }

    /// The names of the players that a Python file offers, with the usual one last. A forfeit
    /// comes with the end of its standard error, if it is confined. Other programs offer no choice.
    pub fn players(&self, time: Duration) -> Result<Vec<String>, (Forfeit, String)> {
        if !matches!(self.launcher, Some(Launcher::Kit(..))) {
            return Ok(Vec::new());
        }
        let mut process = self.launch(0).map_err(|forfeit| (forfeit, String::new()))?;
        exec::players(&mut process, time).map_err(|forfeit| (forfeit, process.kill()))
    }

    /// The same Python file with one of its [`Program::players`].
    #[must_use]
    pub fn with_player(mut self, player: &str) -> Program {
        if let Some(Launcher::Kit(_, file, chosen)) = &mut self.launcher {
            self.name = format!("{}:{player}", file.display());
            *chosen = Some(player.to_owned());
        }
        self
    }

    /// The same searching to `depth`, if it is a search with a score function.
    pub fn at_depth(&self, depth: u32) -> Option<Program> {
        matches!(&self.launcher, Some(Launcher::Kit(.., Some(player))) if player == SCORE).then(
            || {
                let name = format!("{},depth={depth}", self.name);
                Program { name, depth: Some(depth), ..self.clone() }
            },
        )
    }

    /// Starts it, with at most `time` for a move. Dropping the agent ends all that it started.
    pub fn start(&self, time: Option<Duration>) -> Result<Box<dyn Agent>, ProgramError> {
        let mut bot = Bot::new(self.clone(), time);
        bot.launch().map_err(|fault| ProgramError(format!("{self} {fault}")))?;
        Ok(Box::new(bot))
    }

    fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// `earlier` counts the processes before this one, so that each gets a seed of its own.
    fn launch(&self, earlier: u64) -> Result<Process, Forfeit> {
        let command = self.launcher.as_ref().map(|launcher| {
            let mut command = launcher.command(self.depth);
            command.env("CUPMACHINE_GAME", self.game.spec());
            let seed = self.seed.map(|seed| seed.wrapping_add(earlier << 32).to_string());
            command.envs(seed.map(|seed| ("CUPMACHINE_SEED", seed)));
            command
        });
        match command {
            Some(command) if self.protocol != Protocol::Kgp => self
                .over_pipes(command)
                .map_err(|cause| Forfeit::Failed(format!("did not start: {cause}"))),
            command => kgp::connect(self.port, command),
        }
    }

    fn over_pipes(&self, command: Command) -> io::Result<Process> {
        let Some((sandbox, files)) = &self.sandbox else {
            let (child, pipes) = ChildGroup::start(command, None)?;
            return Process::new(Some(child), pipes.stdin, pipes.stdout);
        };
        let (child, pipes, copy) = sandbox.start(&command, files)?;
        let mut process = Process::new(Some(child), pipes.stdin, pipes.stdout)?;
        process.keep_folder(copy);
        pipes.stderr.map(|stderr| process.keep_errors(stderr)).transpose()?;
        Ok(process)
    }
}

impl Launcher {
    fn command(&self, depth: Option<u32>) -> Command {
        // With `./` in front, a name is neither looked up on the PATH nor taken for an option.
        let path = |file: &Path| Path::new(".").join(file);
        match self {
            Launcher::Shell(script) => child::shell(script),
            Launcher::Executable(file) => Command::new(path(file)),
            Launcher::Script(python, file) => {
                let mut command = python.command();
                command.arg("-u").arg(path(file));
                command
            }
            Launcher::Kit(python, file, player) => {
                let mut command = python.command();
                command.args(["-c", python::RUN_KIT]).arg(path(file));
                command.args(player.iter().map(|player| format!("--player={player}")));
                command.args(depth.map(|depth| format!("--depth={depth}")));
                command
            }
        }
    }
}

/// The parts of `FILE.py` or `FILE.py:PLAYER`.
fn python_file(typed: &str) -> Option<(&Path, Option<&str>)> {
    let is_python =
        |file: &str| Path::new(file).extension().is_some_and(|end| end.eq_ignore_ascii_case("py"));
    match typed.rsplit_once(':') {
        Some((file, player)) if is_python(file) => Some((Path::new(file), Some(player.trim()))),
        _ => is_python(typed).then_some((Path::new(typed), None)),
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
