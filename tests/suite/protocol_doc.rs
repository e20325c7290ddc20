//! docs/protocol.md stays true.

use std::collections::HashMap;

use cupmachine_protocol::{Event, Reply, Request};
use futures::{SinkExt, StreamExt};
use serde_json::Value;
use strum::VariantNames;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{PATIENCE, Server};

const PAGE: &str = include_str!("../../docs/protocol.md");

/// The message without what differs from run to run.
fn steady(text: &str) -> Value {
    fn blank(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(blank),
            Value::Object(fields) => {
                fields.retain(|name, _| {
                    !["token", "host_key", "visitor", "visitors", "finished_at_ms"]
                        .contains(&name.as_str())
                });
                fields.values_mut().for_each(blank);
            }
            _ => {}
        }
    }
    let mut value = serde_json::from_str(text).expect(text);
    blank(&mut value);
    value
}

#[tokio::test]
async fn the_exchange_is_what_the_server_says() {
    let server = Server::start();
    let (mut socket, _) = connect_async(format!("ws://{}/ws", server.address)).await.unwrap();
    let mut answers = 0;
    for line in PAGE.lines() {
        if let Some(request) = line.strip_prefix("-> ") {
            socket.send(Message::text(request)).await.unwrap();
        } else if let Some(expected) = line.strip_prefix("<- ") {
            let texts = socket
                .by_ref()
                .filter_map(|frame| std::future::ready(frame.ok().filter(Message::is_text)));
            let actual = std::pin::pin!(texts).next().await.unwrap().into_text().unwrap();
            assert_eq!(steady(&actual), steady(expected), "the server said:\n<- {actual}");
            answers += 1;
        }
    }
    assert!(answers > 0);
}

/// Whether `frame` has all that `shown` has. A `$name` stands for any value, the same each time.
fn fits(shown: &Value, frame: &Value, names: &mut HashMap<String, Value>) -> bool {
    match (shown, frame) {
        (Value::String(name), _) if name.starts_with('$') => {
            names.entry(name.clone()).or_insert_with(|| frame.clone()) == frame
        }
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(key, field)| frame.get(key).is_some_and(|found| fits(field, found, names))),
        (Value::Array(items), Value::Array(found)) => {
            items.len() == found.len()
                && items.iter().zip(found).all(|(item, found)| fits(item, found, names))
        }
        _ => shown == frame,
    }
}

#[tokio::test]
async fn the_exchange_of_several_visitors_is_what_the_server_says() {
    let server = Server::start();
    let (mut sockets, mut names) = (HashMap::new(), HashMap::<String, Value>::new());
    let lines = PAGE.lines().filter_map(|line| line.split_once(' '));
    for (who, step) in lines.filter(|(who, _)| ["A", "B", "S"].contains(who)) {
        if step == "drops" {
            sockets.remove(who);
        } else if let Some(request) = step.strip_prefix("-> ") {
            if !sockets.contains_key(who) {
                let address = format!("ws://{}/ws", server.address);
                sockets.insert(who, connect_async(address).await.unwrap().0);
            }
            let filled = names.iter().fold(request.to_owned(), |text, (name, value)| {
                text.replace(&format!("\"{name}\""), &value.to_string())
            });
            sockets.get_mut(who).unwrap().send(Message::text(filled)).await.unwrap();
        } else if let Some(shown) = step.strip_prefix("<- ") {
            let (shown, socket) =
                (serde_json::from_str(shown).unwrap(), sockets.get_mut(who).unwrap());
            let mut heard = Vec::new();
            let hear = async {
                while !heard.last().is_some_and(|frame| fits(&shown, frame, &mut names)) {
                    let frame = socket.next().await.unwrap().unwrap().into_data();
                    heard.extend(serde_json::from_slice::<Value>(&frame));
                }
            };
            let waited = tokio::time::timeout(PATIENCE, hear).await;
            assert!(waited.is_ok(), "{who} {step}\nbut the server said {}", Value::from(heard));
        }
    }
    assert!(names["$rating"].as_f64() > Some(1500.0));
}

#[test]
fn every_message_and_error_code_is_described() {
    let codes = include_str!("../../protocol/src/refusal.rs")
        .lines()
        .filter_map(|line| line.split_once("&str = \"")?.1.strip_suffix("\";"));
    let names =
        [Request::VARIANTS, Reply::VARIANTS, Event::VARIANTS].concat().into_iter().chain(codes);
    let missing: Vec<&str> = names.filter(|name| !PAGE.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "docs/protocol.md says nothing of {missing:?}");
}
