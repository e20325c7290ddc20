//! The commands perft, solve, think and compare.

use serde_json::{Value, json};

use crate::support::run;

fn answer(arguments: &[&str]) -> Value {
    run(&[arguments, &["--json"]].concat()).objects().remove(0)
}

#[test]
fn perft_counts_and_divides() {
    assert_eq!(answer(&["perft", "kalah", "6"])["nodes"], 23_233);
    assert_eq!(answer(&["perft", "kalah", "0"])["nodes"], 1);
    let divided = answer(&["perft", "reversi", "3", "--divide"]);
    assert_eq!(divided["moves"], json!({ "c4": 14, "d3": 14, "e6": 14, "f5": 14 }));
}

#[test]
fn solve_gives_the_value_for_the_side_to_move() {
    let solved = answer(&["solve", "kalah:3x3"]);
    assert_eq!((&solved["value"], &solved["best"]), (&json!(2), &json!(["1", "2"])));
    assert_eq!(answer(&["solve", "kalah:3x3", "--moves", " 1,\n"])["value"], 2);
    assert_eq!(answer(&["solve", "reversi:4x4", "--moves", "B1"])["value"], 10);
    assert!(run(&["solve", "dots:2x3"]).text().contains("Seat 0, to move, loses by 2"));
}

#[test]
fn a_position_may_start_with_hyphens_and_be_the_end_of_a_large_game() {
    let position = format!("--{}XXXXXO XXXXXXXX X", "X".repeat(48).replacen('X', "O", 1));
    let solved = answer(&["solve", "reversi", "--position", &position]);
    let thought = answer(&["think", "reversi", "--agent", "perfect", "--position", &position]);
    assert_eq!((&solved["value"], &solved["best"]), (&json!(62), &json!(["b1"])));
    assert_eq!((&thought["value"], &thought["move"]), (&json!(62), &json!("b1")));
}

#[test]
fn solve_lists_and_exports_a_counting_game() {
    let solved = answer(&["solve", "sticks"]);
    assert_eq!(
        (&solved["winning"], &solved["losing"]),
        (&json!([1, 2, 4, 5, 7, 8]), &json!([3, 6]))
    );
    let matrix = run(&["solve", "sticks:2", "--graph", "matrix"]);
    assert_eq!(matrix.text(), "position,0,1,2\n0,0,0,0\n1,1,0,0\n2,1,1,0\n");
    let dot = run(&["solve", "sticks:2", "--graph", "dot"]);
    assert!(
        dot.text()
            .contains("  2 -> 1 [label=1, style=dashed];\n  2 -> 0 [label=2, style=bold];\n}")
    );
    run(&["solve", "kalah:2x2", "--graph", "dot"]).assert_fails(2, "--graph is for sticks");
}

#[test]
fn solve_says_when_a_game_is_too_large() {
    run(&["solve", "reversi"]).assert_fails(2, "reversi is too large to solve");
    let limited = run(&["solve", "kalah", "--time", "50ms", "--memory", "1"]);
    limited.assert_fails(1, "too large to solve in 50ms and 1 MiB");
}

#[test]
fn a_seed_repeats_a_search_on_any_number_of_threads() {
    for command in [&["solve", "kalah:4x4"][..], &["think", "bohnenspiel", "--agent=best:depth=12"]]
    {
        let [alone, shared] = ["--threads=1", "--threads=4"].map(|threads| {
            let mut answer = answer(&[command, &["--seed=1", threads]].concat());
            answer["seconds"].take();
            answer
        });
        assert_eq!(alone, shared);
    }
    assert_eq!(answer(&["solve", "kalah:4x4", "--threads=4"])["value"], 2);
    run(&["solve", "kalah", "--threads=0"]).assert_fails(2, "1..=256");
}

