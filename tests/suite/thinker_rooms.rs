//! Rooms whose machine thinks, and what they show of its progress.

use std::fs;

use serde_json::{Value, json};

use crate::support::{OPERATOR, Server, eventually};

/// Thinks little, so that the tests are quick.
const RULE: &str = "thinker:look=100,practice=500";

fn create(server: &Server, room: &str, game: &str, rule: &str) {
    server.run(OPERATOR, &format!("room create {room} --game {game} --rule {rule}")).text();
}

fn play(server: &Server, user: &str, room: &str, games: u32) {
    server
        .run(user, &format!("play {room} --agent random --games {games} --name {user} --json"))
        .text();
}

fn export(server: &Server, line: &str) -> Vec<u8> {
    let path = server.path("machine.json");
    server.run(OPERATOR, &format!("machine {line} --export {}", path.display())).text();
    let file = fs::read(&path).unwrap();
    fs::remove_file(path).unwrap();
    file
}

fn practised(server: &Server, room: &str) -> Value {
    let ask =
        || server.run(OPERATOR, &format!("machine {room} --moves 1 --json")).objects().remove(0);
    eventually(
        || "the practice".into(),
        || Some(ask()).filter(|machine| machine["unpractised"] == 0),
    )
}

#[test]
fn new_rooms_think_unless_their_cups_are_the_point() {
    let server = Server::start();
    let rooms = server.run(OPERATOR, "rooms --json").objects();
    let rule = |name: &str| rooms.iter().find(|room| room["name"] == name).unwrap()["rule"].clone();
    assert_eq!(
        ["kalah", "connect4", "pegs", "sticks"].map(rule),
        ["thinker", "thinker", "thinker", "classic"]
    );
}

#[test]
fn a_thinker_is_a_function_of_its_lessons() {
    let mut server = Server::start();
    create(&server, "class", "kalah:4x3", RULE);
    play(&server, "ana", "class", 12);
    play(&server, "bo", "class", 8);
    let (before, early) = (practised(&server, "class"), export(&server, "class --lesson 12"));
    server.kill();
    server.restart();
    let after = practised(&server, "class");
    assert_eq!((&after["games"], &after["choices"]), (&json!(20), &before["choices"]));

    server.run(OPERATOR, "room copy class twin").text();
    assert!(export(&server, "twin") == export(&server, "class"));
    server.run(OPERATOR, "room rewind twin 12").text();
    assert!(export(&server, "twin") == early);
    server.run(OPERATOR, "room undo class ana").text();
    assert_eq!(practised(&server, "class")["games"], 8);
    server.run(OPERATOR, "tournament create class --player machine --player easy --games 2").text();
    server.run(OPERATOR, "tournament start class").text();
    eventually(|| "the tournament".into(), || (server.records("class").len() == 22).then_some(()));
    server.run(OPERATOR, &format!("check --db {}", server.database().display())).text();
}

#[test]
fn a_copy_learns_the_same_lessons_by_another_rule() {
    let server = Server::start();
    create(&server, "old", "kalah:4x3", "patterns");
    play(&server, "ana", "old", 30);
    server.run(OPERATOR, "room copy old new --rule thinkr").assert_fails(2, "thinker");
    server.run(OPERATOR, &format!("room copy old new --rule {RULE}")).text();
    let (old, new) = (practised(&server, "old"), practised(&server, "new"));
    assert_eq!(
        (&new["rule"], &new["wins"], &new["trainers"]),
        (&json!(RULE), &old["wins"], &old["trainers"])
    );
    server.run(OPERATOR, "room copy new back --rule patterns").text();
    assert!(export(&server, "back") == export(&server, "old"));
    play(&server, "bo", "new", 1);
    assert_eq!(practised(&server, "new")["games"], 31);
    server.run(OPERATOR, &format!("check --db {}", server.database().display())).text();
}

#[test]
fn training_ends_with_the_strength_and_level_that_it_reached() {
    let server = Server::start();
    create(&server, "class", "kalah:4x3", "patterns");
    let told =
        server.run(OPERATOR, "room train class --agent random --games 200").text().to_owned();
    assert!(told.contains("strength after lesson 200") || told.contains("See it later"), "{told}");
    let tested = || {
        Some(practised(&server, "class")["level"].clone())
            .filter(|level| level["lesson"].as_u64() >= Some(150))
    };
    let level = eventually(|| "the level".into(), tested);
    let rooms = server.run(OPERATOR, "rooms --json").objects();
    assert_eq!(rooms.iter().find(|room| room["name"] == "class").unwrap()["level"], level);
    let board = server.run(OPERATOR, "leaderboard class").text().to_owned();
    assert!(board.contains(level["words"].as_str().unwrap()), "{board}");
}

#[test]
fn a_player_is_told_why_and_what_the_game_taught() {
    let server = Server::start();
    create(&server, "class", "kalah:3x3", RULE);
    let mut player = server.spawn("ana", "play class --seat 1");
    player.type_in("why\n");
    player.wait_for("As it sees that position now");
    player.wait_for("expects");
    player.type_in("2\nresign\n");
    player.wait_for("as a stand-in played it out");
    player.wait_for("What this game taught it");
}

#[test]
fn attempts_at_a_game_for_one_are_not_the_machines_wins() {
    let server = Server::start();
    create(&server, "cross", "pegs:cross", "classic");
    play(&server, "ana", "cross", 3);
    let told = server.run("ana", "machine cross").text().to_owned();
    assert!(
        told.contains("visitors' and its own") && told.contains("You have given it 3 lessons"),
        "{told}"
    );
    assert!(!told.contains("win rate") && !told.contains("it won"), "{told}");
}
