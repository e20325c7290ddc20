//! Visitors playing each other: on bad wifi, by invitation, and under their own names.

use std::time::Duration;

use cupmachine_engine::Random;
use cupmachine_protocol::{Event, Request, Terms, topic};
use serde_json::json;
use tokio::io::{AsyncReadExt, copy};
use tokio::net::{TcpListener, TcpStream};

use crate::support::{Server, sit};

/// Relays to the server, and cuts each connection after a random number of bytes either way.
async fn cutting_proxy(server: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let mut random = Random::seeded(6);
    tokio::spawn(async move {
        loop {
            let (mut near, _) = listener.accept().await.unwrap();
            let mut far = TcpStream::connect(&server).await.unwrap();
            // Enough for a first hello to get through, which a client does not retry.
            let (upward, downward) = (400 + random.below(400), 400 + random.below(5000));
            tokio::spawn(async move {
                let ((from_near, mut to_near), (from_far, mut to_far)) =
                    (near.split(), far.split());
                let (mut from_near, mut from_far) =
                    (from_near.take(upward), from_far.take(downward));
                tokio::select! {
                    _ = copy(&mut from_near, &mut to_far) => {}
                    _ = copy(&mut from_far, &mut to_near) => {}
                }
            });
        }
    });
    address
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rated_game_through_a_cutting_proxy_ends_with_one_record_for_all_three() {
    let server = Server::start();
    let proxy = cutting_proxy(server.address.clone()).await;
    let watcher =
        server.spawn("watcher", &format!("watch reversi --games 2 --json --server {proxy}"));
    watcher.wait_for("Watching");
    let players = ["ana", "bo"].map(|user| {
        server.spawn(user, &format!("play reversi --vs human --rated --clock 30+5 --name {user} --agent random --games 2 --json --server {proxy}"))
    });
    let [first, second] = players.map(|player| player.finish());
    assert!(first.stderr.contains("Reconnected") && second.stderr.contains("Reconnected"));
    let records = first.objects();
    assert!(
        records.iter().all(|record| record["rated"] == true && record["ending"] == "played"),
        "{records:?}"
    );
    assert_eq!(
        [second.objects(), watcher.finish().objects(), server.records("reversi")],
        [&records; 3].map(Clone::clone)
    );
    assert_eq!(server.run("ana", "leaderboard reversi --json").objects()[0]["rating"]["games"], 2);
}

#[test]
fn an_invitation_leads_to_a_game_with_chat_a_takeback_a_draw_and_a_rematch() {
    let server = Server::start();
    let mut ana = server.spawn("ana", "play takeaway --invite --seat 0 --name ana");
    ana.wait_for("?join=");
    ana.wait_for("Waiting for an opponent");
    let link = ana.said().split('\'').find(|part| part.contains("?join=")).unwrap().to_owned();
    let mut bo = server.spawn("bo", &format!("play {link} --name bo"));

    ana.type_in("say good \u{1b}[31mluck\n4\n");
    bo.type_in("1\n");
    ana.type_in("takeback\n");
    bo.wait_for("<ana> good [31mluck");
    ana.wait_for("You asked to take back a move.");
    ana.type_in("2\n");
    bo.type_in("draw\n1\n");
    ana.wait_for("bo offered a draw.");
    ana.type_in("accept\nrematch\n");
    bo.wait_for("A draw, by agreement.\nana offers a rematch");
    bo.type_in("accept\n");
    ana.wait_for("Game 2: bo against you");
    server.run("late", &format!("play {link}")).assert_fails(1, "not open");
}

#[test]
fn a_challenge_finds_its_visitor_by_name() {
    let server = Server::start();
    let mut bo = server.spawn("bo", "play sticks --name Bo");
    bo.type_in("resign\n");
    bo.wait_for("You resigned.");
    server
        .run("ana", "play sticks --challenge nobody")
        .assert_fails(2, "nobody else called 'nobody'");
    let ana = server.spawn("ana", "play sticks --challenge bo --name ana --clock 3+2 --games 1");
    bo.wait_for("ana challenges you (3+2)");
    bo.type_in("decline\n");
    ana.finish().assert_fails(1, "your opponent declined");
}

#[tokio::test]
async fn the_lobby_is_live() {
    let server = Server::start();
    let mut onlooker = server.enter("onlooker", "kalah", &[topic::PRESENCE]).await;
    onlooker.ask(Request::ListRooms { after: None, limit: None, live: true }).await;
    let mut seeker = server.enter("seeker", "kalah", &[]).await;
    seeker.ask(sit("human", Terms::default())).await;
    let (mut in_room, mut in_list) = (false, false);
    onlooker
        .hear(|event| {
            in_room |= matches!(&event, Event::Presence(room) if room.visitor_count == 2 && room.seeks.len() == 1);
            in_list |= matches!(&event, Event::Rooms { rooms, .. } if rooms.iter().any(|room| (room.visitors, room.seeks) == (2, 1)));
            (in_room && in_list).then_some(())
        })
        .await;
    let quiet = tokio::time::timeout(Duration::from_millis(50), seeker.connection.receive()).await;
    assert!(quiet.is_err(), "one who follows nothing heard {quiet:?}");
}

#[test]
fn a_visitor_can_rename_itself_move_to_another_device_and_be_deleted() {
    let server = Server::start();
    server
        .run("phone", "play sticks --agent perfect --games 3 --rated --name before --json")
        .text();
    let me = server.run("phone", "me rename after --json").objects();
    let token = server.run("phone", "me export").text().trim().to_uppercase();
    server
        .run("laptop", &format!("me import {}", "0".repeat(32)))
        .assert_fails(2, "knows no visitor with that token");
    assert_eq!(server.run("laptop", &format!("me import {token} --json")).objects(), me);
    assert!(server.run("laptop", "leaderboard sticks").text().contains("after"));
    assert_eq!(server.run("laptop", "games sticks --mine --json").objects().len(), 3);

    let (cups, open) =
        (server.machine("sticks")["cups"].clone(), server.spawn("phone", "play sticks"));
    open.wait_for("Your move");
    server.run("laptop", "me delete").assert_fails(2, "--yes");
    server.run("laptop", "me delete --yes").text();
    open.wait_for("was deleted");
    let records = server.records("sticks");
    assert!(
        records.len() == 4
            && records.iter().all(|record| record["players"] == json!(["machine", "anonymous"])),
        "{records:?}"
    );
    assert!(!server.run("other", "leaderboard sticks").text().contains("after"));
    assert_eq!(server.machine("sticks")["cups"], cups);
}
