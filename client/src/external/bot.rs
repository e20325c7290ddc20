//! A program while it plays.

use std::time::Duration;

use cupmachine_engine::agents::{Agent, Decision, Forfeit, GameOver, Question};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Random};

use super::child::TIME_TO_SAVE;
use super::process::Process;
use super::time::Time;
use super::{Program, Protocol, exec, gtp, kgp};

const LONGEST_REMARK: usize = 280;

/// What a program said about a turn, not yet checked.
#[derive(Debug, Default)]
pub(super) struct Answer {
    pub chosen: String,
    pub value: Option<f64>,
    pub line: String,
    pub remark: Option<String>,
    pub depth: u32,
    pub nodes: u64,
    pub cutoffs: u64,
}

/// A program as an agent. Dropping it gives the program a moment to save, and then ends all that
/// it started.
#[derive(Debug)]
pub struct Bot {
    program: Program,
    time: Option<Duration>,
    /// A process that has been at fault is killed, so nothing that it says can reach a later turn.
    process: Option<Process>,
    dialect: gtp::Dialect,
    launches: u64,
    log: Log,
}

/// What a bot has used, and what it said as it failed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Log {
    /// The turns that it was given.
    pub turns: u32,
    /// The time of them all. Loading is left out if the bot says when it is ready.
    pub time: Duration,
    /// The time of the longest.
    pub longest: Duration,
    /// For each forfeit of a bot in a sandbox, the end of its standard error.
    pub errors: Vec<String>,
}

impl Bot {
    /// It starts at its first turn, and has at most `time` for a move.
    pub fn new(program: Program, time: Option<Duration>) -> Bot {
        let (dialect, log) = Default::default();
        Bot { program, time, process: None, dialect, launches: 0, log }
    }

    /// All that has been noted so far.
    pub fn log(&self) -> &Log {
        &self.log
    }

    pub(super) fn launch(&mut self) -> Result<(), Forfeit> {
        self.launches += 1;
        let mut process = self.program.launch(self.launches - 1)?;
        if self.program.protocol == Protocol::Gtp {
            self.dialect = gtp::greet(&mut process, &self.program.game)?;
        }
        self.process = Some(process);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>, random: &mut Random) -> Result<Decision, Forfeit> {
        if self.process.is_none() {
            self.launch()?;
        }
        let process = self.process.as_mut().expect("it has just been launched");
        let (game, time) = (&self.program.game, Time::of(question, self.time));
        let answer = match self.program.protocol {
            Protocol::Exec => exec::ask(process, game, question, time.limit),
            Protocol::Gtp => gtp::ask(process, game, question, time, self.dialect),
            Protocol::Kgp => kgp::ask(process, game, question.position, time.share, random),
        };
        self.log.turns += 1;
        self.log.time += process.time_used();
        self.log.longest = self.log.longest.max(process.time_used());
        answer?.checked(game, question.position)
    }
}

impl Agent for Bot {
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision> {
        if self.program.game.is_over(position) {
            return None;
        }
        self.answer(Question::new(position), random).ok()
    }

    fn answer(&mut self, question: Question<'_>, random: &mut Random) -> Result<Decision, Forfeit> {
        self.ask(question, random).inspect_err(|_| {
            let errors = self.process.take().map(Process::kill).unwrap_or_default();
            self.log.errors.extend(self.program.is_confined().then_some(errors));
            // In a timed game, start the next process now, so that it loads while the opponent thinks.
            if question.time_left.is_some() && self.program.protocol == Protocol::Exec {
                let _ = self.launch();
            }
        })
    }

    fn game_over(&mut self, news: GameOver<'_>) {
        if let (Some(process), Protocol::Exec) = (&mut self.process, self.program.protocol) {
            exec::tell_result(process, news);
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // What a bot saves in a sandbox is thrown away, and GTP has nothing to save.
        let may_save = !self.program.is_confined() && self.program.protocol != Protocol::Gtp;
        let Some(mut process) = self.process.take().filter(|_| may_save) else { return };
        if self.program.protocol == Protocol::Kgp {
            kgp::say_goodbye(&mut process);
        }
        process.close(TIME_TO_SAVE);
    }
}

impl Answer {
    /// The move must be legal. The line is cut where it stops being so.
    fn checked(self, game: &AnyGame, position: &AnyPosition) -> Result<Decision, Forfeit> {
        let chosen = game
            .parse_move(position, &self.chosen)
            .map_err(|cause| Forfeit::Illegal { answer: self.chosen.clone(), cause })?;
        let mut decision = Decision::of(chosen);
        let line = self.line.split_whitespace().scan(*position, |position, text| {
            let next = game.parse_move(position, text).ok()?;
            *position = game.play(position, next);
            Some(next)
        });
        let line: Vec<_> = line.collect();
        if line.first() == Some(&chosen) {
            decision.line = line;
        }
        decision.remark = self.remark.map(|remark| remark.chars().take(LONGEST_REMARK).collect());
        (decision.value, decision.depth) = (self.value, self.depth);
        // A count is bounded, so that sums of them cannot overflow.
        [decision.nodes, decision.cutoffs] =
            [self.nodes, self.cutoffs].map(|count| count.min(1 << 36));
        Ok(decision)
    }
}
