//! `review` in lines, and `completions`.

use serde_json::json;

use crate::support::{Server, run};

#[test]
fn a_review_finds_the_move_that_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let record = r#"{"game": "sticks", "moves": "2 1 1 1 2 1", "players": ["ada", "grace"]}"#;
    std::fs::write(&path, format!("\u{feff}{record}\r\n")).unwrap();
    let path = path.to_str().unwrap();

    let moves = run(&["review", path, "--json"]).objects();
    assert_eq!(
        moves.iter().map(|one| &one["mark"]).collect::<Vec<_>>(),
        ["", "", "??", "", "", ""]
    );
    let blunder = json!({
        "number": 3, "seat": 0, "move": "1", "value": -1, "exact": true,
        "best": "2", "best_value": 1, "mark": "??",
    });
    assert_eq!(moves[2], blunder);
    let said = run(&["review", path]);
    assert!(
        said.text().contains("  3. ada took 1 stick: loses; a blunder: 2 was better (wins)\n"),
        "{said:?}"
    );
    run(&["review", path, "--record", "2"]).assert_fails(2, "holds only 1 record");
    run(&["review", path, "--agent", "nobody"]).assert_fails(2, "nobody");
    run(&["review", "no-such-file"]).assert_fails(2, "give its room and its id");
}

#[test]
fn a_game_on_a_server_can_be_reviewed() {
    let server = Server::start();
    let record = server.run("ada", "match sticks perfect random --json").objects().remove(0);
    let moves = server.run("grace", &format!("review sticks {} --json", record["id"])).objects();
    assert_eq!(
        moves.iter().map(|one| one["move"].clone()).collect::<serde_json::Value>(),
        record["moves"]
    );
    assert!(moves.iter().all(|one| one["value"] == if one["seat"] == 0 { 1 } else { -1 }));
    server.run("grace", "review sticks 99").assert_fails(2, "99");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = run(&["completions", shell]);
        assert!(
            ["leaderboard", "rated"].iter().all(|word| script.text().contains(word)),
            "{shell}"
        );
    }
}
