//! Three nodes under load, while a node or the database goes away.

use std::time::{Duration, Instant};

use cupmachine_client::ClientError;
use cupmachine_protocol::{
    ClientMessage, Event, Request, SeatId, Seated, ServerMessage, Table, Terms, TimeControl,
};

use super::crowd::{Crowd, ROOMS};
use crate::support::{Caller, Nodes, OPERATOR, Server, eventually, play, signal, sit};

const CLOCK_MS: u32 = 600_000;
/// Longer than any test, so that only a lease that is given up can pass on.
const ENDLESS_LEASE: [&str; 2] = ["--lease", "10m"];

/// Seats a visitor who is to move, and on the clock, in a room that the crowd leaves alone.
async fn timed_game(node: &Server) -> (Caller, Seated) {
    let clock = Some(TimeControl::Total { start_ms: CLOCK_MS, increment_ms: 0 });
    let mut caller = node.enter("thinker", "takeaway", &["chat"]).await;
    let terms = Terms { seat: Some(0), clock, ..Terms::default() };
    let seated = caller.seated(sit("machine", terms)).await;
    (caller, seated)
}

/// That game, as a newcomer to the room sees it.
async fn timed_table(node: &Server) -> Table {
    node.enter("onlooker", "takeaway", &["tables"]).await.snapshot.tables.remove(0)
}

async fn resume(node: &Server, seat: SeatId) -> (Caller, Seated) {
    let mut caller = node.enter("thinker", "takeaway", &[]).await;
    let seated = caller.seated(Request::resume(seat, true)).await;
    (caller, seated)
}

