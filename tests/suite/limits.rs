//! The server's limits, its metrics, and the load command.

use std::io::Read;
use std::net::TcpStream;

use cupmachine_protocol::{ClientMessage, Request, ServerMessage};

use crate::support::{OPERATOR, Server};

fn metric(server: &Server, name: &str) -> u64 {
    let text = server.http_get("/metrics", "");
    text.lines()
        .find_map(|line| line.strip_prefix(&format!("cupmachine_{name} ")))
        .expect(&text)
        .parse()
        .unwrap()
}

#[test]
fn metrics_count_what_was_played_and_name_no_room() {
    let server = Server::start();
    let records = server.run("one", "play takeaway --agent random --games 5 --json").objects();
    let moves: usize = records.iter().map(|record| record["moves"].as_array().unwrap().len()).sum();
    assert_eq!(
        ["moves_total", "games_total", "lessons_total"].map(|name| metric(&server, name)),
        [moves as u64, 5, 5]
    );
    assert!(!server.http_get("/metrics", "").contains("takeaway"));
}

#[test]
fn visitors_are_forgotten_while_other_rooms_are_being_deleted() {
    let server = Server::start();
    let lines = [200, 220, 240, 260].map(|ms| format!("load --games 5 --duration {ms}ms"));
    for load in lines.map(|line| server.spawn("one", &line)) {
        load.finish().text();
    }
}

#[test]
fn load_plays_watches_and_leaves_nothing_behind() {
    let server = Server::with_flags(&["--think-time", "20ms"]);
    let report = server
        .run("one", "load --games 3 --spectators 40 --idle 5 --thinkers 1 --duration 3s --json")
        .objects()
        .remove(0);
    let moves = report["moves"].as_u64().unwrap();
    assert!(
        moves > 0
            && moves <= metric(&server, "moves_total")
            && report["moves_watched"].as_u64() > Some(0),
        "{report}"
    );
    let database = rusqlite::Connection::open(server.database()).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM games", [], |row| row.get(0)), Ok(0));
}

#[tokio::test]
async fn a_visitor_over_its_rate_is_slowed_and_loses_nothing() {
    let server = Server::with_flags(&["--max-rate", "100"]);
    let mut caller = server.enter("one", "sticks", &[]).await;
    for id in 0..200 {
        caller
            .connection
            .send(&ClientMessage { id, request: Request::GetMachine { offset: None, limit: None } })
            .await
            .unwrap();
    }
    for sent in 0..200 {
        assert!(
            matches!(caller.connection.receive().await, Ok(ServerMessage::Reply { id, .. }) if id == sent)
        );
    }
    assert!(metric(&server, "throttled_total") > 0);
}

#[test]
fn new_rooms_and_visitors_are_capped_but_known_visitors_go_on() {
    let server = Server::with_flags(&["--max-new-rooms", "1", "--max-new-visitors", "2"]);
    for user in ["one", "two"] {
        server.run(user, &format!("room create {user} --game sticks")).text();
    }
    server
        .run("one", "room create again --game sticks")
        .assert_fails(1, "as many rooms as one may in an hour");
    server.run("three", "who sticks").assert_fails(1, "too many new visitors");
    server.run("one", "play two --agent random").text();
}

#[test]
fn a_full_room_and_a_full_visitor_start_no_further_game_even_after_a_restart() {
    for (flag, saying, other_may_play) in [
        ("--max-room-storage", "this room has filled", false),
        ("--max-visitor-storage", "your games and rooms fill", true),
    ] {
        let mut server = Server::with_flags(&[flag, "1"]);
        server.run("one", "room create long --game sticks:1000,take=1").text();
        server.run("one", "room set long learning off").text();
        let database = rusqlite::Connection::open(server.database()).unwrap();
        database.execute_batch("UPDATE visitors SET stored_bytes = 1040000; UPDATE rooms SET stored_bytes = 1040000").unwrap();
        server.restart();
        let stopped = server.run("one", "match long machine machine --games 5 --json");
        assert_eq!((stopped.status, stopped.stdout.lines().count()), (Some(1), 2), "{stopped:?}");
        server.restart();
        server.run("one", "play long").assert_fails(1, saying);
        assert_eq!(server.run(OPERATOR, "play long").status == Some(0), other_may_play);
    }
}

#[test]
fn a_client_that_never_finishes_its_handshake_gives_up_its_place() {
    let server = Server::with_flags(&["--handshake-time", "2s", "--max-connections", "1"]);
    let mut silent = TcpStream::connect(&server.address).unwrap();
    assert!(server.http_get("/healthz", "").ends_with("ok\n"));
    assert_eq!(silent.read(&mut [0]).unwrap_or(0), 0);
}

#[tokio::test]
async fn the_frame_limit_can_be_lowered() {
    let server = Server::with_flags(&["--max-frame", "1024"]);
    let mut caller = server.enter("one", "sticks", &[]).await;
    assert_eq!(caller.refusal(Request::Say { text: "x".repeat(1024) }).await, "too_large");
}
