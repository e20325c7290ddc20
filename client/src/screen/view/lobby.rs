//! The lobby's page.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Level, RoomListing};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::{Canvas, machine, split_left, split_top, table};
use crate::screen::action::Action;
use crate::screen::app::App;
use crate::screen::lobby::Tab;
use crate::screen::visit::Voice;
use crate::text::{Ink, Line, counted};

const NARROWEST_ROOMS: u16 = 24;
const WIDEST_TABS: u16 = 76;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let (lobby, room) = (&app.lobby, &app.room);
    let (left, right) = split_left(
        area,
        NARROWEST_ROOMS.max(area.width.saturating_sub(WIDEST_TABS)).min(area.width / 3),
    );
    let inside = canvas.panel(left, "Rooms");
    let here = lobby.rooms.iter().position(|listed| listed.name == room.info().name);
    canvas.list(
        inside,
        &app.room_entries(),
        lobby.room_cursor.or(here).unwrap_or(0),
        lobby.room_cursor.is_some(),
    );

    if let Some(other) = lobby.pointed_room().filter(|pointed| pointed.name != room.info().name) {
        let machine = lobby.machines.iter().find(|machine| machine.room == other.name);
        return preview(canvas, right, other, machine.map(|machine| &machine.level));
    }
    let height =
        if lobby.tab == Tab::Machine { machine::height(app) + 2 } else { right.height * 3 / 4 };
    let (panel, for_log) =
        split_top(right, if height + 3 > right.height { right.height } else { height });
    let game = if room.info().game == room.info().name {
        String::new()
    } else {
        format!(" ({})", room.narrator().game)
    };
    let (for_tabs, content) =
        split_top(canvas.panel(panel, &format!("{}{game}", room.info().name)), 2);
    tabs(canvas, for_tabs, app);
    if lobby.tab == Tab::Machine {
        machine::draw(canvas, content, app);
        canvas.hits.push((content, Action::Cups));
    } else {
        canvas.list(content, &app.tab_entries(), lobby.tab_cursor, lobby.room_cursor.is_none());
    }
    let title = if room.has_chat() { "Chat" } else { "Chat is off" };
    table::log(
        canvas,
        for_log,
        title,
        &app.visit.log,
        if room.has_chat() { &[Voice::Visitor] } else { &[] },
    );
}

fn tabs(canvas: &mut Canvas, mut area: Rect, app: &App) {
    let gap = if area.width >= 50 { 2 } else { 1 };
    for tab in Tab::ALL {
        let is_best = tab == Tab::Ratings && app.room.is_played_alone();
        let written = canvas.line(
            area,
            &Line::of(if is_best { "Best".to_owned() } else { format!("{tab:?}") }, Ink::Faint),
        );
        if tab == app.lobby.tab {
            canvas.restyle(written, Ink::First, Modifier::BOLD);
            let rule = canvas.look.symbol("━", "=").repeat(written.width.into());
            canvas.line(Rect { y: written.y + 1, ..written }, &Line::of(rule, Ink::First));
        }
        canvas.hits.push((written, Action::Tab(tab)));
        area = split_left(area, written.width + gap).1;
    }
}

/// A room that the cursor is on, before going in.
fn preview(canvas: &mut Canvas, area: Rect, room: &RoomListing, level: Option<&Level>) {
    let level = level.map(|level| format!(": {}", level.words)).unwrap_or_default();
    let mut lines = vec![
        Line::of("Press Enter to go in.", Ink::Strong),
        Line::default(),
        Line::plain(format!(
            "{}, {} in play, {} waiting.",
            counted(room.visitors, "visitor"),
            counted(room.tables, "game"),
            room.seeks
        )),
        Line::plain(format!("Its machine has had {}{level}.", counted(room.lessons, "lesson"))),
        Line::default(),
    ];
    if let Ok(game) = room.game.parse::<AnyGame>() {
        lines.extend(game.rules().lines().map(|paragraph| Line::of(paragraph, Ink::Faint)));
    }
    let inside = canvas.panel(area, &room.name);
    canvas.paragraphs(inside, &lines);
    canvas.hits.push((area, Action::Enter(room.name.clone())));
}
