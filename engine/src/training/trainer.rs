use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Results, Seating, Sparring};
use crate::machine::{Effort, Lesson, Machine};
use crate::{Game, Playthrough, Random, Seat, SpecError};

/// A young machine changes fast, so it opens one more table only for each so many lessons.
const LESSONS_A_TABLE: u64 = 500;
const MAX_TABLES: u64 = 64;
/// Pattern cups soon settle on one way to play, and against themselves would see no other.
const PATTERN_NOISE: f64 = 0.1;
/// A machine learns from its practice, so a long look-ahead against itself would only take its time.
const SELF_PLAY_POSITIONS: u64 = 100;

/// Teaches a machine game after game.
///
/// As in a room, the machine plays at several tables at once and then learns from each in order. Their
/// number follows its age alone, so a seed gives the same machine on any number of threads.
#[derive(Clone, Debug)]
pub struct Trainer {
    machine: Machine,
    opponent: Sparring,
    seating: Seating,
    seed: u64,
    waiting: VecDeque<Playthrough>,
    /// Finished games to learn from before any is played, and how many of them it has had.
    records: (Arc<[Playthrough]>, usize),
}

impl Trainer {
    /// A trainer for a new machine, or for one that has had lessons before.
    pub fn new(machine: Machine, opponent: Sparring, seating: Seating, seed: u64) -> Trainer {
        Trainer {
            machine,
            opponent,
            seating,
            seed,
            waiting: VecDeque::new(),
            records: Default::default(),
        }
    }

    /// Makes these finished games of the machine's game its next lessons. The moves of every seat
    /// count as its own, and the games count in no [`Results`].
    #[must_use]
    pub fn with_records(self, records: Arc<[Playthrough]>) -> Trainer {
        Trainer { records: (records, 0), ..self }
    }

    /// The machine as it is now.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Gives more lessons, and says how their games went. In self-play that is for the seat of its turn.
    pub fn teach(&mut self, games: u64) -> Result<Results, SpecError> {
        (0..games).map(|_| self.next_lesson()).sum()
    }

    fn next_lesson(&mut self) -> Result<Results, SpecError> {
        let (records, learnt) = &mut self.records;
        if let Some(played) = records.get(*learnt) {
            *learnt += 1;
            self.machine.learn(Lesson { played, seats: played.game().seats(), capacity: None });
            return Ok(Results::default());
        }
        let number = self.machine.lessons();
        if self.waiting.is_empty() {
            self.waiting = self.play_tables(number)?;
        }
        let Some(played) = self.waiting.pop_front() else { return Ok(Results::default()) };
        let seat = [self.seat(number)];
        let seats = match self.opponent {
            Sparring::Itself { .. } => played.game().seats(),
            Sparring::Agent(_) => &seat,
        };
        self.machine.learn(Lesson { played: &played, seats, capacity: None });
        Ok(Results::of(&played, seat[0]))
    }

    fn play_tables(&self, first: u64) -> Result<VecDeque<Playthrough>, SpecError> {
        match (1 + first / LESSONS_A_TABLE).min(MAX_TABLES) {
            1 => self.play(first).map(|played| VecDeque::from([played])),
            tables => (0..tables)
                .into_par_iter()
                .map(|table| self.play(first.wrapping_add(table)))
                .collect(),
        }
    }

    fn play(&self, number: u64) -> Result<Playthrough, SpecError> {
        let mut random = Random::stream(self.seed, number);
        let start = Playthrough::new(self.machine.game().clone());
        match &self.opponent {
            Sparring::Agent(agent) => super::play(
                &self.machine,
                &Effort::default(),
                self.seat(number),
                start,
                agent,
                &mut random,
            ),
            Sparring::Itself { noise } => Ok(self.play_itself(start, *noise, &mut random)),
        }
    }

    fn play_itself(
        &self,
        mut played: Playthrough,
        noise: Option<f64>,
        random: &mut Random,
    ) -> Playthrough {
        let usual = if self.machine.rule().uses_patterns() { PATTERN_NOISE } else { 0.0 };
        let (noise, effort) = (noise.unwrap_or(usual), Effort::at_most(SELF_PLAY_POSITIONS));
        loop {
            let chosen = if random.chance(noise) {
                random.pick(played.legal_moves())
            } else {
                self.machine.think(&played, &effort, random).map(|thought| thought.draw.chosen)
            };
            let Some(chosen) = chosen else { return played };
            played.play(chosen);
        }
    }

    fn seat(&self, number: u64) -> Seat {
        self.seating.seat_in(self.machine.game(), number)
    }
}
