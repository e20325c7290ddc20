//! One machine, trained by all who visit.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{OPERATOR, Server, classic_cups, eventually};

fn lesson(record: &Value) -> u64 {
    record["lesson"].as_u64().unwrap()
}

#[test]
fn the_cups_after_200_games_are_what_the_rule_gives_by_hand() {
    let mut server = Server::start();
    let records = server.run("one", "play sticks --agent random --games 200 --json").objects();
    assert_eq!(records.iter().map(lesson).collect::<Vec<_>>(), (1..=200).collect::<Vec<_>>());
    let machine = server.machine("sticks");
    assert_eq!(machine["cups"], classic_cups(&records));
    assert_eq!(machine["wins"], records.iter().filter(|record| record["winner"] == 0).count());

    server.restart();
    assert_eq!(server.machine("sticks"), machine);
}

#[test]
fn with_30_visitors_at_once_every_game_is_one_lesson() {
    let mut server = Server::start();
    let visitors: Vec<_> = (0..30)
        .map(|n| {
            server.spawn(&format!("visitor-{n}"), "play sticks --agent random --games 20 --json")
        })
        .collect();
    let mut records: Vec<Value> =
        visitors.into_iter().flat_map(|visitor| visitor.finish().objects()).collect();
    records.sort_by_key(lesson);
    assert_eq!(records.iter().map(lesson).collect::<Vec<_>>(), (1..=600).collect::<Vec<_>>());
    assert_eq!(
        records.iter().map(|record| record["id"].as_u64()).collect::<BTreeSet<_>>().len(),
        600
    );

    // By now it comes back from a snapshot and the lessons since.
    server.restart();
    let machine = server.machine("sticks");
    assert_eq!((&machine["games"], &machine["cups"]), (&600.into(), &classic_cups(&records)));
}

#[test]
fn a_new_machine_wins_90_percent_of_games_101_to_200_against_perfect() {
    let server = Server::start();
    assert_eq!(server.machine("sticks")["strength"], 3.0 / 16.0);
    let records = server.run("one", "play sticks --agent perfect --games 200 --json").objects();
    let wins = records[100..].iter().filter(|record| record["winner"] == 0).count();
    assert!(wins >= 90, "it won {wins}");
}

#[test]
fn a_match_teaches_only_when_the_host_orders_it() {
    let server = Server::start();
    let guests = server.run("guest", "match sticks machine perfect --games 3 --json");
    assert!(guests.objects().iter().all(|record| record["lesson"].is_null()));
    assert!(guests.stderr.contains("only when the room's host orders it"), "{guests:?}");

    let mut hosts = server.run(OPERATOR, "match sticks perfect machine --games 3 --json").objects();
    server
        .run("guest", "room set sticks matches_teach anyone")
        .assert_fails(1, "only the room's host");
    server.run(OPERATOR, "room set sticks matches_teach anyone").text();
    hosts.extend(server.run("guest", "match sticks machine machine --games 20 --json").objects());
    assert_eq!(hosts.iter().map(lesson).collect::<Vec<_>>(), (1..=23).collect::<Vec<_>>());
    assert_eq!(server.machine("sticks")["cups"], classic_cups(&hosts));
}

#[test]
fn past_the_budget_a_visitor_plays_on_and_is_told_that_it_teaches_nothing() {
    let server = Server::start();
    server.run("host", "room create small --game sticks --set lesson_budget=2").text();
    let guest = server.run("guest", "play small --agent random --games 4 --json");
    let taught: Vec<bool> =
        guest.objects().iter().map(|record| record["lesson"].is_u64()).collect();
    assert_eq!(taught, [true, true, false, false]);
    assert!(guest.stderr.contains("teaches the machine nothing"), "{guest:?}");
    assert_eq!(
        lesson(&server.run("host", "play small --agent random --games 4 --json").objects()[3]),
        6
    );
}

#[test]
fn a_stand_in_plays_out_the_game_of_a_visitor_who_never_returns() {
    let server = Server::with_flags(&["--grace", "200ms"]);
    let mut quitter = server.spawn("quitter", "play sticks");
    quitter.type_in("1\n");
    assert!(quitter.finish().stderr.contains("and then lost. Play in"));

    let taught = || server.records("sticks").pop().filter(|record| record["lesson"] == 1);
    let record = eventually(|| "the stand-in's lesson".into(), taught);
    assert_eq!((&record["ending"], &record["winner"]), (&"abandoned".into(), &0.into()));
    assert_eq!(server.machine("sticks")["games"], 1);
    let back = server.run("quitter", "play sticks --agent random");
    assert!(back.stderr.contains("While you were away: Game 1"), "{back:?}");
}

#[test]
fn a_person_sees_the_draw_the_lesson_the_cups_and_the_strength() {
    let server = Server::start();
    let mut person = server.spawn("person", "play sticks --games 1");
    person.type_in("\u{feff} 1 \r\n\r\nthree\r\n1\r\n1\r\n1\r\n");
    let finished = person.finish();
    for shown in [
        "8 sticks",
        " ball from cup 8 (2 yellow, 2 red) and took ",
        "Lesson 1:\n  cup 8: ",
        "cup 1: ",
        "perfect player is 18.75%",
    ] {
        assert!(finished.text().contains(shown), "{shown} is missing from {finished:?}");
    }
    assert_eq!(finished.stderr, "'three' is not a legal move here; play 1 or 2.\n");
}

#[test]
fn a_machine_whose_seat_cannot_win_says_so() {
    let server = Server::start();
    server.run("host", "room create nine --game sticks:9").text();
    assert!(
        server.run("host", "machine nine").text().contains("cannot win against a perfect player")
    );
    server.run("host", "room set nine machine_seat second").text();
    assert!(server.run("host", "machine nine").text().contains("Moving second, its chance"));
}
