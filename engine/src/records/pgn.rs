//! Portable Game Notation, as Othello's programs write it. Black is seat 0, and is first in a result.

use std::fmt::Write;

use serde_json::Value;

use super::draft::Draft;
use super::{Record, past_remarks, split_moves};
use crate::games::Reversi;
use crate::{AnyGame, Game, GameInfo, Seat};

const COLOURS: [&str; 2] = ["Black", "White"];
const MOVES_A_LINE: usize = 12;
/// The words of PGN's `Termination` for our endings. Any other ending is written as it is.
const TERMINATIONS: [(&str, &str); 2] = [("time forfeit", "timeout"), ("normal", "resigned")];

pub(super) fn opens(text: &str) -> bool {
    tag(text).is_some()
}

/// Each game with its first line.
pub(super) fn games<'a>(
    mut rest: &'a str,
    game: &'a AnyGame,
) -> impl Iterator<Item = (usize, Result<Value, String>)> {
    let mut line = 1;
    std::iter::from_fn(move || {
        let (before, text) = (rest, Some(past_remarks(rest)).filter(|text| !text.is_empty())?);
        let first_line = line + before[..before.len() - text.len()].matches('\n').count();
        let mut tags = Vec::new();
        rest = text;
        while let Some((name, value, after)) = tag(rest) {
            tags.push((name, value));
            rest = after.trim_start();
        }
        let moves;
        (moves, rest) = main_line(rest);
        line += before[..before.len() - rest.len()].matches('\n').count();
        Some((first_line, draft(game, &tags, &moves).map(Draft::into_fields)))
    })
}

/// The name and value of the tag that `text` starts with, and what follows it.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let inside = text.strip_prefix('[')?;
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let rest = rest.trim_start_matches(' ').strip_prefix(['"', '“'])?;
    // Real files leave quotes inside a name unescaped, so a value ends only at its bracket.
    let end = rest.find([']', '\n'])?;
    let value = rest[..end].trim_end().strip_suffix(['"', '”'])?;
    let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
    (!name.is_empty()).then(|| (name, value, &rest[end + 1..]))
}

/// The text up to the next game's tags, without comments and variations, and the rest.
fn main_line(text: &str) -> (String, &str) {
    let (mut moves, mut depth, mut comment_end) = (String::new(), 0usize, None);
    for (place, mark) in text.char_indices() {
        match mark {
            _ if comment_end.is_some() => comment_end = comment_end.filter(|end| *end != mark),
            '[' if opens(&text[place..]) => return (moves, &text[place..]),
            '{' | ';' => {
                comment_end = Some(if mark == '{' { '}' } else { '\n' });
                moves.push(' ');
            }
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '!' | '?' | '`' | '\u{1a}' | '\u{feff}' => {}
            _ if depth == 0 => moves.push(mark),
            _ => {}
        }
    }
    (moves, "")
}

fn draft(usual: &AnyGame, tags: &[(&str, String)], moves: &str) -> Result<Draft, String> {
    let tag = |wanted: &str| {
        let found = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.trim()).filter(|value| !matches!(*value, "" | "?"))
    };
    let named = tag("Variant").map(str::parse::<AnyGame>).transpose();
    let game = named.map_err(|error| error.to_string())?.unwrap_or_else(|| usual.clone());
    let mut draft = Draft::of(game.spec());
    draft.players = COLOURS.map(|colour| tag(colour).map(str::to_owned));
    draft.start = tag("FEN").map(str::to_owned);
    let mut moves = split_moves(&game, moves);
    moves.retain(|typed| !typed.starts_with('$'));
    let is_reversi = matches!(game, AnyGame::Reversi(_));
    // A peg's jump looks like a score.
    moves.pop_if(|last| (is_reversi || tag("Result") == Some(last)) && draft.take_result(last));
    draft.take_result(tag("Result").unwrap_or_default());
    draft.moves = moves.into_iter().map(str::to_owned).collect();
    draft.ending = tag("Termination").map(|word| {
        let known = TERMINATIONS.iter().find(|(theirs, _)| word.eq_ignore_ascii_case(theirs));
        known.map_or(word, |(_, ours)| ours).to_owned()
    });
    Ok(draft)
}

impl Record {
    /// The game as PGN, which ends with a line break.
    pub fn pgn(&self) -> String {
        let (game, result) = (self.played.game(), self.pgn_result());
        let player = |seat: Seat| self.player(seat).unwrap_or("?").to_owned();
        let termination = self.early_ending().map(|ending| {
            let known = TERMINATIONS.iter().find(|(_, ours)| *ours == ending);
            known.map_or(ending, |(theirs, _)| theirs).to_owned()
        });
        let start = match (game, self.set_up()) {
            (AnyGame::Reversi(reversi), Some(text)) => {
                game.parse_position(&text).ok().map(|start| reversi.fen(&start))
            }
            (_, start) => start,
        };
        let tags = [
            ("Event", Some("?".to_owned())),
            (COLOURS[0], Some(player(Seat::First))),
            (COLOURS[1], Some(player(Seat::Second))),
            ("Result", Some(result.clone())),
            ("Variant", (*game != AnyGame::Reversi(Reversi::STANDARD)).then(|| game.spec())),
            ("FEN", start),
            ("Termination", termination),
        ];
        let mut text = String::new();
        for (name, value) in tags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let value = value.replace(|c: char| c.is_control() || c == ']', " ");
            let _ =
                writeln!(text, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
        }
        for (index, typed) in self.moves_without_passes().enumerate() {
            text.push(if index % MOVES_A_LINE == 0 { '\n' } else { ' ' });
            let number = (index % 2 == 0).then(|| format!("{}. ", index / 2 + 1));
            text += &(number.unwrap_or_default() + &typed);
        }
        format!("{text} {result}\n")
    }

    fn pgn_result(&self) -> String {
        let is_over = self.played.outcome().is_some();
        match self.winner() {
            _ if is_over && self.played.game().has_points() => {
                let [first, second] = self.official_score();
                format!("{first}-{second}")
            }
            Some(Seat::First) => "1-0".to_owned(),
            Some(Seat::Second) => "0-1".to_owned(),
            None if is_over || self.early_ending() == Some("agreed") => "1/2-1/2".to_owned(),
            None => "*".to_owned(),
        }
    }
}
