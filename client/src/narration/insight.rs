//! One thing that a game taught the machine.

use cupmachine_protocol::{Insight, Opinion};

use super::Narrator;
use crate::text::{Ink, Line};

impl Narrator {
    /// The position, what was played there, and what the machine would play now.
    pub(crate) fn insight(&self, insight: &Insight) -> Vec<Line> {
        let heading = Line::of("What this game taught it", Ink::Strong);
        [vec![heading], self.position(&insight.position), self.insight_in_words(insight)].concat()
    }

    pub(crate) fn insight_in_words(&self, insight: &Insight) -> Vec<Line> {
        let Insight { moves_before, before, after, preferred, .. } = insight;
        let (number, played) = (u64::from(*moves_before) + 1, &before.chosen);
        let opening = match self.game_is_for_one() {
            true => format!("Move {number} was {played}"),
            false => format!("At move {number} it played {played}"),
        };
        let view = |opinion: &Opinion| {
            let share = format!("{:.0}% of the draw", opinion.share * 100.0);
            match opinion.value {
                Some(value) => format!("{share}, {}", self.expectation(value, opinion.proven)),
                None => share,
            }
        };
        let row = |label: String, opinion| {
            Line::of(format!("  {label}: "), Ink::Faint).with(view(opinion), Ink::Plain)
        };
        let mut lines = vec![
            Line::plain(format!("{opening}, and it still likes that best.")),
            row(format!("{played} before"), before),
            row(format!("{played} now"), after),
        ];
        if preferred.chosen != *played {
            lines[0] = Line::plain(format!("{opening}. Now it prefers "))
                .with(&preferred.chosen, Ink::Strong)
                .with(".", Ink::Plain);
            lines.push(row(format!("{} now", preferred.chosen), preferred));
        }
        lines
    }
}
