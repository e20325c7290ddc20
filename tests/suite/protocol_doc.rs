//! docs/protocol.md stays true.

use cupmachine_protocol::{Event, Reply, Request};
use futures::{SinkExt, StreamExt};
use serde_json::Value;
use strum::VariantNames;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

use crate::support::Server;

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
