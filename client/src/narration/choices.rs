//! Each move's share of a draw, and the patterns behind it.

use cupmachine_engine::{Game, GameInfo, Seat};
use cupmachine_protocol::{Choice, Reasons};

use super::Narrator;
use crate::picture::{self, View};
use crate::text::{Ink, Line, counted};

const BAR_WIDTH: f64 = 20.0;
/// The likeliest moves have their patterns listed; the others only their heaviest.
const EXPLAINED_IN_FULL: usize = 3;
const MOST_MOVES_FORESEEN: usize = 8;

impl Narrator {
    /// One line a move, likeliest first, each with the patterns that weighed most beneath it.
    pub fn choices(&self, choices: &[Choice]) -> Vec<Line> {
        self.choices_with_reasons(choices, &[])
    }

    /// The same, with the play that the machine foresees after each.
    pub fn choices_with_reasons(&self, choices: &[Choice], reasons: &[Reasons]) -> Vec<Line> {
        let width = choices.iter().map(|choice| choice.chosen.len()).max().unwrap_or(0);
        let mut lines = vec![Line::of("Each move's share of the draw", Ink::Strong)];
        for (rank, choice) in choices.iter().enumerate() {
            let bar = self
                .look
                .symbol("█", "#")
                .repeat((choice.share.clamp(0.0, 1.0) * BAR_WIDTH).ceil() as usize);
            let (proven, line) =
                reasons.get(rank).map_or((false, &[][..]), |own| (own.proven, &own.line));
            let expects =
                choice.value.map(|value| format!(", {}", self.expectation(value, proven)));
            let expects = expects.unwrap_or_default();
            lines.push(
                Line::plain(format!("  {:width$} {:5.1}% ", choice.chosen, choice.share * 100.0))
                    .with(format!("{bar:0$}", BAR_WIDTH as usize), Ink::First)
                    .with(format!(" {}{expects}", counted(choice.balls, "ball")), Ink::Plain),
            );
            if line.len() > 1 {
                let foreseen = line[..line.len().min(MOST_MOVES_FORESEEN)].join(" ");
                lines.push(Line::plain(format!("  {:width$} foresees {foreseen}", "")));
            }
            let shown = if rank < EXPLAINED_IN_FULL { choice.patterns.len() } else { 1 };
            lines.extend(choice.patterns.iter().take(shown).map(|weight| {
                let ink = if weight.points < 0.0 { Ink::Bad } else { Ink::Good };
                Line::of(format!("  {:width$} {:+6.2}", "", weight.points), ink)
                    .with(format!(" {}", weight.pattern), Ink::Faint)
            }));
        }
        lines
    }

    /// The result that a move's value stands for.
    pub(super) fn expectation(&self, value: f64, proven: bool) -> String {
        let is_alone = self.game_is_for_one();
        match (proven, value) {
            (true, 1.0..) if is_alone => "a proven solution".to_owned(),
            (true, _) if is_alone => "a proven dead end".to_owned(),
            (false, 0.0..) if is_alone => "expects to solve it".to_owned(),
            (false, _) if is_alone => format!("expects {:.1} left", -value),
            (true, 0.0) => "a proven draw".to_owned(),
            (true, ..0.0) => "a proven loss".to_owned(),
            (true, _) => "a proven win".to_owned(),
            _ if self.game.has_points() => format!("expects {value:+.2}"),
            _ => format!("expects to score {:.0}%", 50.0 * (1.0 + value.clamp(-1.0, 1.0))),
        }
    }

    /// A board from this narrator's side, with nothing marked.
    pub(crate) fn position(&self, text: &str) -> Vec<Line> {
        let seat = self.seat.and_then(Seat::from_number).unwrap_or_default();
        let view = View { seat, last_move: None, show_moves: false, look: self.look };
        let board = self.game.parse_position(text).map(|own| picture::draw(&self.game, &own, view));
        let indented = |line: Line| Line([Line::plain("  ").0, line.0].concat());
        board.unwrap_or_default().into_iter().map(indented).collect()
    }

    pub(super) fn game_is_for_one(&self) -> bool {
        self.game.seats().len() == 1
    }
}
