//! The page of one table: the board and its story on the left, the machine and the moves on the right.

use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
use ratatui::layout::Rect;

use super::bars::key_line;
use super::text::wrap;
use super::{Canvas, board, cells, centred, commentary, machine, row, split_left, split_top};
use crate::narration::{nobody_else, terms_in_words};
use crate::room::CurrentTable;
use crate::screen::app::App;
use crate::screen::visit::{Log, Voice};
use crate::text::{Ink, Line};

/// The widest picture and its frame. The counting games need less, and their cups more.
pub const BOARD_WIDTH: u16 = 48;
const COUNTING_WIDTH: u16 = 42;
const SHORTEST_STORY: u16 = 5;
const SHORTEST_PANEL: u16 = 3;
/// With this many rows to share, the chat gets a panel of its own.
const ROWS_FOR_MOVES_AND_CHAT: u16 = 10;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let narrator = app.room.narrator();
    let needed = if narrator.colour_key().is_some() { COUNTING_WIDTH } else { BOARD_WIDTH };
    let Some(table) = app.room.table() else { return empty(canvas, area, app) };
    let (left, right) = split_left(area, needed.max(area.width / 2));

    let is_commented = !app.room.annotations().is_empty() || app.room.series().is_some();
    let rest = if is_commented && table.seat().is_none() && table.no_lesson.is_some() {
        commentary::draw(canvas, right, app, table)
    } else if table.has_machine() {
        let (panel, rest) =
            split_top(right, machine::height(app).min(right.height - SHORTEST_PANEL));
        let inside = canvas.panel(panel, "The machine");
        machine::draw(canvas, inside, app);
        rest
    } else if table.thoughts().iter().any(Option::is_some) {
        commentary::draw(canvas, right, app, table)
    } else {
        coach(canvas, right, app)
    };
    let chat_is_apart = app.room.has_chat() && rest.height >= ROWS_FOR_MOVES_AND_CHAT;
    let (for_moves, for_chat) =
        split_top(rest, if chat_is_apart { rest.height.div_ceil(2) } else { rest.height });
    moves(canvas, for_moves, &narrator.game, table);
    log(canvas, for_chat, "Chat", &app.visit.log, &[Voice::Visitor]);

    let picture = board::picture_of(narrator, table);
    let (for_board, for_story) = split_top(left, board_height(&picture, left));
    board::draw(canvas, for_board, app, table, &picture);
    let voices: &[Voice] =
        if chat_is_apart { &[Voice::Narrator] } else { &[Voice::Narrator, Voice::Visitor] };
    log(canvas, for_story, "", &app.visit.log, voices);
}

/// The picture and its frame, with as much padding as the log can spare.
pub fn board_height(picture: &[Line], area: Rect) -> u16 {
    let tight = cells(picture.len()) + 2;
    let padding = area.height.saturating_sub(tight + SHORTEST_STORY) / 6;
    tight + 2 * padding.min(2)
}

/// The latest lines, or earlier ones if the reader has scrolled.
pub fn log(canvas: &mut Canvas, area: Rect, title: &str, log: &Log, voices: &[Voice]) {
    let inside = canvas.panel(area, title);
    let height = usize::from(inside.height);
    let newest_first =
        log.lines_of(voices).flat_map(|line| wrap(line, inside.width.into(), 2).into_iter().rev());
    let mut rows: Vec<Line> = newest_first.take(height.saturating_add(log.scrolled)).collect();
    let scrolled = rows.len().saturating_sub(height);
    if rows.is_empty() && voices.contains(&Voice::Visitor) {
        rows.push(Line::of("Press t to say hello.", Ink::Faint));
    }
    canvas.rows_of_history = canvas.rows_of_history.max(scrolled);
    canvas.lines(inside, rows[scrolled..].iter().rev());
}

