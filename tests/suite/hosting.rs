//! The host's controls.

use cupmachine_protocol::{HostAction, Request, Terms};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::support::{OPERATOR, Server, classic_cups, eventually, sit};

/// A room `class`, whose host is the user `teacher`.
fn class() -> Server {
    let server = Server::start();
    server.run("teacher", "room create class --game sticks").text();
    server
}

fn play(server: &Server, user: &str, agent: &str, games: u32) -> Vec<Value> {
    server
        .run(user, &format!("play class --name {user} --agent {agent} --games {games} --json"))
        .objects()
}

#[tokio::test]
async fn every_host_action_is_refused_without_the_key() {
    let server = class();
    play(&server, "pupil", "random", 2);
    let before = server.machine("class");
    let actions = [
        HostAction::NextRound {},
        HostAction::Step {},
        HostAction::Reset {},
        HostAction::Rewind { lesson: 1 },
        HostAction::UndoVisitor { visitor: 1 },
        HostAction::RemoveVisitor { visitor: 1 },
        HostAction::ReadmitVisitor { visitor: 1 },
        HostAction::Copy { key: "k".into(), name: "copy".into() },
        HostAction::Delete {},
        HostAction::ExportLessons { after: None },
        HostAction::Guide { lesson: None, step: 0 },
        HostAction::AskGuess { question: "?".into(), options: vec!["a".into(), "b".into()] },
        HostAction::CloseGuess { question: "?".into(), right: None },
        HostAction::Spotlight { visitor: None },
        HostAction::Countdown { seconds: 1 },
        HostAction::Show { scene: None },
    ];
    assert_eq!(actions.len(), HostAction::VARIANTS.len());
    // The operator's key opens only the default rooms.
    for user in ["pupil", OPERATOR] {
        let mut caller = server.enter(user, "class", &[]).await;
        let others = [
            Request::Configure { setting: "pace".into(), value: "paused".into() },
            Request::RecoverHostKey { room: "class".into(), operator_key: String::new() },
        ];
        for request in actions.clone().map(Request::Host).into_iter().chain(others) {
            assert_eq!(caller.refusal(request.clone()).await, "not_host", "{request:?}");
        }
    }
    server.run("pupil", "room train class").assert_fails(1, "only the room's host");
    assert_eq!(server.machine("class"), before);
}

#[test]
fn after_undoing_a_visitor_the_cups_are_those_of_the_other_lessons_alone() {
    let mut server = class();
    let mut honest = play(&server, "pupil", "perfect", 15);
    let thrower = server
        .spawn("thrower", "play class --name thrower --agent greedy:ties=first --games 40 --json");
    honest.extend(play(&server, "pupil", "perfect", 25));
    thrower.finish().text();
    let poisoned = server.machine("class");

    let archive =
        server.run("teacher", "room undo class THROWER --json").objects()[0]["archive"].clone();
    for _ in 0..2 {
        let machine = server.machine("class");
        assert_eq!((&machine["games"], &machine["cups"]), (&json!(40), &classic_cups(&honest)));
        server.restart();
    }
    let records = server.records("class");
    assert_eq!(
        records.iter().filter_map(|record| record["lesson"].as_u64()).collect::<Vec<_>>(),
        (1..=40).collect::<Vec<_>>()
    );
    assert_eq!(records.iter().filter(|record| record["no_lesson"] == "undone").count(), 40);

    let archive = archive.as_str().unwrap();
    server
        .run("teacher", &format!("play {archive} --agent random"))
        .assert_fails(1, "an archive cannot be played");
    let restored = server.run("teacher", &format!("room copy {archive} before --json")).objects()
        [0]["name"]
        .clone();
    assert_eq!(server.machine(restored.as_str().unwrap())["cups"], poisoned["cups"]);
}

