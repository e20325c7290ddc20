//! The budget for the rooms in memory.

use cupmachine_protocol::{Request, Terms};

use crate::support::{OPERATOR, Server, eventually, sit};

fn await_rooms_in_memory(server: &Server, count: u64) {
    let is_so = || (server.metric("rooms") == count).then_some(());
    eventually(|| format!("{count} rooms in memory"), is_so);
}

#[tokio::test]
async fn past_the_budget_a_room_is_refused_until_another_empties() {
    let server = Server::with_flags(&["--room-memory", "1"]);
    server.run("ana", "room create large --game reversi --rule patterns").text();
    let inside = server.enter("ana", "large", &[]).await;
    assert!(server.metric("room_bytes") > 4 << 20);
    server.run("bo", "play sticks --agent random").assert_fails(1, "fill the 1 MiB of memory");
    server.run("bo", "play large --agent random").text();
    drop(inside);
    await_rooms_in_memory(&server, 0);
    server.run("bo", "play sticks --agent random").text();
}

#[tokio::test]
async fn a_game_left_in_an_empty_room_ends_on_time_from_out_of_memory() {
    let server = Server::with_flags(&["--room-memory", "1", "--grace", "3s"]);
    let mut ana = server.enter("ana", "reversi", &[]).await;
    ana.seated(sit("random", Terms::default())).await;
    drop(ana);
    await_rooms_in_memory(&server, 0);
    assert_eq!(server.metric("tables"), 1);
    eventually(|| "the game's end".into(), || (server.metric("games_total") == 1).then_some(()));
    assert_eq!(server.records("reversi")[0]["ending"], "abandoned");
}

#[tokio::test]
async fn a_paused_room_stays_out_of_memory_yet_forgets_a_visitor() {
    let mut server = Server::with_flags(&["--room-memory", "16"]);
    let mut ana = server.enter("ana", "reversi", &[]).await;
    ana.seated(sit("random", Terms::default())).await;
    server.run(OPERATOR, "room pause reversi").text();
    drop(ana);
    await_rooms_in_memory(&server, 0);
    server.restart();
    assert_eq!(server.metric("rooms") + server.metric("tables"), 0);

    server.enter("ana", "sticks", &[]).await.ask(Request::Forget {}).await;
    let record = server.records("reversi").remove(0);
    assert_eq!(record["ending"], "resigned");
    assert!(!record.to_string().contains("ana"), "{record}");
}
