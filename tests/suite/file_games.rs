//! Games from rules files and graphs, through the command line and a server.

use std::fs;

use cupmachine_client::Connection;
use cupmachine_protocol::{
    ClientMessage, Event, GameQuestion, Reply, Request, ServerMessage, Terms, verdict,
};
use serde_json::json;

use crate::support::{Server, play, run, sit};

const DUEL: &str = "name: Zoë's duel\nboard:\n O O O\n . . .\n X X X\nmove: X . -> . X forward\nmove: X O -> . X diagonal forward\nwin: X edge forward\nmachine: gardner, second\n";

/// Writes a file into the server's folder, and gives its spec.
fn file(server: &Server, name: &str, text: &str) -> String {
    fs::write(server.path(name), text).unwrap();
    format!("file:{}", server.path(name).display())
}

#[test]
fn a_file_is_a_game_in_every_offline_command() {
    let folder = Server::not_started();
    let game = file(&folder, "My,Duel.txt", DUEL);
    assert!(run(&["rules", &game]).text().contains("First moves: a3-a2 b3-b2 c3-c2"));
    assert_eq!(run(&["perft", &game, "3", "--json"]).objects()[0]["nodes"], 28);
    assert_eq!(run(&["solve", &game, "--json"]).objects()[0]["value"], -1);
    assert_eq!(
        run(&["solve", &format!("{game},misere"), "--moves", "b2", "--json"]).objects()[0]["mover"],
        1
    );
    assert!(run(&["think", &game, "--agent", "mcts"]).text().contains("moved"));
    assert!(run(&["compare", &game]).text().contains("Zoë's duel"));
    let study = &run(&["simulate", &game, "--runs", "200", "--seed", "1", "--json"]).objects()[0];
    assert_eq!(
        (&study["rule"], &study["seat"], &study["unfinished"]),
        (&json!("gardner"), &json!(1), &json!(0))
    );

    // Neither the records nor the machine need the file.
    let (records, machine) = (folder.path("records"), folder.path("machine"));
    let (records, machine) = (records.to_str().unwrap(), machine.to_str().unwrap());
    run(&["arena", &game, "easy", "best", "--games", "2", "--records", records]).text();
    run(&["train", &game, "--games", "100", "--save", machine]).text();
    fs::remove_file(folder.path("My,Duel.txt")).unwrap();
    let replayed = run(&["replay", records, "--json", "--strict"]).objects();
    run(&["train", replayed[1]["game"].as_str().unwrap(), "--games", "1", "--from", machine])
        .text();
    run(&["rules", &game]).assert_fails(2, "cannot read");
}

#[test]
fn each_faulty_line_gets_a_line_of_its_own() {
    let folder = Server::not_started();
    let failed = run(&["rules", &file(&folder, "bad.txt", "board: 3x3\nmove: . X\nwni: X X X")]);
    failed.assert_fails(2, "bad.txt, line 2: a move needs an arrow");
    assert!(
        failed.stderr.lines().nth(1).unwrap().contains("line 3: a line cannot start with 'wni'")
    );
}

#[test]
fn an_exported_graph_reads_back_with_the_same_value() {
    let folder = Server::not_started();
    let value = |game: &str| run(&["solve", game, "--json"]).objects()[0]["value"].clone();
    for game in
        ["sticks", "sticks:9", "sticks:10,misere", "inverted", "inverted:1000,steps=1/7/30/99"]
    {
        for format in ["dot", "matrix"] {
            let exported = run(&["solve", game, "--graph", format]);
            let options = if exported.stderr.contains("file:PATH,misere") { ",misere" } else { "" };
            let read_back = file(&folder, "graph", exported.text()) + options;
            assert_eq!(value(&read_back), value(game), "{game} as {format}");
        }
    }
}

