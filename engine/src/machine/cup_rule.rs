//! The numbers of the rules `classic`, `menace` and `gardner`.

use std::fmt;

use crate::SpecError;
use crate::spec::{Spec, write_spec};

const MAX_BALLS: u32 = 1000;
const MAX_STAGES: usize = 32;
const MAX_REWARD: i32 = 1000;
const DEFAULT_CUPS: u32 = 100_000;
const MAX_CUPS: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Classic,
    Menace,
    /// Only the last ball is punished, and an empty cup stays empty.
    Gardner,
}

/// A rule for position cups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CupRule {
    pub family: Family,
    /// Balls of each colour in a fresh cup, by the machine's move number. The last entry goes on.
    pub balls: Vec<u32>,
    pub win: i32,
    pub draw: i32,
    pub loss: i32,
    pub max_cups: u32,
}

impl CupRule {
    pub fn standard(family: Family) -> CupRule {
        let (balls, win, draw) = match family {
            Family::Classic => (vec![2], 1, 0),
            Family::Menace => (vec![4, 3, 2, 1], 3, 1),
            Family::Gardner => (vec![1], 0, 0),
        };
        CupRule { family, balls, win, draw, loss: -1, max_cups: DEFAULT_CUPS }
    }

    pub fn from_spec(family: Family, spec: &mut Spec) -> Result<CupRule, SpecError> {
        let standard = CupRule::standard(family);
        let balls = take_balls(spec)?.unwrap_or(standard.balls);
        let mut reward = |key, default| {
            spec.take_number(key, -MAX_REWARD..=MAX_REWARD).map(|given| given.unwrap_or(default))
        };
        Ok(CupRule {
            family,
            balls,
            win: reward("win", standard.win)?,
            draw: reward("draw", standard.draw)?,
            loss: reward("loss", standard.loss)?,
            max_cups: spec.take_number("cups", 1..=MAX_CUPS)?.unwrap_or(standard.max_cups),
        })
    }

    /// The balls of each colour in a cup that is filled after the machine has made `moves_made` moves.
    pub fn fresh_balls(&self, moves_made: usize) -> u32 {
        self.balls[moves_made.min(self.balls.len() - 1)]
    }

    pub fn refills(&self) -> bool {
        self.family != Family::Gardner
    }

    /// Whether a loss falls on the last ball alone, and reaches further back only past an emptied cup.
    pub fn blames_last_ball(&self) -> bool {
        self.family == Family::Gardner
    }
}

fn take_balls(spec: &mut Spec) -> Result<Option<Vec<u32>>, SpecError> {
    let Some(text) = spec.take_text("balls")? else { return Ok(None) };
    let parts = text.split('/').map(|part| spec.number("balls", part, 1..=MAX_BALLS));
    let mut balls: Vec<u32> = parts.collect::<Result<_, _>>()?;
    if balls.len() > MAX_STAGES {
        return Err(spec.error(format!("balls lists too many numbers; keep at most {MAX_STAGES}")));
    }
    while matches!(balls[..], [.., before, last] if before == last) {
        balls.pop();
    }
    Ok(Some(balls))
}

impl fmt::Display for CupRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standard = CupRule::standard(self.family);
        let name = match self.family {
            Family::Classic => "classic",
            Family::Menace => "menace",
            Family::Gardner => "gardner",
        };
        let balls: Vec<String> = self.balls.iter().map(u32::to_string).collect();
        let parts = [
            (self.balls != standard.balls).then(|| format!("balls={}", balls.join("/"))),
            (self.win != standard.win).then(|| format!("win={}", self.win)),
            (self.draw != standard.draw).then(|| format!("draw={}", self.draw)),
            (self.loss != standard.loss).then(|| format!("loss={}", self.loss)),
            (self.max_cups != standard.max_cups).then(|| format!("cups={}", self.max_cups)),
        ];
        formatter.pad(&write_spec(name, parts))
    }
}
