//! What each release stored and said, which every later build must open and answer.

use std::path::PathBuf;

use cupmachine_protocol::{Codec, ServerMessage};
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use crate::support::{Finished, OPERATOR, PATIENCE, Server};

/// These depend on the time, or are sentences for people.
const FREE_TO_DIFFER: [&str; 4] = ["away_ms", "finished_at_ms", "message", "narration"];

/// Each release's folder, and a codec in which it has an exchange.
const RECORDINGS: [(&str, Codec); 3] =
    [("1", Codec::Json), ("1", Codec::Bincode), ("2", Codec::Json)];

fn fixture(release: &str, name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "released", release, name].iter().collect()
}

/// Whether `now` says all that `then` did. A later release may say more.
fn still_says(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(name, then)| {
            let is_free = FREE_TO_DIFFER.contains(&name.as_str());
            now.get(name).is_some_and(|now| is_free || still_says(now, then))
        }),
        (Value::Array(now), Value::Array(then)) if then.iter().any(Value::is_object) => {
            let mut rest = now.iter();
            then.iter().all(|then| rest.any(|now| still_says(now, then)))
        }
        _ => now == then,
    }
}

fn as_json(codec: Codec, frame: &[u8]) -> Value {
    if codec == Codec::Json {
        return serde_json::from_slice(frame).unwrap();
    }
    let message: ServerMessage = codec.decode_server_message(frame).unwrap().unwrap();
    assert_eq!(codec.encode(&message), frame, "the bytes of {message:?} have changed");
    json!(message)
}

/// Sends a recorded exchange's requests, and expects its messages in order.
async fn answers_as_recorded(server: &Server, release: &str, codec: Codec) {
    let name = if codec == Codec::Json { "exchange-json.txt" } else { "exchange-bincode.txt" };
    let bytes = |text: &str| match codec {
        Codec::Json => text.as_bytes().to_vec(),
        Codec::Bincode => hex::decode(text).unwrap(),
    };
    let url = format!("ws://{}/ws", server.address).parse().unwrap();
    let request = ClientRequestBuilder::new(url).with_sub_protocol(codec.subprotocol());
    let (mut socket, _) = connect_async(request).await.unwrap();
    let recorded = std::fs::read_to_string(fixture(release, name)).unwrap();
    assert!(recorded.lines().count() > 50);
    for line in recorded.lines() {
        if let Some(request) = line.strip_prefix("-> ") {
            let frame = match codec {
                Codec::Json => Message::text(request),
                Codec::Bincode => Message::binary(bytes(request)),
            };
            socket.send(frame).await.unwrap();
            continue;
        }
        let then = as_json(codec, &bytes(line.strip_prefix("<- ").unwrap()));
        loop {
            let frame = tokio::time::timeout(PATIENCE, socket.next()).await.expect(line);
            let frame = frame.unwrap().unwrap();
            if frame.is_text() || frame.is_binary() {
                let now = as_json(codec, &frame.into_data());
                if still_says(&now, &then) {
                    break;
                }
                assert!(
                    now.get("event").is_some(),
                    "version {release} said\n{then}\nand this says\n{now}"
                );
            }
        }
    }
}

fn server_with_the_released_database(release: &str) -> Server {
    let mut server = Server::not_started();
    std::fs::create_dir(server.path(OPERATOR)).unwrap();
    std::fs::copy(fixture(release, "cupmachine.db"), server.database()).unwrap();
    server.restart();
    server
}

