//! Whichever node a visitor reaches, it finds the same server.

use std::time::Instant;

use cupmachine_client::{ClientError, Connection};
use cupmachine_protocol::{Codec, Enter, Event, Reply, Request, Terms};
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message};

use super::crowd::Crowd;
use crate::support::{Nodes, OPERATOR, PATIENCE, sit};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn visitors_of_three_nodes_play_each_other_and_train_one_machine() {
    let nodes = Nodes::start(3, &[]);
    let _balancer = nodes.balance().await;
    let crowd = Crowd::gather(&nodes).await;

    // Each plays in two rooms at once, so that two owners change its rating together.
    let mut keepers = Vec::new();
    for (node, room) in [(0, "left"), (2, "right")] {
        nodes[node].run(OPERATOR, &format!("room create {room} --game takeaway")).text();
        keepers.push(nodes[node].enter("keeper", room, &[]).await);
    }
    let players = ["left", "right"].map(|room| {
        [(0, "ana"), (1, "bo")].map(|(node, name)| {
            let terms =
                format!("--vs human --rated --name {name} --agent random --games 20 --json");
            nodes[node].spawn(name, &format!("play {room} {terms}"))
        })
    });
    for (room, pair) in ["left", "right"].into_iter().zip(players) {
        let told = pair.map(|player| player.finish().objects());
        assert_eq!(told, [0, 2].map(|node| nodes[node].records(room)));
    }
    let standings = nodes[2].run(OPERATOR, "leaderboard takeaway --json").objects();
    let games: Vec<_> = standings.iter().map(|standing| &standing["rating"]["games"]).collect();
    assert_eq!(games, [&json!(40); 2]);

    // Its players meet through different nodes, and in the end are all forgotten at once.
    nodes.front.run(OPERATOR, "load --games 6 --duration 1s").text();

    crowd.await_play(Instant::now());
    crowd.settle(&nodes).await;
    assert!(!nodes.postgres.log().contains("deadlock"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_lobby_names_join_codes_and_forgetting_reach_across_nodes() {
    let nodes = Nodes::start(2, &[]);
    let mut host = nodes[0].enter("host", "sticks", &["presence"]).await;
    let mut ana = nodes[1].enter_with(Codec::Json, "ana", "sticks", &[]).await;
    assert!(nodes[1].http_get("/metrics", "").contains("cupmachine_relayed_connections 1"));
    ana.ask(Request::ListRooms { after: None, limit: None, live: true }).await;
    ana.ask(Request::Rename { name: "Anna".into() }).await;
    host.hear(|event| match event {
        Event::Presence(all) => all.visitors.iter().any(|one| one.name == "Anna").then_some(()),
        _ => None,
    })
    .await;
    let seated = ana.seated(sit("machine", Terms::default())).await;
    nodes[0].run(OPERATOR, "room create new --game sticks").text();
    ana.hear(|event| {
        let Event::Rooms { rooms, .. } = event else { return None };
        let shows = |name: &str, use_| {
            rooms.iter().any(|room| room.name == name && (room.visitors, room.tables) == use_)
        };
        (shows("sticks", (2, 1)) && shows("new", (0, 0))).then_some(())
    })
    .await;

    let Reply::JoinCode { code } = host.ask(Request::GetJoinCode { room: "new".into() }).await
    else {
        panic!()
    };
    assert!(nodes[1].http_get(&format!("/j/{code}"), "").contains("location: /r/new"));
    assert!(nodes[1].http_get("/j/AAAAAA", "").contains("location: /?code=unknown"));

    // From a relayed room to one of its own node, under the new name.
    let kalah = Enter { room: "kalah".into(), ..Enter::default() };
    assert_eq!(ana.connection.enter(kalah).await.unwrap().name, "Anna");
    let mut again = nodes[1].enter("ana", "sticks", &[]).await;
    ana.ask(Request::Forget {}).await;
    let farewell = again.connection.receive().await;
    assert!(matches!(farewell, Err(ClientError::Refused(why)) if why.code == "forgotten"));
    let Reply::Game(game) = host.ask(Request::GetGame { id: seated.table.id }).await else {
        panic!()
    };
    assert_eq!((&*game.ending, &*game.players[1]), ("resigned", "anonymous"));

    let stranger =
        ClientRequestBuilder::new(format!("ws://{}/", nodes[0].address).parse().unwrap())
            .with_header("cupmachine-node-secret", "0".repeat(32))
            .with_header("cupmachine-visitor-address", "127.0.0.1");
    let refusal = tokio_tungstenite::connect_async(stranger).await.unwrap_err();
    assert!(matches!(refusal, tungstenite::Error::Http(answer) if answer.status() == 403));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_room_is_hosted_rewound_and_deleted_through_any_node_and_holds_a_tournament() {
    let nodes = Nodes::start(2, &[]);
    let _keeper = nodes[0].enter("keeper", "sticks", &[]).await;
    let run = |node: usize, line: &str| nodes[node].run(OPERATOR, line).text().to_owned();
    let machines = |room: &str| {
        let path = format!("/api/v1/rooms/{room}/machine");
        [0, 1].map(|node| {
            let response = nodes[node].http_get(&path, "");
            let body = response.split("\r\n\r\n").last().unwrap();
            let mut machine: Value = serde_json::from_str(body).unwrap();
            // It is measured in the background, and may change between two looks.
            machine["level"] = Value::Null;
            machine
        })
    };
    run(1, "match sticks machine perfect --games 30");
    let [before, _] = machines("sticks");
    run(1, "room rewind sticks 10");
    run(0, "match sticks machine random --games 20");
    let [after, elsewhere] = machines("sticks");
    assert!(after != before && after == elsewhere, "{after}\n{elsewhere}");

    run(1, "tournament create sticks --player machine --games 4 --move 10m --wait 10m");
    let bots = [(0, "ana"), (1, "bo")].map(|(node, name)| {
        let bot = nodes[node].spawn(name, "tournament join sticks --agent random --json");
        bot.wait_for("You have joined");
        bot
    });
    run(1, "tournament start sticks");
    assert_eq!(bots.map(|bot| bot.finish().objects().len()), [8, 8]);
    let standings = [0, 1].map(|node| run(node, "tournament standings sticks --json"));
    assert!(standings[0] == standings[1] && standings[0].contains("finished"), "{standings:?}");

    run(1, "room copy sticks copy");
    let mut visitors =
        [nodes[0].enter("ana", "copy", &[]).await, nodes[1].enter("bo", "copy", &[]).await];
    run(1, "room delete copy --yes");
    for visitor in &mut visitors {
        let farewell = visitor.connection.receive().await;
        assert!(matches!(farewell, Err(ClientError::Refused(why)) if why.code == "room_deleted"));
    }
    run(0, "room create copy --game kalah");
    assert_eq!(nodes[1].enter("bo", "copy", &[]).await.snapshot.room.game, "kalah");
    nodes.check();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn visitors_who_enter_a_sleeping_room_together_all_get_into_the_same() {
    let nodes = Nodes::start(3, &[]);
    let mut connections = Vec::new();
    for node in [0, 1, 2, 0, 1, 2] {
        let profile = nodes[node].profile(&format!("visitor-{}", connections.len()));
        connections.push(Connection::as_visitor(&profile).await.unwrap().0);
    }
    for room in ["sticks", "takeaway", "kalah", "reversi"] {
        let enter = || Enter { room: room.into(), ..Enter::default() };
        let entries = connections.iter_mut().map(|connection| connection.enter(enter()));
        futures::future::try_join_all(entries).await.unwrap();
        let onlooker = nodes[0].enter("onlooker", room, &["presence"]).await;
        assert_eq!(onlooker.snapshot.presence.unwrap().visitor_count, 7);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_relayed_visitor_is_charged_to_its_own_address() {
    let flags = ["--trust-proxy", "127.0.0.1", "--max-new-rooms", "1", "--operator-key", "key"];
    let nodes = Nodes::start(2, &flags);
    let _keeper = nodes[0].enter("keeper", "sticks", &[]).await;
    // It is the room's owner that makes a copy, and charges for it.
    let copy_as_newcomer = async |node: usize, address: &str, name: &str| {
        let url = format!("ws://{}/", nodes[node].address).parse().unwrap();
        let call = ClientRequestBuilder::new(url).with_header("x-forwarded-for", address);
        let (mut socket, _) = tokio_tungstenite::connect_async(call).await.unwrap();
        let requests = [
            json!({ "hello": {} }),
            json!({ "enter": { "room": "sticks", "host_key": "key" } }),
            json!({ "host": { "copy": { "key": "k", "name": name } } }),
        ];
        for (id, request) in (1..).zip(requests) {
            let frame = json!({ "id": id, "request": request }).to_string();
            socket.send(Message::text(frame)).await.unwrap();
        }
        loop {
            let frame = tokio::time::timeout(PATIENCE, socket.next()).await.unwrap();
            if let Message::Text(text) = frame.unwrap().unwrap()
                && text.contains(r#""id":3,"#)
            {
                return text;
            }
        }
    };
    for number in 0..100 {
        let answer = copy_as_newcomer(0, "192.0.2.1", &format!("copy-{number}")).await;
        assert!(answer.contains("room_created"), "{answer}");
    }
    for (address, expected) in [("192.0.2.1", "limit_reached"), ("192.0.2.2", "room_created")] {
        let answer = copy_as_newcomer(1, address, "relayed").await;
        assert!(answer.contains(expected), "{answer}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn extra_and_unknown_fields_cross_a_relay() {
    let nodes = Nodes::start(2, &[]);
    let _keeper = nodes[0].enter("keeper", "sticks", &[]).await;
    crate::routes::a_learning_machine_is_not_rebuilt(&nodes[1], &nodes[0]).await;
    crate::extra_fields::get_machine_takes_a_lesson(&nodes[1]).await;
    crate::extra_fields::each_answer_names_what_was_ignored(&nodes[1]).await;
    assert_eq!(nodes.owner("sticks"), Some(0));
}
