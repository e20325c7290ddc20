//! A list of moves as people type it.

use crate::AnyGame;
use crate::games::Reversi;

/// The moves of a list that has spaces or commas between them, and perhaps numbers such as `12.`.
/// Reversi's may also be joined, as in `f5d6c3`.
pub fn split_moves<'a>(game: &AnyGame, list: &'a str) -> Vec<&'a str> {
    let words = list.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut moves = Vec::new();
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next() {
        match (game, past_number(word)) {
            (AnyGame::Reversi(_), rest) => {
                moves.extend(Reversi::split_joined(rest.unwrap_or(word)))
            }
            (_, Some("")) if words.peek().is_some() => {}
            _ => moves.push(word),
        }
    }
    moves
}

/// What follows a move's number, if the word starts with one.
fn past_number(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest.trim_start_matches(['.', '…', ')', ':']);
    (after.len() < rest.len() && rest.len() < word.len()).then_some(after)
}
