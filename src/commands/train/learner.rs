//! A learner of the user's own, trained and tested beside the machine.

use std::path::Path;
use std::time::Duration;

use cupmachine_client::external::Program;
use cupmachine_engine::AnyGame;
use cupmachine_engine::training::{Exam, Outsider, OutsiderError, Results, Sparring};
use rayon::prelude::*;
use serde::Serialize;

use crate::failure::bad_input;
use crate::interrupt;
use crate::plot::{Mark, Series};

/// One process for each run.
pub struct Learner {
    pub name: String,
    runs: Vec<Outsider>,
}

/// The test scores of several runs.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub score: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl Learner {
    /// The runs have the seeds and the seats of the machine's.
    pub fn start(
        typed: &str,
        game: &AnyGame,
        opponent: &Sparring,
        exam: &Exam,
        runs: u64,
        time: Option<Duration>,
    ) -> anyhow::Result<Learner> {
        let program = Program::parse(typed, game)?.ok_or_else(|| {
            bad_input("--learner takes a program, such as my_bot.py or exec:./my-bot")
        })?;
        let start = |run| {
            let seed = exam.seed.wrapping_add(run);
            let bot = program.clone().seeded(seed).start(time)?;
            anyhow::Ok(Outsider::new(game.clone(), bot, opponent.clone(), exam.seating, seed))
        };
        // A whole path would crowd the legend.
        let file = Path::new(typed).file_name().filter(|_| Path::new(typed).is_file());
        Ok(Learner {
            name: file.map_or_else(|| program.to_string(), |file| file.display().to_string()),
            runs: (0..runs).map(start).collect::<Result<_, _>>()?,
        })
    }

    /// Gives each run more games, and then its exam. `None` if it is interrupted.
    pub fn advance(&mut self, games: u64, exams: &[Exam]) -> anyhow::Result<Option<Spread>> {
        let advance = |(run, exam): (&mut Outsider, &Exam)| {
            for _ in (0..games).take_while(|_| !interrupt::has_come()) {
                run.teach(1)?;
            }
            (!interrupt::has_come()).then(|| run.sit(exam)).transpose()
        };
        let results = self.runs.par_iter_mut().zip(exams).map(advance);
        match results.collect::<Result<Option<Vec<_>>, _>>() {
            Ok(results) => Ok(results.map(|results| Spread::of(&results))),
            Err(OutsiderError::Opponent(cause)) => Err(cause.into()),
            Err(fault) => Err(bad_input(format!("{} {fault}", self.name))),
        }
    }
}

impl Spread {
    pub fn of(runs: &[Results]) -> Spread {
        let scores = || runs.iter().map(|run| run.score());
        Spread {
            score: runs.iter().copied().sum::<Results>().score(),
            lowest: scores().fold(1.0, f64::min),
            highest: scores().fold(0.0, f64::max),
        }
    }

    /// The mean as a line with dots, over a band from the worst run to the best.
    pub fn series(name: &str, colour: usize, curve: &[(u64, Spread)]) -> [Series; 3] {
        let along = |height: fn(&Spread) -> f64| {
            curve.iter().map(move |(games, spread)| ((*games).max(1) as f64, height(spread)))
        };
        let outline = along(|spread| spread.highest).chain(along(|spread| spread.lowest).rev());
        [
            Series::new("", colour, Mark::Area, outline),
            Series::new(name, colour, Mark::Line, along(|spread| spread.score)),
            Series::new("", colour, Mark::Dots, along(|spread| spread.score)),
        ]
    }
}
