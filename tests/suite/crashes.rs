//! Nothing that a client was told is lost when the server dies.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cupmachine_client::ClientError;
use cupmachine_protocol::{Event, Record, Reply, Request, ServerMessage, Table, TableId, Terms};
use serde_json::json;

use crate::support::{Caller, OPERATOR, Server, classic_cups, play, sit};

/// All that one connection has heard.
#[derive(Default)]
struct Told {
    tables: BTreeMap<TableId, Table>,
    records: Vec<Record>,
}

/// Plays the machine, game after game, until the connection dies.
async fn play_until_cut_off(mut caller: Caller, moves_heard: Arc<AtomicUsize>) -> Told {
    let mut told = Told::default();
    let _: Result<(), ClientError> = async {
        loop {
            let Reply::Seated(seated) =
                caller.connection.request(sit("machine", Terms::default())).await?
            else {
                panic!()
            };
            let table = told.tables.entry(seated.table.id).or_insert(seated.table);
            let record = loop {
                match caller.connection.receive().await? {
                    ServerMessage::Event(Event::Moved(moved)) => assert!(table.apply(&moved)),
                    ServerMessage::Event(Event::Finished { record, .. }) => break record,
                    other => panic!("{other:?}"),
                }
                moves_heard.fetch_add(1, Ordering::Relaxed);
                if table.turn.as_ref().is_some_and(|turn| turn.seat == seated.seat) {
                    caller.connection.request(play(table, "1")).await?;
                }
            };
            told.records.push(*record);
        }
    }
    .await;
    told
}

#[tokio::test(flavor = "multi_thread")]
async fn after_kill_9_under_load_all_that_was_told_is_there_and_open_games_go_on() {
    let mut server = Server::start();
    let users: Vec<String> = (0..12).map(|n| format!("visitor-{n}")).collect();
    let mut resumed = 0;
    let rounds = std::env::var("CRASH_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let moves_heard = Arc::new(AtomicUsize::new(0));
        let mut players = Vec::new();
        for user in &users {
            players.push(server.enter(user, "sticks", &[]).await);
        }
        let players: Vec<_> = players
            .into_iter()
            .map(|caller| tokio::spawn(play_until_cut_off(caller, moves_heard.clone())))
            .collect();
        while moves_heard.load(Ordering::Relaxed) < 100 + 37 * (round % 11) {
            assert!(players.iter().all(|player| !player.is_finished()));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        server.restart();

        for (user, player) in users.iter().zip(players) {
            let told = player.await.unwrap();
            let mut caller = server.enter(user, "sticks", &[]).await;
            for open in caller.snapshot.seats.clone() {
                let seated = caller.seated(Request::resume(open.id(), false)).await;
                caller.play_out(seated).await;
                resumed += 1;
            }
            for (id, table) in told.tables {
                let Reply::Game(stored) = caller.ask(Request::GetGame { id }).await else {
                    panic!()
                };
                assert!(
                    stored.moves.starts_with(&table.moves),
                    "{stored:?} lost moves of {table:?}"
                );
                assert!(
                    told.records
                        .iter()
                        .filter(|record| record.id == id)
                        .all(|record| *record == *stored)
                );
            }
        }
    }
    assert!(resumed > 0);
    server.run(OPERATOR, "check").text();
    let records = server.records("sticks");
    assert!(records.iter().zip(1..).all(|(record, number)| record["lesson"] == number));
    assert_eq!(server.machine("sticks")["cups"], classic_cups(&records));
}

#[test]
fn a_player_a_match_and_a_spectator_go_on_through_restarts_and_miss_no_game() {
    let mut server = Server::start();
    let watcher = server.spawn("watcher", "watch sticks --games 400 --json");
    watcher.wait_for("Watching");
    let player = server.spawn("player", "play sticks --agent random --games 200 --json");
    let orderer =
        server.spawn("orderer", "match sticks random perfect --games 200 --pace 1ms --json");
    player.wait_for("\"id\"");
    orderer.wait_for("\"id\"");
    for heard in [20, 60] {
        watcher.wait_for_times("\"id\"", heard);
        server.restart();
    }
    let (mut played, ordered) = (player.finish().objects(), orderer.finish().objects());
    assert_eq!((played.len(), ordered.len()), (200, 200));
    played.extend(ordered);
    played.sort_by_key(|record| record["number"].as_u64());
    assert_eq!(server.records("sticks"), played);
    assert_eq!(watcher.finish().objects(), played);
    assert_eq!(server.machine("sticks")["games"], 200);
}

#[test]
fn each_rated_game_changes_the_ratings_once_across_crashes() {
    let mut server = Server::start();
    let players = ["ana", "bo"].map(|user| {
        server.spawn(
            user,
            &format!(
                "play takeaway --vs human --rated --name {user} --agent random --games 60 --json"
            ),
        )
    });
    for heard in [5, 15, 25] {
        players[0].wait_for_times("\"id\"", heard);
        server.restart();
    }
    let [first, second] = players.map(|player| player.finish().objects());
    assert_eq!(first, second);
    let standings = server.run("ana", "leaderboard takeaway --json").objects();
    assert_eq!(
        standings.iter().map(|standing| &standing["rating"]["games"]).collect::<Vec<_>>(),
        [&json!(60); 2]
    );
}
