//! A room's machine over its life: strength, history, past selves, files and snapshots.

use std::fs;

use cupmachine_protocol::{NewRoom, Request, code};
use serde_json::{Value, json};

use crate::support::{OPERATOR, Server, eventually};

fn teach(server: &Server, room: &str, opponent: &str, games: u32) {
    let order = format!("match {room} machine {opponent} --games {games} --pace 0ms --json");
    assert_eq!(server.run(OPERATOR, &order).objects().len(), games as usize);
}

fn use_patterns(server: &Server) {
    server.run(OPERATOR, "room delete kalah --yes").text();
    server.run(OPERATOR, "room create kalah --game kalah --rule patterns").text();
}

fn ask(server: &Server, line: &str) -> Value {
    server.run(OPERATOR, &format!("machine {line} --json")).objects().remove(0)
}

fn export(server: &Server, line: &str, name: &str) -> (String, Vec<u8>) {
    let path = server.path(name).display().to_string();
    server.run(OPERATOR, &format!("machine {line} --export {path}")).text();
    let bytes = fs::read(&path).unwrap();
    (path, bytes)
}

#[test]
fn a_large_game_gets_pattern_cups_whose_strength_is_measured_without_teaching() {
    let mut server = Server::start();
    use_patterns(&server);
    teach(&server, "kalah", "greedy:noise=0.3", 200);
    eventually(
        || "a late measurement".into(),
        || (server.machine("kalah")["measured"]["lesson"] == 200).then_some(()),
    );
    let machine = server.machine("kalah");
    assert_eq!((&machine["rule"], &machine["games"]), (&json!("patterns"), &json!(200)));
    let at_first = machine["history"][0]["strength"]["value"].as_f64().unwrap();
    assert!(machine["strength"].as_f64().unwrap() > at_first, "{machine}");
    assert_eq!(machine["trainers"], json!([]), "the computer's games are credited to nobody");

    let text = server.run(OPERATOR, "machine kalah").text().to_owned();
    for part in ["Its strength after lesson 200", "recent win rate", "expects"] {
        assert!(text.contains(part), "{text}");
    }
    let choices = &ask(&server, "kalah --moves 3")["choices"];
    assert_eq!(choices.as_array().unwrap().len(), 5);
    assert!(choices[0]["patterns"][0]["pattern"].is_string(), "{choices}");

    server.restart();
    assert_eq!(server.machine("kalah"), machine);
}

#[test]
fn the_cups_after_any_lesson_are_those_that_the_room_had_then() {
    let server = Server::start();
    let mut seen = vec![server.machine("sticks")];
    for games in [7, 493, 30] {
        teach(&server, "sticks", "random", games);
        seen.push(server.machine("sticks"));
    }
    for then in seen {
        let past = ask(&server, &format!("sticks --lesson {}", then["games"]));
        for field in ["games", "wins", "cups", "strength", "history"] {
            assert_eq!(past[field], then[field], "{field}");
        }
    }
    server.run(OPERATOR, "machine sticks --lesson 531").assert_fails(2, "choose one from 0 to 530");
    server.run(OPERATOR, "machine sticks --moves 2,2,2,2").assert_fails(2, "the game is over");
}

#[test]
fn reopening_a_room_does_not_read_the_lessons_before_its_snapshot() {
    let mut server = Server::start();
    teach(&server, "sticks", "random", 520);
    let before = server.machine("sticks");
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let has_snapshot = "SELECT 1 FROM machines WHERE lesson = 500";
    eventually(|| "the snapshot".into(), || database.query_row(has_snapshot, [], |_| Ok(())).ok());
    server.kill();
    database.execute("UPDATE lessons SET moves = 'unreadable' WHERE number <= 500", []).unwrap();
    drop(database);
    server.restart();
    assert_eq!(server.machine("sticks"), before);
}

#[test]
fn a_room_starts_from_an_exported_machine_and_goes_on_learning() {
    let mut server = Server::start();
    use_patterns(&server);
    teach(&server, "kalah", "random", 60);
    let (path, file) = export(&server, "kalah", "kalah.json");
    assert!(file.len() > 300_000, "it must take several pages each way");
    server.run(OPERATOR, &format!("room create heir --from {path}")).text();
    assert_eq!(ask(&server, "heir")["choices"], ask(&server, "kalah")["choices"]);

    teach(&server, "heir", "random", 3);
    let (_, taught) = export(&server, "heir", "taught.json");
    server.restart();
    let heir = ask(&server, "heir --moves 1");
    assert_eq!((&heir["games"], &heir["inherited"]), (&json!(3), &json!(60)));
    assert!(export(&server, "heir", "again.json").1 == taught && taught != file);
    assert!(export(&server, "heir --lesson 0", "origin.json").1 == file);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name_and_makes_no_room() {
    let server = Server::start();
    teach(&server, "sticks", "random", 5);
    let (path, file) = export(&server, "sticks", "sticks.json");
    let rooms = || server.run(OPERATOR, "rooms --json").objects().len();
    let before = (rooms(), server.machine("sticks"));
    let create = |rest: &str| server.run(OPERATOR, &format!("room create {rest} --from {path}"));

    create("new --game kalah")
        .assert_fails(2, "sticks.json is a machine for sticks, not for kalah");
    create("new --rule menace").assert_fails(2, "has the rule classic, not menace");
    create("sticks").assert_fails(2, "there is already a room");
    fs::write(&path, &file[..file.len() / 2]).unwrap();
    create("new").assert_fails(2, "sticks.json is damaged");
    assert_eq!((rooms(), server.machine("sticks")), before);
}

#[tokio::test]
async fn the_server_checks_an_upload_itself() {
    let server = Server::start();
    let (_, file) = export(&server, "sticks", "sticks.json");
    let file = String::from_utf8(file).unwrap();
    let mut caller = server.enter("ada", "sticks", &[]).await;
    let upload = |offset, text: &str| Request::UploadMachine { offset, text: text.to_owned() };
    let create = |game: &str| {
        let (key, name, game) = ("k".to_owned(), "new".to_owned(), game.to_owned());
        Request::CreateRoom(NewRoom { key, name, game, from_upload: true, ..NewRoom::default() })
    };
    assert_eq!(caller.refusal(create("sticks")).await, code::OUT_OF_ORDER);
    assert_eq!(caller.refusal(upload(9, "late")).await, code::OUT_OF_ORDER);
    for (text, game) in [(&file[1..], "sticks"), (&file[..], "kalah")] {
        caller.ask(upload(0, text)).await;
        assert_eq!(caller.refusal(create(game)).await, code::BAD_VALUE);
    }
}

#[test]
fn a_full_machine_plays_on_and_says_so() {
    let server = Server::start();
    server.run(OPERATOR, "room create small --game kalah --rule classic:cups=30").text();
    teach(&server, "small", "random", 20);
    let machine = server.machine("small");
    assert_eq!((&machine["full"], machine["cups"].as_array().unwrap().len()), (&json!(true), 30));
    assert!(server.run(OPERATOR, "machine small").text().contains("It is full"));
    let too_large =
        server.run(OPERATOR, "room create large --game kalah --rule classic:cups=9000000");
    too_large.assert_fails(2, "lower cups=");
    server.run(OPERATOR, "room create widest --game dots:5x5 --rule classic").text();
}
