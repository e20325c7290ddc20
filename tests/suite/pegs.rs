//! The commands of peg solitaire that need no server.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Finished, run};

const SUBMARINE: &str = "10-24\n15-17\n24-10\n19-17\n10-24\n";

fn object(arguments: &[&str]) -> Value {
    run(&[&["pegs", "--json"], arguments].concat()).objects().remove(0)
}

fn typing(input: &str, arguments: &[&str]) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
    command.arg("pegs").args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

fn joined(moves: &Value) -> String {
    moves.as_array().unwrap().iter().map(|jump| format!("{} ", jump.as_str().unwrap())).collect()
}

#[test]
fn the_central_game_is_counted() {
    let expected = json!({
        "game": "pegs", "reachable": 23_475_688, "winnable": 1_679_072, "solutions": "40861647040079968"
    });
    assert_eq!(object(&["count"]), expected);
}

#[test]
fn the_shortest_solution_has_18_moves() {
    let chains = &object(&["shortest"])["chains"];
    assert_eq!(chains.as_array().unwrap().len(), 18);
    assert_eq!(object(&["coach", "--moves", &joined(chains)])["verdict"], "won");
}

#[test]
fn a_count_beyond_its_limits_names_the_remedy() {
    run(&["pegs", "count", "--memory", "1"]).assert_fails(1, "allow more with --memory");
    run(&["pegs", "count", "--time", "1ms"]).assert_fails(1, "allow more with --time");
}

#[test]
fn the_search_reports_what_each_pruning_saved() {
    let report = object(&["search", "pegs:pyramid,goal=1", "--without", "pagodas", "--time", "1h"]);
    assert_eq!((&report["solvable"], &report["nodes"]), (&json!(false), &json!(0)));
    let savings = report["pruning"].as_array().unwrap();
    let kinds: Vec<&Value> = savings.iter().map(|saving| &saving["kind"]).collect();
    assert_eq!(kinds, ["symmetry", "memory", "classes"]);
    assert_eq!(savings[2]["cuts"], 1);
    assert!(savings[2]["nodes_without"].as_u64().unwrap() > 100, "{report}");
}

#[test]
fn the_coach_proves_a_loss_with_a_pagoda() {
    let advice = object(&["coach", "pegs:submarine", "--moves", "17-5"]);
    assert_eq!((&advice["verdict"], &advice["proof"]), (&json!("lost"), &json!("pagoda")));
    let weight = |hole: &Value| {
        advice["pagoda"]["weights"][hole.as_u64().unwrap() as usize - 1].as_i64().unwrap()
    };
    let total: i64 = advice["left"].as_array().unwrap().iter().map(weight).sum();
    assert!(total < weight(&json!(24)), "{advice}");
}

#[test]
fn a_seed_changes_nothing() {
    for command in ["count", "shortest", "search", "coach"] {
        assert_eq!(
            object(&[command, "pegs:cross", "--seed", "1"]),
            object(&[command, "pegs:cross"])
        );
    }
    for command in ["play", "trainer", "dead-ends"] {
        assert_eq!(typing("", &[command, "--seed", "1"]).text(), typing("", &[command]).text());
    }
}

#[test]
fn bad_input_is_explained() {
    run(&["pegs", "count", "sticks"]).assert_fails(2, "sticks is not peg solitaire");
    run(&["pegs", "play", "pegs:start=1/3"]).assert_fails(2, "this start has no jump");
    run(&["pegs", "coach", "--moves", "15-17 15-17"]).assert_fails(2, "there is no peg in 15");
}

#[test]
fn a_player_goes_back_from_a_loss_and_finishes_with_help() {
    let input = format!("\u{feff}17-5\r\n\r\n BACK \rhint\n{SUBMARINE}");
    let text = typing(&input, &["play", "pegs:submarine"]).text().to_owned();
    for expected in [
        "Type back to take back 1 jump.",
        "This pagoda's total",
        "Coach: try ",
        "with the coach's help",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn redo_plays_again_what_undo_took_back_until_another_jump_is_made() {
    let moves =
        |input: &str| typing(input, &["play", "--json"]).objects().remove(0)["moves"].take();
    assert_eq!(
        moves("15-17\n28-16\nundo\nundo\nundo\nredo\nredo\nredo\n"),
        json!(["15-17", "28-16"])
    );
    assert_eq!(moves("15-17\n28-16\nundo\n4-16\nundo\nredo\n"), json!(["15-17", "4-16"]));
}

#[test]
fn the_trainer_goes_from_the_packages_to_the_patterns() {
    let input = format!("9-23\n18-16\n23-9\n1-9\n10-8\n6-4\n3-1-9\n8-10\nskip\n{SUBMARINE}quit\n");
    let records = typing(&input, &["trainer", "--json"]).objects();
    let solved: Vec<&Value> = records.iter().map(|record| &record["solved"]).collect();
    assert_eq!(solved, [true, true, false, true, false]);
    assert_eq!(records[4]["game"], "pegs:cross");
    assert!(typing("", &["trainer", "Pyramid"]).text().contains("Exercise 6 of 7"));
}

#[test]
fn a_dead_end_is_replayed_with_its_fatal_jump() {
    let text = run(&["pegs", "dead-ends", "shortest"]).text().to_owned();
    let (before, after) = text.split_once("This jump loses the game.").unwrap();
    assert!(before.contains("Jump 6: 32-24") && after.ends_with("No jump is left.\n"), "{text}");
}

#[test]
fn solve_gives_jumps_that_reach_the_goal() {
    let solved = run(&["solve", "pegs", "--moves", "15-17 28-16", "--json"]).objects().remove(0);
    assert_eq!((&solved["solvable"], &solved["best"][0]), (&json!(true), &solved["moves"][0]));
    let whole = format!("15-17 28-16 {}", joined(&solved["moves"]));
    assert_eq!(object(&["coach", "--moves", &whole])["left"], json!([17]));
    let hopeless = run(&["solve", "pegs:goal=1", "--json"]).objects().remove(0);
    assert_eq!((&hopeless["solvable"], &hopeless["moves"]), (&json!(false), &json!([])));
}
