//! Opening and closing a WebSocket as other people's clients and proxies do.

use std::io::{BufRead, BufReader, Write};

use cupmachine_protocol::{HostAction, Request};
use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::frame::{CloseFrame, Frame};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{OPERATOR, PATIENCE, Server};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// The head of the response to a handshake in which `changes` replace the usual headers.
fn shake_hands(server: &Server, changes: &[&str]) -> String {
    let usual = [
        "Host: a.example",
        "Upgrade: websocket",
        "Connection: Upgrade",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ];
    let name = |line: &str| line.split(':').next().unwrap().to_owned();
    let kept = usual.iter().filter(|line| changes.iter().all(|new| name(new) != name(line)));
    let headers: String = kept.chain(changes).map(|line| format!("{line}\r\n")).collect();
    let mut stream = std::net::TcpStream::connect(&server.address).unwrap();
    write!(stream, "GET /ws HTTP/1.1\r\n{headers}\r\n").unwrap();
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_handshake_is_read_as_the_standards_write_it() {
    let server = Server::with_flags(&["--allow-origin", "https://School.example:443/,app://local"]);
    let cases: [(&[&str], &str); 15] = [
        (&["Upgrade: websocket, foo"], "101"),
        (&["Upgrade: foo", "Upgrade: WebSocket"], "101"),
        (&["Connection: keep-alive", "Connection: upgrade"], "101"),
        (&["Connection: keep-alive"], "400"),
        (&["Host: a.example:443", "Origin: https://a.example"], "101"),
        (&["Host: A.example", "Origin: http://a.example:80"], "101"),
        (&["Host: [::1]:80", "Origin: http://[::1]"], "101"),
        (&["Host: a.example:443", "Origin: http://a.example"], "403"),
        (&["Host: a.example:8443", "Origin: https://a.example"], "403"),
        (&["Origin: https://school.example"], "101"),
        (&["Origin: http://school.example"], "403"),
        (&["Origin: app://local"], "101"),
        (&["Origin: null"], "403"),
        (&["Sec-WebSocket-Version: 8"], "sec-websocket-version: 13"),
        (
            &["Sec-WebSocket-Protocol: cupmachine.v9.json, cupmachine.v1.1.json"],
            "protocol: cupmachine.v1.1.json",
        ),
    ];
    for (changes, expected) in cases {
        let head = shake_hands(&server, changes);
        let found = head.starts_with(&format!("HTTP/1.1 {expected}"))
            || head.lines().skip(1).any(|line| expected.len() > 3 && line.ends_with(expected));
        assert!(found, "{changes:?} gave {head}");
    }
}

async fn open(server: &Server) -> Socket {
    connect_async(format!("ws://{}/ws", server.address)).await.unwrap().0
}

async fn close_code(mut socket: Socket) -> u16 {
    loop {
        let frame = tokio::time::timeout(PATIENCE, socket.next()).await.unwrap();
        if let Message::Close(frame) = frame.unwrap().unwrap() {
            return frame.expect("a code").code.into();
        }
    }
}

#[tokio::test]
async fn a_close_frame_says_why() {
    let mut server = Server::with_flags(&["--max-frame", "1024"]);
    let raw = |kind, bytes| Message::Frame(Frame::message(bytes, OpCode::Data(kind), true));
    let goodbye = Message::Close(Some(CloseFrame { code: 1000.into(), reason: "".into() }));
    for (frame, code) in [
        (goodbye, 1000),
        (raw(Data::Continue, vec![0]), 1002),
        (raw(Data::Text, vec![0xff]), 1007),
        (Message::text(" ".repeat(1025)), 1009),
    ] {
        let mut socket = open(&server).await;
        socket.send(frame).await.unwrap();
        assert_eq!(close_code(socket).await, code);
    }

    let mut host = server.enter(OPERATOR, "sticks", &["presence"]).await;
    let mut pupil = open(&server).await;
    for request in [r#"{"hello":{}}"#, r#"{"enter":{"room":"sticks"}}"#] {
        pupil.send(Message::text(format!(r#"{{"id":1,"request":{request}}}"#))).await.unwrap();
    }
    let visitor = host
        .hear(|event| match event {
            cupmachine_protocol::Event::Presence(all) => {
                all.visitors.iter().find(|one| one.name != OPERATOR).map(|one| one.id)
            }
            _ => None,
        })
        .await;
    host.ask(Request::Host(HostAction::RemoveVisitor { visitor })).await;
    assert_eq!(close_code(pupil).await, 1008);

    if cfg!(unix) {
        let mut socket = open(&server).await;
        socket.next().await;
        server.stop_with("TERM");
        assert_eq!(close_code(socket).await, 1012);
    }
}
