//! The searches against each other, and against known values.

use std::collections::BTreeMap;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::compare::{Comparison, largest_boards};
use cupmachine_engine::solve::{GameGraph, Unsolved, solve};
use cupmachine_engine::{Game, Random, perft};

use crate::support::{agent, decide, every_game, game, near_the_end, random_positions};

#[test]
fn alphabeta_gives_the_value_of_minimax_from_fewer_nodes() {
    for game in every_game() {
        let (mut all_nodes, mut pruned_nodes) = (0, 0);
        let positions =
            random_positions(&game, 2).into_iter().filter(|position| !game.is_over(position));
        for (position, depth) in positions.zip((1..=5).cycle()) {
            let depth = if game.moves(&position).len() > 12 { depth.min(3) } else { depth };
            let [all, pruned] = ["minimax", "alphabeta"]
                .map(|name| decide(&format!("{name}:depth={depth}"), &game, &position));
            assert_eq!((all.value, &all.line), (pruned.value, &pruned.line), "{position:?}");
            assert_eq!((all.cutoffs, pruned.cutoffs > 0), (0, pruned.nodes < all.nodes));
            (all_nodes, pruned_nodes) = (all_nodes + all.nodes, pruned_nodes + pruned.nodes);
        }
        // A lone player has no opponent whose replies could be cut, and one pit gives no choice.
        let can_prune = game.seats().len() == 2 && game.moves(&game.start()).len() > 1;
        assert!(pruned_nodes <= all_nodes);
        if can_prune {
            let [all, pruned] = ["minimax", "alphabeta"]
                .map(|name| decide(&format!("{name}:depth=4"), &game, &near_the_end(&game, 1, 12)));
            assert!(pruned.nodes < all.nodes, "{game}");
        }
    }
}

#[test]
fn minimax_visits_the_whole_tree() {
    for game in every_game() {
        let tree: u64 = (0..=3).map(|depth| perft(&game, &game.start(), depth)).sum();
        assert_eq!(decide("minimax:depth=3", &game, &game.start()).nodes, tree, "{game}");
    }
}

#[test]
fn deepening_keeps_its_last_finished_answer() {
    let game = game("kalah");
    let stopped = decide("alphabeta:nodes=5000", &game, &game.start());
    let fixed = decide(&format!("alphabeta:depth={}", stopped.depth), &game, &game.start());
    assert_eq!((stopped.nodes, stopped.value, stopped.line), (5000, fixed.value, fixed.line));
}

#[test]
fn every_exact_search_agrees_with_the_whole_game_graph() {
    let cramped = Limits { memory_bytes: 2000, ..Limits::default() };
    let mut compared = 0;
    for (game, seed) in every_game().flat_map(|game| (0..12).map(move |seed| (game.clone(), seed)))
    {
        let position = near_the_end(&game, seed, 4 + seed as usize / 2);
        let Some(graph) = GameGraph::solve(&game, &position, 3000) else { continue };
        let Ok(solution) = solve(&game, &position, &cramped) else { continue };
        assert_eq!(Some(solution.value), graph.value(&position), "{position:?}");
        assert_eq!(solution.best, graph.best_moves(&position), "{position:?}");
        for spec in ["alphabeta:nodes=200000", "best"] {
            let views = agent(spec, &game).analyse(&position, &mut Random::seeded(seed));
            for view in
                views.iter().chain([&decide(spec, &game, &position)]).filter(|view| view.exact)
            {
                assert_eq!(view.value, graph.move_value(&position, view.chosen).map(f64::from));
                compared += 1;
            }
        }
    }
    assert!(compared > 1000, "only {compared} values were compared");
}

#[test]
fn the_solver_finds_the_known_values() {
    let values: BTreeMap<String, i32> =
        serde_json::from_str(include_str!("fixtures/values.json")).unwrap();
    for (spec, value) in values {
        let game = game(&spec);
        assert_eq!(solve(&game, &game.start(), &Limits::default()).unwrap().value, value, "{spec}");
    }
}

#[test]
fn the_solver_refuses_the_hopeless_and_stops_when_told() {
    let cancelled = Limits::default();
    cancelled.cancel.cancel();
    let outcome = |spec| solve(&game(spec), &game(spec).start(), &cancelled);
    for spec in ["reversi", "reversi:6x6", "bohnenspiel", "kalah:6x6", "dots:4x4"] {
        assert_eq!(outcome(spec), Err(Unsolved::TooLarge));
    }
    assert!(matches!(outcome("kalah"), Err(Unsolved::Stopped { .. })));
}

#[test]
fn a_comparison_names_the_boards_that_no_other_contains() {
    let mut comparison = Comparison::new(vec![None], Limits::default(), 1);
    let agents = ["alphabeta".parse().unwrap()];
    let boards = ["kalah:2x2", "kalah:2x5", "kalah:3x2", "kalah:3x3"].map(game);
    let study: Vec<_> =
        boards.iter().flat_map(|board| comparison.run(board, &agents).unwrap()).collect();
    assert_eq!(largest_boards(&study, &agents[0]), [&boards[3], &boards[1]]);
}
