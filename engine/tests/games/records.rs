//! Games as people and other programs write them.

use cupmachine_engine::records::{Record, RecordFile};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};
use serde_json::json;

/// The shortest game: Black takes every disc.
const SHORT: [&str; 9] = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];
const START: &str = "---------------------------O*------*O--------------------------- *";

fn read(contents: impl AsRef<[u8]>, game: Option<&AnyGame>) -> Vec<Result<Record, String>> {
    let file = RecordFile::new(contents.as_ref().to_vec(), game.cloned());
    file.entries().map(|entry| entry.check()).collect()
}

fn only(contents: &str) -> Record {
    let mut records = read(contents, None);
    assert_eq!(records.len(), 1, "{contents}");
    records.remove(0).expect(contents)
}

fn wthor(games: u8, black_discs: u8) -> Vec<u8> {
    let header = [20, 24, 1, 1, games, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    let mut game = vec![1, 0, 7, 0, 0, 1, black_discs, 64, 65, 46, 35, 66, 57, 64, 75, 56, 53];
    game.resize(68, 0);
    [header.to_vec(), game.repeat(games.into())].concat()
}

#[test]
fn every_format_gives_the_same_game_once_or_twice() {
    let ggf = format!(
        "1 (;GM[Othello]PB[A]PW[B]RE[+64.000]TY[8]BO[8 {START}]B[e6//0.1]W[F4/-2.5/3]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5];)"
    );
    for text in [
        "e6f4e3f6g5d6e7f5c5",
        "E6 F4, E3 F6; G5 D6 E7 F5 C5 64-0",
        "1.e6 f4 2.e3 f6 3. g5 d6 4) e7 f5 5. c5 +64",
        "# a note\r\n1. e6 f4\r\n2. e3 f6\r\n3. g5 d6\r\n4. e7 f5\r\n5. c5",
        "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5",
        "[Black \"A \"the\" first\"]\n[Result \"64-0\"]\n\n1. e6 {a (bad) [start \"x\"]} f4?! (1... d6 2. c5)\n2. e3 $1 f6 ; so\n3. g5 d6 4. e7 f5 5. c5 64-0",
        "(;FF[4]GM[2]SZ[8]C[a \\] (note)]AB[ed][de]AW[dd][ee]RE[B+64];B[ef];W[fd](;B[ec];W[ff];B[ge];W[df];B[eg];W[fe];B[ce])(;B[gc]))",
        &ggf,
        r#"{"game": "reversi", "moves": "e6f4e3f6g5d6e7f5c5", "score": [64, 0]}"#,
    ] {
        let record = only(text);
        assert_eq!(record.played.move_texts(), SHORT, "{text}");
        assert!(record.corrected.is_empty() && !record.fields.contains_key("start"), "{record:?}");
        assert_eq!(record.fields["score"], json!([13, 0]));
        let windows = format!("\u{feff}{text}\r\n{text}\r\n");
        let twice =
            read(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), None);
        assert_eq!(twice.len(), 2, "{text}");
        assert!(
            twice.iter().all(|again| again.as_ref().unwrap().fields == record.fields),
            "{text}"
        );
    }
}

#[test]
fn a_wthor_file_gives_its_games_and_its_scores_are_checked() {
    let records = read(wthor(2, 64), None);
    assert_eq!(records.len(), 2);
    let record = records[1].as_ref().unwrap();
    assert_eq!(
        (record.played.move_texts(), record.corrected.len()),
        (SHORT.map(String::from).into(), 0)
    );
    assert_eq!(record.fields["players"], json!(["player 7", "player 256"]));
    assert_eq!(read(wthor(1, 40), None)[0].as_ref().unwrap().corrected, ["score"]);
}

#[test]
fn a_forced_pass_may_be_left_out_or_written_in_any_way() {
    for pass in ["", "PA", "--", "pass"] {
        for joint in ["", " "] {
            let text = ["c4", "c3", "e6", "b4", "a4", "a5", "b2", "a3", pass, "c1"].join(joint);
            assert_eq!(only(&text).played.move_texts()[8..], ["pass", "c1"], "{text}");
        }
    }
    let error = read("c4 -- e6", None).remove(0).unwrap_err();
    assert!(error.starts_with("move 2: 'pass' is only for a player with no other move"), "{error}");
}

#[test]
fn a_set_up_board_is_where_play_begins() {
    let start = format!("XO{}X{} X", "-".repeat(60), "O");
    for text in [
        format!("{start};c1"),
        "[FEN \"6pP/8/8/8/8/8/8/pP6 b - - 0 1\"]\n1. c1 *".to_owned(),
        format!("(;GM[Othello]BO[8 {}]B[c1];)", start.replace('X', "*")),
        "(;GM[2]AE[dd:ee]AB[aa][gh]AW[b1][hh]PL[B];B[ca])".to_owned(),
    ] {
        let record = only(&text);
        assert_eq!(
            (&record.fields["start"], &record.fields["score"]),
            (&json!(start), &json!([4, 1]))
        );
    }
}

