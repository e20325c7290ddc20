//! Finds every position that lies on some way from the start to the goal.
//!
//! A sweep down from the start gathers what can be reached and no pagoda refutes. A sweep back up
//! keeps what leads to the goal. The work comes in small steps, so it can be paused and shared.

use super::allowance::{Allowance, Unfinished};
use super::gauges::Gauges;
use super::level::{BATCH, Gathered, Level};
use super::winnable::Winnable;
use crate::Game;
use crate::games::pegs::Turns;
use crate::games::{Holes, Pegs};

/// How many positions of each large level are tried for a new pagoda.
const SAMPLES: usize = 8;

#[derive(Debug)]
pub(super) struct Sieve {
    game: Pegs,
    turns: Turns,
    gauges: Gauges,
    /// From the start downwards.
    levels: Vec<Level>,
    /// On the way back up, the level whose parents are being gathered.
    rising_from: Option<usize>,
    cursor: usize,
    gathered: Gathered,
}

impl Sieve {
    pub fn new(game: &Pegs) -> Sieve {
        Sieve {
            game: *game,
            turns: Turns::keeping(&[game.start(), game.goal()]),
            gauges: Gauges::new(game.goal()),
            levels: vec![Level::of(game.start())],
            rising_from: None,
            cursor: 0,
            gathered: Gathered::new(),
        }
    }

    pub fn run(game: &Pegs, allowance: Allowance<'_>) -> Result<Winnable, Unfinished> {
        let mut sieve = Sieve::new(game);
        loop {
            if let Some(winnable) = sieve.step() {
                return Ok(winnable);
            }
            let levels: usize = sieve.levels.iter().map(Level::bytes).sum();
            allowance.check(levels + sieve.gathered.bytes())?;
        }
    }

    /// Does a little of the work. It must not be called again once it has given the result.
    pub fn step(&mut self) -> Option<Winnable> {
        match self.rising_from {
            None => self.descend(),
            Some(0) => return Some(self.finish()),
            Some(index) => self.rise(index),
        }
        None
    }

    /// Swapping pegs and gaps turns a solution into one played backwards. Where that also swaps
    /// start and goal, the lower half of the levels mirrors the upper and need not be swept.
    fn is_reversal(&self) -> bool {
        self.game.goal() == !self.game.start()
    }

    fn descend(&mut self) {
        let level = &self.levels[self.levels.len() - 1];
        let floor = if self.is_reversal() { Holes::COUNT / 2 } else { self.game.goal().len() };
        if level.pegs() <= floor {
            return self.turn_round();
        }
        for pegs in level.batch(self.cursor) {
            let (images, spare) = (self.turns.images(pegs), self.gauges.spare(pegs));
            for jump in pegs.jumps().iter().filter(|jump| self.gauges.affords(&spare, *jump)) {
                self.gathered.insert(images.after(jump).least());
            }
        }
        self.cursor += BATCH;
        if self.cursor >= level.len() {
            let below = self.gathered.take_level(level.pegs() - 1);
            for sample in (0..SAMPLES).filter(|_| below.len() > BATCH) {
                self.gauges.learn_to_refute(below.get(sample * below.len() / SAMPLES));
            }
            self.levels.push(below);
            self.cursor = 0;
        }
    }

    fn turn_round(&mut self) {
        let lowest = self.levels.len() - 1;
        let reach_the_goal =
            if self.is_reversal() { self.swapped(lowest - 1) } else { Level::of(self.game.goal()) };
        self.levels[lowest].keep_those_in(&reach_the_goal);
        self.rising_from = Some(lowest);
    }

    /// A level with its pegs and gaps swapped.
    fn swapped(&mut self, index: usize) -> Level {
        let level = &self.levels[index];
        level.iter().for_each(|pegs| self.gathered.insert(self.turns.canonical(!pegs)));
        self.gathered.take_level(Holes::COUNT - level.pegs())
    }

    fn rise(&mut self, index: usize) {
        for pegs in self.levels[index].batch(self.cursor) {
            let images = self.turns.images(pegs);
            for undone in (!pegs).jumps() {
                self.gathered.insert(images.after(undone).least());
            }
        }
        self.cursor += BATCH;
        if self.cursor >= self.levels[index].len() {
            let parents = self.gathered.take_level(self.levels[index - 1].pegs());
            self.levels[index - 1].keep_those_in(&parents);
            self.rising_from = Some(index - 1);
            self.cursor = 0;
        }
    }

    fn finish(&mut self) -> Winnable {
        if self.is_reversal() {
            for upper in (0..self.levels.len() - 2).rev() {
                let lower = self.swapped(upper);
                self.levels.push(lower);
            }
        }
        Winnable::new(self.game, self.turns, std::mem::take(&mut self.levels))
    }
}
