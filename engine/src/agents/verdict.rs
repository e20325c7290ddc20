use std::cmp::Ordering;

use super::Decision;
use crate::Move;

/// An estimate that drops by less than this is noise, even if its sign changes.
const SMALLEST_MISTAKE: f64 = 1.0;

/// How the move that was played compares with the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The view of that move.
    pub played: &'a Decision,
    /// The best move, if it is better.
    pub better: Option<&'a Decision>,
}

impl<'a> Verdict<'a> {
    /// `views` are those of [`Agent::analyse`](super::Agent::analyse). `None` if the move is not among them.
    pub fn on(chosen: Move, views: &'a [Decision]) -> Option<Verdict<'a>> {
        let played = views.iter().find(|view| view.chosen == chosen)?;
        let better =
            views.first().filter(|best| played.value.is_some() && best.value > played.value);
        Some(Verdict { played, better })
    }

    /// `??` if the move provably spoilt a win or a draw, or `?` if it seems to have.
    pub fn mark(&self) -> Option<&'static str> {
        let (played, best) = (self.played, self.better?);
        let (got, possible) = (played.value?, best.value?);
        let result = |value: f64| value.partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        match result(got) < result(possible) {
            true if played.exact && best.exact => Some("??"),
            true if possible - got >= SMALLEST_MISTAKE => Some("?"),
            _ => None,
        }
    }
}
