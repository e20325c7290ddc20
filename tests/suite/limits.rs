//! The server's limits, its metrics, and the load command.

use std::io::Read;
use std::net::TcpStream;

use cupmachine_client::Connection;
use cupmachine_protocol::{ClientMessage, Codec, Event, Follow, NewRoom, Request, ServerMessage};

use crate::support::{OPERATOR, Running, Server, eventually};

/// Waits until the database has no games, visitors or unlisted rooms.
fn await_nothing_left(server: &Server) {
    let counts = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM visitors)
        + (SELECT count(*) FROM rooms WHERE unlisted)";
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let left = || database.query_row(counts, [], |row| row.get::<_, u32>(0)).unwrap();
    eventually(|| format!("{} rows to go", left()), || (left() == 0).then_some(()));
}

#[test]
fn metrics_count_what_was_played_and_name_no_room() {
    let server = Server::start();
    let records = server.run("one", "play takeaway --agent random --games 5 --json").objects();
    let moves: usize = records.iter().map(|record| record["moves"].as_array().unwrap().len()).sum();
    assert_eq!(
        ["moves_total", "games_total", "lessons_total"].map(|name| server.metric(name)),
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
            && moves <= server.metric("moves_total")
            && report["moves_watched"].as_u64() > Some(0),
        "{report}"
    );
    await_nothing_left(&server);
}

#[test]
fn load_trains_the_machine_of_any_game_unless_it_is_frozen() {
    let server = Server::start();
    let mut lessons = 0;
    let runs = ["--game dots:2x2 --rule menace", "--game pegs:cross", "--frozen"].map(|flags| {
        (flags, server.spawn("one", &format!("load --trainers 2 {flags} --duration 2s --json")))
    });
    for (flags, load) in runs {
        let report = load.finish().objects().remove(0);
        let games = report["games"].as_u64().unwrap();
        assert!(games > 0, "{flags}: {report}");
        assert_eq!(report["lessons"], if flags == "--frozen" { 0 } else { games }, "{flags}");
        lessons += report["lessons"].as_u64().unwrap();
    }
    assert!(lessons <= server.metric("lessons_total"));
    await_nothing_left(&server);
    server.run("one", "load --game pegs").assert_fails(2, "give --trainers");
}

#[test]
fn load_that_is_refused_says_why_and_leaves_nothing_behind() {
    for (flag, saying) in [
        ("--max-room-storage=0", "this room has filled"),
        ("--max-new-visitors=20", "too many new visitors"),
    ] {
        let server = Server::with_flags(&[flag]);
        server.run("one", "load --games 20 --duration 1m").assert_fails(1, saying);
        await_nothing_left(&server);
    }
}

#[cfg(unix)]
#[test]
fn load_that_is_interrupted_reports_and_leaves_nothing_behind() {
    let server = Server::start();
    let load = server.spawn("one", "load --games 2 --duration 1h");
    let has_played = || (server.metric("games_total") > 0).then_some(());
    eventually(|| "a game".into(), has_played);
    load.signal("INT");
    assert!(load.finish().text().contains("moves a second"));
    await_nothing_left(&server);
}

#[cfg(unix)]
#[test]
fn load_opens_as_many_sockets_as_the_system_allows_and_says_when_they_run_out() {
    let server = Server::start();
    let load_after = |limit: &str| {
        let script = format!("{limit} && exec \"$0\" load --games 1 --idle 80 --duration 100ms");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_cupmachine")]);
        shell.env("CUPMACHINE_HOME", server.path("one")).env("CUPMACHINE_SERVER", &server.address);
        Running::spawn(shell).finish()
    };
    assert!(load_after("ulimit -Sn 64").text().contains("moves a second"));
    load_after("ulimit -n 64").assert_fails(1, "(too many open files); make fewer connections");
}

#[test]
fn a_client_of_a_full_server_is_told_that_it_may_be_full() {
    let server = Server::with_flags(&["--max-connections", "1", "--handshake-time", "1h"]);
    let _silent = TcpStream::connect(&server.address).unwrap();
    server.run("one", "rooms").assert_fails(1, "all the connections that it allows");
}

#[test]
fn a_limit_of_zero_that_would_stop_all_play_is_refused() {
    let server = Server::not_started();
    let counts = ["MAX_CONNECTIONS", "MAX_RATE", "MAX_TABLES", "MAX_MATCH_GAMES"];
    for name in counts.into_iter().chain(["GRACE", "THINK_TIME", "HANDSHAKE_TIME", "IDLE_TABLE"]) {
        let mut serve = server.command(OPERATOR, &["serve", "--listen", &server.address]);
        serve.env(format!("CUPMACHINE_{name}"), "0");
        let refused = Running::spawn(serve).finish();
        let gives_remedy = refused.stderr.contains("to lift the limit");
        assert!(refused.status == Some(2) && gives_remedy, "{refused:?}");
    }
}

