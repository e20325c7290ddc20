//! Thinking a game over: games against itself that branch from the lesson's positions.
//!
//! They teach by temporal differences, TD(λ). Their chance is seeded by the lesson, so replaying a
//! lesson repeats its practice.

use super::evaluator::Evaluator;
use super::lost::fingerprint;
use super::{Features, Settings};
use crate::machine::patterns::{POINT, Weights, squashed};
use crate::registry::Registered;
use crate::{Move, Random, Seat, Turn};

const MILLION: i64 = 1_000_000;
/// A machine practises more after each lesson until this one, so that its first visitors see it grow.
const GROWN_AT: u64 = 100;
/// The rate stops falling after this many times `settle` lessons.
const SETTLED: u64 = 30;
/// Practice ends early once it has read this many cups, in about 0.2 s. Only a large board from a
/// file, or a raised `practice`, gets that far.
const CUPS_READ_A_LESSON: u64 = 100_000_000;

/// One move of a game that is being learnt from.
struct Step<P> {
    position: P,
    /// The value of the best move there.
    best: i32,
    /// Whether the game went on with such a move, so that what followed says something of `position`.
    took_best: bool,
}

pub(super) struct Practice<'a, G: Features> {
    game: &'a G,
    settings: &'a Settings,
    weights: &'a mut Weights,
    evaluator: Evaluator<'a, G>,
    /// In millionths.
    rate: i64,
    steps: Vec<Step<G::Position>>,
    moves_judged: u64,
}

impl<'a, G: Features + Registered> Practice<'a, G> {
    /// Learns from the lesson of this number, and then from practice.
    pub fn run(
        game: &'a G,
        settings: &'a Settings,
        weights: &'a mut Weights,
        turns: &[Turn],
        number: u64,
    ) {
        let age = number.min(SETTLED * settings.settle);
        let rate = settings.rate * (1000 * settings.settle / (settings.settle + age)).cast_signed();
        let evaluator = Evaluator::new(game, settings, weights);
        let mut practice = Practice {
            game,
            settings,
            weights,
            evaluator,
            rate,
            steps: Vec::new(),
            moves_judged: 0,
        };
        for turn in turns {
            practice.step(G::own(&turn.before), Some(turn.chosen));
        }
        practice.learn();

        let mut random = Random::stream(fingerprint(turns), number);
        let mut positions_left = settings.practice * number.min(GROWN_AT) / GROWN_AT;
        let most_judged = CUPS_READ_A_LESSON / practice.weights.layout().place_count();
        while positions_left > 0 && practice.moves_judged < most_judged && !turns.is_empty() {
            // Early positions are taken more often: late ones come up in every game anyway.
            let [one, other] = [(); 2].map(|()| random.below(turns.len() as u64));
            practice.play_from(*G::own(&turns[one.min(other) as usize].before), &mut random);
            positions_left = positions_left.saturating_sub(practice.steps.len() as u64);
            practice.learn();
        }
    }

    /// Leaves the lesson by a random move, and plays on to the end.
    fn play_from(&mut self, mut position: G::Position, random: &mut Random) {
        while !self.game.is_over(&position) {
            let explores = self.steps.is_empty() || random.below(100) < self.settings.noise_percent;
            let forced = explores.then(|| random.pick(self.game.moves(&position))).flatten();
            let chosen = self.step(&position, forced);
            position = self.game.play(&position, chosen);
        }
    }

    /// Notes a position of an unfinished game, and gives the move made: `forced`, or else the best.
    fn step(&mut self, position: &G::Position, forced: Option<Move>) -> Move {
        let (mut best, mut best_move, mut of_forced) = (i32::MIN, Move::new(0), None);
        for chosen in self.game.moves(position) {
            let value = self.evaluator.of_move(self.weights, position, chosen);
            self.moves_judged += 1;
            if value > best {
                (best, best_move) = (value, chosen);
            }
            if forced == Some(chosen) {
                of_forced = Some(value);
            }
        }
        let took_best = of_forced.is_none_or(|value| value == best);
        self.steps.push(Step { position: *position, best, took_best });
        forced.unwrap_or(best_move)
    }

    /// Goes backwards through the steps, and moves each position's value towards its target.
    fn learn(&mut self) {
        let decisive = self.settings.decisive * POINT;
        // The target of the position after this one, for the player to move there.
        let mut later: Option<(Seat, i64)> = None;
        while let Some(Step { position, best, took_best }) = self.steps.pop() {
            let mover = self.game.mover(&position);
            let mut target = squashed(best.into(), decisive);
            if let Some((later_mover, later_target)) = later.filter(|_| took_best) {
                let outcome = if later_mover == mover { later_target } else { -later_target };
                target += (outcome - target) * self.settings.trace_percent / 100;
            }
            let banked = i64::from(self.evaluator.banked(&position));
            let cups = self.evaluator.cups_of(&position);
            let error = target - squashed(banked + self.weights.sum(cups), decisive);
            self.weights.correct(cups, error * self.rate / MILLION);
            later = Some((mover, target));
        }
    }
}
