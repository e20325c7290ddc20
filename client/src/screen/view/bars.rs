//! The rows at the top and the bottom: where one is, what is due, and which keys work.

use crossterm::event::KeyCode;
use cupmachine_protocol::{Terms, offer, player};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;

use super::text::{cut, tail, wrap};
use super::{Canvas, cells, split_left};
use crate::narration::{challenge_in_words, offered_terms, one_of, terms_in_words, waiting_for};
use crate::room::{Channel, CurrentTable, Time, Watching};
use crate::screen::app::{App, Page};
use crate::screen::keys::Binding;
use crate::screen::lobby::with_rating;
use crate::text::{Ink, Line};

const LONGEST_LIST_OF_MOVES: usize = 28;
const MOST_ROWS_OF_A_NOTICE: usize = 3;
const LONGEST_NAME: usize = 20;
/// Help and quit, which end every list of keys, are never the ones left out.
const KEYS_ALWAYS_SHOWN: usize = 2;

pub fn title(canvas: &mut Canvas, area: Rect, app: &App) {
    if let Some((cause, since)) = app.room.outage() {
        let retrying = Line::plain(format!("retrying {}", stopwatch(app.now - *since)));
        canvas.ends(inset(area), &Line::plain(format!("CONNECTION LOST ({cause})")), &retrying);
        return canvas.restyle(area, Ink::Bad, Modifier::REVERSED | Modifier::BOLD);
    }
    let mut places = vec![app.room.info().name.clone()];
    match (app.page, app.room.table()) {
        _ if app.reviewer.is_some() => places.push("review".to_owned()),
        (Page::Lobby, _) => places = vec!["lobby".to_owned(), app.server.to_string()],
        (Page::Table, Some(table)) => {
            places.push(format!("game {}", table.id));
            let terms = Terms { clock: table.clock, rated: table.rated, seat: None };
            places.extend((terms != Terms::default()).then(|| terms_in_words(terms)));
            places.extend(table.exhibition.then(|| "exhibition".to_owned()));
        }
        (Page::Table, None) => {}
    }
    let mut left = Line::of("cupmachine", Ink::Strong);
    for place in places {
        left.push(app.look.symbol(" · ", " / "), Ink::Faint);
        left.push(place, Ink::Plain);
    }
    let right = cut(&Line::plain(&app.name), LONGEST_NAME, app.look)
        .with(format!(", {} here ", app.room.presence().visitor_count.max(1)), Ink::Faint)
        .with(app.look.symbol("● live", "* live"), Ink::Good);
    canvas.ends(inset(area), &left, &right);
}

/// The line being typed or else what is due, and any notice. Gives the place of the caret.
pub fn prompt(canvas: &mut Canvas, area: Rect, app: &App) -> Option<Position> {
    let caret = app.typing.as_ref().map(|typing| {
        let (_, rest) = split_left(
            inset(area),
            canvas.line(inset(area), &Line::of(typing.label(), Ink::Strong)).width,
        );
        let written = canvas.line(rest, &Line::plain(tail(&typing.text, rest.width.into())));
        Position::new(written.right(), area.y)
    });
    let is_asked = caret.is_none() && question(canvas, area, app, "y or n");
    let is_taken = caret.is_some() || is_asked;
    if let Some((notice, _)) = &app.notice {
        let mut rows = wrap(notice, inset(area).width.into(), 0);
        rows.truncate(MOST_ROWS_OF_A_NOTICE);
        let height = cells(rows.len());
        let above = Rect { y: area.bottom() - height - u16::from(is_taken), height, ..area };
        canvas.clear(above);
        canvas.lines(inset(above), &rows);
    } else if !is_taken {
        canvas.line(inset(area), &status(app));
    }
    caret
}

/// An offer or a challenge, and how to answer it. False if there is none.
pub fn question(canvas: &mut Canvas, area: Rect, app: &App, how: &str) -> bool {
    let Some(words) = question_in_words(app) else { return false };
    canvas.clear(area);
    canvas.ends(inset(area), &Line::plain(words), &Line::plain(how));
    canvas.restyle(area, Ink::Good, Modifier::REVERSED);
    true
}

pub fn keys(canvas: &mut Canvas, area: Rect, bindings: Vec<Binding>) {
    let look = canvas.look;
    let label = |binding: &Binding| match binding.key {
        KeyCode::Left => key_line(look.symbol("←", "h"), binding.label),
        KeyCode::Right => key_line(look.symbol("→", "l"), binding.label),
        KeyCode::Enter => key_line("Enter", binding.label),
        key => key_line(&key.to_string(), binding.label),
    };
    let mut labelled: Vec<_> =
        bindings.into_iter().map(|binding| (label(&binding), binding.action)).collect();
    let (_, mut rest) = split_left(area, 1);
    while labelled.len() > KEYS_ALWAYS_SHOWN
        && labelled.iter().map(|(line, _)| line.width() + 2).sum::<usize>()
            > usize::from(rest.width) + 2
    {
        labelled.remove(labelled.len() - KEYS_ALWAYS_SHOWN - 1);
    }
    for (line, action) in labelled {
        let written = canvas.line(rest, &line);
        canvas.hits.push((written, action));
        rest = split_left(rest, written.width + 2).1;
    }
}