#[test]
fn a_tournament_is_neither_joined_nor_started_in_a_room_that_has_filled_since() {
    let mut server = Server::start();
    server.run(OPERATOR, "tournament create sticks --player random --player perfect").text();
    server.flags = vec!["--max-room-storage=0".into()];
    server.restart();
    for line in ["tournament join sticks --agent random", "tournament start sticks"] {
        server.run(OPERATOR, line).assert_fails(1, "this room has filled");
    }
}

#[tokio::test]
async fn a_spectator_who_stops_reading_delays_nobody_and_then_gets_a_snapshot() {
    // Their events are several times what the system and the server hold for a socket.
    const GAMES: usize = 40;
    let server = Server::start();
    server.run("host", "room create long --game sticks:1000,take=1").text();
    let mut profile = server.profile("spectator");
    profile.codec = Codec::Json;
    let (mut spectator, _) = Connection::as_visitor(&profile).await.unwrap();
    spectator.enter(profile.entry("long", Follow::topics(&["tables"])).unwrap()).await.unwrap();

    let order = format!("match long machine machine --games {GAMES} --json");
    assert_eq!(server.run("one", &order).objects().len(), GAMES);
    let mut results = 0;
    while results < GAMES {
        match spectator.receive().await.unwrap() {
            ServerMessage::Event(Event::Finished { .. }) => results += 1,
            ServerMessage::Event(Event::Snapshot(snapshot)) => {
                return assert_eq!(snapshot.games_finished, GAMES as u64);
            }
            _ => {}
        }
    }
    panic!("every event was kept for it");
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
    assert!(server.metric("throttled_total") > 0);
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

#[tokio::test]
async fn a_taken_name_and_a_retry_do_not_count_as_new_rooms() {
    let server = Server::with_flags(&["--max-new-rooms", "1"]);
    let mut caller = server.enter("one", "sticks", &[]).await;
    let create = |name: &str| {
        let (key, name, game) = ("key".into(), name.into(), "sticks".into());
        Request::CreateRoom(NewRoom { key, name, game, ..NewRoom::default() })
    };
    assert_eq!(caller.refusal(create("kalah")).await, "name_taken");
    let made = caller.ask(create("mine")).await;
    assert_eq!(caller.ask(create("mine")).await, made);
    assert_eq!(caller.refusal(create("another")).await, "limit_reached");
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
        assert!(stopped.stderr.contains("stored all that one may"), "{stopped:?}");
        server.restart();
        server.run("one", "play long").assert_fails(1, saying);
        server.run("one", "tournament create long").assert_fails(1, saying);
        assert_eq!(server.run(OPERATOR, "play long").status == Some(0), other_may_play);
    }
}

#[test]
fn an_archive_and_a_copy_cost_little_and_an_undo_is_charged_for_what_it_writes_again() {
    let mut server = Server::with_flags(&["--max-room-storage", "1"]);
    server.run("host", "room create class --game sticks").text();
    for pupil in ["ana", "bo"] {
        server.run(pupil, &format!("me rename {pupil}")).text();
        server.run(pupil, "play class --agent random --json").text();
    }
    server.run("host", "match class machine random --games 450 --json").text();
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let number = |sql: &str| database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let lessons = || number("SELECT count(*) FROM lessons");
    let mut charged = 0;
    let mut cost_of = |line: &str| {
        server.run("host", line).text();
        let total = number("SELECT stored_bytes FROM rooms WHERE name = 'class'");
        total - std::mem::replace(&mut charged, total)
    };
    assert!(cost_of("room copy class other") > 450 * 600);
    assert_eq!((cost_of("room rewind class 451"), lessons()), (16 << 10, 452));
    assert!(cost_of("room undo class ana") > (16 << 10) + 450 * 60);
    assert_eq!(lessons(), 452 + 450);

    database.execute_batch("UPDATE rooms SET stored_bytes = 1 << 20").unwrap();
    server.restart();
    server.run("host", "room undo class bo").assert_fails(1, "this room has filled");
    server.run("host", "room delete class --yes").text();
    eventually(|| "only the copy's lessons".into(), || (lessons() == 452).then_some(()));
    server.run(OPERATOR, "check").text();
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
