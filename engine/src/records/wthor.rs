//! The `.wtb` files of WTHOR, the French Othello federation's database of tournament games.

use serde_json::Value;

use super::draft::Draft;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;

/// A header gives the century in which the file was made, and the number of games that follow.
pub(super) fn is_wthor(bytes: &[u8]) -> bool {
    let [19 | 20, _, _, _, a, b, c, d, ..] = *bytes else { return false };
    let games = u64::from(u32::from_le_bytes([a, b, c, d]));
    bytes.len() as u64 == HEADER_BYTES as u64 + games * GAME_BYTES as u64
}

pub(super) fn games(bytes: &[u8]) -> impl Iterator<Item = Value> {
    bytes[HEADER_BYTES..].as_chunks::<GAME_BYTES>().0.iter().map(|game| {
        // The players' names are in another file, under these numbers.
        let player = |low, high| Some(format!("player {}", u16::from_le_bytes([low, high])));
        let (black, mut draft) = (i32::from(game[6]), Draft::of("reversi".to_owned()));
        draft.players = [player(game[2], game[3]), player(game[4], game[5])];
        draft.score = Some([black, 64 - black]);
        draft.set_lead(f64::from(black - 32));
        // A move is ten times its row plus its column.
        let square = |code: &u8| format!("{}{}", char::from(b'a' - 1 + code % 10), code / 10);
        draft.moves = game[8..].iter().take_while(|code| **code != 0).map(square).collect();
        draft.into_fields()
    })
}
