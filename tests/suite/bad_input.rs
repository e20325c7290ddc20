//! Bad input gets a coded error and changes nothing.

use cupmachine_engine::Random;
use cupmachine_protocol::{
    Codec, Enter, NewMatch, NewRoom, Reply, Request, ServerMessage, Terms, TimeControl,
};
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{Server, play, sit};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

async fn exchange(socket: &mut Socket, frame: Message) -> Vec<u8> {
    socket.send(frame).await.unwrap();
    loop {
        match socket.next().await.unwrap().unwrap() {
            Message::Ping(_) => {}
            answer => return answer.into_data().into(),
        }
    }
}

async fn json_error(socket: &mut Socket, text: &str) -> (Value, Value) {
    let answer: Value =
        serde_json::from_slice(&exchange(socket, Message::text(text)).await).unwrap();
    (answer["error"]["id"].clone(), answer["error"]["code"].clone())
}

#[tokio::test]
async fn a_wrong_move_is_refused_and_the_table_stays_as_it_was() {
    let server = Server::start();
    let (mut first, mut second) =
        (server.enter("first", "sticks", &[]).await, server.enter("second", "sticks", &[]).await);
    let mut spectator = server.enter("spectator", "sticks", &["tables"]).await;
    first.ask(sit("human", Terms { seat: Some(0), ..Terms::default() })).await;
    let mut waiting = second.seated(sit("human", Terms::default())).await;
    let mut seated = first.await_seat().await;
    let start = seated.table.clone();
    first.make_move(&mut seated, " 2\r\n").await;
    second.await_turn(&mut waiting).await;

    for illegal in ["3", "0", "", "1 1", "\u{1b}[2J"] {
        assert_eq!(second.refusal(play(&seated.table, illegal)).await, "illegal_move");
    }
    assert_eq!(first.refusal(play(&seated.table, "1")).await, "not_your_turn");
    assert_eq!(first.refusal(play(&start, "1")).await, "stale_version");
    assert_eq!(second.refusal(play(&start, "2")).await, "stale_version");
    assert_eq!(
        second
            .refusal(Request::Move { table: start.id, version: u32::MAX, chosen: "1".into() })
            .await,
        "stale_version"
    );
    assert_eq!(spectator.refusal(play(&seated.table, "1")).await, "not_seated");
    assert_eq!(spectator.refusal(Request::Resign { table: start.id }).await, "not_seated");
    assert_eq!(
        second.refusal(Request::Move { table: u64::MAX, version: 0, chosen: "1".into() }).await,
        "unknown_table"
    );
    let unchanged = Reply::Tables { tables: vec![seated.table], next: None };
    assert_eq!(spectator.ask(Request::ListTables { after: None, limit: None }).await, unchanged);
}

#[tokio::test]
async fn absurd_requests_are_refused_by_code() {
    let server = Server::with_flags(&["--max-tables", "2"]);
    let mut caller = server.enter("one", "sticks", &[]).await;
    let room = |name: &str, game: &str| {
        Request::CreateRoom(NewRoom {
            key: "k".into(),
            name: name.into(),
            game: game.into(),
            ..NewRoom::default()
        })
    };
    let order = |games, pace_ms| {
        Request::StartMatch(NewMatch {
            key: "k".into(),
            players: vec!["random".into(); 2],
            games,
            pace_ms,
            ..NewMatch::default()
        })
    };
    for (request, code) in [
        (Request::Enter(Enter { room: "nowhere".into(), ..Enter::default() }), "unknown_room"),
        (room("huge", "sticks:999999999999"), "bad_spec"),
        (room("chess", "chess"), "bad_spec"),
        (room("../up", "sticks"), "bad_name"),
        (room("sticks", "sticks"), "name_taken"),
        (sit("oracle", Terms::default()), "bad_spec"),
        (sit("machine", Terms { seat: Some(2), ..Terms::default() }), "bad_value"),
        (
            sit(
                "machine",
                Terms { clock: Some(TimeControl::EachMove { limit_ms: 0 }), ..Terms::default() },
            ),
            "bad_value",
        ),
        (order(0, 0), "bad_value"),
        (order(u32::MAX, 0), "bad_value"),
        (order(1, u32::MAX), "bad_value"),
        (Request::Rename { name: "Machine".into() }, "bad_name"),
        (Request::GetGame { id: u64::MAX }, "unknown_game"),
        (Request::Hello { token: None, name: None }, "out_of_order"),
    ] {
        assert_eq!(caller.refusal(request.clone()).await, code, "{request:?}");
    }
    let far = Request::ListGames {
        after: Some(u64::MAX),
        before: Some(u64::MAX),
        limit: Some(u32::MAX),
        mine: true,
    };
    assert_eq!(caller.ask(far).await, Reply::Games { games: Vec::new(), next: None });

    for _ in 0..2 {
        caller.seated(sit("machine", Terms::default())).await;
    }
    assert_eq!(caller.refusal(sit("machine", Terms::default())).await, "limit_reached");
}

