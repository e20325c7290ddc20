//! A failing disk, backups, and the check of a database.

use std::fs;

use serde_json::json;

use crate::support::{OPERATOR, Server, eventually};

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_gives_a_clear_error_announces_nothing_and_heals_without_a_restart() {
    use cupmachine_protocol::{Request, ServerMessage, Terms};
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    use crate::support::{play, sit};

    let server = Server::start();
    let limit_files_to = |bytes| {
        prlimit(
            Pid::from_raw(server.process_id() as i32),
            Resource::Fsize,
            Rlimit { current: bytes, maximum: None },
        )
        .unwrap()
    };
    let mut caller = server.enter("one", "sticks", &[]).await;
    let mut seated = caller.seated(sit("machine", Terms::default())).await;
    caller.await_turn(&mut seated).await;
    let mut spectator = server.enter("spectator", "sticks", &["tables"]).await;
    let mut idler = server.enter("idler", "kalah", &[]).await;
    let mut person = server.spawn("person", "play takeaway --games 1");
    person.wait_for("Your move");

    limit_files_to(Some(0));
    assert_eq!(caller.refusal(play(&seated.table, "1")).await, "storage_failed");
    let heard = spectator.connection.receive().await;
    assert!(!matches!(heard, Ok(ServerMessage::Event(_))), "{heard:?}");
    person.type_in("1\nresign\n");
    person.wait_for("the server cannot use its database just now");
    server.spawn("spectator", "watch dots").wait_for("the server cannot use its database just now");
    assert!(server.http_get("/healthz", "").starts_with("HTTP/1.1 503"));
    assert!(!server.http_get("/metrics", "").contains("cupmachine_commit_failures_total 0"));
    assert_eq!(idler.refusal(Request::Rename { name: "idler".into() }).await, "storage_failed");
    assert!(!server.log().contains("works again"), "a write that changes nothing heals nothing");

    limit_files_to(None);
    eventually(
        || "a healthy server".into(),
        || server.http_get("/healthz", "").starts_with("HTTP/1.1 200").then_some(()),
    );
    assert!(person.finish().text().contains("You resigned."));
    let mut caller = server.enter("one", "sticks", &[]).await;
    let resumed = caller.seated(Request::resume(seated.id(), false)).await;
    assert_eq!(resumed.table.moves, seated.table.moves);
    assert_eq!(caller.play_out(resumed).await.lesson, Some(1));
}

#[test]
fn a_backup_of_a_busy_server_restores_whole() {
    let mut server = Server::start();
    let before = server.run("one", "play sticks --agent random --games 30 --json").objects();
    let busy = server.spawn(OPERATOR, "match kalah machine random --games 100000 --json");
    busy.wait_for("\"id\"");
    let backup = server.path("backups").join("first.db").display().to_string();
    server.run(OPERATOR, &format!("backup {backup}")).text();
    server.run(OPERATOR, &format!("backup {backup}")).assert_fails(2, "exists already");
    let machine = server.machine("sticks");
    drop(busy);
    server.run("one", "play sticks --agent random").text();

    server.stop_with("TERM");
    server.run(OPERATOR, &format!("restore {backup}")).assert_fails(2, "exists already");
    fs::remove_file(server.database()).unwrap();
    server.run(OPERATOR, &format!("restore {backup}")).text();
    server.restart();
    assert_eq!((server.records("sticks"), server.machine("sticks")), (before, machine));
    assert_eq!(server.run("one", "games sticks --mine --all --json").objects().len(), 30);
    server.run(OPERATOR, "check").text();
}

#[cfg(unix)]
#[test]
fn restore_refuses_an_empty_backup_and_a_server_that_still_runs() {
    let server = Server::start();
    let backup = server.path("backup.db").display().to_string();
    server.run(OPERATOR, &format!("backup {backup}")).text();
    fs::remove_file(server.database()).unwrap();
    fs::remove_file(server.database().with_extension("db-wal")).unwrap();
    server.run(OPERATOR, &format!("restore {backup}")).assert_fails(1, "stop it, then restore");
    fs::write(&backup, "").unwrap();
    server.run(OPERATOR, &format!("restore {backup}")).assert_fails(2, "not a cupmachine database");
    assert!(!server.database().exists());
}

#[test]
fn check_finds_a_changed_lesson_a_lost_one_and_a_damaged_table_or_file() {
    let mut server = Server::start();
    server.run(OPERATOR, "match sticks machine random --games 510 --json").text();
    let has_snapshot = || {
        rusqlite::Connection::open(server.database())
            .ok()?
            .query_row("SELECT 1 FROM machines", [], |_| Ok(()))
            .ok()
    };
    eventually(|| "a snapshot".into(), has_snapshot);
    assert!(
        server
            .run(OPERATOR, "check --json")
            .objects()
            .contains(&json!({ "room": "sticks", "lessons": 510, "fault": null }))
    );
    server.stop_with("TERM");

    let sound = fs::read(server.database()).unwrap();
    for (tampering, fault) in [
        (
            "UPDATE lessons SET first_seat = 0, second_seat = 1 WHERE number = 499",
            "the snapshot after lesson 500",
        ),
        ("DELETE FROM lessons WHERE number = 505", "lesson 505 is missing"),
        ("DELETE FROM lessons WHERE number = 510", "names a lesson that is not its own"),
        (
            "INSERT INTO tables (room, id, setup, progress)
             SELECT room, 600, setup, json_set(progress, '$.moves', '9')
             FROM games LIMIT 1",
            "a stored game is damaged",
        ),
    ] {
        rusqlite::Connection::open(server.database()).unwrap().execute_batch(tampering).unwrap();
        let checked = server.run(OPERATOR, "check");
        checked.assert_fails(1, "faults in 1 room");
        assert!(checked.stdout.contains(fault), "{checked:?}");
        fs::write(server.database(), &sound).unwrap();
    }
    fs::write(server.database(), &sound[..sound.len() / 2]).unwrap();
    server.run(OPERATOR, "check").assert_fails(1, "is damaged");
}
