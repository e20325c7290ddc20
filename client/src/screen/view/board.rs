//! The board, with a player along each of its two edges.

use cupmachine_engine::{AnyGame, AnyPosition, Game, Move};
use cupmachine_protocol::player;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;

use super::bars::stopwatch;
use super::text::wrap;
use super::{Canvas, cells, centred, row};
use crate::narration::{Narrator, clock_reading};
use crate::picture;
use crate::room::{CurrentTable, Time};
use crate::screen::action::Action;
use crate::screen::app::App;
use crate::screen::lobby::with_rating;
use crate::screen::pointer::Spot;
use crate::text::{Ink, Line, Target, counted};

/// A larger heap is drawn as the line interface draws it.
const MOST_TALL_STICKS: u16 = 18;
const STICK_HEIGHT: usize = 3;
const BUTTONS_WIDTH: usize = 38;
const LITTLE_TIME_MS: u32 = 10_000;

/// The board with every legal move on it. A counting game has nothing to point at, so it gets buttons.
pub fn picture_of(narrator: &Narrator, table: &CurrentTable) -> Vec<Line> {
    let game = &narrator.game;
    let Ok(position) = game.parse_position(&table.position) else {
        return narrator.board(table);
    };
    let (mut lines, verb) = match (game, position) {
        (AnyGame::Sticks(sticks), AnyPosition::Sticks(left))
            if sticks.heap() <= MOST_TALL_STICKS =>
        {
            (tall_sticks(narrator, sticks.heap(), left.number()), "take")
        }
        (AnyGame::Sticks(_), _) => (narrator.board(table), "take"),
        (AnyGame::Inverted(_), _) => (narrator.board(table), "add"),
        _ => return narrator.board(table),
    };
    if let Some(record) = table.record() {
        lines.push(Line::default());
        lines.extend(wrap(&narrator.result(record), BUTTONS_WIDTH, 0));
    } else if table.seat().is_some() {
        lines.push(Line::default());
        lines.extend(buttons(game, verb, |chosen| {
            table.awaits_own_move() && game.moves(&position).contains(chosen)
        }));
    }
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let centre =
        |line: Line| Line([Line::plain(" ".repeat((width - line.width()) / 2)).0, line.0].concat());
    lines.into_iter().map(centre).collect()
}

fn tall_sticks(narrator: &Narrator, heap: u16, left: u16) -> Vec<Line> {
    let gap = if 3 * usize::from(heap) <= BUTTONS_WIDTH { "  " } else { " " };
    let row = |taken: &str| {
        let stick = narrator.look.symbol("┃", "|");
        let marks = |mark: &str, count: u16| format!("{gap}{mark}").repeat(count.into());
        Line::of(marks(stick, left), Ink::Strong)
            .with(marks(taken, heap.saturating_sub(left)) + gap, Ink::Faint)
    };
    let mut lines = vec![row(" "); STICK_HEIGHT - 1];
    lines.extend([row(narrator.look.symbol("·", ".")), Line::plain(counted(left, "stick"))]);
    lines
}

/// One for each move of the game, so that they keep their places. Those that are not open are faint.
fn buttons(game: &AnyGame, verb: &str, is_open: impl Fn(Move) -> bool) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for chosen in game.moves(&game.start()).iter() {
        let label = format!("[ {verb} {} ]", game.move_text(chosen));
        match lines.last_mut().filter(|line| line.width() + 2 + label.len() <= BUTTONS_WIDTH) {
            Some(line) => line.push("  ", Ink::Plain),
            None => lines.push(Line::default()),
        }
        let (ink, target) = if is_open(chosen) {
            (Ink::Strong, Some(Target::Move(chosen)))
        } else {
            (Ink::Faint, None)
        };
        lines.last_mut().into_iter().for_each(|line| line.push_target(&label, ink, target));
    }
    lines
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, table: &CurrentTable, picture: &[Line]) {
    let inside = canvas.panel(area, "");
    let (near, edges) = (app.room.narrator().seat.unwrap_or(0), area.inner(Margin::new(1, 0)));
    seat(canvas, row(edges, 0), app, table, near ^ 1);
    seat(canvas, row(edges, usize::from(edges.height.saturating_sub(1))), app, table, near);

    let board = place(canvas, inside, picture);
    let pointed_at = app.pointed_at();
    for Spot { target, row, column, width } in app.spots() {
        let spot = Rect::new(board.x + column, board.y + row, width, 1).intersection(board);
        // A line of Dots and Boxes is one column wide, which is hard to hit.
        let margin = u16::from(width == 1);
        canvas.hits.push((
            Rect { x: spot.x - margin, width: width + 2 * margin, ..spot },
            Action::Point(target),
        ));
        let is_held = app.visit.pointer.held.is_some_and(|hole| target == Target::Hole(hole));
        if pointed_at == Some(target) {
            canvas.restyle(spot, Ink::Good, Modifier::REVERSED);
        } else if is_held {
            canvas.restyle(spot, Ink::Good, Modifier::UNDERLINED | Modifier::BOLD);
        }
    }
}

/// Draws a picture in the middle of an area, and gives its place.
pub fn place(canvas: &mut Canvas, area: Rect, picture: &[Line]) -> Rect {
    // Captions grow and shrink. Rounding the width up keeps the board from shifting with them.
    let width = picture.iter().map(Line::width).max().unwrap_or(0).next_multiple_of(4);
    let board = centred(area, cells(width), cells(picture.len()));
    canvas.lines(board, picture);
    board
}

fn seat(canvas: &mut Canvas, edge: Rect, app: &App, table: &CurrentTable, seat: u8) {
    let Some(sitter) = table.player(seat) else { return };
    let is_live = app.room.outage().is_none();
    let is_mover = is_live && table.mover() == Some(seat);
    let name = if sitter.kind == player::MACHINE { "the machine" } else { &sitter.name };
    let mut left =
        Line::of(if is_mover { app.look.symbol(" ▶ ", " > ") } else { " " }, Ink::Strong);
    let side = usize::from(seat == 1);
    let marks = picture::seat_marks(&app.room.narrator().game, app.look);
    let piece = marks.map(|marks| format!("{} ", marks[side])).unwrap_or_default();
    left.push(
        format!("{piece}{} ", with_rating(name, sitter.rating)),
        [Ink::First, Ink::Second][side],
    );
    if app.room.narrator().seat == Some(seat) {
        left.push("(you) ", Ink::Faint);
    }
    let mut right = Line::default();
    if let Some(left_ms) = table.away_ms(seat, app.room.clock_time(app.now)).filter(|_| is_live) {
        right.push(format!(" away {} ", stopwatch(Time::from_millis(left_ms.into()))), Ink::Bad);
    }
    let left_ms = table.left_ms(seat, app.room.clock_time(app.now));
    // While we are offline the server's clock runs on, so the time left is unknown.
    let reading = left_ms.map(|left_ms| {
        if is_live { format!(" {} ", clock_reading(left_ms)) } else { " ?:?? ".to_owned() }
    });
    right.push(reading.as_deref().unwrap_or_default(), Ink::Plain);
    canvas.ends(edge, &left, &right);
    if let Some(reading) = reading.filter(|_| is_mover) {
        let ink = if left_ms < Some(LITTLE_TIME_MS) { Ink::Bad } else { Ink::Plain };
        let width = cells(reading.len());
        canvas.restyle(
            Rect { x: edge.right().saturating_sub(width), width, ..edge },
            ink,
            Modifier::REVERSED,
        );
    }
}
