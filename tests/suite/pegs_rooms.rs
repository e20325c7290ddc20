//! Peg solitaire in a room, over real sockets.

use cupmachine_protocol::{
    Advice, ClientMessage, Event, Reply, Request, Seated, ServerMessage, Table, Terms, code,
    verdict,
};
use serde_json::{Value, json};

use crate::support::{Caller, Finished, OPERATOR, Server, play, sit};

const CROSS_IN_7: &str = "10-2\n24-10\n15-17-5\n2-10\n19-17\n10-24\n29-17\n";
const CROSS_IN_6: &str = "10-2\n24-10\n15-17-5\n19-17\n2-10-24\n29-17\n";
const THREE_PEGS_LEFT: &str = "16-14\n18-16\n5-17\n16-18\n19-17\n24-10\n";
/// Lost from the start, with no short proof: showing so takes millions of positions.
const HARD_BOARD: &str = "pegs:empty=5/17,goal=5/17";

fn server_with(game: &str, flags: &[&str]) -> Server {
    let server = Server::with_flags(flags);
    server.run(OPERATOR, &format!("room create here --game {game}")).text();
    server
}

fn typing(server: &Server, user: &str, flags: &str, input: &str) -> Finished {
    let mut player = server.spawn(user, format!("play here --name {user} {flags}").trim_end());
    player.type_in(input);
    player.finish()
}

async fn sit_alone(server: &Server, room: &str) -> (Caller, Seated) {
    let mut caller = server.enter("ada", room, &[]).await;
    let seated = caller.seated(sit("machine", Terms::default())).await;
    (caller, seated)
}

fn question(table: &Table, hint: bool) -> Request {
    Request::Coach { table: table.id, version: table.version, hint }
}

/// Asks until the coach knows.
async fn advice(caller: &mut Caller, table: &Table, hint: bool) -> Advice {
    loop {
        let Reply::Advice(advice) = caller.ask(question(table, hint)).await else { panic!() };
        if advice.verdict != verdict::THINKING {
            return *advice;
        }
    }
}

async fn changed_table(caller: &mut Caller) -> Table {
    caller.hear(|event| if let Event::Table(table) = event { Some(*table) } else { None }).await
}

#[tokio::test]
async fn a_verdict_is_free_but_a_hint_marks_the_table() {
    let server = Server::start();
    let (mut ada, mut seated) = sit_alone(&server, "pegs").await;
    ada.make_move(&mut seated, "15-17").await;
    let plain = advice(&mut ada, &seated.table, false).await;
    assert_eq!((plain.verdict.as_str(), plain.hint), (verdict::WINNABLE, None));
    assert!(!server.enter("ada", "pegs", &[]).await.snapshot.seats[0].table.assisted);

    let hint = advice(&mut ada, &seated.table, true).await.hint.unwrap();
    assert!(seated.table.turn.unwrap().legal.contains(&hint));
    assert!(changed_table(&mut ada).await.assisted);
}

#[tokio::test]
async fn a_lost_game_has_its_proof_and_its_way_back() {
    let server = server_with("pegs:submarine", &[]);
    let (mut ada, mut seated) = sit_alone(&server, "here").await;
    for jump in ["17-5", "15-17"] {
        ada.make_move(&mut seated, jump).await;
    }
    let lost = advice(&mut ada, &seated.table, true).await;
    assert_eq!((lost.proof.as_deref(), lost.weights.len()), (Some("pagoda"), 33));
    assert_eq!((lost.back_to, lost.hint), (Some(0), None));

    let back = |moves| Request::TakeBackTo { table: seated.table.id, version: 2, moves };
    assert_eq!(ada.refusal(back(2)).await, code::BAD_VALUE);
    ada.ask(back(0)).await;
    let table = changed_table(&mut ada).await;
    assert_eq!((table.moves.len(), table.version, table.assisted), (0, 3, true));
    assert_eq!(ada.refusal(back(0)).await, code::STALE_VERSION);
}

#[test]
fn play_shows_the_pagoda_that_the_server_found() {
    let server = server_with("pegs:submarine", &["--think-time", "60s"]);
    let text = typing(&server, "ada", "", "17-5\n15-17\nwhy\n").text().to_owned();
    assert_eq!(text.matches("This pagoda's total is down to").count(), 2, "{text}");
}

