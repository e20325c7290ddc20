//! A machine's lessons, for a spreadsheet.

use std::time::{Duration, SystemTime};

use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};

use crate::store::LessonRow;

const HEADER: [&str; 8] =
    ["lesson", "time", "visitor", "name", "machine_seat", "result", "moves", "stand_in_moves"];

/// Each lesson comes with the name of its visitor.
pub fn page(game: &AnyGame, lessons: &[(LessonRow, Option<String>)], with_header: bool) -> String {
    let header = with_header.then(|| HEADER.map(str::to_owned));
    let rows = lessons.iter().map(|(lesson, name)| row(game, lesson, name.as_deref()));
    written(header.into_iter().chain(rows))
}

/// Rows of one length, as CSV.
pub fn written(rows: impl Iterator<Item = impl IntoIterator<Item = String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn row(game: &AnyGame, lesson: &LessonRow, name: Option<&str>) -> [String; HEADER.len()] {
    let (seat, seat_in_words) = match lesson.seats {
        [true, true] => (Seat::First, "both"),
        [true, false] => (Seat::First, "first"),
        [false, _] => (Seat::Second, "second"),
    };
    let played = Playthrough::replay(game.clone(), lesson.moves.split_whitespace());
    let result = match played.map(|played| game.margin(played.position(), seat)) {
        _ if lesson.forfeited => "win",
        Ok(1..) => "win",
        Ok(0) => "draw",
        Ok(_) => "loss",
        Err(_) => "",
    };
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(lesson.learned_at_ms);
    [
        lesson.number.to_string(),
        humantime::format_rfc3339_seconds(time).to_string(),
        lesson.visitor.map(|visitor| visitor.to_string()).unwrap_or_default(),
        as_text(name.unwrap_or_default()),
        seat_in_words.to_owned(),
        result.to_owned(),
        lesson.moves.clone(),
        lesson.stand_in_moves.to_string(),
    ]
}

/// Keeps a spreadsheet from running a name as a formula, also where it splits cells at semicolons.
pub fn as_text(name: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}
