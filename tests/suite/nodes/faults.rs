//! Three nodes under load, while a node or the database goes away.

use std::time::{Duration, Instant};

use cupmachine_protocol::{ClientMessage, Event, Request};

use super::crowd::{Crowd, ROOMS};
use super::thinker::{CLOCK_MS, last_words, resume, timed_game, timed_table};
use crate::support::{Balancer, Nodes, OPERATOR, Server, eventually, play, signal};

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
async fn a_node_cut_off_from_the_database_gives_up_its_rooms_says_why_and_returns() {
    let (mut nodes, detour) = (Nodes::start(3, &[]), Server::not_started());
    let url = nodes.postgres.url();
    let direct = url.split(['@', '/']).nth(3).unwrap();
    let cable = Balancer::start(&detour.address, vec![direct.to_owned()]).await;
    nodes[0].stop_with("TERM");
    nodes[0].flags[1] = url.replace(direct, &detour.address);
    nodes[0].restart();
    let _balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;
    let (mut mover, seated) = timed_game(&nodes[0]).await;

    let cut_at = Instant::now();
    cable.stall(true);
    assert_eq!(mover.refusal(play(&seated.table, "1")).await, "storage_failed");
    println!("every visitor had played again {:.1?} after the cut", crowd.await_play(cut_at));
    nodes.await_health(0, 503);
    cable.stall(false);
    nodes.await_health(0, 200);
    assert_eq!(timed_table(&nodes[0]).await.moves, seated.table.moves);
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
    // A failed commit spoils the health before the lease has run out.
    eventually(|| nodes[0].log(), || (nodes[0].metric("lease_held") == 0).then_some(()));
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
async fn a_node_that_advertises_anothers_address_shows_in_the_log_and_the_metrics() {
    let mut nodes = Nodes::start(2, &[]);
    let wrong = nodes[1].address.clone();
    nodes[0].stop_with("TERM");
    nodes[0].flags.extend(["--advertise".to_owned(), wrong]);
    nodes[0].restart();
    let _keeper = nodes[0].enter("keeper", "sticks", &[]).await;

    nodes[1].run("ana", "machine sticks").assert_fails(1, "restarting");
    assert!(nodes[1].log().contains("check its --advertise"), "{}", nodes[1].log());
    assert!(nodes[1].http_get("/metrics", "").contains("cupmachine_relay_failures_total 1"));
}