#[test]
fn think_reports_the_search() {
    let [all, pruned] = ["minimax:depth=4", "alphabeta:depth=4"]
        .map(|agent| answer(&["think", "kalah", "--agent", agent]));
    assert_eq!([&all["nodes"], &all["cutoffs"], &all["depth"]], [1 + 6 + 35 + 185 + 942, 0, 4]);
    assert_eq!((&all["move"], &all["value"]), (&pruned["move"], &pruned["value"]));
    assert!(pruned["cutoffs"].as_u64() > Some(0));
}

#[test]
fn think_values_every_move() {
    let thought = answer(&["think", "sticks:4", "--agent", "alphabeta", "--all"]);
    let moves = json!([
        { "move": "1", "value": 1, "line": ["1", "1", "2"] },
        { "move": "2", "value": -1, "line": ["2", "2"] },
    ]);
    assert_eq!((&thought["moves"], &thought["exact"]), (&moves, &json!(true)));
}

#[test]
fn think_explains_bad_input() {
    run(&["think", "kalah", "--moves", "3 3"])
        .assert_fails(2, "move 2: '3' is an empty pit; play 1, 2, 4");
    run(&["think", "sticks:2", "--moves", "2"]).assert_fails(2, "the game is over");
    run(&["think", "kalah", "--agent", "corners"]).assert_fails(2, "only for reversi");
    run(&["think", "reversi", "--position", "XO"]).assert_fails(2, "not 64 squares");
}

#[test]
fn compare_writes_a_row_for_each_board_agent_and_depth() {
    let csv = run(&[
        "compare",
        "kalah:2-3x3,capture=empty",
        "--depths",
        "full,1-2",
        "--time",
        "1h",
        "--csv",
    ]);
    let rows: Vec<&str> = csv.text().lines().collect();
    assert_eq!(rows.len(), 1 + 2 * 2 * 3);
    assert!(rows[0].starts_with("game,agent,depth,finished,move,value,nodes,cutoffs,seconds"));
    assert!(
        rows[12].starts_with("\"kalah:3x3,capture=empty\",alphabeta,,true,1,2,"),
        "{}",
        rows[12]
    );
    assert!(rows[12].ends_with(",true,true"));
}

#[test]
fn compare_finds_the_depth_of_agreement() {
    let table = run(&[
        "compare",
        "sticks:5",
        "--agents",
        "minimax:eval=score",
        "--depths",
        "1-9",
        "--time",
        "1h",
    ]);
    let last: Vec<&str> = table.text().lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last, ["sticks:5", "minimax:eval=score", "+1", "3", "3"]);
}

#[test]
fn compare_marks_what_is_too_slow() {
    let table = run(&["compare", "reversi", "dots:5x5", "--depths", "full", "--time", "20ms"]);
    assert_eq!(table.text().matches("too slow").count(), 4);
    assert!(table.text().ends_with("minimax    none\nalphabeta  none\n"), "{table:?}");
    run(&["compare", "kalah", "--depths", "9-3"]).assert_fails(2, "'9-3' is not a depth");
    run(&["compare", "kalah:1-99x2"]).assert_fails(2, "from 1 to 8");
}

#[test]
fn commands_without_chance_accept_a_seed() {
    assert_eq!(answer(&["perft", "kalah", "3", "--seed", "1"])["nodes"], 185);
    assert_eq!(answer(&["solve", "sticks", "--seed", "1"])["best"], json!(["2"]));
    assert_eq!(answer(&["rules", "kalah", "--seed", "1"]), answer(&["rules", "kalah"]));
}

#[test]
fn a_tree_shows_the_values_and_the_branch_that_is_cut() {
    let drawn = run(&["think", "sticks:4", "--agent", "alphabeta", "--tree", "dot"]);
    assert!(drawn.text().contains(r#"n0 [label="4\n+1", shape=box"#), "{}", drawn.text());
    assert!(drawn.text().contains(r#"n0 -> n1 [label="1", style=bold]"#));
    assert!(drawn.text().contains(r#"\ncut", shape="#));
    run(&["think", "sticks", "--tree", "dot"]).assert_fails(2, "minimax or alphabeta");
}