#[test]
fn a_result_stands_for_a_game_that_was_not_played_out() {
    for (text, result) in [
        ("(;GM[2]PW[Bo]RE[W+R];B[ef])", "Bo won (resigned)"),
        (&format!("(;GM[Othello]RE[+12.00:t]BO[8 {START}]B[e6];)"), "seat 0 won (timeout)"),
        ("[Result \"0-64\"]\ne6", "seat 1 won (adjudicated)"),
        ("[Result \"*\"]\ne6 *", "not finished"),
    ] {
        let record = only(text);
        assert_eq!((record.result().as_str(), record.corrected.len()), (result, 0));
    }
}

#[test]
fn what_cannot_be_read_is_named_and_placed() {
    for (text, place, cause) in [
        ("\nhello", "line 2", "not JSON, PGN, SGF or GGF, and as a transcript of reversi"),
        ("e6f4e9", "line 1", "move 3: 'e9' is off the board"),
        ("e6f4e", "line 1", "move 3: 'e' is not a square"),
        ("(;GM[1];B[dd])", "line 1", "not Othello"),
        ("(;GM[Othello]TY[8a];)", "line 1", "fewer discs win"),
        ("(;GM[2]SZ[10])", "line 1", "4x4, 6x6 or 8x8"),
        ("(;GM[2]AB[zz])", "line 1", "'zz', which is not a square"),
        ("(;GM[2];B[ef])\n\n(;GM[2];B[e", "line 3", "no closing bracket"),
        ("[Event \"a\"]\ne6\n\n[Variant \"chess\"]\ne4", "line 4", "there is no game 'chess'"),
    ] {
        let last = RecordFile::new(text.into(), None).entries().last().unwrap();
        assert_eq!(last.place, place);
        let error = last.check().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_exported_game_reads_back() {
    let mut random = Random::seeded(1);
    for spec in AnyGame::FEATURED.iter().chain(&["reversi:4x4"; 20]) {
        let game: AnyGame = spec.parse().unwrap();
        let mut played = Playthrough::new(game.clone());
        while let Some(chosen) = random.pick(played.legal_moves()) {
            played.play(chosen);
        }
        let (start, moves) = (game.position_text(&played.turns()[1].before), played.move_texts());
        for fields in [
            json!({"game": spec, "moves": moves, "players": ["Zoë \"Z\" \\", "bo"]}),
            json!({"game": spec, "moves": moves[1..], "start": start}),
            json!({"game": spec, "moves": moves[..1], "winner": 0, "ending": "timeout"}),
        ] {
            let record = Record::check(fields).unwrap();
            let from_pgn = only(&record.pgn());
            assert!(from_pgn.corrected.is_empty(), "{from_pgn:?}");
            assert_eq!(
                (from_pgn.played.turns(), from_pgn.result()),
                (record.played.turns(), record.result())
            );
            let from_line = read(record.transcript(), Some(&game)).remove(0).unwrap();
            assert_eq!(from_line.played.turns(), record.played.turns());
        }
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = Random::seeded(2);
    let samples = [
        wthor(1, 64),
        only("e6f4e3").pgn().into(),
        "[FEN \"6pP/8/8/8/8/8/8/pP6 b\"]\n1. c1 {é} 4-1".into(),
        "(;GM[2]SZ[8]AE[dd:ee]AB[aa]PL[W]RE[W+3];B[ef](;W[é]))".into(),
        format!("{START};1. e6 f4\n2. e3 1-0").into(),
    ];
    let mut read_back = 0;
    for round in 0..5000 {
        let mut bytes: Vec<u8> = samples[round % samples.len()].clone();
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| random.below(bytes.len() as u64) as usize);
            bytes[to] = if round % 3 == 0 { random.below(256) as u8 } else { bytes[from] };
        }
        read_back += read(bytes, None).iter().flatten().count();
    }
    assert!(read_back > 100);
}

#[test]
fn pegs_and_kalah_read_the_forms_of_their_literature() {
    let pegs = Playthrough::replay("pegs".parse().unwrap(), ["d6-d4", "B5-D5"]).unwrap();
    assert_eq!(pegs.move_texts(), ["29-17", "22-24"]);
    let kalah: AnyGame = "kalah:3x4".parse().unwrap();
    let puzzle = kalah.parse_position("<3, 10,2, 1,2,3, 4,1,0>").unwrap();
    assert_eq!(kalah.position_text(&puzzle), "1,2,3 4,1,0 10,2 0");
    let error = kalah.parse_position("<2,0,0,1,1,1,1>").unwrap_err().to_string();
    assert!(error.contains("it has 2 pits a side, not 3"), "{error}");
}
