//! Pattern cups: an n-tuple network, taught by temporal differences.
//!
//! Each cup holds a weight. The cups that match a position add up to the points that its mover can
//! still expect to gain. Everything is a whole number, so nothing depends on the platform.

mod explain;
mod layout;
mod learning;
mod rule;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use layout::{Cells, Layout, MAX_CELLS, Patterns};
pub(super) use rule::PatternRule;
pub(crate) use rule::Tuning;

use super::Cup;
use crate::game::quoted;
use crate::registry::{Registered, with_game};
use crate::search::Heuristic;
use crate::{AnyGame, AnyPosition, Game, Move};
use layout::Reader;
use rule::Recipe;

/// The weight of one seed, disc or box.
const POINT: i64 = 1 << 16;
const MAX_WEIGHT: i32 = 1 << 26;
const MAX_VISITS: u32 = (1 << 18) - 1;
/// The balls that the best move gets.
const MOST_BALLS: i64 = 1000;

/// By table, the number, weight and visits of each cup that a lesson has touched.
pub(super) type StoredPatterns = BTreeMap<String, Vec<(u32, i32, u32)>>;

#[derive(Clone, Debug)]
pub(super) struct PatternCups {
    layout: Arc<Layout>,
    recipe: Recipe,
    weights: Vec<i32>,
    visits: Vec<u32>,
    /// How many cups have had a visit.
    used: usize,
}

impl PatternCups {
    pub const BYTES_A_CUP: usize = size_of::<(i32, u32)>();

    pub fn new(game: &AnyGame, rule: PatternRule) -> PatternCups {
        let layout = Arc::new(Layout::of(game));
        let (weights, visits) = (vec![0; layout.cup_count()], vec![0; layout.cup_count()]);
        PatternCups { layout, recipe: rule.recipe(game), weights, visits, used: 0 }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn max_len(&self) -> usize {
        self.weights.len()
    }

    /// The cup to draw from: the best move gets the most balls, and the others fewer the more they trail.
    pub fn fill(&self, game: &AnyGame, position: &AnyPosition) -> Cup {
        let mut reader = Reader::new(game, &self.layout);
        let moves = game.moves(position).iter();
        let values: Vec<(Move, i64)> =
            moves.map(|m| (m, self.move_value(game, &mut reader, position, m))).collect();
        let best = values.iter().map(|(_, value)| *value).max().unwrap_or_default();
        let balls = values.iter().map(|(chosen, value)| (*chosen, self.balls(best - value)));
        Cup { position: game.with_first_to_move(position), balls: balls.collect() }
    }

    /// The final margin that the mover expects after this move.
    pub fn expected_margin(&self, game: &AnyGame, position: &AnyPosition, chosen: Move) -> f64 {
        let child = game.play(position, chosen);
        if game.is_over(&child) {
            return game.margin(&child, game.mover(position)).into();
        }
        points(self.move_value(game, &mut Reader::new(game, &self.layout), position, chosen))
    }

    pub fn stored(&self) -> StoredPatterns {
        let tables = self.layout.tables.iter().map(|table| {
            let cups = (0..)
                .zip(table.cups.clone())
                .map(|(number, cup)| (number, self.weights[cup], self.visits[cup]));
            (table.name.clone(), cups.filter(|(.., visits)| *visits > 0).collect::<Vec<_>>())
        });
        tables.filter(|(_, cups)| !cups.is_empty()).collect()
    }

    pub fn restore(&mut self, stored: &StoredPatterns) -> Result<(), String> {
        for (name, cups) in stored {
            let table = self.layout.tables.iter().find(|table| table.name == *name);
            let table = table.ok_or_else(|| format!("its game has no pattern {}", quoted(name)))?;
            for &(number, weight, visits) in cups {
                let in_range = (-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight)
                    && (1..=MAX_VISITS).contains(&visits);
                let cup = table
                    .cups
                    .clone()
                    .nth(number as usize)
                    .filter(|cup| in_range && self.visits[*cup] == 0);
                let cup = cup.ok_or_else(|| {
                    format!("cup {number} of '{name}' is out of range or there twice")
                })?;
                (self.weights[cup], self.visits[cup]) = (weight, visits);
                self.used += 1;
            }
        }
        Ok(())
    }

    fn move_value(
        &self,
        game: &AnyGame,
        reader: &mut Reader<'_>,
        position: &AnyPosition,
        chosen: Move,
    ) -> i64 {
        let (mover, child) = (game.mover(position), game.play(position, chosen));
        if game.is_over(&child) {
            let margin = i64::from(game.margin(&child, mover));
            return margin * POINT + margin.signum() * self.recipe.win_bonus;
        }
        let value = banked(game, &child) + self.sum(reader.cups_of(&child));
        if game.mover(&child) == mover { value } else { -value }
    }

    fn sum(&self, cups: &[u32]) -> i64 {
        let weights = &self.weights[..];
        cups.iter().fold(0, |sum, cup| sum.wrapping_add(weights[*cup as usize].into()))
    }

    /// Halves for each `spread` of the gap, in straight lines between one halving and the next.
    fn balls(&self, gap: i64) -> u32 {
        let spread = self.recipe.spread.max(1);
        let within = MOST_BALLS * (2 * spread - gap % spread) / (2 * spread);
        if self.recipe.spread == 0 && gap > 0 {
            0
        } else {
            (within >> (gap / spread).min(63)) as u32
        }
    }
}

/// The rest follows from these, and from the machine's game and rule.
impl PartialEq for PatternCups {
    fn eq(&self, other: &PatternCups) -> bool {
        self.weights == other.weights && self.visits == other.visits
    }
}

/// The mover's lead in points that cannot be lost again.
fn banked(game: &AnyGame, position: &AnyPosition) -> i64 {
    i64::from(with_game!(game, |game: G| game.banked(G::own(position)))) * POINT
}

/// A weight for people, to a hundredth of a point.
fn points(weight: i64) -> f64 {
    (weight * 100 / POINT) as f64 / 100.0
}
