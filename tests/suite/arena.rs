use std::process::Command;

use serde_json::json;

use crate::support::run;

#[test]
fn seats_are_swapped_so_perfect_players_split_a_match() {
    let report =
        &run(&["arena", "sticks", "perfect", "perfect", "--games", "40", "--json"]).objects()[0];
    assert_eq!([&report["wins"], &report["draws"], &report["losses"]], [20, 0, 20]);
    assert_eq!([&report["score"], &report["elo"]], [0.5, 0.0]);
    assert!(report["ci95"][0].as_f64() < Some(0.5) && report["ci95"][1].as_f64() > Some(0.5));
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [alone, together] = ["1", "5"].map(|threads| {
        let path = folder.path().join(threads);
        let mut arena = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
        arena.args([
            "arena",
            "kalah",
            "mcts:sims=30",
            "easy",
            "--games",
            "21",
            "--seed",
            "7",
            "--records",
        ]);
        assert!(
            arena.arg(&path).env("RAYON_NUM_THREADS", threads).output().unwrap().status.success()
        );
        run(&["replay", path.to_str().unwrap(), "--strict", "--json"]).objects()
    });
    assert_eq!((alone.len(), &alone), (21, &together));

    let opening = |game: usize| &alone[game]["moves"].as_array().unwrap()[..4];
    assert!(opening(0) == opening(1) && opening(0) != opening(2));
    assert_eq!(alone[0]["players"], json!(["mcts:sims=30", "easy"]));
    assert_eq!(alone[1]["players"], json!(["easy", "mcts:sims=30"]));
}

#[test]
fn the_stronger_agent_wins() {
    for [game, stronger, weaker] in [
        ["reversi", "corners", "greedy"],
        ["dots", "chains", "greedy"],
        ["bohnenspiel", "mcts:sims=100", "random"],
        ["kalah", "medium", "easy"],
        ["dots:2x3", "hard", "medium"],
        ["takeaway", "best", "hard"],
    ] {
        let report = run(&["arena", game, stronger, weaker, "--games", "100", "--seed", "1"]);
        assert!(report.text().ends_with(&format!("\n{stronger} is the stronger.\n")), "{report:?}");
    }
}

#[test]
fn an_impossible_match_is_refused() {
    run(&["arena", "pegs", "random", "greedy"]).assert_fails(2, "pegs is for one player");
    run(&["arena", "reversi", "random", "perfect"]).assert_fails(2, "too large for perfect play");
    run(&["arena", "kalah", "random", "greedy", "--games", "0"]).assert_fails(2, "--games");
}

#[test]
fn the_sequential_test_stops_once_the_answer_is_clear() {
    for (game, first, second, verdict) in [
        ("takeaway", "perfect", "random", "stronger"),
        ("takeaway", "random", "perfect", "weaker"),
        ("sticks", "perfect", "perfect", "close"),
    ] {
        let arguments = ["arena", game, first, second, "--until-clear", "--seed=1", "--json"];
        let report = &run(&arguments).objects()[0];
        assert_eq!(report["verdict"], verdict);
        assert!(report["games"].as_u64() < Some(200), "{report}");
    }
}
