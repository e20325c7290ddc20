//! Pattern cups: an n-tuple network, taught by temporal differences.
//!
//! Each cup holds a weight. The cups that match a position add up to the points that its mover can
//! still expect to gain. Everything is a whole number, so nothing depends on the platform.

mod explain;
mod layout;
mod learning;
mod points;
mod rule;
mod weights;

pub(super) use explain::add_heaviest;
pub(super) use layout::Reader;
pub(crate) use layout::{Cells, Layout, MAX_CELLS, Patterns};
pub(super) use points::{POINT, balls, points, squashed};
pub(crate) use rule::Tuning;
pub(super) use rule::{PatternRule, take_thousandths, thousandths_text};
pub(super) use weights::{StoredPatterns, Weights};

use super::file::StoredCups;
use super::learner::{Learner, Situation};
use super::{Choice, Cup, CupChange, Draw, Lesson, Thought};
use crate::info::Module;
use crate::registry::{Registered, with_game};
use crate::search::Heuristic;
use crate::{AnyGame, AnyPosition, Game, Move, Random};
use rule::Recipe;

/// The learner of the rule `patterns`. It looks one move ahead.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PatternCups {
    recipe: Recipe,
    weights: Weights,
}

impl PatternCups {
    pub fn new(game: &AnyGame, rule: PatternRule) -> PatternCups {
        PatternCups { recipe: rule.recipe(game), weights: Weights::new(Layout::of(game)) }
    }

    /// The final margin that the mover expects after this move.
    fn expected_margin(&self, game: &AnyGame, position: &AnyPosition, chosen: Move) -> f64 {
        let child = game.play(position, chosen);
        if game.is_over(&child) {
            return game.margin(&child, game.mover(position)).into();
        }
        points(self.move_value(game, &mut Reader::new(self.weights.layout()), position, chosen))
    }

    fn move_value(
        &self,
        game: &AnyGame,
        reader: &mut Reader,
        position: &AnyPosition,
        chosen: Move,
    ) -> i64 {
        let (mover, child) = (game.mover(position), game.play(position, chosen));
        if game.is_over(&child) {
            let margin = i64::from(game.margin(&child, mover));
            return margin * POINT + margin.signum() * self.recipe.win_bonus;
        }
        let value = banked(game, &child) + self.weights.sum(reader.cups_of(&cells(game, &child)));
        if game.mover(&child) == mover { value } else { -value }
    }
}

impl Learner for PatternCups {
    /// The best move gets the most balls, and the others fewer the more they trail.
    fn cup(&self, Situation { game, position, .. }: Situation<'_>) -> Cup {
        let mut reader = Reader::new(self.weights.layout());
        let moves = game.moves(position).iter();
        let values: Vec<(Move, i64)> =
            moves.map(|m| (m, self.move_value(game, &mut reader, position, m))).collect();
        let best = values.iter().map(|(_, value)| *value).max().unwrap_or_default();
        let balls = values.iter().map(|(m, value)| (*m, balls(best - value, self.recipe.spread)));
        Cup { position: game.with_first_to_move(position), balls: balls.collect() }
    }

    fn think(&self, situation: Situation<'_>, random: &mut Random) -> Option<Thought> {
        let draw = Draw::out_of(self.cup(situation), random)?;
        let value = self.expected_margin(situation.game, situation.position, draw.chosen);
        Some(Thought { value: Some(value), depth: 1, ..Thought::of(draw) })
    }

    fn choices(&self, situation: Situation<'_>) -> Vec<Choice> {
        let valued = |choice: Choice| Choice {
            value: Some(self.expected_margin(situation.game, situation.position, choice.chosen)),
            ..choice
        };
        self.cup(situation).choices().map(valued).collect()
    }

    fn add_patterns(&self, situation: Situation<'_>, choices: &mut [Choice]) {
        add_heaviest(&self.weights, situation, |after| cells(situation.game, after), choices);
    }

    fn learn(&mut self, game: &AnyGame, lesson: Lesson<'_>, number: u64) -> Vec<CupChange> {
        self.learn_backwards(game, lesson.played, number);
        Vec::new()
    }

    fn cups_used(&self) -> usize {
        self.weights.used()
    }

    fn max_cups(&self) -> usize {
        self.weights.layout().cup_count()
    }

    fn store(&self, _game: &AnyGame) -> StoredCups {
        StoredCups { patterns: self.weights.stored(), ..StoredCups::default() }
    }

    fn restore(&mut self, _game: &AnyGame, stored: &mut StoredCups) -> Result<(), String> {
        self.weights.restore(std::mem::take(&mut stored.patterns))
    }
}

fn cells(game: &AnyGame, position: &AnyPosition) -> Cells {
    with_game!(game, |game: G| {
        game.patterns().map_or([0; MAX_CELLS], |patterns| patterns.cells(G::own(position)))
    })
}

/// The mover's lead in points that cannot be lost again.
fn banked(game: &AnyGame, position: &AnyPosition) -> i64 {
    i64::from(with_game!(game, |game: G| game.banked(G::own(position)))) * POINT
}
