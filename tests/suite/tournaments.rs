//! Tournaments from the command line.

use serde_json::Value;

use crate::support::{OPERATOR, Server, eventually};

/// No honest player is late within these, even on a loaded machine.
const GENEROUS: &str = "--move 10m --wait 10m";

fn standings(server: &Server, room: &str) -> Value {
    server.run(OPERATOR, &format!("tournament standings {room} --json")).objects().remove(0)
}

#[test]
fn agents_visitors_and_frozen_machines_play_every_game_through_a_crash() {
    let mut server = Server::start();
    server.run(OPERATOR, "room create source --game sticks").text();
    server.run(OPERATOR, "match source machine perfect --games 30").text();
    let players = "--player random --player machine --player machine:source@20";
    server
        .run(OPERATOR, &format!("tournament create sticks {players} --games 10 {GENEROUS}"))
        .text();
    server.run(OPERATOR, "room reset source").text();
    let bots = [("=Ana", "perfect"), ("Bo", "random")].map(|(name, agent)| {
        let join = format!("tournament join sticks --name {name} --agent {agent} --json");
        let bot = server.spawn(name, &join);
        bot.wait_for("You have joined");
        bot
    });
    let live = server.spawn("watcher", "tournament standings sticks --live --json");
    live.wait_for(r#""state":"open""#);
    server.run(OPERATOR, "tournament start sticks").text();
    bots[0].wait_for_times(r#""ending""#, 6);
    server.restart();

    let played = bots.map(|bot| bot.finish().objects().len());
    let last = live.finish().objects().pop().unwrap();
    assert_eq!((played, &last), ([40; 2], &standings(&server, "sticks")));
    assert_eq!((&last["state"], &last["games_finished"]), (&"finished".into(), &100.into()));
    assert_eq!(server.machine("sticks")["games"], 0);

    let table = server.run("Bo", "tournament export sticks");
    assert!(table.text().contains(",3,'=Ana,visitor,"), "{table:?}");
    assert!(table.text().contains(",machine:source@20,machine,"), "{table:?}");
    assert_eq!(server.run("Bo", "tournament export sticks --games").text().lines().count(), 101);
    let records = server.run("Bo", "tournament export sticks --records");
    assert!(records.objects().iter().all(|record| record["ending"] == "played"));
    assert_eq!(records.objects().len(), 100);
    assert!(server.run("Bo", "tournament list sticks").text().contains("finished"));
}

#[test]
fn a_persons_slip_is_not_a_fault() {
    let server = Server::start();
    let rules = format!("--player perfect --games 2 --opening 0 {GENEROUS}");
    server.run(OPERATOR, &format!("tournament create sticks {rules}")).text();
    let mut person = server.spawn("ana", "tournament join sticks --name Ana");
    person.wait_for("You have joined");
    server.run(OPERATOR, "tournament start sticks").text();
    person.type_in(&format!("9\n{}", "1\n".repeat(20)));
    eventually(
        || person.said(),
        || (standings(&server, "sticks")["state"] == "finished").then_some(()),
    );
    let finished = person.finish();
    assert!(finished.stderr.contains("not a legal move"), "{finished:?}");
    assert!(finished.text().contains("Points against"), "{finished:?}");
    assert_eq!(standings(&server, "sticks")["entrants"][1]["forfeits"], 0);
}

#[test]
fn mistakes_are_named() {
    let server = Server::start();
    for (line, status, saying) in [
        ("standings sticks", 2, "no tournament yet"),
        ("create pegs", 2, "for one player"),
        ("create sticks --games 5", 2, "even number"),
        ("create sticks --player machine:./saved.json", 2, "reads no file"),
        ("create sticks --player machine:kalah", 2, "plays kalah"),
        ("create sticks --player machine@7", 2, "no lesson 7"),
        ("create sticks --player machine@last", 2, "names no lesson"),
    ] {
        server.run(OPERATOR, &format!("tournament {line}")).assert_fails(status, saying);
    }
    server.run("ana", "tournament create sticks").assert_fails(1, "host");
    server.run(OPERATOR, "tournament create sticks --player easy").text();
    server.run(OPERATOR, "tournament start sticks").assert_fails(1, "two entrants");
    server.run("ana", "tournament export sticks --id 2").assert_fails(2, "no tournament 2");
}
