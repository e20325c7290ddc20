//! Everyone can play everyone, in either codec, and be watched.

use cupmachine_engine::AnyGame;
use cupmachine_protocol::{Codec, Event, Terms, topic};
use serde_json::json;

use crate::support::{Server, sit};

#[tokio::test]
async fn a_bincode_client_and_a_json_client_play_each_other() {
    let server = Server::start();
    let mut binary = server.enter_with(Codec::Bincode, "binary", "inverted", &[]).await;
    let mut textual = server.enter_with(Codec::Json, "textual", "inverted", &[]).await;
    binary.ask(sit("human", Terms { seat: Some(0), ..Terms::default() })).await;
    let second = textual.seated(sit("human", Terms::default())).await;
    let first = binary.await_seat().await;
    let (one, other) = tokio::join!(binary.play_out(first), textual.play_out(second));
    assert_eq!(one, other);
    assert_eq!(
        (one.players, one.moves, one.winner, one.lesson),
        (vec!["binary".to_owned(), "textual".into()], vec!["1".to_owned(); 4], Some(1), None)
    );
}

#[tokio::test]
async fn a_spectator_may_arrive_mid_game_and_follows_the_room_to_the_next() {
    let server = Server::start();
    let mut player = server.enter("player", "takeaway", &[]).await;
    let mut seated = player.seated(sit("machine", Terms::default())).await;
    player.await_turn(&mut seated).await;

    let terminal = server.spawn("terminal", "watch takeaway --games 2");
    terminal.wait_for(&format!(
        "Game 1: the machine against player\nMoves so far: {}\n",
        seated.table.moves[0]
    ));
    let mut spectator = server.enter("spectator", "takeaway", &[topic::TABLES]).await;
    let mut seen = spectator.snapshot.tables[0].clone();
    let record = player.play_out(seated).await;
    let told = spectator.hear(|event| match event {
        Event::Moved(moved) => seen.apply(&moved).then_some(None).unwrap(),
        Event::Finished { record, .. } => Some(*record),
        _ => None,
    });
    assert_eq!(told.await, record);
    assert_eq!(seen.moves, record.moves);

    let next = player.seated(sit("cautious", Terms::default())).await;
    player.play_out(next).await;
    let shown = terminal.finish();
    assert!(shown.text().contains("Game 2: player against cautious"), "{shown:?}");
}

#[test]
fn every_default_room_can_be_played_against_its_machine_and_an_agent() {
    let server = Server::start();
    let rooms = server.run("one", "rooms --json").objects();
    assert_eq!(rooms.len(), AnyGame::FEATURED.len());
    for room in rooms.iter().filter_map(|room| room["name"].as_str()).filter(|room| *room != "pegs")
    {
        let taught =
            server.run("one", &format!("play {room} --agent random --games 2 --json")).objects();
        assert_eq!((&taught[0]["lesson"], &taught[1]["lesson"]), (&json!(1), &json!(2)));
        let seats_alternate = !["sticks", "takeaway", "tictactoe", "hexapawn"].contains(&room);
        assert_eq!(taught[0]["players"] != taught[1]["players"], seats_alternate, "{room}");
        let untaught = &server
            .run("one", &format!("play {room} --vs easy --agent random --json"))
            .objects()[0];
        assert_eq!((&untaught["ending"], &untaught["lesson"]), (&json!("played"), &json!(null)));
    }
}

#[test]
fn the_servers_limits_bind_any_agent_that_a_visitor_orders() {
    let server = Server::with_flags(&["--think-time", "5ms", "--think-memory", "1"]);
    let record =
        &server.run("one", "match reversi minimax mcts:sims=999999999 --json").objects()[0];
    assert_eq!(record["ending"], "played");
    server.run("one", "match reversi perfect random").assert_fails(2, "too large");
    server.run("one", "play kalah --vs corners").assert_fails(2, "corners");
    server.run("one", "play kalah --vs machine:/etc/passwd").assert_fails(2, "reads no file");
}
