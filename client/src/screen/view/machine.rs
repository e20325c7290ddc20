//! The machine's panel: its cups or its last draw, and under them its progress.

use cupmachine_engine::Playthrough;
use cupmachine_protocol::{BallDrawn, CupKind};
use ratatui::layout::Rect;
use ratatui::symbols::bar;
use ratatui::widgets::Sparkline;

use super::{Canvas, cells, cups, row, split_left, split_top};
use crate::narration::{balls_of, height_of, sentence};
use crate::picture;
use crate::room::MachineState;
use crate::screen::app::App;
use crate::text::{Ink, Line, counted};

/// The strength, the curve and the tally.
const PROGRESS_HEIGHT: u16 = 5;
/// A heading and the likeliest moves.
const DRAW_HEIGHT: u16 = 10;
const CURVE_STEPS: f64 = 1000.0;
const ASCII_BARS: bar::Set = bar::Set {
    full: "#",
    seven_eighths: "#",
    three_quarters: "=",
    five_eighths: "=",
    half: "-",
    three_eighths: "-",
    one_quarter: "_",
    one_eighth: "_",
    empty: " ",
};

/// The rows that the panel would like, with its frame.
pub fn height(app: &App) -> u16 {
    PROGRESS_HEIGHT
        + 2
        + if app.room.machine().has_all_cups { cups::height(app) } else { DRAW_HEIGHT }
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let machine = app.room.machine();
    let (top, bottom) = split_top(area, area.height.saturating_sub(PROGRESS_HEIGHT));
    let is_over = app.room.table().is_some_and(|table| table.record().is_some());
    match machine.draws.last() {
        _ if machine.has_all_cups => cups::draw(canvas, top, app),
        _ if let Some(insight) = &machine.insight => {
            let heading = Line::of("What this game taught it", Ink::Strong);
            canvas.paragraphs(
                top,
                &[vec![heading], app.room.narrator().insight_in_words(insight)].concat(),
            );
        }
        Some(drawn) if let Some(lines) = matchboxes(app, drawn, is_over, top) => {
            canvas.lines(top, &lines);
        }
        Some(_) if is_over && !machine.changes.is_empty() => changes(canvas, top, machine),
        Some(drawn) => shares(canvas, top, drawn),
        None => {
            let how = match machine.cup_kind {
                CupKind::Positions => {
                    "For each move it draws a ball from a cup. When the game ends, the moves that it made are rewarded or punished."
                }
                _ => {
                    "It judges each move by the small patterns on the board, and draws among the best. Every game teaches it what those patterns are worth."
                }
            };
            let memory = app
                .room
                .narrator()
                .memory(&machine.summary)
                .filter(|_| machine.cup_kind == CupKind::Positions);
            let lines = [Some(Line::plain(how)), Some(Line::default()), memory];
            canvas.paragraphs(top, &lines.into_iter().flatten().collect::<Vec<_>>());
        }
    }
    progress(canvas, bottom, machine, app.room.is_played_alone());
}

/// The cup of the last draw or, after a lesson, the last that it changed. `None` unless the game's cups
/// are boards that fit.
fn matchboxes(app: &App, drawn: &BallDrawn, is_over: bool, area: Rect) -> Option<Vec<Line>> {
    let machine = app.room.machine();
    if machine.cup_kind != CupKind::Positions {
        return None;
    }
    let change = machine.changes.iter().rfind(|change| is_over && change.added != 0);
    let (heading, cup, ball) = match change {
        Some(change) => {
            let ink = if change.added < 0 { Ink::Bad } else { Ink::Good };
            let changed = machine.changes.iter().filter(|change| change.added != 0).count();
            let heading = Line::plain("The lesson: ")
                .with(format!("{:+}", change.added), ink)
                .with(format!(" in {}", counted(changed as u64, "cup")), Ink::Plain);
            (heading, &change.cup, &change.ball)
        }
        None => (Line::plain("Its last draw"), &drawn.cup, &drawn.ball),
    };
    let game = &app.room.narrator().game;
    let played = Playthrough::replay(game.clone(), &app.room.table()?.moves).ok()?;
    let (cup, ball) =
        played.turns().iter().rev().find_map(|turn| picture::as_played(game, cup, ball, turn))?;
    let picture = picture::matchbox(game, &cup, Some(&ball), app.look)?;
    let lines = [vec![heading], picture].concat();
    let fits = lines.len() <= area.height.into()
        && lines.iter().all(|line| line.width() <= area.width.into());
    fits.then_some(lines)
}

