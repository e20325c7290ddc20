//! Requests that take long: rebuilding a machine, or waiting for the disk.

use cupmachine_client::Connection;
use cupmachine_protocol::{ClientMessage, Reply, Request, ServerMessage};

use crate::support::{OPERATOR, Server, eventually};

#[tokio::test]
async fn a_ping_is_answered_during_a_slow_request_and_the_others_keep_their_order() {
    let server = Server::start();
    let (mut connection, _) = Connection::as_visitor(&server.profile("ana")).await.unwrap();
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let rename = |name: &str| Request::Rename { name: name.into() };
    for (id, request) in (1..).zip([rename("Ana"), rename("Bea"), Request::Ping {}]) {
        connection.send(&ClientMessage { id, request }).await.unwrap();
    }
    for expected in [3, 1, 2] {
        let answer = connection.receive().await.unwrap();
        assert!(matches!(answer, ServerMessage::Reply { id, .. } if id == expected), "{answer:?}");
        let _ = database.execute_batch("ROLLBACK");
    }
}

#[tokio::test]
async fn equal_requests_for_a_past_machine_share_one_rebuild() {
    let server = Server::start();
    server.run(OPERATOR, "room train sticks --games 300").text();
    let callers = (0..8).map(|_| server.enter("ana", "sticks", &[]));
    let mut callers = futures::future::join_all(callers).await;
    let past = || Request::GetPastMachine { lesson: 299, offset: None, limit: None };
    for reply in futures::future::join_all(callers.iter_mut().map(|one| one.ask(past()))).await {
        assert!(matches!(reply, Reply::Machine { machine, .. } if machine.games == 299));
    }
    assert_eq!(server.metric("rebuilds_total"), 1);
}

#[tokio::test]
async fn an_undo_measures_the_new_machine_wherever_the_old_curve_had_a_point() {
    let server = Server::start();
    server.run("host", "room create small --game kalah:3x2 --rule patterns").text();
    let _keeps_it_in_memory = server.enter("host", "small", &[]).await;
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let measured = |lesson: u32| {
        let sql = "SELECT 1 FROM milestones WHERE lesson = ? AND strength IS NOT NULL";
        let is_so = || database.query_row(sql, [lesson], |_| Ok(())).ok();
        eventually(|| format!("the strength after lesson {lesson}"), is_so)
    };
    measured(0);
    for (lesson, visitor) in (1..).zip(["early", "ana", "ana", "ana"]) {
        server.run(visitor, &format!("play small --agent random --name {visitor}")).text();
        measured(lesson);
    }
    server.run("host", "room undo small early").text();
    let mut host = server.enter("host", "small", &[]).await;
    let Reply::History { milestones, .. } = host.ask(Request::GetHistory {}).await else {
        panic!()
    };
    let curve = milestones.iter().map(|milestone| (milestone.games, milestone.strength.is_some()));
    assert_eq!(Vec::from_iter(curve), [0, 1, 2, 3].map(|lesson| (lesson, true)));
}