#[tokio::test]
async fn a_chain_is_played_whole_or_not_at_all_and_may_be_sent_again() {
    let server = server_with("pegs:cross", &[]);
    let (mut ada, mut seated) = sit_alone(&server, "here").await;
    for jump in ["10-2", "24-10"] {
        ada.make_move(&mut seated, jump).await;
    }
    assert_eq!(ada.refusal(play(&seated.table, "15-17-19")).await, code::ILLEGAL_MOVE);
    ada.ask(play(&seated.table, "15-17-5")).await;
    ada.ask(play(&seated.table, "15-17-5")).await;
    let snapshot = server.enter("ada", "here", &[]).await.snapshot;
    assert_eq!(snapshot.seats[0].table.moves, ["10-2", "24-10", "15-17", "17-5"]);
}

#[tokio::test]
async fn the_coach_serves_only_the_player_and_only_at_pegs() {
    let server = Server::start();
    let (_ada, seated) = sit_alone(&server, "pegs").await;
    let mut onlooker = server.enter("bob", "pegs", &[]).await;
    assert_eq!(onlooker.refusal(question(&seated.table, true)).await, code::NOT_SEATED);

    let (mut ada, seated) = sit_alone(&server, "sticks").await;
    assert_eq!(ada.refusal(question(&seated.table, false)).await, code::NOT_ALLOWED);
    let back =
        Request::TakeBackTo { table: seated.table.id, version: seated.table.version, moves: 0 };
    assert_eq!(ada.refusal(back).await, code::NOT_ALLOWED);
}

#[tokio::test]
async fn on_a_hard_board_the_coach_is_still_thinking_until_it_knows() {
    let server = server_with(HARD_BOARD, &["--think-time", "20ms"]);
    let (mut ada, seated) = sit_alone(&server, "here").await;
    let Reply::Advice(first) = ada.ask(question(&seated.table, false)).await else { panic!() };
    assert_eq!(first.verdict, verdict::THINKING);
    let last = advice(&mut ada, &seated.table, false).await;
    assert_eq!((last.proof.as_deref(), last.never_winnable), (Some("search"), true));
}

#[tokio::test]
async fn the_room_goes_on_while_the_coach_thinks_and_answers_every_question_once() {
    let server = server_with(HARD_BOARD, &["--think-time", "60s"]);
    let (mut ada, Seated { table, .. }) = sit_alone(&server, "here").await;
    let requests =
        [question(&table, false), question(&table, true), Request::Resign { table: table.id }];
    for (id, request) in (1..).zip(requests) {
        ada.connection.send(&ClientMessage { id, request }).await.unwrap();
    }
    let mut answers = Vec::new();
    while answers.len() < 3 {
        match ada.connection.receive().await.unwrap() {
            ServerMessage::Reply { id, .. } => answers.push((id, "done".to_owned())),
            ServerMessage::Error { id, code, .. } => answers.push((id.unwrap(), code)),
            _ => {}
        }
    }
    answers.sort();
    let outcomes: Vec<String> = answers.into_iter().map(|(_, outcome)| outcome).collect();
    assert_eq!(outcomes, [code::SUPERSEDED, code::GAME_OVER, "done"]);
}

#[test]
fn play_has_the_coach_with_its_way_back_undo_redo_and_views() {
    let server = server_with("pegs:cross", &["--think-time", "60s"]);
    let input = "10-2\n16-14\n18-16\nback\n24-10\n15-17-5\nundo\nundo\nredo\nredo\nredo\n\
                 mobility\nclasses\n2-10\n19-17\nhint\n10-24\n29-17\n";
    let text = typing(&server, "ada", "", input).text().to_owned();
    let mut rest = text.as_str();
    for expected in [
        "Type back to take back 1 jump.",
        "There is no short proof",
        "Taken back: 16-14 18-16.",
        "Taken back: 17-5.",
        "There is no jump to play again.",
        "3 jumps to choose from",
        "A last peg must be in: 2 14 17 20 32",
        "Coach: try 10-24",
        "You solved it: 1 peg left after 7 moves.",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} in {text}")).1;
    }
    let record = server.records("here").remove(0);
    assert_eq!(
        (&record["left"], &record["assisted"], &record["lesson"]),
        (&json!([17]), &json!(true), &json!(1))
    );
}

