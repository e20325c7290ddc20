//! Reads a visitor's file of games, a page at a time.

use cupmachine_engine::records::{Record, RecordFile};
use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Played, ReadRecord, Reply, code, ending};
use serde_json::Value;

use crate::common::{Refusal, names};
use crate::store::wire;

const MOST_MIB: usize = 1;
const GAMES_ON_A_PAGE: usize = 20;
/// Of a name or a problem, either of which can hold any amount of the file.
const LONGEST_TEXT: usize = 300;

/// It may compile rules files, so it belongs on the thinking pool.
pub fn read(hexadecimal: &str, game: Option<&str>, first: u32) -> Result<Reply, Refusal> {
    if hexadecimal.len() / 2 > MOST_MIB << 20 {
        let why = format!("a file of games may have at most {MOST_MIB} MiB; cut it into parts");
        return Err(Refusal::new(code::TOO_LARGE, why)
            .because("records_too_large")
            .with("most", MOST_MIB));
    }
    let bytes = hex::decode(hexadecimal).map_err(|_| {
        Refusal::new(
            code::BAD_VALUE,
            "the upload is not hexadecimal; send two digits for each byte",
        )
    })?;
    let game = game.map(str::parse::<AnyGame>).transpose().map_err(wire::bad_spec)?;
    let file = RecordFile::new(bytes, game);
    let mut entries = file.entries().skip(first as usize);
    let (mut records, mut problems) = (Vec::new(), Vec::new());
    for entry in entries.by_ref().take(GAMES_ON_A_PAGE) {
        let place = entry.place.clone();
        match entry.check() {
            Ok(record) => records.push(view(&record)),
            Err(problem) => problems.push(shortened(&format!("{place}: {problem}"))),
        }
    }
    let next = entries.next().map(|_| first + GAMES_ON_A_PAGE as u32);
    Ok(Reply::Records { records, problems, next })
}

fn view(record: &Record) -> ReadRecord {
    let (played, fields) = (&record.played, Value::Object(record.fields.clone()));
    let (game, text) = (played.game(), |value: &Value| value.as_str().map(shortened));
    let by_the_rules = played.outcome().map(|_| ending::PLAYED.to_owned());
    ReadRecord {
        played: Played {
            game: game.spec(),
            start: fields["start"].as_str().map(str::to_owned),
            moves: played.move_texts(),
        },
        players: game.seats().iter().map(|seat| text(&fields["players"][seat.index()])).collect(),
        winner: fields["winner"]
            .as_u64()
            .filter(|seat| *seat < game.seats().len() as u64)
            .map(|seat| seat as u8),
        ending: by_the_rules
            .or_else(|| text(&fields["ending"]).filter(|how| how != ending::PLAYED)),
        json: fields.to_string(),
        transcript: record.transcript(),
        pgn: record.pgn(),
    }
}

fn shortened(text: &str) -> String {
    names::clean(text).chars().take(LONGEST_TEXT).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(file: &str, first: u32) -> (Vec<ReadRecord>, Vec<String>, Option<u32>) {
        match read(&hex::encode(file), Some("sticks"), first) {
            Ok(Reply::Records { records, problems, next }) => (records, problems, next),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_file_is_read_in_pages_and_a_bad_game_hides_no_other() {
        let good = r#"{"game": "sticks", "moves": "2 2 2 2", "players": ["Ana", 7]}"#;
        let file = format!(
            "{{\"game\": \"sticks\", \"moves\": \"9\"}}\n{}",
            format!("{good}\n").repeat(24)
        );
        let (records, problems, next) = page(&file, 0);
        assert_eq!((records.len(), problems.len(), next), (19, 1, Some(20)));
        assert!(problems[0].starts_with("line 1: "), "{problems:?}");
        let ReadRecord { played, players, winner, json, transcript, pgn, .. } = &records[0];
        assert_eq!((&players[..], *winner), (&[Some("Ana".to_owned()), None][..], Some(1)));
        for written in [json, transcript, pgn] {
            assert_eq!(page(written, 0).0[0].played, *played, "{written}");
        }
        assert_eq!((page(&file, 20).0.len(), page(&file, 20).2), (5, None));
        assert_eq!(page(&file, u32::MAX), (vec![], vec![], None));
    }

    #[test]
    fn a_file_that_is_too_large_or_not_hexadecimal_is_refused() {
        assert!(read(&"20".repeat((1 << 20) + 1), None, 0).is_err());
        assert!(read("f5d6x", None, 0).is_err());
    }
}