#[tokio::test]
async fn malformed_json_is_answered_and_the_connection_lives_until_a_frame_is_too_large() {
    let server = Server::start();
    let (mut socket, _) = connect_async(format!("ws://{}/", server.address)).await.unwrap();
    for (text, id, code) in [
        ("", json!(null), "malformed"),
        ("{", json!(null), "malformed"),
        (&"[".repeat(60_000), json!(null), "malformed"),
        (r#"{"id":4,"request":{"move":{"table":"one"}}}"#, json!(4), "malformed"),
        (r#"{"request":{"teleport":{}},"id":5}"#, json!(5), "unsupported"),
        (r#"{"id":6,"request":{"resign":{"table":1}}}"#, json!(6), "out_of_order"),
        (r#"{"id":7,"request":{"hello":{"token":"guess"}}}"#, json!(7), "bad_value"),
        (&"x".repeat(2_000_000), json!(null), "too_large"),
    ] {
        assert_eq!(json_error(&mut socket, text).await, (id, json!(code)));
    }
    assert!(server.http_get("/healthz", "").ends_with("ok\n"));
}

#[tokio::test]
async fn random_bytes_in_bincode_each_get_one_answer() {
    let server = Server::start();
    let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
    request
        .headers_mut()
        .insert("sec-websocket-protocol", Codec::Bincode.subprotocol().parse().unwrap());
    let (mut socket, _) = connect_async(request).await.unwrap();
    let mut random = Random::seeded(1);
    for _ in 0..300 {
        let length = random.below(12);
        let frame: Vec<u8> = (0..length)
            .map(|_| [random.below(30), 250 + random.below(6)][random.below(2) as usize] as u8)
            .collect();
        let answer = Codec::Bincode
            .decode_server_message(&exchange(&mut socket, Message::binary(frame)).await)
            .unwrap();
        assert!(
            matches!(answer, Some(ServerMessage::Error { .. } | ServerMessage::Reply { .. })),
            "{answer:?}"
        );
    }
}

#[test]
fn an_unknown_version_and_a_foreign_origin_are_refused_at_the_handshake() {
    let server = Server::start();
    let newer =
        server.http_get("/ws", &format!("{UPGRADE}Sec-WebSocket-Protocol: cupmachine.v2.json\r\n"));
    assert!(
        newer.starts_with("HTTP/1.1 400") && newer.contains(r#""code":"unsupported_version""#),
        "{newer}"
    );
    let foreign =
        server.http_get("/ws", &format!("{UPGRADE}Origin: https://elsewhere.example\r\n"));
    assert!(
        foreign.starts_with("HTTP/1.1 403") && foreign.contains(r#""code":"not_allowed""#),
        "{foreign}"
    );
}

#[test]
fn the_command_line_names_the_cause_and_exits_with_2() {
    let server = Server::start();
    for (line, saying) in [
        ("play nowhere", "there is no room 'nowhere'"),
        ("room create big --game sticks:999999999999", "from 1 to 1000"),
        ("room create odd --game sticks --rule magic", "there is no rule 'magic'"),
        ("play sticks --name perfect", "could pass for 'perfect'"),
        ("play sticks --agent oracle", "there is no agent 'oracle'"),
        ("play sticks --clock soon", "write a clock as 3+2"),
        ("match sticks machine", "needs two players"),
        ("rooms --server ftp://host", "is not a server's address"),
    ] {
        let failed = server.run("one", line);
        failed.assert_fails(2, saying);
        assert_eq!(failed.stderr.lines().count(), 1, "{failed:?}");
    }
    assert_eq!(
        server
            .run("one", "rooms --json")
            .objects()
            .iter()
            .map(|room| room["tables"].as_u64().unwrap())
            .sum::<u64>(),
        0
    );
}

#[test]
fn a_name_loses_its_control_characters() {
    let server = Server::start();
    let record = &server
        .run("one", "play sticks --agent random --json --name a\u{1b}]0;b\u{7}\u{202e}c")
        .objects()[0];
    assert_eq!(record["players"], json!(["machine", "a]0;bc"]));
}
