use serde_json::{Value, json};

use crate::support::{Finished, Server, run};

fn replay(contents: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    run(&[&["replay", file.path().to_str().unwrap()], flags].concat())
}

const RECORD: &str =
    r#"{"game": "Kalah:2x2", "moves": ["1", "2"], "players": ["ada", "bo"], "id": 9}"#;

#[test]
fn a_record_is_recomputed_and_keeps_its_other_fields() {
    let expected = json!({
        "game": "Kalah:2x2", "moves": ["1", "2"], "players": ["ada", "bo"], "id": 9,
        "movers": [0, 0], "legal_counts": [2, 1], "score": [2, 6], "winner": 1, "finished": true,
        "position": "0,0 0,0 2,6 1",
    });
    assert_eq!(replay(RECORD, &["--json"]).objects(), [expected]);
    let shown = replay(RECORD, &[]);
    assert!(
        shown.text().starts_with("  1. ada sowed 2 seeds from pit 1 and earned another move\n")
    );
    assert!(shown.text().ends_with("kalah:2x2, 2 moves: bo won 6 to 2\n"));
}

#[test]
fn files_as_people_save_them_read_alike() {
    let clean = replay(format!("{RECORD}\n{RECORD}\n"), &["--json"]).objects();
    let value: Value = serde_json::from_str(RECORD).unwrap();
    let windows = format!("\u{feff}\r\n{RECORD}\r\n\r\n{RECORD}\r\n");
    for contents in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        format!("```json\n# two games\n{RECORD}\n// again\n{RECORD}\n```").into_bytes(),
        serde_json::to_vec_pretty(&[&value, &value]).unwrap(),
        RECORD.replace(r#"["1", "2"]"#, "[1, 2]").repeat(2).into_bytes(),
        RECORD.replace(r#"["1", "2"]"#, r#""1 2""#).repeat(2).into_bytes(),
    ] {
        assert_eq!(replay(contents, &["--json"]).objects(), clean);
    }
}

#[test]
fn a_bad_record_is_placed_and_the_others_still_replay() {
    for (bad, problem) in [
        (
            r#"{"game": "kalah", "moves": ["3", "3"]}"#,
            "line 3: move 2: '3' is an empty pit; play 1",
        ),
        (r#"{"game": "kalah", "moves": ["3", "#, "line 3: not JSON"),
        (r#"{"game": "chess", "moves": []}"#, "line 3: there is no game 'chess'"),
        (r#"{"game": "kalah"}"#, "line 3: \"moves\" is missing"),
        (
            r#"{"game": "sticks:1", "moves": ["1", "1"]}"#,
            "move 2: '1' cannot be played: the game is over",
        ),
    ] {
        let replayed = replay(format!("{RECORD}\n\n{bad}\n{RECORD}\n"), &["--json"]);
        replayed.assert_fails(2, problem);
        assert_eq!(replayed.stdout.lines().count(), 2);
    }
    replay("\n", &[]).assert_fails(2, "holds no record");
    run(&["replay", "no-such-file"]).assert_fails(2, "cannot read no-such-file");
}

#[test]
fn a_false_result_is_corrected_or_refused() {
    let boast = r#"{"game": "kalah:2x2", "moves": ["1", "2"], "winner": 0}"#;
    let lenient = replay(boast, &["--json"]);
    assert_eq!(lenient.objects()[0]["winner"], 1);
    assert!(lenient.stderr.contains("its moves give a different winner"));
    replay(boast, &["--strict"]).assert_fails(2, "its moves give a different winner");
}

#[test]
fn a_resignation_keeps_its_winner_and_names_stay_text() {
    let resigned = r#"{"game": "kalah", "moves": ["3"], "players": ["a\u001b[2J\n", "b"], "winner": 0, "ending": "resigned"}"#;
    let record = &replay(resigned, &["--json", "--strict"]).objects()[0];
    assert_eq!((&record["winner"], &record["finished"]), (&json!(0), &json!(false)));
    assert!(replay(resigned, &[]).text().ends_with("kalah, 1 move: a[2J won (resigned)\n"));
}

#[test]
fn the_winner_of_a_resigned_game_must_be_a_seat() {
    let resigned = r#"{"game": "kalah", "moves": ["3"], "winner": 7, "ending": "resigned"}"#;
    assert_eq!(replay(resigned, &["--json"]).objects()[0]["winner"], Value::Null);
    replay(resigned, &["--strict"]).assert_fails(2, "a different winner");
}

#[test]
fn a_seed_changes_nothing() {
    assert_eq!(replay(RECORD, &["--seed", "1"]).text(), replay(RECORD, &[]).text());
}

#[test]
fn a_transcript_replays_exports_and_trains() {
    let short = "1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5 64-0";
    assert_eq!(
        replay(short, &["--strict", "--export", "transcript"]).text(),
        "e6f4e3f6g5d6e7f5c5\n"
    );
    let pgn = replay("1 2", &["--game", "kalah:2x2", "--export", "pgn"]);
    assert!(replay(pgn.text(), &["--strict"]).text().ends_with("seat 1 won 6 to 2\n"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{short}\n{short}\n")).unwrap();
    let path = file.path().to_str().unwrap();
    let trained = run(&[
        "train",
        "reversi",
        "--rule",
        "classic",
        "--records",
        path,
        "--test",
        "random",
        "--json",
    ]);
    assert_eq!(trained.objects().last().unwrap()["games"], 2);
    assert_eq!(run(&["review", path, "--agent", "greedy", "--json"]).objects().len(), 9);
}

#[test]
fn a_room_s_games_export_as_pgn() {
    let server = Server::start();
    server.run("ana", "play reversi --vs random --agent random --games 2").text();
    let exported = server.run("ana", "games reversi --export pgn");
    let read_back = replay(exported.text(), &["--strict", "--json"]).objects();
    let moves =
        |records: &[Value]| Vec::from_iter(records.iter().map(|record| record["moves"].clone()));
    assert_eq!(moves(&read_back), moves(&server.run("ana", "games reversi --json").objects()));
}

#[test]
fn a_search_starts_from_moves_and_positions_as_people_write_them() {
    let think =
        |moves| run(&["think", "reversi", "--agent", "corners", "--seed", "1", "--moves", moves]);
    assert_eq!(think("c4c3e6b4a4a5b2a3c1").text(), think("c4 c3 e6 b4 a4 a5 b2 a3 pass c1").text());
    let value = |game, position| {
        run(&["solve", game, "--position", position, "--json"]).objects()[0]["value"].clone()
    };
    assert_eq!(value("kalah", "<3,0,0,2,2,2,2,2,2>"), value("kalah:3x2", "2,2,2 2,2,2 0,0 0"));
    assert_eq!(value("kalah", "0,0,0,0,2,1 0,0,0,0,0,1 0,0 0"), 2);
}

#[test]
fn a_machine_file_in_utf_16_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    run(&["train", "sticks", "--games", "20", "--save", path]).text();
    let test = || {
        run(&[
            "arena",
            "sticks",
            &format!("machine:{path}"),
            "random",
            "--games",
            "20",
            "--seed",
            "1",
            "--json",
        ])
        .objects()
    };
    let (clean, text) = (test(), format!("\u{feff}{}", std::fs::read_to_string(path).unwrap()));
    std::fs::write(path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(test()[0]["wins"], clean[0]["wins"]);
}
