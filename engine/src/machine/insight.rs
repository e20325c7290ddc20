//! One thing that a lesson taught, found by asking the machine before it and the machine after it.

use super::{Choice, Effort, Lesson, Machine};
use crate::{AnyPosition, Game, Turn};

/// Every move of a lesson is compared at a glance, and this many of them with the full look-ahead.
const EXAMINED_MOVES: usize = 3;

/// A move of a lesson about which the machine now thinks otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Insight {
    /// How many moves of the game came before it.
    pub moves_before: usize,
    /// The position that it answered.
    pub position: AnyPosition,
    /// The move that was played, as the machine saw it before the lesson.
    pub played_before: Choice,
    /// The same move, as the machine sees it now.
    pub played: Choice,
    /// The move that it likes best now. It is the one played, unless another is likelier.
    pub preferred: Choice,
}

impl Insight {
    /// The clearest change that `lesson` made in turning `before` into `after`, or `None` if none
    /// of the moves examined changed. It costs about as much as twenty draws.
    pub fn find(
        before: &Machine,
        after: &Machine,
        lesson: Lesson<'_>,
        effort: &Effort,
    ) -> Option<Insight> {
        let turns = lesson.played.turns();
        let had_a_choice = |turn: &Turn| {
            lesson.seats.contains(&turn.mover) && after.game.moves(&turn.before).len() > 1
        };
        let own_moves = (0..turns.len()).filter(|number| had_a_choice(&turns[*number]));
        let at =
            |number: usize, effort: &Effort| Insight::at(before, after, &turns[..=number], effort);
        let glance = Effort::at_most(0);
        let mut glanced: Vec<Insight> =
            own_moves.filter_map(|number| at(number, &glance)).collect();
        glanced.sort_by(|a, b| b.interest().total_cmp(&a.interest()));
        let examined =
            glanced.iter().take(EXAMINED_MOVES).filter_map(|seen| at(seen.moves_before, effort));
        examined
            .filter(|insight| insight.interest() > 0.0)
            .max_by(|a, b| a.interest().total_cmp(&b.interest()))
    }

    /// Whether it would now rather play another move.
    pub fn changed_its_mind(&self) -> bool {
        self.preferred.chosen != self.played.chosen
    }

    /// Compares the two machines' views of the last of `turns`.
    fn at(before: &Machine, after: &Machine, turns: &[Turn], effort: &Effort) -> Option<Insight> {
        let (turn, earlier) = turns.split_last()?;
        let [then, now] = [before, after].map(|machine| {
            machine.learner().choices(machine.situation(&turn.before, Some(earlier), effort))
        });
        let played_before = then.into_iter().find(|choice| choice.chosen == turn.chosen)?;
        let played = now.iter().find(|choice| choice.chosen == turn.chosen)?.clone();
        let likelier = now.into_iter().filter(|choice| choice.share > played.share);
        let preferred = likelier.min_by(Choice::likeliest_first).unwrap_or_else(|| played.clone());
        Some(Insight {
            moves_before: earlier.len(),
            position: turn.before,
            played_before,
            played,
            preferred,
        })
    }

    /// 0 if nothing changed. A move that was given up counts most, and the more the worse it now looks.
    fn interest(&self) -> f64 {
        let gap = |a: &Choice, b: &Choice| {
            let points = a.value.zip(b.value).map_or(0.0, |(a, b)| (a - b).abs());
            points / (1.0 + points)
        };
        let fall = self.played_before.share - self.played.share;
        if self.changed_its_mind() && fall > 0.0 {
            return 2.0 + fall + gap(&self.preferred, &self.played);
        }
        fall.abs() + gap(&self.played_before, &self.played)
    }
}
