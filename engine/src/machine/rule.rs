use std::fmt;
use std::str::FromStr;

use crate::spec::Spec;
use crate::{AnyGame, SpecError};

/// How a machine fills, rewards and punishes its cups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(super) first_balls: u32,
    pub(super) win: i32,
    pub(super) draw: i32,
    pub(super) loss: i32,
}

impl Rule {
    const CLASSIC: Rule = Rule { first_balls: 2, win: 1, draw: 0, loss: -1 };

    /// The rule of a room whose creator chose none.
    pub fn default_for(_game: &AnyGame) -> Rule {
        Rule::CLASSIC
    }

    /// Refuses a game that this rule cannot learn.
    pub fn check(&self, _game: &AnyGame) -> Result<(), SpecError> {
        Ok(())
    }
}

impl FromStr for Rule {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Rule, SpecError> {
        let spec = Spec::parse(text)?;
        match spec.name() {
            "classic" => spec.finish().map(|()| Rule::CLASSIC),
            _ => Err(spec.unknown("rule", &["classic"])),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad("classic")
    }
}