#[test]
fn an_attempt_and_its_mark_of_help_outlive_the_server() {
    let mut server = server_with("pegs:cross", &["--think-time", "60s"]);
    let (opening, rest) = CROSS_IN_7.split_at(5);
    typing(&server, "ada", "--json", &format!("{opening}hint\n")).text();
    server.restart();
    let record = typing(&server, "ada", "--json", rest).objects().remove(0);
    assert_eq!(
        (&record["id"], &record["winner"], &record["assisted"]),
        (&json!(1), &json!(0), &json!(true))
    );
}

#[test]
fn a_room_keeps_each_players_best_result_and_ranks_helped_ones_lower() {
    let mut server = server_with("pegs:cross", &[]);
    for (user, input) in [
        ("ada", THREE_PEGS_LEFT),
        ("bob", CROSS_IN_7),
        ("bob", THREE_PEGS_LEFT),
        ("cyd", &format!("10-2\nundo\n{CROSS_IN_6}")),
        ("dan", "10-2\nresign\n"),
        ("eve", THREE_PEGS_LEFT),
        ("ada", CROSS_IN_6),
    ] {
        assert_eq!(typing(&server, user, "--json", input).objects().len(), 1, "{user}");
    }
    server.restart();
    let best = || -> Vec<Value> {
        let results = server.run("ada", "pegs best here --json").objects();
        results
            .iter()
            .map(|best| json!([best["record"]["players"][0], best["pegs"], best["moves"]]))
            .collect()
    };
    assert_eq!(
        best(),
        [json!(["ada", 1, 6]), json!(["bob", 1, 7]), json!(["cyd", 1, 6]), json!(["eve", 3, 6])]
    );
    server.run("bob", "me delete --yes").text();
    assert_eq!(best(), [json!(["ada", 1, 6]), json!(["cyd", 1, 6]), json!(["eve", 3, 6])]);
    server.run("ada", "pegs best sticks").assert_fails(2, "sticks is not peg solitaire");
}

#[test]
fn the_machine_is_watched_trying_alone_and_learns_from_it() {
    let server = server_with("pegs:cross", &[]);
    let watcher = server.spawn("ada", "watch here --games 1");
    watcher.wait_for("here");
    let records = server.run(OPERATOR, "match here machine --games 3 --pace 0ms --json").objects();
    assert!(records.iter().all(|record| record["left"].is_array() && record["lesson"].is_u64()));
    assert!(watcher.finish().text().contains("left after"));
    assert_eq!(server.machine("here")["games"], 3);
    let best = server.run("ada", "pegs best here --json").objects();
    assert_eq!(best[0]["record"]["players"], json!(["machine"]));
}

#[test]
fn going_back_from_a_dead_end_opens_an_assisted_attempt() {
    let server = server_with("pegs:cross", &[]);
    let input = format!("{THREE_PEGS_LEFT}undo\n24-10\nback\n17-15\n14-16\n29-17\n16-18\n19-17\n");
    let records = typing(&server, "ada", "--json", &input).objects();
    let summary = |record: &Value| json!([record["left"], record["assisted"]]);
    assert_eq!(
        records.iter().map(summary).collect::<Value>(),
        json!([[[10, 14, 29], false], [[10, 14, 29], true], [[17], true]])
    );
}

#[tokio::test]
async fn only_its_player_can_reopen_a_game_and_a_retry_opens_no_second_table() {
    let server = server_with("pegs:cross", &[]);
    let (mut ada, seated) = sit_alone(&server, "here").await;
    let record = ada.play_out(seated).await;
    let reopen = || Request::Reopen { key: "again".into(), table: record.id };
    assert_eq!(server.enter("bob", "here", &[]).await.refusal(reopen()).await, code::UNKNOWN_GAME);
    let table = ada.seated(reopen()).await.table;
    assert_eq!(table.moves, record.moves[..record.moves.len() - 1]);
    assert_eq!(ada.seated(reopen()).await.table, table);
}

#[test]
fn a_lesson_is_told_in_one_line_and_the_shelf_has_no_padding() {
    let server = server_with("pegs:cross", &[]);
    let attempt = typing(&server, "ada", "--games 1", CROSS_IN_7);
    assert!(
        attempt.text().contains("Lesson 1:\n  reward, 8 balls added to 8 cups\n"),
        "{attempt:?}"
    );
    let shelf = server.run(OPERATOR, "machine here");
    assert_eq!(shelf.text().matches("  cup [").count(), 8);
    assert!(!shelf.text().contains(" \n"), "{shelf:?}");
}