#[tokio::test]
async fn the_database_opens_whole_and_each_codec_is_answered_as_recorded() {
    for (release, codec) in RECORDINGS {
        let server = server_with_the_released_database(release);
        answers_as_recorded(&server, release, codec).await;
        server.run(OPERATOR, "check").text();
    }
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_same_holds_for_the_postgresql_database_and_for_the_file_moved_there() {
    for (release, codec) in RECORDINGS {
        let (place, postgres) = (Server::not_started(), crate::support::scratch_postgres());
        if codec == Codec::Json {
            postgres.query(&std::fs::read_to_string(fixture(release, "postgres.sql")).unwrap());
        } else {
            let file = place.path("old.db");
            std::fs::copy(fixture(release, "cupmachine.db"), &file).unwrap();
            place
                .run(OPERATOR, &format!("migrate {} --db {}", file.display(), postgres.url()))
                .text();
            assert!(
                std::fs::read(file).unwrap()
                    == std::fs::read(fixture(release, "cupmachine.db")).unwrap()
            );
        }
        answers_as_recorded(&Server::with_flags(&["--db", &postgres.url()]), release, codec).await;
        place.run(OPERATOR, &format!("check --db {}", postgres.url())).text();
    }
}

/// Ratings as they were left by very many one-sided games.
const RUNAWAY_RATINGS: &str = "
    INSERT INTO ratings VALUES ('agent', 'wide', 'sticks:50', 2600, 666, 0.3, 12000),
                               ('agent', 'lost', 'sticks:50', -1706181693324, 9e9, 4e6, 231000)";

/// The migrated archive must survive its room's being revised, and the ratings be within bounds.
fn is_migrated(server: &Server) {
    let standings = server.run("ana", "leaderboard sticks:50 --json").objects();
    let ratings = standings.iter().map(|standing| &standing["rating"]);
    assert!(
        ratings.eq(&[
            json!({"value": 2600.0, "deviation": 350.0, "games": 12000}),
            json!({"value": 1500.0, "deviation": 350.0, "games": 231000}),
        ]),
        "{standings:?}"
    );
    let key = server.run(OPERATOR, "room recover nine --json").objects().remove(0);
    let host = |line: &str| {
        let line = format!("room {line} --host-key {}", key["host_key"].as_str().unwrap());
        server.run("ana", &line).text().to_owned()
    };
    let lessons = host("lessons nine");
    host("copy nine again");
    host("rewind nine 3");
    assert_eq!(server.machine("nine")["games"], 3);
    host("delete nine --yes");
    assert_eq!(
        server.run("ana", "room lessons again").text().lines().count(),
        lessons.lines().count()
    );
}

#[test]
fn a_released_backup_is_checked_untouched_and_is_migrated_once_restored() {
    let mut server = Server::not_started();
    let [old, copy] = ["old.db", "copy.db"].map(|name| server.path(name).display().to_string());
    std::fs::copy(fixture("1", "cupmachine.db"), &old).unwrap();
    rusqlite::Connection::open(&old).unwrap().execute_batch(RUNAWAY_RATINGS).unwrap();
    let bytes = std::fs::read(&old).unwrap();
    let checked = server.run(OPERATOR, &format!("check --json --db {old}")).objects();
    server.run(OPERATOR, &format!("backup {copy} --db {old}")).text();
    server.run(OPERATOR, &format!("restore {copy}")).text();
    assert!(std::fs::read(&old).unwrap() == bytes);

    server.restart();
    let now = server.run(OPERATOR, "check --json").objects();
    assert!(checked.len() > 5 && checked.iter().all(|room| now.contains(room)), "{now:?}");
    is_migrated(&server);
    server.run(OPERATOR, "check").text();
}

#[cfg(unix)]
#[test]
#[ignore = "needs PostgreSQL"]
fn postgresql_is_migrated_only_once_its_older_nodes_have_stopped() {
    let (place, postgres) = (Server::not_started(), crate::support::scratch_postgres());
    postgres.query(&std::fs::read_to_string(fixture("1", "postgres.sql")).unwrap());
    postgres.query(RUNAWAY_RATINGS);
    postgres.query("INSERT INTO nodes VALUES (1, 'old:1', 'old', now() + interval '1 hour')");
    place
        .run(OPERATOR, &format!("serve --listen 127.0.0.1:0 --db {}", postgres.url()))
        .assert_fails(1, "stop them all");
    assert_eq!(postgres.query("SELECT version FROM cupmachine"), "1");

    postgres.query("UPDATE nodes SET expires = now()");
    is_migrated(&Server::with_flags(&["--db", &postgres.url()]));
    place.run(OPERATOR, &format!("check --db {}", postgres.url())).text();
}

#[test]
fn the_machine_files_give_rooms_the_machines_that_they_held() {
    for (release, room) in [("1", "nine"), ("1", "seeds"), ("2", "thinking"), ("2", "written")] {
        let server = server_with_the_released_database(release);
        let (file, copy) = (fixture(release, &format!("{room}.json")), format!("{room}-copy"));
        let mut create = server.command(OPERATOR, &["room", "create", &copy, "--from"]);
        Finished::from(create.arg(file).output().unwrap()).text();
        let first = if room == "written" { "b3-b2" } else { "1" };
        let first_draw = |room: &str| {
            let mut show = server.command(OPERATOR, &["machine", room, "--json", "--moves", first]);
            Finished::from(show.output().unwrap()).objects()[0]["choices"]
                .as_array()
                .unwrap()
                .clone()
        };
        assert_eq!(first_draw(&copy), first_draw(room));
        assert_eq!(server.machine(&copy)["cups"], server.machine(room)["cups"]);
    }
}

#[test]
fn every_released_sample_of_the_wire_is_still_tested() {
    for name in ["golden.txt", "extras.txt"] {
        let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
        let now = read([env!("CARGO_MANIFEST_DIR"), "protocol", "tests", name].iter().collect());
        for line in read(fixture("2", name)).lines() {
            assert!(now.lines().any(|kept| kept == line), "{name} has lost {line}");
        }
    }
}

#[test]
fn a_changed_or_missing_value_is_noticed_and_an_added_one_is_not() {
    let then = json!({"rooms": [{"name": "a", "score": [1, 0]}]});
    assert!(still_says(&json!({"rooms": [{}, {"name": "a", "score": [1, 0], "new": 1}]}), &then));
    assert!(!still_says(&json!({"rooms": [{"name": "a", "score": [1, 0, 0]}]}), &then));
    assert!(!still_says(&json!({"rooms": [{"score": [1, 0]}]}), &then));
    assert!(!still_says(&json!({"rooms": []}), &then));
}