/// While the visitor waits for an opponent, or a spectator for a game.
fn empty(canvas: &mut Canvas, area: Rect, app: &App) {
    let (top, bottom) = split_top(area, area.height * 3 / 5);
    let mut lines = match (app.room.seek(), app.invitation()) {
        (Some(_), Some(link)) => vec![
            Line::of("Send this to your friend. It stays open if you quit.", Ink::Strong),
            Line::default(),
            Line::of(format!("cupmachine play '{link}'"), Ink::First),
        ],
        (Some((seek, _)), None) if seek.to.is_some() => {
            vec![Line::of("Your challenge has been sent.", Ink::Strong)]
        }
        (Some(_), None) => vec![
            Line::of("Looking for an opponent who wants the same clock.", Ink::Strong),
            Line::plain(
                nobody_else(&app.room)
                    .unwrap_or("The longer you wait, the further from your rating they may be."),
            ),
        ],
        (None, _) if app.room.is_match_over() => vec![Line::of("The match is over.", Ink::Strong)],
        (None, _) => app
            .tournament_lines()
            .unwrap_or_else(|| vec![Line::of("Waiting for a game...", Ink::Strong)]),
    };
    if let Some((seek, _)) = app.room.seek() {
        lines.extend([
            Line::default(),
            Line::of(
                format!("{}, {}", app.room.narrator().game, terms_in_words(seek.terms)),
                Ink::Faint,
            ),
        ]);
    }
    let warning = app.invitation().and(app.link_server.link_warning());
    lines.extend(warning.map(|warning| Line::of(warning, Ink::Faint)));
    let inside = canvas.panel(top, "");
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let text = centred(inside, cells(width), cells(lines.len()) + 1);
    canvas.paragraphs(text, &lines);
    let voices = [Voice::Narrator, Voice::Visitor];
    log(canvas, bottom, "", &app.visit.log, &voices[..1 + usize::from(app.room.has_chat())]);
}

/// A round to a row, or in a low panel all in one run. Either way the latest moves show.
fn moves(canvas: &mut Canvas, area: Rect, game: &AnyGame, table: &CurrentTable) {
    let inside = canvas.panel(area, "Moves");
    let Ok(played) = Playthrough::replay(game.clone(), &table.moves) else { return };
    let ink = |mover: Seat| [Ink::First, Ink::Second][mover.index()];
    let is_alone = game.seats().len() == 1;
    let rounds = played.turns().chunk_by(|turn, next| !is_alone && turn.mover <= next.mover);
    let mut rows = Vec::new();
    for (number, round) in (1..).zip(rounds) {
        let mut line = Line::of(format!("{number:>2}."), Ink::Faint);
        for run in round.chunk_by(|turn, next| turn.mover == next.mover) {
            let texts: Vec<String> = run.iter().map(|turn| game.move_text(turn.chosen)).collect();
            line.push(format!(" {:<7}", texts.join(" ")), ink(run[0].mover));
        }
        line.0
            .last_mut()
            .into_iter()
            .for_each(|span| span.text.truncate(span.text.trim_end().len()));
        rows.extend(wrap(&line, inside.width.into(), 4));
    }
    if inside.height < SHORTEST_PANEL {
        let mut run = Line::default();
        let fitting = played
            .turns()
            .iter()
            .rev()
            .map(|turn| (game.move_text(turn.chosen) + " ", ink(turn.mover)));
        for (text, ink) in fitting {
            if run.width() + text.len() > usize::from(inside.width) {
                break;
            }
            run.0.insert(0, Line::of(text, ink).0.remove(0));
        }
        rows = vec![run];
    }
    canvas.lines(inside, &rows[rows.len().saturating_sub(inside.height.into())..]);
}

/// Gives the rest of the area, which is all of it where there is no coach.
fn coach(canvas: &mut Canvas, area: Rect, app: &App) -> Rect {
    const REMARK_HEIGHT: u16 = 5;
    let bindings = app.coach_bindings();
    let Some(coach) = app.visit.coach.as_ref().filter(|_| !bindings.is_empty()) else {
        return area;
    };
    let (panel, rest) = split_top(area, REMARK_HEIGHT + cells(bindings.len()) + 2);
    let (remark, keys) = split_top(canvas.panel(panel, "The coach"), REMARK_HEIGHT);
    canvas.paragraphs(remark, coach.remark.as_slice());
    for (index, binding) in bindings.into_iter().enumerate() {
        canvas.line(row(keys, index), &key_line(&binding.key.to_string(), binding.label));
        canvas.hits.push((row(keys, index), binding.action));
    }
    rest
}
