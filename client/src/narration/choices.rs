//! Each move's share of a draw, and the patterns behind it.

use cupmachine_protocol::Choice;

use super::Narrator;
use crate::text::{Ink, Line, counted};

const BAR_WIDTH: f64 = 20.0;
/// The likeliest moves have their patterns listed; the others only their heaviest.
const EXPLAINED_IN_FULL: usize = 3;

impl Narrator {
    /// One line a move, likeliest first, each with the patterns that weighed most beneath it.
    pub fn choices(&self, choices: &[Choice]) -> Vec<Line> {
        let width = choices.iter().map(|choice| choice.chosen.len()).max().unwrap_or(0);
        let mut lines = vec![Line::of("Each move's share of the draw", Ink::Strong)];
        for (rank, choice) in choices.iter().enumerate() {
            let bar = self
                .look
                .symbol("█", "#")
                .repeat((choice.share.clamp(0.0, 1.0) * BAR_WIDTH).ceil() as usize);
            let expects =
                choice.value.map(|value| format!(", expects {value:+.2}")).unwrap_or_default();
            lines.push(
                Line::plain(format!("  {:width$} {:5.1}% ", choice.chosen, choice.share * 100.0))
                    .with(format!("{bar:0$}", BAR_WIDTH as usize), Ink::First)
                    .with(format!(" {}{expects}", counted(choice.balls, "ball")), Ink::Plain),
            );
            let shown = if rank < EXPLAINED_IN_FULL { choice.patterns.len() } else { 1 };
            lines.extend(choice.patterns.iter().take(shown).map(|weight| {
                let ink = if weight.points < 0.0 { Ink::Bad } else { Ink::Good };
                Line::of(format!("  {:width$} {:+6.2}", "", weight.points), ink)
                    .with(format!(" {}", weight.pattern), Ink::Faint)
            }));
        }
        lines
    }
}
