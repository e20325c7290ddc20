use serde_json::{Value, json};

use crate::support::{Finished, run};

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
