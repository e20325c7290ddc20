//! How well a machine plays, whoever happens to visit it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Exam, Results, Seating};
use crate::Game;
use crate::machine::{Effort, ExactStrength, Machine};

/// Counting games, `dots:2x2`, `reversi:4x4` and the peg patterns are within this.
const EXACT_POSITIONS: usize = 20_000;
/// Changing the panel would bend every room's curve.
const PANEL: [&str; 3] = ["random", "greedy", "alphabeta:depth=2"];
const GAMES_EACH: u64 = 100;
const RANDOM_OPENING: u32 = 2;
const GAMES_A_STEP: u64 = 20;
/// A machine that looks further beats the whole panel anyway, and would take minutes over it.
const POSITIONS_A_MOVE: u64 = 200;

/// A machine's strength, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// If `exact`, its chance of doing as well as perfect play would. Otherwise the mean of `scores`.
    pub value: f64,
    /// It was worked out over the whole game against `perfect`, from the seats that need not lose.
    pub exact: bool,
    /// Otherwise, its score against each of the fixed agents. A game for one has only `nobody`.
    pub scores: Vec<(&'static str, f64)>,
}

impl Strength {
    /// The exact strength of a machine that takes these seats in turn.
    pub fn of_seats(seats: impl IntoIterator<Item = ExactStrength>) -> Strength {
        let chances: Vec<f64> = seats.into_iter().filter_map(|seat| seat.par_chance).collect();
        Strength { value: mean(&chances), exact: true, scores: Vec::new() }
    }
}

/// A [`Strength`] being measured, in steps of some tens of milliseconds so that other work gets between.
///
/// Its games teach nothing, and their luck is the same every time.
#[derive(Clone, Debug)]
pub struct Measurement {
    machine: Arc<Machine>,
    seating: Seating,
    scores: Vec<(&'static str, f64)>,
    /// Against the next agent of the panel.
    so_far: Results,
}

impl Measurement {
    /// Plans the work, and does none of it.
    pub fn new(machine: Arc<Machine>, seating: Seating) -> Measurement {
        Measurement { machine, seating, scores: Vec::new(), so_far: Results::default() }
    }

    /// Does one step, and gives the strength or what is left to do.
    pub fn step(mut self) -> ControlFlow<Strength, Measurement> {
        let (game, done) = (self.machine.game(), self.so_far.games());
        if self.scores.is_empty()
            && done == 0
            && let Some(by_seat) = self.machine.exact_strengths(EXACT_POSITIONS)
        {
            let seats = self.seating.seats(game).iter().map(|seat| by_seat[seat.index()]);
            return ControlFlow::Break(Strength::of_seats(seats));
        }
        let (agent, alone) = (PANEL[self.scores.len()], game.seats().len() == 1);
        let mut exam =
            Exam::new(agent.parse().expect("the panel is well spelled"), self.seating, GAMES_EACH);
        // The last of the panel has no chance in it, and would repeat the same few games.
        exam.opening = if agent == PANEL[2] { RANDOM_OPENING } else { 0 };
        let effort = Effort::at_most(POSITIONS_A_MOVE);
        let games =
            (done..done + GAMES_A_STEP).map(|number| exam.game(&self.machine, &effort, number));
        let results: Result<Results, _> = games.sum();
        self.so_far = self.so_far + results.expect("the panel plays every game");
        if self.so_far.games() == exam.games {
            let score = std::mem::take(&mut self.so_far).score();
            self.scores.push((if alone { "nobody" } else { agent }, score));
        }
        if self.scores.len() < if alone { 1 } else { PANEL.len() } {
            return ControlFlow::Continue(self);
        }
        let scores: Vec<f64> = self.scores.iter().map(|(_, score)| *score).collect();
        ControlFlow::Break(Strength { value: mean(&scores), exact: false, scores: self.scores })
    }

    /// Does all the steps.
    pub fn finish(mut self) -> Strength {
        loop {
            match self.step() {
                ControlFlow::Break(strength) => return strength,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |sum, number| sum + number) / numbers.len().max(1) as f64
}
