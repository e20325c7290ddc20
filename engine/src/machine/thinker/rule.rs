use std::fmt;

use super::{Features, Settings};
use crate::machine::patterns::{take_thousandths, thousandths_text};
use crate::registry::with_game;
use crate::spec::{Spec, write_spec};
use crate::{AnyGame, SpecError};

/// Anyone may make a room with a rule, so these keep a lesson and a move to a fraction of a second.
const MAX_PRACTICE: u64 = 50_000;
const MAX_LOOK: u64 = 100_000;

/// The options of the rule `thinker`. One that is not given depends on the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::machine) struct ThinkerRule {
    /// The positions that it looks at for a move, whatever its age.
    pub look: Option<u64>,
    practice: Option<u64>,
    spread: Option<u32>,
}

impl ThinkerRule {
    pub fn from_spec(spec: &mut Spec) -> Result<ThinkerRule, SpecError> {
        Ok(ThinkerRule {
            look: spec.take_number("look", 0..=MAX_LOOK)?,
            practice: spec.take_number("practice", 0..=MAX_PRACTICE)?,
            spread: take_thousandths(spec, "spread", 0.0..=100.0)?,
        })
    }

    pub(super) fn settings(self, game: &AnyGame) -> Settings {
        let usual = with_game!(game, |game: G| game.settings());
        Settings {
            practice: self.practice.unwrap_or(usual.practice),
            spread: self.spread.unwrap_or(usual.spread),
            ..usual
        }
    }
}

impl fmt::Display for ThinkerRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.look.map(|look| format!("look={look}")),
            self.practice.map(|practice| format!("practice={practice}")),
            thousandths_text("spread", self.spread),
        ];
        formatter.pad(&write_spec("thinker", parts))
    }
}