/// Keys that cannot be clicked.
pub fn advice(canvas: &mut Canvas, area: Rect, keys: &[(&str, &str)]) {
    let spans = keys.iter().flat_map(|(key, label)| key_line(key, label).with("  ", Ink::Plain).0);
    canvas.line(inset(area), &Line(spans.collect()));
}

pub fn key_line(key: &str, label: &str) -> Line {
    Line::of(key, Ink::Strong).with(format!(" {label}"), Ink::Faint)
}

/// `0:07`.
pub fn stopwatch(elapsed: Time) -> String {
    format!("{}:{:02}", elapsed.as_secs() / 60, elapsed.as_secs() % 60)
}

pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

fn question_in_words(app: &App) -> Option<String> {
    if app.room.outage().is_some() {
        return None;
    }
    if let Some((made, opponent)) =
        app.room.own_game().and_then(|table| table.their_offer().zip(table.opponent()))
    {
        let what =
            if made.kind == offer::DRAW { "offers a draw" } else { "asks to take back a move" };
        return Some(format!("{} {what}.", opponent.name));
    }
    let seek = app.room.challenges().first()?;
    let what = challenge_in_words(seek);
    Some(format!(
        "{} {what}: {}.",
        with_rating(&seek.from.name, seek.from.rating),
        offered_terms(seek.terms, false)
    ))
}

fn status(app: &App) -> Line {
    let faint = |words: &str| Line::of(words, Ink::Faint);
    match (app.room.table(), app.room.seek()) {
        _ if app.room.outage().is_some() => Line::of(
            "All this is frozen until the server is back. Then it goes on by itself.",
            Ink::Bad,
        ),
        _ if app.is_asking => faint("Asking the server..."),
        _ if app.visit.game_request.is_some() => {
            Line::of("Your game begins when the host lets the room go on.", Ink::Strong)
        }
        _ if app.room.is_paused() => Line::of("The host has paused the room.", Ink::Strong),
        (_, Some((seek, since))) => Line::plain(format!("{}... ", waiting_for(seek)))
            .with(stopwatch(app.now - *since), Ink::Faint),
        (Some(table), None) if app.page == Page::Table => table_status(app, table),
        _ if app.page == Page::Lobby => faint(match app.room.own_game() {
            Some(table) if table.awaits_own_move() => {
                "Your game waits for your move. Esc goes back to it."
            }
            _ => "Arrows or hjkl move, and Enter chooses. The mouse works too.",
        }),
        _ if app.room.watching() == Watching::Channel(Channel::Room) => {
            faint("Nobody is playing. The next game will show here.")
        }
        _ => Line::default(),
    }
}

fn table_status(app: &App, table: &CurrentTable) -> Line {
    if let Some(record) = table.record() {
        return app.room.narrator().result(record);
    }
    let Some(turn) = &table.turn else { return Line::default() };
    let name = table.player(turn.seat).map_or("", |player| &player.name);
    if let Some(left_ms) = table
        .away_ms(turn.seat ^ 1, app.room.clock_time(app.now))
        .filter(|_| table.awaits_own_move())
    {
        let left = stopwatch(Time::from_millis(left_ms.into()));
        return Line::of("Your move. ", Ink::Strong)
            .with(format!("Your opponent is away, and loses in {left}."), Ink::Plain);
    }
    let how = match &turn.legal[..] {
        _ if app.visit.playback.coming_draw().is_some() => {
            return Line::plain("The machine reaches into its cup...");
        }
        _ if table.is_sending() => return Line::of("Sending your move...", Ink::Faint),
        _ if name == player::MACHINE && app.room.has_setting("pace", "steps") => {
            return Line::plain("The machine draws when the host says so.");
        }
        _ if !table.awaits_own_move() => {
            return Line::of(format!("Waiting for {name} to move."), Ink::Faint);
        }
        _ if app.visit.pointer.held.is_some() => {
            "Choose where it lands, or press Esc to put it back.".to_owned()
        }
        few if one_of(few).len() <= LONGEST_LIST_OF_MOVES => {
            format!("Arrows and Enter, a click, or type {}.", one_of(few))
        }
        many => format!(
            "Arrows and Enter, a click, or type one such as {}.",
            many.first().map_or("", String::as_str)
        ),
    };
    let whose = if table.note().one_screen {
        format!("{name} to move. ")
    } else {
        "Your move. ".to_owned()
    };
    Line::of(whose, Ink::Strong).with(how, Ink::Faint)
}
