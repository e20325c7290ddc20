//! A database or its log that is moved or deleted under a running server.

use std::fs;
use std::path::PathBuf;

use cupmachine_protocol::Request;

use crate::support::{OPERATOR, Server, eventually};

/// These few games are all still in the log.
fn server_with_three_games() -> Server {
    let server = Server::start();
    server.run("ana", "play sticks --agent random --games 3 --json").text();
    server
}

fn log_file(server: &Server) -> PathBuf {
    server.database().with_extension("db-wal")
}

fn await_health(server: &Server, status: &str) {
    eventually(
        || server.log(),
        || server.http_get("/healthz", "")[9..].starts_with(status).then_some(()),
    );
}

fn assert_games_after_restart(server: &mut Server, games: usize) {
    server.restart();
    assert_eq!(server.records("sticks").len(), games);
    server.run(OPERATOR, "check").text();
}

#[tokio::test]
async fn a_moved_file_fails_like_a_disk_and_heals_when_it_is_back() {
    let mut server = server_with_three_games();
    for file in [server.database(), log_file(&server)] {
        let mut caller = server.enter("bo", "kalah", &[]).await;
        fs::rename(&file, server.path("moved")).unwrap();
        assert_eq!(caller.refusal(Request::Rename { name: "b".into() }).await, "storage_failed");
        await_health(&server, "503");
        assert!(server.log().contains(&format!("{} was moved or deleted", file.display())));
        fs::rename(server.path("moved"), &file).unwrap();
        await_health(&server, "200");
        server.run("ana", "play sticks --agent random --json").text();
    }
    assert_games_after_restart(&mut server, 5);
}

#[test]
fn a_moved_database_holds_everything_after_a_stop_that_comes_at_once() {
    let mut server = server_with_three_games();
    fs::rename(server.database(), server.path("moved")).unwrap();
    assert_eq!(server.stop_with("TERM"), Some(0));
    server.flags = vec!["--db".into(), server.path("moved").display().to_string()];
    server.restart();
    assert_eq!(server.records("sticks").len(), 3);
}

#[test]
fn an_idle_server_notices_a_deleted_log_and_then_survives_even_a_kill() {
    let mut server = server_with_three_games();
    fs::remove_file(log_file(&server)).unwrap();
    await_health(&server, "503");
    eventually(|| server.log(), || server.log().find("has been saved"));
    assert_games_after_restart(&mut server, 3);
}

#[test]
fn a_deleted_database_is_rescued_into_a_new_file() {
    let mut server = server_with_three_games();
    fs::remove_file(server.database()).unwrap();
    await_health(&server, "503");
    server.stop_with("TERM");
    let files = fs::read_dir(server.path(OPERATOR)).unwrap().map(|file| file.unwrap().path());
    let rescued = Vec::from_iter(files.filter(|file| file.to_string_lossy().contains("rescued")));
    assert_eq!(rescued.len(), 1);
    fs::rename(&rescued[0], server.database()).unwrap();
    assert_games_after_restart(&mut server, 3);
}
