use std::fmt;
use std::str::FromStr;

use super::cup_rule::{CupRule, Family};
use super::cups::PositionCups;
use super::patterns::{Layout, PatternRule, Weights};
use super::thinker::{Thinker, ThinkerRule};
use crate::info::Module;
use crate::registry::with_game;
use crate::spec::Spec;
use crate::{AnyGame, GameInfo, SpecError};

/// The version of every rule's arithmetic. A spec that names none means 1 for good, so a rule that
/// is to learn otherwise must be written `version=2`, and keep its old code beside the new.
const VERSION: u32 = 1;

/// How a machine fills, rewards and punishes its cups, parsed from `name[:option=value,...]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Positions(CupRule),
    Patterns(PatternRule),
    Thinker(ThinkerRule),
}

impl Rule {
    /// The name of every rule.
    pub const NAMES: &[&str] = &["classic", "menace", "gardner", "patterns", "thinker"];

    /// The game's own choice: position cups where positions come back often enough for them to learn.
    pub fn default_for(game: &AnyGame) -> Rule {
        game.default_rule()
    }

    /// What a new room learns by: `thinker`, unless the game is so small that its cups are the point.
    pub fn for_new_room(game: &AnyGame) -> Rule {
        with_game!(game, |game: G| game.room_rule())
    }

    pub(crate) fn thinker() -> Rule {
        Rule(Kind::Thinker(ThinkerRule::default()))
    }

    pub(crate) fn classic() -> Rule {
        Rule(Kind::Positions(CupRule::standard(Family::Classic)))
    }

    pub(crate) fn patterns() -> Rule {
        Rule(Kind::Patterns(PatternRule::default()))
    }

    /// Refuses a game that this rule cannot learn.
    pub fn check(&self, game: &AnyGame) -> Result<(), SpecError> {
        if matches!(self.0, Kind::Patterns(_)) && Layout::of(game).is_empty() {
            return Err(SpecError(format!(
                "patterns: {game} has no patterns to learn; choose classic, menace or gardner"
            )));
        }
        Ok(())
    }

    /// Whether its cups belong to pieces of the board, and not to whole positions.
    pub fn uses_patterns(&self) -> bool {
        matches!(self.0, Kind::Patterns(_) | Kind::Thinker(_))
    }

    /// Whether it looks ahead and practises. Its moves and lessons then take milliseconds, where
    /// those of other rules take microseconds.
    pub fn thinks(&self) -> bool {
        matches!(self.0, Kind::Thinker(_))
    }

    /// The version of its arithmetic. The same version and lessons always give the same machine.
    pub fn version(&self) -> u32 {
        VERSION
    }

    /// The most memory that a machine of this rule will ever hold for `game`.
    pub fn max_bytes(&self, game: &AnyGame) -> usize {
        match &self.0 {
            Kind::Positions(rule) => PositionCups::max_bytes(game, rule),
            Kind::Patterns(_) => Layout::of(game).cup_count() * Weights::BYTES_A_CUP,
            Kind::Thinker(_) => Thinker::max_bytes(game),
        }
    }

    pub(crate) fn for_position_cups(&self) -> Option<&CupRule> {
        match &self.0 {
            Kind::Positions(rule) => Some(rule),
            Kind::Patterns(_) | Kind::Thinker(_) => None,
        }
    }
}

impl FromStr for Rule {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Rule, SpecError> {
        let mut spec = Spec::parse(text)?;
        let kind = match spec.name() {
            "classic" => Kind::Positions(CupRule::from_spec(Family::Classic, &mut spec)?),
            "menace" => Kind::Positions(CupRule::from_spec(Family::Menace, &mut spec)?),
            "gardner" => Kind::Positions(CupRule::from_spec(Family::Gardner, &mut spec)?),
            "patterns" => Kind::Patterns(PatternRule::from_spec(&mut spec)?),
            "thinker" => Kind::Thinker(ThinkerRule::from_spec(&mut spec)?),
            _ => return Err(spec.unknown("rule", Rule::NAMES)),
        };
        if let Some(newer) = spec.take_number("version", 1..=u32::MAX)?.filter(|v| *v > VERSION) {
            return Err(spec.error(format!(
                "this release knows version {VERSION} of the rule, not {newer}; upgrade cupmachine"
            )));
        }
        spec.finish().map(|()| Rule(kind))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Positions(rule) => rule.fmt(formatter),
            Kind::Patterns(rule) => rule.fmt(formatter),
            Kind::Thinker(rule) => rule.fmt(formatter),
        }
    }
}
