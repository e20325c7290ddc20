use cupmachine_engine::games::{Count, Inverted};

use super::View;
use crate::text::{Ink, Line, counted};

const STICKS_IN_A_GROUP: u16 = 5;
const STICKS_IN_A_ROW: u16 = 15;
const MOST_STICKS_DRAWN: u16 = 4 * STICKS_IN_A_ROW;
const TOTALS_AHEAD: u16 = 7;

pub(super) fn sticks(position: Count, view: View) -> Vec<Line> {
    let left = position.number();
    let drawn = left.min(MOST_STICKS_DRAWN);
    let row = |first: u16| {
        let mut line = Line::default();
        for stick in first..drawn.min(first + STICKS_IN_A_ROW) {
            line.push(view.look.symbol("┃", "|"), Ink::Strong);
            line.push(if (stick + 1) % STICKS_IN_A_GROUP == 0 { "  " } else { " " }, Ink::Plain);
        }
        line
    };
    let mut lines: Vec<Line> = (0..drawn).step_by(STICKS_IN_A_ROW.into()).map(row).collect();
    let more = if drawn < left { "... " } else { "" };
    let caption = format!("{more}{}", counted(left, "stick"));
    match &mut lines[..] {
        [only] => only.push(format!(" {caption}"), Ink::Plain),
        _ => lines.push(Line::plain(caption)),
    }
    lines
}

pub(super) fn total(game: &Inverted, position: Count) -> Vec<Line> {
    let total = position.number();
    let mut line = Line::plain("Total ").with(total.to_string(), Ink::Strong);
    if total > game.limit() {
        return vec![line];
    }
    line.push(", then", Ink::Faint);
    for ahead in total + 1..=total + TOTALS_AHEAD {
        if ahead > game.limit() {
            line.push(format!(" [{ahead}+]"), Ink::Good);
            break;
        } else if game.targets().any(|target| target == ahead) {
            line.push(format!(" [{ahead}]"), Ink::Good);
        } else {
            line.push(format!(" {ahead}"), Ink::Faint);
        }
    }
    vec![line]
}
