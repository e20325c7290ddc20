use std::fmt;
use std::ops::RangeInclusive;

use super::{POINT, Patterns};
use crate::info::Module;
use crate::registry::with_game;
use crate::spec::{Spec, write_spec};
use crate::{AnyGame, SpecError};

/// The numbers of the rule `patterns`, in thousandths. One that is not given depends on the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::machine) struct PatternRule {
    /// The part of an error that the first lessons correct.
    rate: Option<u32>,
    /// The lessons after which the rate has fallen by half. Not in thousandths.
    settle: Option<u32>,
    /// A move's balls are halved for each so many points that it trails the best.
    spread: Option<u32>,
}

/// All the numbers that one machine learns and draws by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recipe {
    /// In thousandths.
    pub rate: i64,
    pub settle: i64,
    /// As a weight, like the next two.
    pub spread: i64,
    /// The margin past which more points matter less and less.
    pub decisive: i64,
    /// What a win is worth besides its margin.
    pub win_bonus: i64,
    /// How much of a position's error passes on to the one before it.
    pub trace_percent: i64,
}

/// The numbers that suit a game. They mean what those of [`PatternRule`] and [`Recipe`] do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tuning {
    pub settle: u32,
    pub spread: u32,
    /// In points, like the next.
    pub decisive: i64,
    pub win_bonus: i64,
    pub trace_percent: i64,
}

impl PatternRule {
    pub(super) fn recipe(self, game: &AnyGame) -> Recipe {
        // A game without patterns has no cups for any numbers to act on.
        let unused = Tuning { settle: 1, decisive: 1, ..Tuning::default() };
        let Tuning { settle, spread, decisive, win_bonus, trace_percent } =
            with_game!(game, |game: G| game.patterns().map_or(unused, Patterns::tuning));
        Recipe {
            rate: self.rate.unwrap_or(700).into(),
            settle: self.settle.unwrap_or(settle).into(),
            spread: i64::from(self.spread.unwrap_or(spread)) * POINT / 1000,
            decisive: decisive * POINT,
            win_bonus: win_bonus * POINT,
            trace_percent,
        }
    }

    pub fn from_spec(spec: &mut Spec) -> Result<PatternRule, SpecError> {
        Ok(PatternRule {
            rate: take_thousandths(spec, "rate", 0.001..=1.0)?,
            settle: spec.take_number("settle", 1..=1_000_000_000)?,
            spread: take_thousandths(spec, "spread", 0.0..=100.0)?,
        })
    }
}

pub(in crate::machine) fn take_thousandths(
    spec: &mut Spec,
    key: &'static str,
    range: RangeInclusive<f64>,
) -> Result<Option<u32>, SpecError> {
    Ok(spec.take_number(key, range)?.map(|number| (number * 1000.0).round() as u32))
}

/// The option as [`take_thousandths`] reads it.
pub(in crate::machine) fn thousandths_text(key: &str, given: Option<u32>) -> Option<String> {
    given.map(|thousandths| format!("{key}={}", f64::from(thousandths) / 1000.0))
}

impl fmt::Display for PatternRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            thousandths_text("rate", self.rate),
            self.settle.map(|settle| format!("settle={settle}")),
            thousandths_text("spread", self.spread),
        ];
        formatter.pad(&write_spec("patterns", parts))
    }
}
