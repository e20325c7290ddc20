//! Bare moves: one game a line, or one game over several lines.

use serde_json::Value;

use super::draft::Draft;
use super::{Record, past_remarks, split_moves};
use crate::{AnyGame, Game, Playthrough};

/// Each game with its first line. A line goes on with the game above if that is legal.
pub(super) fn games(
    text: &str,
    game: &AnyGame,
) -> impl Iterator<Item = (usize, Result<Value, String>)> {
    let mut lines = (1..).zip(text.lines().map(past_remarks)).peekable();
    std::iter::from_fn(move || {
        let (number, line) = lines.find(|(_, line)| !line.is_empty())?;
        let set_up = line.split_once(';').filter(|(_, moves)| !moves.contains(';'));
        let set_up =
            set_up.and_then(|(start, moves)| Some((game.parse_position(start).ok()?, moves)));
        let (start, line) = set_up.unwrap_or((game.start(), line));
        let mut draft = Draft::of(game.spec());
        draft.start = set_up.map(|_| game.position_text(&start));
        let mut played = Playthrough::starting_at(game.clone(), start);
        let mut is_legal = played.play_all(add_line(&mut draft, game, line)).is_ok();
        if !is_legal && played.turns().is_empty() && set_up.is_none() {
            return Some((number, Err(not_moves(game, line))));
        }
        while let Some((_, line)) = lines.next_if(|(_, line)| {
            let goes_on = || played.clone().play_all(without_result(game, line).0).is_ok();
            !line.is_empty() && (has_later_number(line) || is_legal && goes_on())
        }) {
            is_legal = is_legal && played.play_all(add_line(&mut draft, game, line)).is_ok();
        }
        Some((number, Ok(draft.into_fields())))
    })
}

fn add_line<'a>(draft: &mut Draft, game: &AnyGame, line: &'a str) -> Vec<&'a str> {
    let (moves, result) = without_result(game, line);
    draft.take_result(result);
    draft.moves.extend(moves.iter().map(|typed| (*typed).to_owned()));
    moves
}

/// Only in Reversi can a score such as `40-24`, or a margin such as `+16`, be told from a move.
fn without_result<'a>(game: &AnyGame, line: &'a str) -> (Vec<&'a str>, &'a str) {
    let mut moves = split_moves(game, line);
    let is_result = |last: &mut &str| {
        let is_margin = last.starts_with(['+', '-']) && last.parse::<i8>().is_ok();
        matches!(game, AnyGame::Reversi(_)) && (is_margin || Draft::default().take_result(last))
    };
    let result = moves.pop_if(is_result).unwrap_or_default();
    (moves, result)
}

fn has_later_number(line: &str) -> bool {
    line.split_once('.').is_some_and(|(number, _)| number.parse::<u16>().is_ok_and(|n| n > 1))
}

fn not_moves(game: &AnyGame, line: &str) -> String {
    let cause = Playthrough::replay(game.clone(), split_moves(game, line)).err();
    format!(
        "not JSON, PGN, SGF or GGF, and as a transcript of {game}, {}; for another game, name it",
        cause.map(|cause| cause.to_string()).unwrap_or_default()
    )
}

impl Record {
    /// Its moves on one line. Reversi's are joined and have no passes, as other programs expect.
    pub fn transcript(&self) -> String {
        let joint = if matches!(self.played.game(), AnyGame::Reversi(_)) { "" } else { " " };
        let start = self.set_up().map(|position| format!("{position};"));
        start.unwrap_or_default() + &self.moves_without_passes().collect::<Vec<_>>().join(joint)
    }
}