#[test]
fn a_solved_graph_keeps_its_names_as_text() {
    let folder = Server::not_started();
    let game = file(&folder, "odd.dot", r#"digraph { "=1+1" -> "a\"b" -> node_ }"#);
    let solved = &run(&["solve", &game, "--json"]).objects()[0];
    assert_eq!((&solved["winning"], &solved["losing"]), (&json!(["a\"b"]), &json!(["=1+1"])));
    assert!(
        run(&["solve", &game, "--graph", "matrix"]).text().starts_with(r#"position,'=1+1,"a""b""#)
    );
    let read_back = file(&folder, "again.dot", run(&["solve", &game, "--graph", "dot"]).text());
    assert_eq!(run(&["solve", &read_back, "--json"]).objects()[0]["game"], solved["game"]);
}

#[test]
fn a_room_keeps_its_game_and_its_visitors_need_no_file() {
    let mut server = Server::start();
    let game = file(&server, "duel.txt", &format!("{DUEL}about: {}", "Pawns race. ".repeat(80)));
    let created = server.run("ana", &format!("room create duel --game {game}"));
    assert!(created.text().contains("game file:Zoë's duel, rule gardner"));
    fs::remove_file(server.path("duel.txt")).unwrap();
    server.restart();

    let records = server.run("ben", "play duel --agent random --games 150 --json").objects();
    assert!(records.iter().all(|record| record["players"][1] == "machine"));
    // Each loss costs it a bad ball, and it has few. Without learning it would lose most games.
    assert!(records.iter().filter(|record| record["winner"] == 0).count() < 40);
    assert!(server.run("ben", "machine duel").text().contains("The cups"));
    assert!(server.run("ben", "rooms").text().contains("file:Zoë's duel"));
    server.run("ben", "play duel --agent best --vs easy --rated --games 1").text();
    assert!(!server.run("ben", "leaderboard duel --json").objects().is_empty());

    server.run("ana", "tournament create duel --player random --player machine --games 2").text();
    server.run("ana", "tournament start duel").text();
    let standings = server.run("ana", "tournament standings duel --live --json").objects();
    assert_eq!(standings.last().unwrap()["games_finished"], 2);
}

#[test]
fn playing_a_file_finds_its_room_again_until_the_game_changes() {
    let server = Server::start();
    let lesson = |user, text: &str| {
        let line = format!("play {} --agent random --json", file(&server, "duel.txt", text));
        server.run(user, &line).objects()[0]["lesson"].clone()
    };
    assert_eq!([lesson("ana", DUEL), lesson("ben", DUEL)], [1, 2]);
    assert_eq!(lesson("ana", &format!("{DUEL}stuck: draw")), 1);
}

#[test]
fn a_path_without_its_prefix_is_pointed_out() {
    let server = Server::start();
    let game = file(&server, "duel.txt", DUEL);
    for command in ["rules", "room create duel --game"] {
        let line = format!("{command} {}", server.path("duel.txt").display());
        server.run("ana", &line).assert_fails(2, &format!("write {game}"));
    }
}

#[test]
fn a_vertex_with_the_name_of_a_command_can_be_moved_to() {
    let server = Server::start();
    let maze = file(&server, "maze.dot", "digraph { hall -> exit }");
    let mut ana = server.spawn("ana", &format!("play {maze} --seat 0 --games 1"));
    ana.type_in("exit\n");
    ana.wait_for("You moved to exit");
}

#[tokio::test]
async fn a_server_describes_a_file_and_reads_no_path() {
    let server = Server::start();
    let mut connection = Connection::open(&server.profile("ana")).await.unwrap();
    let mut describe =
        async |question| match connection.request(Request::DescribeGame(question)).await {
            Ok(Reply::GameDescription(description)) => description,
            other => panic!("{other:?}"),
        };
    let moves = vec!["b3-b2".into(), "a1-b2".into()];
    let duel = describe(GameQuestion {
        text: Some(DUEL.into()),
        moves,
        solve: true,
        plies: true,
        ..Default::default()
    })
    .await;
    let (facts, state) = (duel.game.unwrap(), duel.state.unwrap());
    assert_eq!((&*facts.title, &*facts.machine_seat), ("Zoë's duel", "second"));
    assert_eq!((&*state.position, state.value), (".OO/.O./X.X X", Some(-1)));
    assert_eq!(json!(state.effects), json!([{"kind": "captured", "count": 1}]));
    assert_eq!(duel.plies.iter().map(|ply| ply.seat).collect::<Vec<_>>(), [0, 1]);
    assert_eq!((&*duel.plies[0].before, &duel.plies[1].effects), ("OOO/.../XXX X", &state.effects));

    let nim = describe(GameQuestion { room: Some("nim".into()), ..Default::default() }).await;
    assert_eq!(nim.game.unwrap().spec, "nim");

    let faulty =
        describe(GameQuestion { text: Some("\nboard: 99x1".into()), ..Default::default() }).await;
    assert_eq!((faulty.problems[0].line, faulty.game), (Some(2), None));
    let path =
        describe(GameQuestion { game: file(&server, "duel.txt", DUEL), ..Default::default() })
            .await;
    assert!(path.problems[0].message.contains("only the command line reads"));
}

#[tokio::test]
async fn a_move_arrives_with_what_it_did() {
    let server = Server::start();
    let mut ana = server.enter("ana", "kalah", &[]).await;
    let seated = ana.seated(sit("easy", Terms { seat: Some(0), ..Terms::default() })).await;
    ana.connection
        .send(&ClientMessage { id: 99, request: play(&seated.table, "3") })
        .await
        .unwrap();
    let effects = loop {
        let heard = ana.connection.receive_extended().await.unwrap();
        if let ServerMessage::Event(Event::Moved(_)) = heard.message {
            break heard.extras.effects.clone();
        }
    };
    assert_eq!(
        json!(effects),
        json!([{"kind": "sowed", "count": 4}, {"kind": "moves_again", "count": null}])
    );
}

#[tokio::test]
async fn any_game_with_one_seat_has_a_coach_and_best_results() {
    let server = Server::start();
    server.run("ana", "room create holes --game triangle").text();
    let mut ana = server.enter("ana", "holes", &[]).await;
    let table = ana.seated(sit("machine", Terms::default())).await.table;
    let Reply::Advice(advice) =
        ana.ask(Request::Coach { table: table.id, version: table.version, hint: true }).await
    else {
        panic!()
    };
    assert_eq!((&*advice.verdict, advice.hint.as_deref()), (verdict::WINNABLE, Some("a3-a1")));

    let mut terminal = server.spawn("cara", "play holes");
    terminal.wait_for("this can still be won");
    terminal.type_in("hint\n");
    terminal.wait_for("try a3-a1");

    server.run("ben", "play holes --agent perfect --games 1").text();
    let Reply::BestResults { results } = ana.ask(Request::BestResults { limit: None }).await else {
        panic!()
    };
    assert_eq!((results[0].pegs, results[0].moves), (1, 13));
}
