//! The tuned engines against the textbook search, on one thread and on two.

use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Decision, Limits, Progress};
use cupmachine_engine::solve::{GameGraph, Unsolved, solve};
use cupmachine_engine::{AnyGame, AnyPosition, Game, MoveSet, Random};

use crate::support::{agent, every_game, game, near_the_end, random_game};

fn on(threads: usize) -> Limits {
    // Only a search that the clock bounds may use threads.
    Limits {
        threads,
        time: Some(Duration::from_secs(3600)),
        memory_bytes: 16 << 20,
        ..Limits::default()
    }
}

fn values(views: &[Decision]) -> Vec<(u8, Option<f64>, bool)> {
    let mut values: Vec<_> =
        views.iter().map(|view| (view.chosen.index(), view.value, view.exact)).collect();
    values.sort_by_key(|(chosen, ..)| *chosen);
    values
}

fn analyse(spec: &str, game: &AnyGame, position: &AnyPosition, limits: Limits) -> Vec<Decision> {
    let mut agent = spec.parse::<AgentSpec>().unwrap().build_from(game, position, limits).unwrap();
    agent.analyse(position, &mut Random::seeded(1))
}

#[test]
fn every_move_has_the_value_that_alphabeta_gives_it() {
    let larger = ["kalah:6x4,capture=empty", "kalah:7x2", "kalah:2x15", "dots:1x6"].map(game);
    // Their random games end suddenly, with far too much play left for plain alpha-beta.
    let sudden = ["connect4", "breakthrough", "fox"].map(game);
    let is_wanted = |game: &AnyGame| game.seats().len() == 2 && !sudden.contains(game);
    for game in every_game().chain(larger).filter(is_wanted) {
        let mut compared = 0;
        for seed in 0..30 {
            let position = near_the_end(&game, seed, 1 + seed as usize / 2);
            let truth = analyse("alphabeta:nodes=100000", &game, &position, Limits::default());
            if !truth[0].exact {
                continue;
            }
            let equals = truth.iter().filter(|view| view.value == truth[0].value);
            let best: MoveSet = equals.map(|view| view.chosen).collect();
            for threads in [1, 2] {
                let tuned = analyse("best:depth=1000", &game, &position, on(threads));
                assert_eq!(values(&tuned), values(&truth), "{game} {position:?}");
                let Ok(solution) = solve(&game, &position, &on(threads)) else { continue };
                assert_eq!((Some(solution.value.into()), solution.best), (truth[0].value, best));
                compared += 1;
            }
        }
        assert!(compared >= 2, "no position of {game} was compared");
    }
}

/// These are beyond `alphabeta`, and large enough for the database and the table to grow.
#[test]
fn long_proofs_agree_with_the_general_search() {
    let games = ["kalah:4x4", "kalah:3x9,capture=empty", "kalah:5x2", "kalah:2x15", "dots:2x4"];
    for (game, seed) in games.map(game).iter().flat_map(|game| (0..3).map(move |seed| (game, seed)))
    {
        let position = random_game(game, seed).turns()[3].before;
        let truth = analyse("perfect", game, &position, Limits::default()).remove(0);
        for threads in [1, 2] {
            let solution = solve(game, &position, &on(threads)).unwrap();
            assert_eq!(Some(solution.value.into()), truth.value, "{game} {position:?}");
            assert!(solution.best.contains(truth.chosen));
        }
    }
}

/// The graph leaves out no move, so this tests the rules about chains, twins and symmetry.
#[test]
fn no_line_that_dots_leaves_unsearched_is_better() {
    for game in ["dots:1x4", "dots:2x3", "dots", "dots:3x4", "dots:5x5"].map(game) {
        for seed in 0..20 {
            let position = without_gifts(&game, seed, 11);
            let graph = GameGraph::solve(&game, &position, 200_000).unwrap();
            for view in agent("best", &game).analyse(&position, &mut Random::seeded(seed)) {
                let truth = graph.move_value(&position, view.chosen).map(f64::from);
                assert_eq!((view.value, view.exact), (truth, true), "{game} {position:?}");
            }
        }
    }
}

