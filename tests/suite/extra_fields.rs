//! Fields that messages have gained, and fields that the server does not know.

use cupmachine_client::Connection;
use cupmachine_protocol::{Codec, CupKind, Extended, Reply, Request};
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{OPERATOR, Server};

async fn machine(connection: &mut Connection, request: Extended<Request>) -> Extended<Reply> {
    connection.request_extended(request).await.unwrap()
}

/// Asks `server`, which may relay, about a room of sticks that has had no lesson yet.
pub async fn get_machine_takes_a_lesson(server: &Server) {
    server.run(OPERATOR, "play sticks --agent random --games 3").text();
    for codec in Codec::ALL {
        let mut ana = server.enter_with(codec, "ana", "sticks", &[]).await.connection;
        let now = Request::GetMachine { offset: None, limit: None };
        let then = machine(&mut ana, Extended::with(now, |extras| extras.lesson = Some(2))).await;
        assert!(matches!(&then.message, Reply::Machine { machine, .. } if machine.games == 2));
        assert_eq!((&then.extras.ignored, then.extras.cup_kind), (&None, Some(CupKind::Positions)));
        let released = Request::GetPastMachine { lesson: 2, offset: None, limit: None };
        assert_eq!(machine(&mut ana, released.into()).await, then);
    }
}

/// Sends misplaced fields to each part of the server that answers, as a released bot might.
pub async fn each_answer_names_what_was_ignored(server: &Server) {
    let (mut socket, _) = connect_async(format!("ws://{}/ws", server.address)).await.unwrap();
    let beside_terms = json!({"key": "k", "opponent": "easy", "clock": {}, "rated": true});
    for (request, kind, ignored) in [
        (json!({"hello": {"nick": "x"}}), "reply", json!(["nick"])),
        (
            json!({"enter": {"room": "sticks", "follow": {"topic": []}}}),
            "reply",
            json!(["follow.topic"]),
        ),
        (json!({"sit": beside_terms}), "reply", json!(["clock", "rated"])),
        (json!({"resign": {"table": 999, "why": ""}}), "error", json!(["why"])),
        (json!({"list_games": {"last": 1}}), "reply", json!(["last"])),
        (json!({"get_machine": {"lesson": 0}}), "reply", Value::Null),
        (json!({"enter": {"room": "reversi"}}), "reply", Value::Null),
    ] {
        socket.send(Message::text(json!({"id": 1, "request": request}).to_string())).await.unwrap();
        let answer = loop {
            let frame = socket.next().await.unwrap().unwrap().into_data();
            match serde_json::from_slice::<Value>(&frame) {
                Ok(message) if message.get("event").is_none() && message.is_object() => {
                    break message;
                }
                _ => {}
            }
        };
        assert!(answer[kind].is_object(), "{answer}");
        assert_eq!(answer[kind]["ignored"], ignored, "{answer}");
        if let Some(snapshot) = answer[kind]["body"].get("snapshot") {
            let kind = if snapshot["room"]["name"] == "reversi" { "patterns" } else { "positions" };
            assert_eq!(snapshot["cup_kind"], kind);
        }
    }
}

#[tokio::test]
async fn an_extra_field_is_read_and_an_unknown_one_is_named() {
    let server = Server::start();
    get_machine_takes_a_lesson(&server).await;
    each_answer_names_what_was_ignored(&server).await;
}

#[tokio::test]
async fn a_refusal_carries_its_reason_and_values() {
    let server = Server::start();
    let (mut socket, _) = connect_async(format!("ws://{}/ws", server.address)).await.unwrap();
    let request = json!({"id": 1, "request": {"get_machine": {"room": "sticks", "lesson": 5}}});
    socket.send(Message::text(request.to_string())).await.unwrap();
    let mut texts = socket.filter(|frame| std::future::ready(frame.as_ref().unwrap().is_text()));
    let frame = texts.next().await.unwrap().unwrap();
    let error = &serde_json::from_str::<Value>(frame.to_text().unwrap()).unwrap()["error"];
    assert_eq!((&error["code"], &error["reason"]), (&json!("bad_value"), &json!("no_such_lesson")));
    assert_eq!(error["values"], json!({"last": "0"}));
}
