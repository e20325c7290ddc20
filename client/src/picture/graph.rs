//! The game of a graph: where the token is, where it can go, and where the other player could go next.

use cupmachine_engine::Game;
use cupmachine_engine::games::{GraphGame, Token};
use unicode_width::UnicodeWidthChar;

use super::View;
use crate::text::{Ink, Line, Target};

const COLUMNS: usize = 44;
const MOST_ARROWS_SHOWN: usize = 12;

pub(super) fn token(game: &GraphGame, token: &Token, view: View) -> Vec<Line> {
    let (name, legal) =
        (|vertex: usize| game.vertices()[vertex].as_str(), view.offered(game, token));
    let mut lines = vec![Line::of(
        format!("{} {}", view.look.symbol("●", "@"), cut(name(token.vertex()), COLUMNS - 2)),
        Ink::Strong,
    )];
    let arrows: Vec<_> = game.arrows(token.vertex()).collect();
    for (place, (chosen, to)) in arrows.iter().enumerate().take(MOST_ARROWS_SHOWN) {
        let [more, last] = view.look.symbol(["├─▶ ", "╰─▶ "], ["|-> ", "`-> "]);
        let mut line = Line::of(if place + 1 < arrows.len() { more } else { last }, Ink::Faint);
        let number = if game.names_targets() {
            String::new()
        } else {
            format!("{}: ", game.move_text(*chosen))
        };
        let target = legal.contains(*chosen).then_some(Target::Move(*chosen));
        line.push_target(cut(&(number + name(*to)), COLUMNS / 2), Ink::Plain, target);
        let next: Vec<&str> = game.arrows(*to).map(|(_, next)| name(next)).collect();
        let next =
            if next.is_empty() { "the end".to_owned() } else { format!("then {}", next.join(" ")) };
        let room = COLUMNS - line.width();
        lines.push(line.with(cut(&format!("  {next}"), room), Ink::Faint));
    }
    if let Some(more @ 1..) = arrows.len().checked_sub(MOST_ARROWS_SHOWN) {
        lines.push(Line::of(format!("    and {more} more"), Ink::Faint));
    }
    lines
}

/// At most `columns` wide.
fn cut(text: &str, columns: usize) -> String {
    let within = |columns: usize| -> String {
        let mut width = 0;
        let fits = |letter: &char| {
            width += letter.width().unwrap_or(0);
            width <= columns
        };
        text.chars().take_while(fits).collect()
    };
    if within(columns) == text { text.to_owned() } else { within(columns - 3) + "..." }
}