/// Reads until the connection is closed for a reason, and gives what came before.
async fn last_words(caller: &mut Caller) -> Vec<ServerMessage> {
    let mut heard = Vec::new();
    loop {
        match caller.connection.receive().await {
            Ok(message) => heard.push(message),
            Err(ClientError::Refused(_)) => return heard,
            Err(other) => panic!("closed without a reason: {other}"),
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_killed_nodes_rooms_play_again_within_ten_seconds_and_nothing_told_is_lost() {
    let mut nodes = Nodes::start(3, &[]);
    let _balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;
    let _unattended = timed_game(&nodes[0]).await;
    assert_eq!(ROOMS.map(|room| nodes.owner(room)), [Some(0), Some(1), Some(2)]);

    let killed_at = Instant::now();
    nodes[0].kill();
    let recovery = crowd.await_play(killed_at);
    println!("every visitor had played again {recovery:.1?} after the kill");
    assert!(recovery < Duration::from_secs(10), "{recovery:?}");
    eventually(|| "an adoption".into(), || nodes.owner("takeaway").filter(|owner| *owner != 0));
    crowd.settle(&nodes).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_woken_past_its_lease_neither_writes_nor_announces_and_no_machine_forks() {
    let nodes = Nodes::start(3, &[]);
    let balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;
    let (mut mover, seated) = timed_game(&nodes[0]).await;
    let mut talker = nodes[0].enter("talker", "kalah", &["chat"]).await;

    balancer.pass_over(&nodes[0].address);
    let frozen_at = Instant::now();
    signal(nodes[0].process_id(), "STOP");
    let mut newcomer = nodes[1].enter("newcomer", ROOMS[0], &["results"]).await;
    println!("the room was entered again {:.1?} after the freeze", frozen_at.elapsed());
    // The machine moves on under its new owner, while the old one still holds it as it was.
    newcomer.hear(|event| matches!(event, Event::Finished { .. }).then_some(())).await;
    let say = Request::Say { text: "anyone there?".into() };
    for (caller, request) in [(&mut mover, play(&seated.table, "1")), (&mut talker, say)] {
        caller.connection.send(&ClientMessage { id: 1, request }).await.unwrap();
    }

    signal(nodes[0].process_id(), "CONT");
    assert_eq!([last_words(&mut mover).await, last_words(&mut talker).await], [[], []]);
    nodes.await_health(0, 200);
    assert_eq!(timed_table(&nodes[0]).await.moves, seated.table.moves);
    crowd.await_play(frozen_at);
    crowd.settle(&nodes).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn while_postgresql_is_away_play_pauses_with_a_message_and_no_clock_or_grace_runs() {
    let mut nodes = Nodes::start(3, &[]);
    let _balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;
    let (mut thinker, seated) = timed_game(&nodes[0]).await;

    nodes.postgres.stop();
    crowd.await_notice("the server cannot use its database just now");
    last_words(&mut thinker).await;
    (0..3).for_each(|node| nodes.await_health(node, 503));
    assert!(nodes[0].http_get("/metrics", "").contains("cupmachine_lease_held 0"));
    nodes[1].run(OPERATOR, "rooms").assert_fails(1, "cannot use its database just now");
    tokio::time::sleep(Duration::from_secs(1)).await;

    let restarted_at = Instant::now();
    nodes.postgres.resume(&[]);
    let recovery = crowd.await_play(Instant::now());
    println!("every visitor had played again {recovery:.1?} after PostgreSQL was back");
    (0..3).for_each(|node| nodes.await_health(node, 200));
    let table = timed_table(&nodes[2]).await;
    assert_eq!(table.left_ms[0], Some(CLOCK_MS));
    let grace_left = Duration::from_millis(table.players[0].away_ms.unwrap().into());
    assert!(grace_left + restarted_at.elapsed() >= Duration::from_secs(120));
    let (mut thinker, resumed) = resume(&nodes[0], seated.id()).await;
    assert_eq!(thinker.play_out(resumed).await.lesson, Some(1));
    crowd.settle(&nodes).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_rolling_restart_loses_no_game_and_costs_no_clock_time() {
    let mut nodes = Nodes::start(3, &ENDLESS_LEASE);
    let _balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;
    let _keeps_the_room_on_the_second = nodes[1].enter("other", "takeaway", &[]).await;
    let (mut thinker, seated) = timed_game(&nodes[0]).await;
    let (thought, mut left_ms) = (Duration::from_millis(200), CLOCK_MS);

    // First the node that relays the thinker goes, and then the room's owner.
    for (stopped, other) in [(0, 2), (1, 2)] {
        tokio::time::sleep(thought).await;
        let stopped_at = Instant::now();
        assert_eq!(nodes[stopped].stop_with("TERM"), Some(0));
        println!(
            "every visitor had played again {:.1?} after SIGTERM",
            crowd.await_play(stopped_at)
        );
        last_words(&mut thinker).await;
        let at_the_stop = timed_table(&nodes[other]).await.left_ms[0].unwrap();
        assert!(
            at_the_stop < left_ms - thought.as_millis() as u32 / 2,
            "thinking is still charged"
        );
        nodes[stopped].restart();
        tokio::time::sleep(thought).await;
        left_ms = timed_table(&nodes[stopped]).await.left_ms[0].unwrap();
        assert_eq!(left_ms, at_the_stop);
        (thinker, _) = resume(&nodes[0], seated.id()).await;
    }
    assert_eq!(nodes[2].stop_with("TERM"), Some(0));
    nodes[2].restart();
    crowd.await_play(Instant::now());
    let (mut thinker, resumed) = resume(&nodes[0], seated.id()).await;
    assert_eq!(thinker.play_out(resumed).await.ending, "played");
    crowd.settle(&nodes).await;
}

#[tokio::test]
async fn a_draining_server_says_that_it_is_unhealthy_and_serves_on() {
    let server = Server::with_flags(&["--drain", "10m"]);
    let (mut caller, seated) = timed_game(&server).await;
    signal(server.process_id(), "TERM");
    let is_draining = || server.http_get("/healthz", "").starts_with("HTTP/1.1 503");
    eventually(|| "a 503".into(), || is_draining().then_some(()));
    assert_eq!(caller.play_out(seated).await.lesson, Some(1));
}
