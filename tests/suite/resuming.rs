//! Retries, and returning to a game.

use cupmachine_protocol::{Event, NewMatch, NewRoom, Reply, Request, Terms};

use crate::support::{Running, Server, play, sit};

#[tokio::test]
async fn a_move_sent_twice_is_played_once_even_after_a_restart() {
    let mut server = Server::start();
    let mut caller = server.enter("one", "takeaway", &[]).await;
    let mut seated = caller.seated(sit("machine", Terms::default())).await;
    caller.await_turn(&mut seated).await;
    let first_move = play(&seated.table, "1");
    caller.make_move(&mut seated, "1").await;
    assert_eq!(caller.ask(first_move.clone()).await, Reply::Done {});
    caller.await_turn(&mut seated).await;

    server.restart();
    let mut caller = server.enter("one", "takeaway", &[]).await;
    assert_eq!(caller.ask(first_move.clone()).await, Reply::Done {});
    let resumed = caller.seated(Request::resume(seated.id(), false)).await;
    assert_eq!((resumed.table.moves.len(), &resumed.table.moves), (3, &seated.table.moves));
    let record = caller.play_out(resumed).await;
    assert_eq!(caller.ask(first_move).await, Reply::Done {});
    assert_eq!(caller.ask(Request::GetGame { id: record.id }).await, Reply::Game(Box::new(record)));
}

#[tokio::test]
async fn a_retry_with_the_same_key_gives_the_first_room_table_and_match() {
    let mut server = Server::start();
    let room = NewRoom {
        key: "a".into(),
        name: "mine".into(),
        game: "sticks".into(),
        ..NewRoom::default()
    };
    let table = sit("machine", Terms::default());
    let players = vec!["random".into(), "random".into()];
    let order =
        NewMatch { key: "b".into(), players, games: 5, pace_ms: 60_000, ..NewMatch::default() };
    let mut answers = Vec::new();
    for _ in 0..2 {
        let mut caller = server.enter("one", "sticks", &[]).await;
        let made = caller.ask(Request::CreateRoom(room.clone())).await;
        let seat = caller.seated(table.clone()).await.id();
        answers.push((made, seat, caller.ask(Request::StartMatch(order.clone())).await));
        assert_eq!(
            caller.refusal(Request::CreateRoom(NewRoom { key: "c".into(), ..room.clone() })).await,
            "name_taken"
        );
        server.restart();
    }
    assert_eq!(answers[0], answers[1]);
}

#[tokio::test]
async fn a_second_connection_takes_a_seat_only_by_asking_and_the_first_is_told() {
    let server = Server::start();
    let mut first = server.enter("one", "sticks", &[]).await;
    let mut seated = first.seated(sit("machine", Terms::default())).await;
    first.await_turn(&mut seated).await;

    let mut second = server.enter("one", "sticks", &[]).await;
    assert_eq!(second.refusal(play(&seated.table, "1")).await, "not_seated");
    assert_eq!(second.refusal(Request::resume(seated.id(), false)).await, "seat_in_use");
    let taken = second.seated(Request::resume(seated.id(), true)).await;
    assert_eq!(first.hear(Some).await, Event::SeatTaken(seated.id()));
    assert_eq!(first.refusal(play(&seated.table, "1")).await, "not_seated");
    second.play_out(taken).await;

    let mut stranger = server.enter("two", "sticks", &[]).await;
    let own = first.seated(sit("machine", Terms::default())).await;
    assert_eq!(stranger.refusal(Request::resume(own.id(), true)).await, "not_seated");
}

#[test]
fn a_restarted_client_and_a_restarted_server_return_to_the_same_move() {
    let mut server = Server::start();
    server.run("one", "room create long --game sticks:9,take=1").text();
    let mut killed = server.spawn("one", "play long");
    killed.type_in("1\n");
    killed.wait_for_times("Your move", 2);
    drop(killed);
    server.restart();

    let mut again = server.spawn("one", "play long --games 1");
    again.wait_for("Game 1: the machine against you\nThe game goes on after: 1 1 1\n");
    server.kill();
    again.wait_for("Retrying");
    server.restart();
    again.wait_for("Reconnected.");
    again.type_in("1\n1\n1\n");
    assert!(again.finish().text().contains("The machine won."));
    assert_eq!(server.records("long").len(), 1);
}

#[test]
fn the_bare_command_serves_by_itself_and_another_takes_over_when_it_quits() {
    let mut place = Server::not_started();
    let bare = |place: &Server| {
        let mut command = place.command(crate::support::OPERATOR, &[]);
        command.env_remove("CUPMACHINE_SERVER").env("CUPMACHINE_LISTEN", &place.address);
        let client = Running::spawn(command);
        client.wait_for("Your move");
        client
    };
    let (mut first, mut second) = (bare(&place), bare(&place));
    first.type_in("resign\nquit\n");
    first.finish().text();

    second.wait_for("Reconnected.");
    second.type_in("1\nresign\n");
    second.wait_for("Lesson 1");
    second.finish().text();
    place.restart();
    assert_eq!(place.machine("sticks")["games"], 1);
}

#[test]
fn windows_that_a_new_user_opens_at_once_are_one_visitor() {
    let server = Server::start();
    let windows = [(); 6].map(|()| server.spawn("new", "play sticks --agent random --json"));
    let visitors = windows.map(|window| window.finish().objects()[0]["visitors"].clone());
    assert!(visitors.iter().all(|seats| *seats == visitors[0]), "{visitors:?}");
}
