//! Games of Othello in the Smart Game Format, and in the Generic Game Format that grew out of it.

use serde_json::Value;

use super::draft::Draft;
use crate::game::quoted;
use crate::games::Reversi;
use crate::{AnyGame, Game};

/// A name and one of its values.
type Property<'a> = (&'a str, &'a str);

/// An archive of GGF may have a count before each game.
pub(super) fn opens(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    text.strip_prefix('(').is_some_and(|inside| inside.trim_start().starts_with(';'))
}

/// Each game with its first line.
pub(super) fn games(mut rest: &str) -> impl Iterator<Item = (usize, Result<Value, String>)> {
    let mut line = 1;
    std::iter::from_fn(move || {
        let (before, game) = rest.split_at(rest.find('(')?);
        let first_line = line + before.matches('\n').count();
        let (properties, after) = main_line(game);
        rest = after.unwrap_or_default();
        line = first_line + game[..game.len() - rest.len()].matches('\n').count();
        let cut_short = || "the game has no closing bracket; copy it whole".to_owned();
        let draft = after.ok_or_else(cut_short).and_then(|_| draft(&properties));
        Some((first_line, draft.map(Draft::into_fields)))
    })
}

/// The properties of a tree, following the first of any variations, and the text after the tree.
fn main_line(tree: &str) -> (Vec<Property<'_>>, Option<&str>) {
    let (mut properties, mut name, mut depth, mut is_main) = (Vec::new(), "", 0usize, true);
    let mut rest = tree;
    while let Some(mark) = rest.chars().next() {
        let mut length = mark.len_utf8();
        match mark {
            '(' => depth += 1,
            ')' if depth == 1 => return (properties, Some(&rest[1..])),
            ')' => (depth, is_main) = (depth - 1, false),
            '[' => {
                let mut is_escaped = false;
                let end = rest.find(|c| {
                    let closes = c == ']' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes
                });
                let Some(end) = end else { break };
                properties.extend(is_main.then_some((name, rest[1..end].trim())));
                length = end + 1;
            }
            _ if mark.is_ascii_alphabetic() => {
                length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
                name = &rest[..length];
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    (properties, None)
}

fn draft(properties: &[Property<'_>]) -> Result<Draft, String> {
    let get = |wanted: &str| {
        properties.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, text)| *text)
    };
    let (kind, variant) = (get("GM").unwrap_or("2"), get("TY").unwrap_or_default());
    if !["2", "othello", "reversi"].contains(&&*kind.to_lowercase()) {
        return Err(format!("GM is {}, which is not Othello; no other game is read", quoted(kind)));
    }
    if variant.contains('a') {
        return Err(format!(
            "TY is {}, where fewer discs win; that game is not read",
            quoted(variant)
        ));
    }
    let board = get("BO").and_then(|board| board.split_once(char::is_whitespace));
    let size = board.map(|(size, _)| size).or(get("SZ")).unwrap_or("8");
    let game: AnyGame = format!("reversi:{size}").parse().map_err(|error| format!("{error}"))?;

    let mut draft = Draft::of(game.spec());
    draft.players = ["PB", "PW"].map(|name| get(name).map(|text| text.replace('\\', "")));
    draft.start = Some(match board {
        Some((_, squares)) => squares.to_owned(),
        None => set_up(&game, properties)?,
    });
    let moves = properties.iter().filter(|(name, _)| matches!(*name, "B" | "W" | "b" | "w"));
    // GGF puts an evaluation and a time after a move.
    draft.moves =
        moves.map(|(_, text)| square(text.split('/').next().unwrap_or_default())).collect();
    // With komi, the result is not that of the board.
    if let Some(result) = get("RE").filter(|_| !variant.contains('k')) {
        take_result(&mut draft, &result.to_lowercase());
    }
    Ok(draft)
}

/// `e6` from SGF's `ef`. Other programs write `e6` itself.
fn square(text: &str) -> String {
    match text.to_ascii_lowercase().as_bytes() {
        [] | b"tt" | b"pa" => "pass".to_owned(),
        [column, row @ b'a'..=b'h'] => format!("{}{}", char::from(*column), row - b'a' + 1),
        _ => text.to_owned(),
    }
}

/// The game's start, changed by the discs that SGF adds and removes.
fn set_up(game: &AnyGame, properties: &[Property<'_>]) -> Result<String, String> {
    let mut marks: Vec<char> = game.position_text(&game.start()).chars().collect();
    let (size, mover) = ((marks.len() - 2).isqrt(), marks.len() - 1);
    let place = |text: &str| {
        let point = Reversi::point(&square(text)).filter(|(column, row)| size > *column.max(row));
        point.ok_or_else(|| format!("a disc is set up on {}, which is not a square", quoted(text)))
    };
    let first_move = properties.iter().find(|(name, _)| matches!(*name, "B" | "W"));
    let mut is_white = first_move.is_some_and(|(name, _)| *name == "W");
    for (name, text) in properties {
        let mark = match *name {
            "AB" => 'X',
            "AW" => 'O',
            "AE" => '-',
            "PL" => {
                is_white = text.eq_ignore_ascii_case("w");
                continue;
            }
            _ => continue,
        };
        // Two corners stand for a whole rectangle.
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let ((left, top), (right, bottom)) = (place(from)?, place(to)?);
        for row in top..=bottom {
            (left..=right).for_each(|column| marks[size * row + column] = mark);
        }
    }
    marks[mover] = if is_white { 'O' } else { 'X' };
    Ok(marks.into_iter().collect())
}

/// SGF has `b+12`, `w+r` or `0`. GGF has Black's lead, such as `-12.000`, and then perhaps `:r`.
fn take_result(draft: &mut Draft, result: &str) {
    let (lead, how) = match result.split_once('+') {
        Some(("b", how)) => (Some(1.0), how),
        Some(("w", how)) => (Some(-1.0), how),
        _ if result == "draw" => (Some(0.0), ""),
        _ => {
            let (lead, how) = result.split_once(':').unwrap_or((result, ""));
            (lead.parse().ok(), how)
        }
    };
    lead.into_iter().for_each(|lead| draft.set_lead(lead));
    let endings = [('r', "resigned"), ('t', "timeout"), ('f', "forfeit")];
    let ending = endings.into_iter().find(|(letter, _)| how.starts_with(*letter));
    draft.ending = ending.map(|(_, ending)| ending.to_owned());
}
