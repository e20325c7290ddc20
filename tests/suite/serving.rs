//! Starting and stopping a server, and what it refuses to start on.

use std::fs;

use serde_json::Value;

use crate::support::{OPERATOR, Running, Server};

fn serve_on(place: &Server, database: &std::path::Path) -> crate::support::Finished {
    Running::spawn(place.command(
        "other",
        &["serve", "--listen", "127.0.0.1:0", "--db", database.to_str().unwrap()],
    ))
    .finish()
}

#[test]
fn it_stops_cleanly_on_either_signal_and_logs_json() {
    let mut server = Server::start();
    let player = server.spawn("one", "play sticks");
    player.wait_for("Your move");
    for (times, signal) in (1..).zip(["INT", "TERM"]) {
        assert_eq!(server.stop_with(signal), Some(0));
        assert!(!server.database().with_extension("db-wal").exists());
        player.wait_for_times("Connection lost (the server is stopping)", times);
        server.restart();
        player.wait_for_times("Reconnected", times);
    }
    let logs: Vec<Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(logs.iter().filter(|log| log["message"] == "stopped").count(), 2);
    assert!(server.http_get("/healthz", "").starts_with("HTTP/1.1 200"));
}

#[test]
fn a_taken_port_a_database_in_use_and_an_unreachable_server_get_one_sentence_each() {
    let mut server = Server::start();
    let taken = server.run("other", &format!("serve --listen {}", server.address));
    let in_use = serve_on(&server, &server.database());
    server.kill();
    let unreachable = server.run("one", "rooms");
    for (failed, saying) in [
        (taken, "is already in use"),
        (in_use, "in use by another cupmachine server"),
        (unreachable, "cannot reach"),
    ] {
        failed.assert_fails(1, saying);
        assert_eq!(failed.stderr.lines().count(), 1, "{failed:?}");
    }
}

#[test]
fn a_foreign_or_newer_file_is_refused_and_left_untouched() {
    let mut server = Server::start();
    server.stop_with("TERM");
    let folder = server.path("files");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("notes"), "not a database").unwrap();
    let make = |name: &str, sql: &str| {
        rusqlite::Connection::open(folder.join(name)).unwrap().execute_batch(sql).unwrap()
    };
    make("accounts", "PRAGMA journal_mode = WAL; CREATE TABLE accounts (name)");
    fs::copy(server.database(), folder.join("newer")).unwrap();
    make("newer", "PRAGMA user_version = 1000");

    for (name, status, saying) in [
        ("notes", 2, "is not a cupmachine database"),
        ("accounts", 2, "is not a cupmachine database"),
        ("newer", 1, "a newer cupmachine"),
    ] {
        let before = fs::read(folder.join(name)).unwrap();
        serve_on(&server, &folder.join(name)).assert_fails(status, saying);
        assert_eq!(fs::read(folder.join(name)).unwrap(), before);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_link_serves_as_a_room_and_no_secret_reaches_the_disk_or_the_log() {
    let mut server = Server::start();
    let room = server
        .run("host", "room create Secret --game Sticks:13 --unlisted --json")
        .objects()
        .remove(0);
    assert_eq!(room["game"], "sticks:13");
    let mut elsewhere = server.command(
        "guest",
        &["play", room["link"].as_str().unwrap(), "--agent", "random", "--rated", "--json"],
    );
    elsewhere.env("CUPMACHINE_SERVER", Server::not_started().address.clone());
    assert_eq!(Running::spawn(elsewhere).finish().objects()[0]["lesson"], 1);

    assert!(!server.run(OPERATOR, "rooms").text().contains("secret"));
    assert_eq!(server.run(OPERATOR, "leaderboard sticks:13 --json").objects().len(), 1);
    server.run(OPERATOR, "machine secret").assert_fails(2, "there is no room");
    let token = server.run("guest", "me export").text().trim().to_owned();
    server.stop_with("TERM");
    let stored = String::from_utf8_lossy(&fs::read(server.database()).unwrap()).into_owned();
    for secret in [&token, room["host_key"].as_str().unwrap()] {
        assert!(!stored.contains(secret) && !server.log().contains(secret));
    }
    assert!(
        !stored.contains("127.0.0.1") && !server.log().contains(room["name"].as_str().unwrap())
    );
}

#[test]
#[ignore = "needs the examples, which `cargo test` builds only when it runs everything"]
fn the_client_librarys_example_plays_a_game() {
    let server = Server::start();
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_cupmachine"));
    let mut example = std::process::Command::new(binary.with_file_name("examples/first_move"));
    example.args([&server.address, "kalah"]).env("CUPMACHINE_HOME", server.path("ana"));
    assert!(Running::spawn(example).finish().text().contains("The score is"));
    assert_eq!(server.machine("kalah")["games"], 1);
}