/// Each move's share of the last draw, likeliest first. The one drawn always shows.
fn shares(canvas: &mut Canvas, area: Rect, drawn: &BallDrawn) {
    let mut ranked: Vec<_> = drawn.cup.balls.iter().collect();
    ranked.sort_by_key(|balls| std::cmp::Reverse(balls.count));
    let total = ranked.iter().map(|balls| f64::from(balls.count)).sum::<f64>().max(1.0);
    let fitting = usize::from(area.height.saturating_sub(2)).max(1);
    if let Some(place) =
        ranked.iter().position(|balls| balls.chosen == drawn.ball).filter(|place| *place >= fitting)
    {
        ranked.swap(place, fitting - 1);
    }
    let heading = Line::of(format!("among {}", counted(ranked.len() as u64, "move")), Ink::Faint);
    canvas.ends(area, &Line::plain("Its last draw"), &heading);
    let label_width = ranked.iter().map(|balls| balls.chosen.len()).max().unwrap_or(0);
    let most_balls = usize::from(area.width).saturating_sub(label_width + 9) as f64;
    for (index, balls) in ranked.into_iter().take(fitting).enumerate() {
        let (share, is_drawn) = (f64::from(balls.count) / total, balls.chosen == drawn.ball);
        let (mark, ink) = if is_drawn {
            (canvas.look.symbol("▶", ">"), Ink::Strong)
        } else {
            (" ", Ink::Faint)
        };
        let line = Line::of(format!("{mark} {:label_width$} ", balls.chosen), ink).with(
            canvas.look.symbol("●", "o").repeat((share * most_balls).ceil() as usize),
            Ink::Ball(index as u8),
        );
        canvas.ends(row(area, index + 1), &line, &Line::of(format!("{:.0}%", share * 100.0), ink));
    }
}

/// The latest rewards and punishments, where the cups are too many to draw.
fn changes(canvas: &mut Canvas, area: Rect, machine: &MachineState) {
    let heading = Line::of(counted(machine.changes.len() as u64, "cup"), Ink::Faint);
    canvas.ends(area, &Line::plain("The lesson"), &heading);
    let hidden = machine.changes.len().saturating_sub(area.height.saturating_sub(2).into());
    for (index, change) in machine.changes[hidden..].iter().enumerate() {
        let ink = if change.added < 0 { Ink::Bad } else { Ink::Good };
        let left = balls_of(&change.cup, &change.ball);
        let line = Line::of(format!("{:+} ", change.added), ink)
            .with(format!("for {}", change.ball), Ink::Plain);
        canvas.ends(row(area, index + 1), &line, &Line::of(format!("now {left}"), Ink::Faint));
    }
}

fn progress(canvas: &mut Canvas, area: Rect, machine: &MachineState, is_played_alone: bool) {
    let (mut curve, summary) = (machine.curve(), &machine.summary);
    let lessons = Line::of(counted(summary.games, "lesson"), Ink::Faint);
    let strength = match curve.last() {
        // Rounded down, so that 100% means that it cannot err.
        Some((_, value)) => Line::plain("Strength ")
            .with(format!("{:.1}%", (value * 1000.0 + 1e-9).floor() / 10.0), Ink::Strong),
        None => Line::of("Not measured yet", Ink::Faint),
    };
    if let Some(level) = machine.level() {
        curve = machine.levels.iter().map(|level| (level.lesson, height_of(level))).collect();
        canvas.line(area, &Line::of(sentence(&level.words), Ink::Strong));
    } else {
        canvas.ends(area, &strength, &lessons);
    }
    let (chart, foot) = split_top(split_top(area, 1).1, area.height.saturating_sub(2));
    let ground = canvas.look.symbol("▁", "_").repeat(chart.width.into());
    canvas.line(row(chart, chart.height.saturating_sub(1).into()), &Line::of(ground, Ink::Faint));
    // Even no strength shows as a sliver.
    let lowest = 1.0 / f64::from(8 * chart.height.max(1));
    let values = columns(&curve, chart.width);
    let heights = values.iter().map(|value| (value.max(lowest) * CURVE_STEPS).ceil() as u64);
    let bars = canvas.look.symbol(bar::NINE_LEVELS, ASCII_BARS);
    let sparkline = Sparkline::default().data(heights).max(CURVE_STEPS as u64).bar_set(bars);
    let (lived, _) = split_left(chart, cells(values.len()));
    canvas.clear(lived);
    canvas.widget(lived, sparkline.style(canvas.style(Ink::First)));
    let drawn = if summary.draws > 0 { format!(", drew {}", summary.draws) } else { String::new() };
    let record = match is_played_alone {
        true => format!("learned from {}", counted(summary.games, "attempt")),
        false => format!("won {}{drawn}, lost {}", summary.wins, summary.losses),
    };
    let rating =
        machine.level().and_then(|level| level.rating).map(|rating| format!("{rating:.0}"));
    canvas.ends(foot, &Line::of(record, Ink::Faint), &Line::plain(rating.unwrap_or_default()));
}

/// The strength in each column. A young machine has a column a lesson, and an old one's life is squeezed in.
fn columns(curve: &[(u64, f64)], width: u16) -> Vec<f64> {
    let Some((last, _)) = curve.last() else { return Vec::new() };
    let columns = u64::from(width).min(last.saturating_add(1));
    let at = |column: u64| {
        let lesson = u128::from(*last) * u128::from(column) / u128::from(columns - 1).max(1);
        let known = curve.iter().rfind(|(known, _)| u128::from(*known) <= lesson);
        known.or(curve.first()).map_or(0.0, |(_, value)| *value)
    };
    (0..columns).map(at).collect()
}