#[tokio::test]
async fn a_rewind_and_a_reset_archive_the_machine_and_games_begun_before_teach_nothing() {
    let mut server = class();
    let records =
        server.run("teacher", "room train class --agent perfect --games 520 --json").objects();
    let mut pupil = server.enter("pupil", "class", &[]).await;
    let begun = pupil.seated(sit("machine", Terms::default())).await;
    server.run("teacher", "machine class --lesson 9").text();

    server.run("teacher", "room rewind class 521").assert_fails(2, "choose one from 0 to 520");
    server.run("teacher", "room rewind class 7").text();
    server.restart();
    let mut pupil = server.enter("pupil", "class", &[]).await;
    let resumed = pupil.seated(Request::resume(begun.id(), false)).await;
    assert_eq!(pupil.play_out(resumed).await.no_lesson.as_deref(), Some("undone"));
    let later = play(&server, "pupil", "random", 3);
    assert_eq!(later[0]["lesson"], 8);
    assert_eq!(server.machine("class")["cups"], classic_cups(records[..7].iter().chain(&later)));

    let reset = &server.run("teacher", "room reset class --json").objects()[0];
    assert_eq!(server.machine(reset["archive"].as_str().unwrap())["games"], 10);
    let machine = server.machine("class");
    assert_eq!((&machine["games"], &machine["cups"]), (&json!(0), &json!([])));
    assert!(!server.run("pupil", "rooms").text().contains("class."));
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_the_csv() {
    let server = class();
    server.run("pupil", "play class --name =1+1;@A,\"x\" --agent perfect").text();
    let exported = server.run("teacher", "room lessons class");
    let lines: Vec<&str> = exported.text().lines().collect();
    assert_eq!(lines[0], "lesson,time,visitor,name,machine_seat,result,moves,stand_in_moves");
    assert!(
        lines.len() == 2
            && lines[1].starts_with("1,")
            && lines[1].contains(r#","'=1+1;'@A,""x""",first,"#),
        "{lines:?}"
    );
}

#[test]
fn a_locked_room_keeps_its_class_and_a_removed_visitor_stays_out() {
    let mut server = class();
    play(&server, "pupil", "random", 1);
    let rowdy = server.spawn("rowdy", "play class --name rowdy");
    rowdy.wait_for("Your move");
    server.run("teacher", "room lock class").text();
    let removal = server.run("teacher", "room remove class rowdy");
    rowdy.wait_for("the host has removed you");
    server.restart();

    server.run("stranger", "who class").assert_fails(1, "the room is locked");
    server.run("rowdy", "who class").assert_fails(1, "removed you");
    play(&server, "pupil", "random", 1);
    server.run("teacher", removal.text().split_once("cupmachine ").unwrap().1.trim()).text();
    server.run("teacher", "room unlock class").text();
    for user in ["rowdy", "stranger"] {
        play(&server, user, "random", 1);
    }
}

#[tokio::test]
async fn the_classroom_preset_is_unlisted_and_quiet_with_nicknames_and_one_table_each() {
    let server = Server::start();
    let room = server
        .run("teacher", "room create 7b --game sticks --classroom --json")
        .objects()
        .remove(0);
    let name = room["name"].as_str().unwrap();
    assert_eq!((&room["unlisted"], name.len()), (&json!(true), "7b-".len() + 20));
    let mut pupil = server.enter("own-name", name, &[]).await;
    let seated = pupil.seated(sit("machine", Terms::default())).await;
    assert_eq!(pupil.refusal(sit("machine", Terms::default())).await, "limit_reached");
    assert_eq!(pupil.refusal(Request::Say { text: "hello".into() }).await, "not_allowed");
    let nickname = pupil.snapshot.name.clone();
    assert_eq!(pupil.play_out(seated).await.players[1], nickname);
    for line in [format!("machine {name}"), format!("room lessons {name}"), format!("who {name}")] {
        let shown = server.run("teacher", &line);
        assert!(
            shown.text().contains(&nickname) && !shown.text().contains("own-name"),
            "{shown:?}"
        );
    }
}

#[test]
fn a_class_is_run_from_the_terminal_and_a_copy_keeps_its_nicknames() {
    let server = Server::start();
    let json = |line: &str| server.run("teacher", &format!("{line} --json")).objects().remove(0);
    let room = json("room create 5ème(C) --game sticks --classroom --set first_names=on");
    let name = room["name"].as_str().unwrap();
    assert!(name.starts_with("5eme-c-") && room["settings"]["title"] == "5ème(C)", "{room}");
    for (user, line) in [
        ("pupil", "room first-name ROOM Zoé"),
        ("teacher", "room step ROOM"),
        ("teacher", "room spotlight ROOM zoé"),
        ("teacher", "room round ROOM"),
        ("pupil", "play ROOM --agent random"),
        ("teacher", "room guide ROOM sticks 2"),
        ("teacher", "room countdown ROOM 1m"),
        ("teacher", "room show ROOM podium"),
        ("teacher", "room guess ROOM Which? red blue"),
        ("pupil", "room answer ROOM b"),
    ] {
        server.run(user, &line.replace("ROOM", name)).text();
    }
    assert_eq!(json(&format!("room reveal {name} blue"))["tally"], json!([0, 1]));
    let class = json(&format!("room class {name}"));
    let pupil = &class["pupils"][0];
    assert_eq!((&pupil["first_name"], &pupil["lessons"]), (&json!("Zoé"), &json!(1)), "{class}");
    assert!(
        server.run("teacher", &format!("room class {name}")).text().contains("1 pupil, 0 here")
    );
    let csv = server.run("teacher", &format!("room lessons {name} --excel"));
    assert!(csv.text().starts_with("\u{feff}lesson,"));

    let copy = json(&format!("room copy {name} next"));
    assert_eq!(copy["settings"]["pace"], "free");
    let machine = json(&format!("machine {}", copy["name"].as_str().unwrap()));
    assert_eq!(machine["trainers"][0]["name"], pupil["name"]);
}

#[test]
fn a_deleted_room_leaves_no_data_and_frees_its_name() {
    let server = class();
    server.run("pupil", "play class --agent random --rated").text();
    server.run("teacher", "room reset class").text();
    let watcher = server.spawn("pupil", "play class");
    watcher.wait_for("Your move");
    server.run("teacher", "room delete class").assert_fails(2, "--yes");
    server.run("teacher", "room delete class --yes").text();
    watcher.wait_for("the host has deleted this room");

    let database = rusqlite::Connection::open(server.database()).unwrap();
    for rows in [
        "tables",
        "games",
        "game_visitors",
        "lessons",
        "milestones",
        "trainers",
        "pupils",
        "ratings WHERE kind = 'machine'",
        "rooms WHERE name LIKE 'class%'",
    ] {
        let count =
            || database.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0));
        eventually(|| format!("no {rows}"), || (count() == Ok(0)).then_some(()));
    }
    server.run("other", "room create class --game inverted").text();
    assert_eq!(play(&server, "pupil", "random", 1)[0]["game"], "inverted");
}

#[test]
fn the_operator_recovers_a_lost_host_key() {
    let server = class();
    server.run("pupil", "room recover class").assert_fails(1, "only the server's operator");
    let key = server.run(OPERATOR, "room recover class --json").objects()[0]["host_key"].clone();
    server.run("teacher", "room pause class").assert_fails(1, "only the room's host");
    server.run("teacher", &format!("room pause class --host-key {}", key.as_str().unwrap())).text();
}