/// A table made at the start of a large board is too small to hold whole keys.
#[test]
fn a_table_kept_from_the_first_move_of_dots_confuses_no_boards() {
    let (spec, mut random) = ("best".parse::<AgentSpec>().unwrap(), Random::seeded(1));
    for game in ["dots:5x5", "dots:4x6"].map(game) {
        let cramped = Limits { memory_bytes: 2000, ..Limits::default() };
        let mut kept = spec.build(&game, cramped).unwrap();
        kept.decide(&game.start(), &mut random);
        for seed in 0..20 {
            let position = without_gifts(&game, seed, 13);
            let truth = analyse("perfect", &game, &position, Limits::default());
            let found = kept.analyse(&position, &mut random);
            assert_eq!(values(&found), values(&truth), "{game} {position:?}");
        }
    }
}

#[test]
fn a_full_board_of_bohnenspiel_is_solved_near_the_last_ply() {
    let game = game("bohnenspiel");
    let late = game.parse_position("1,3,5,7,9,11 1,3,5,7,9,11 0,0 0 1,1 0 396").unwrap();
    let truth = analyse("alphabeta", &game, &late, Limits::default()).remove(0);
    assert_eq!(Some(solve(&game, &late, &on(2)).unwrap().value.into()), truth.value);
}

/// Careful play, which leaves chains standing, until so many lines are left.
fn without_gifts(game: &AnyGame, seed: u64, lines: usize) -> AnyPosition {
    let (mut position, mut random) = (game.start(), Random::seeded(seed));
    let mut player = agent("alphabeta:depth=2,eval=score,noise=0.5", game);
    while game.moves(&position).len() > lines {
        position = game.play(&position, player.decide(&position, &mut random).unwrap().chosen);
    }
    position
}

#[test]
fn best_is_exact_all_through_dots_3x3() {
    let (game, mut random) = (game("dots"), Random::seeded(1));
    for turn in (0..3).flat_map(|seed| random_game(&game, seed).turns().to_vec()) {
        assert!(agent("best", &game).decide(&turn.before, &mut random).unwrap().exact);
    }
}

/// Promptness is counted in nodes, which a busy machine does not stretch.
#[test]
fn a_search_stops_within_a_few_nodes_of_being_cancelled() {
    for (spec, threads) in ["kalah:6x5", "bohnenspiel", "reversi", "dots:5x5"]
        .into_iter()
        .flat_map(|spec| [(spec, 1), (spec, 2)])
    {
        let game = game(spec);
        let think = |limits| analyse("best:depth=1000", &game, &game.start(), limits)[0].nodes;
        assert!(nodes_after_cancelling(threads, think) < 20_000, "{spec}");
    }
    for threads in [1, 2] {
        let game = game("kalah:6x5");
        let prove = |limits| match solve(&game, &game.start(), &limits) {
            Err(Unsolved::Stopped { nodes }) => nodes,
            other => panic!("{other:?}"),
        };
        assert!(nodes_after_cancelling(threads, prove) < 20_000);
    }
}

/// Cancels a search that is well under way. `search` returns all the nodes that it visited.
fn nodes_after_cancelling(threads: usize, search: impl FnOnce(Limits) -> u64 + Send) -> u64 {
    let progress = Progress::default();
    let limits = Limits { progress: Some(progress.clone()), ..on(threads) };
    let cancel = limits.cancel.clone();
    std::thread::scope(|scope| {
        let searcher = scope.spawn(|| search(limits));
        while progress.nodes() < 400_000 && !searcher.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
        }
        cancel.cancel();
        let before = progress.nodes();
        assert!(before >= 400_000 && !progress.stage().is_empty());
        searcher.join().unwrap() - before
    })
}

#[test]
fn a_decided_game_is_still_played_out_exactly() {
    let game = game("kalah");
    let position = game.parse_position("2,2,1,2,1,1 2,1,2,1,2,1 28,2 0").unwrap();
    let spec: AgentSpec = "best:time=600s".parse().unwrap();
    let mut best = spec.build_from(&game, &position, Limits::default()).unwrap();
    let decision = best.decide(&position, &mut Random::seeded(1)).unwrap();
    assert_eq!((decision.value, decision.exact), (Some(28.0), true));
}
