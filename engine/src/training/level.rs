//! A machine's place on the ladder of agents that people play against.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Exam, Results, Seating};
use crate::Game;
use crate::machine::{Effort, Machine};

/// Each agent, its name for people, and the rating that it stands for. Changing them would bend
/// every room's curve.
const LADDER: [(&str, &str, f64); 4] = [
    ("easy", "Easy", 1000.0),
    ("medium", "Medium", 1400.0),
    ("hard", "Hard", 1800.0),
    ("best", "Best", 2200.0),
];
const GAMES_A_RUNG: u64 = 20;
/// Pattern cups and the upper rungs have little chance in them, and would repeat the same few games.
const RANDOM_OPENING: u32 = 2;

/// How far up the ladder from `easy` to `best` a machine has come.
///
/// It displays as `beats Medium, not yet Hard`, or in a game for one as `solves it 40% of the time`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// How many rungs it beats, from 0 to 4. To beat one is to score at least half against it.
    pub rungs: usize,
    /// The rating that explains its results, where the rungs stand for 1000, 1400, 1800 and 2200.
    /// `None` in a game for one.
    pub rating: Option<f64>,
    /// Its results against each agent that it played. A game for one has only `nobody`.
    pub results: Vec<(&'static str, Results)>,
}

impl Level {
    /// A level of a game for two in words, from its [`Level::rungs`].
    pub fn in_words(rungs: usize) -> String {
        let name = |rung: usize| LADDER.get(rung).map(|(_, name, _)| name);
        match (rungs.checked_sub(1).and_then(name), name(rungs)) {
            (Some(beaten), Some(next)) => format!("beats {beaten}, not yet {next}"),
            (None, Some(first)) => format!("a beginner: not yet a match for {first}"),
            (_, None) => "a match for Best".to_owned(),
        }
    }

    fn of(by_rung: &[Option<Results>; LADDER.len()], rungs: usize) -> Level {
        let played =
            || LADDER.iter().zip(by_rung).filter_map(|(rung, results)| Some((rung, (*results)?)));
        // One more game against each, drawn, keeps the rating finite after a clean sweep.
        let surplus = |rating: f64| -> f64 {
            let against = |((.., anchor), results): (&(_, _, f64), Results)| {
                let games = results.games() as f64;
                let expected = 1.0 / (1.0 + 10f64.powf((anchor - rating) / 400.0));
                results.score() * games + 0.5 - expected * (games + 1.0)
            };
            played().map(against).sum()
        };
        let rating = (0..4000).map(f64::from).find(|rating| surplus(*rating) <= 0.0);
        Level {
            rungs,
            rating,
            results: played().map(|((agent, ..), results)| (*agent, results)).collect(),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.rating, self.results.first()) {
            (None, Some((_, alone))) if alone.wins == 0 => "cannot solve it yet".to_owned(),
            (None, Some((_, alone))) => {
                format!("solves it {:.0}% of the time", 100.0 * alone.score())
            }
            _ => Level::in_words(self.rungs),
        })
    }
}

/// A [`Level`] being measured, one game a step so that other work gets between.
///
/// It plays up or down the ladder until it has a rung that the machine beats and the next, which it
/// does not. The games teach nothing, and their luck is the same every time.
#[derive(Clone, Debug)]
pub struct LevelTest {
    machine: Arc<Machine>,
    seating: Seating,
    opening: u32,
    rung: usize,
    so_far: Results,
    by_rung: [Option<Results>; LADDER.len()],
}

impl LevelTest {
    /// Plans the work. `expected_rungs`, such as those of the last test, say where it starts.
    pub fn new(machine: Arc<Machine>, seating: Seating, expected_rungs: usize) -> LevelTest {
        let varies = machine.rule().uses_patterns() && machine.game().seats().len() > 1;
        let opening = if varies { RANDOM_OPENING } else { 0 };
        let rung = expected_rungs.saturating_sub(1).min(LADDER.len() - 1);
        LevelTest {
            machine,
            seating,
            opening,
            rung,
            so_far: Results::default(),
            by_rung: Default::default(),
        }
    }

    /// Plays one game, and gives the level or what is left to do.
    pub fn step(mut self) -> ControlFlow<Level, LevelTest> {
        let agent = LADDER[self.rung].0.parse().expect("the ladder is well spelled");
        let exam = Exam { opening: self.opening, ..Exam::new(agent, self.seating, GAMES_A_RUNG) };
        let result = exam.game(&self.machine, &Effort::default(), self.so_far.games());
        self.so_far = self.so_far + result.expect("the ladder plays every game");
        if self.so_far.games() < GAMES_A_RUNG {
            return ControlFlow::Continue(self);
        }
        let results = std::mem::take(&mut self.so_far);
        if self.machine.game().seats().len() == 1 {
            return ControlFlow::Break(Level {
                rungs: 0,
                rating: None,
                results: vec![("nobody", results)],
            });
        }
        self.by_rung[self.rung] = Some(results);
        let is_beaten = results.wins >= results.losses;
        let next = if is_beaten { Some(self.rung + 1) } else { self.rung.checked_sub(1) };
        match next.filter(|next| self.by_rung.get(*next) == Some(&None)) {
            Some(rung) => ControlFlow::Continue(LevelTest { rung, ..self }),
            None => {
                ControlFlow::Break(Level::of(&self.by_rung, self.rung + usize::from(is_beaten)))
            }
        }
    }

    /// Does all the steps.
    pub fn finish(mut self) -> Level {
        loop {
            match self.step() {
                ControlFlow::Break(level) => return level,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}
