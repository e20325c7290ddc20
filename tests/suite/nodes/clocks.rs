//! No clock is charged for what nodes do.

use std::time::{Duration, Instant};

use cupmachine_client::Connection;
use cupmachine_protocol::{Event, Follow, Request, Table};

use super::crowd::Crowd;
use super::thinker::{CLOCK_MS, last_words, resume, timed_game, timed_table};
use crate::support::{Caller, Nodes, Server, eventually, signal};

/// The most lag that one move is forgiven.
const FORGIVEN: Duration = Duration::from_millis(500);
/// Longer than any test, so that only a lease that is given up can pass on.
const ENDLESS_LEASE: [&str; 2] = ["--lease", "10m"];

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_relayed_player_is_forgiven_its_lag_and_the_death_of_its_relay_but_not_its_own_absence() {
    let mut nodes = Nodes::start(2, &ENDLESS_LEASE);
    let mut keeper = nodes[1].enter("other", "takeaway", &["tables"]).await;
    let (_, seated) = timed_game(&nodes[0]).await;
    let mut clock_runs_once_away = async |owner: &Server| {
        let is_away = |table: Box<Table>| table.players[0].away_ms;
        keeper
            .hear(|event| if let Event::Table(table) = event { is_away(table) } else { None })
            .await;
        let before = timed_table(owner).await.left_ms;
        tokio::time::sleep(Duration::from_millis(50)).await;
        timed_table(owner).await.left_ms != before
    };
    assert!(clock_runs_once_away(&nodes[1]).await);
    let _thinker = resume(&nodes[0], seated.id()).await;
    nodes[0].kill();
    assert!(!clock_runs_once_away(&nodes[1]).await);

    // A client that is slow to read is slow to answer the first ping.
    nodes[0].restart();
    let profile = nodes[0].profile("thinker");
    let mut connection = Connection::open(&profile).await.unwrap();
    tokio::time::sleep(4 * FORGIVEN).await;
    connection.hello(profile.keyring.token().unwrap(), None).await.unwrap();
    let entry = profile.entry("takeaway", Follow::default()).unwrap();
    let snapshot = connection.enter(entry).await.unwrap();
    let (mut thinker, resumed_at) = (Caller { connection, snapshot }, Instant::now());
    let mut seated = thinker.seated(Request::resume(seated.id(), true)).await;
    let before = seated.table.left_ms[0].unwrap();
    tokio::time::sleep(FORGIVEN).await;
    thinker.make_move(&mut seated, "1").await;
    let charged = Duration::from_millis((before - seated.table.left_ms[0].unwrap()).into());
    assert!(charged + FORGIVEN <= resumed_at.elapsed(), "{charged:?}");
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
