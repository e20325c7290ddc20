//! Beside a game that is being watched: who is ahead, what each side sees, and the running score.

use cupmachine_protocol::Thought;
use ratatui::layout::Rect;

use super::{Canvas, cells, row, split_top};
use crate::narration::running_score;
use crate::room::{CurrentTable, Room};
use crate::screen::app::App;
use crate::text::{Ink, Line};

const THOUGHTS_HEIGHT: u16 = 6;

/// Gives the rest of the area.
pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, table: &CurrentTable) -> Rect {
    let (room, narrator) = (&app.room, app.room.narrator());
    let mut lines = Vec::from_iter(narrator.lead(table, room.annotations()));
    lines.extend(narrator.prospects(room.annotations(), area.width.saturating_sub(4).into()));
    lines.extend(room.series().into_iter().flat_map(running_score));
    let (panel, rest) = split_top(area, if lines.is_empty() { 0 } else { cells(lines.len()) + 2 });
    let inside = canvas.panel(panel, "Who is ahead");
    canvas.lines(inside, &lines);

    let (panel, rest) = split_top(rest, THOUGHTS_HEIGHT);
    let mut inside = canvas.panel(panel, "What they see");
    for (seat, ink) in [(1, Ink::Second), (0, Ink::First)] {
        let Some(player) = table.player(seat) else { continue };
        let own;
        (own, inside) = split_top(inside, 2);
        let Some(Thought { value, depth, nodes, line }) = thought(room, table, seat) else {
            canvas.lines(own, &[Line::of(&player.name, ink), Line::of("no search", Ink::Faint)]);
            continue;
        };
        let value = value.map(|value| format!("{:+.2}", value + 0.0)).unwrap_or_default();
        canvas.ends(own, &Line::of(&player.name, ink), &Line::of(value, Ink::Strong));
        let effort = Line::of(format!("depth {depth}, {nodes} nodes: "), Ink::Faint);
        canvas.line(row(own, 1), &effort.with(line.join(" "), Ink::Plain));
    }
    rest
}

/// What a seat saw at its last move. A remote bot's comes only as an annotation.
fn thought(room: &Room, table: &CurrentTable, seat: u8) -> Option<Thought> {
    table.thoughts()[usize::from(seat)].clone().or_else(|| {
        let view = room.annotations().iter().rfind(|view| view.seat == Some(seat))?;
        let line =
            table.moves.get(view.ply as usize).into_iter().chain(&view.line).cloned().collect();
        let value = view.value.map(|value| if seat == 0 { value } else { -value });
        Some(Thought { value, depth: view.depth, nodes: view.nodes, line })
    })
}
