//! Numbers and tables, written for people.

use std::time::Duration;

use cupmachine_client::text::{Ink, Line};
use cupmachine_engine::{AnyGame, Game, Move};
use serde_json::{Value, json};

/// `1,679,072`.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `0.0042 ms`, `12.5 ms` or `3.20 s`.
pub fn elapsed(time: Duration) -> String {
    match time.as_secs_f64() * 1000.0 {
        ms @ ..0.01 => format!("{ms:.4} ms"),
        ms @ ..1.0 => format!("{ms:.3} ms"),
        ms @ ..1000.0 => format!("{ms:.1} ms"),
        ms => format!("{:.2} s", ms / 1000.0),
    }
}

/// A value with its sign, or `-` for none.
pub fn signed(value: Option<f64>) -> String {
    match value {
        Some(0.0) => "0".to_owned(),
        Some(value) => format!("{value:+}"),
        None => "-".to_owned(),
    }
}

/// A value for JSON, where a whole number has no decimal point.
pub fn json_number(value: Option<f64>) -> Value {
    match value {
        Some(whole) if whole.fract() == 0.0 => json!(whole as i64),
        other => json!(other),
    }
}

pub fn move_texts(game: &AnyGame, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|chosen| game.move_text(chosen)).collect()
}

/// Rows under their headings. A heading that starts with `>` has its column set to the right.
pub fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> Vec<Line> {
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().chain([&titles]).map(|row| Line::plain(&row[column]).width()).max().unwrap_or(0)
    });
    let set = |row: &[String; N]| {
        let cells = row.iter().zip(headings).zip(widths).map(|((cell, heading), width)| {
            let gap = " ".repeat(width - Line::plain(cell).width());
            if heading.starts_with('>') { gap + cell } else { format!("{cell}{gap}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    [Line::of(set(&titles), Ink::Strong)]
        .into_iter()
        .chain(rows.iter().map(set).map(Line::plain))
        .collect()
}
