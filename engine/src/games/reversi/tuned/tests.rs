//! What only the inside can test: each kernel, threads on small trees, and the parts alone.

use super::root::Root;
use super::weights::TRAINED;
use super::{stability, walks};
use crate::agents::{AgentSpec, Decision, Limits};
use crate::games::reversi::kernel::{Kernel, Portable, with_kernel};
use crate::games::{Discs, Reversi};
use crate::registry::Registered;
use crate::search::Scope;
use crate::tuned::{Job, Tuned};
use crate::{AnyGame, AnyPosition, Game, Move, Random, Seat, Symmetry};

/// Every position of a random game on a board of each size in turn, the last one included.
fn random_game(seed: u64) -> (Reversi, Vec<AnyPosition>) {
    let any: AnyGame =
        ["reversi", "reversi:6x6", "reversi:4x4"][seed as usize % 3].parse().unwrap();
    let mut random = Random::seeded(seed);
    let next = |last: &AnyPosition| Some(any.play(last, random.pick(any.moves(last))?));
    let positions = std::iter::successors(Some(any.start()), next).collect();
    let AnyGame::Reversi(game) = any else { unreachable!() };
    (game, positions)
}

fn values(decisions: Vec<Decision>) -> Vec<(Move, f64)> {
    assert!(decisions.iter().all(|decision| decision.exact));
    let mut values: Vec<_> = decisions.iter().map(|d| (d.chosen, d.value.unwrap())).collect();
    values.sort_by_key(|(chosen, _)| *chosen);
    values
}

fn solved(kernel: impl Kernel, game: &Reversi, position: &Discs, limits: &Limits) -> Vec<Decision> {
    let job =
        Job { scope: Scope::Every, ..Job::to_solve(game.moves(position).iter().collect(), limits) };
    let mut root = Root::new(kernel, game, position, job);
    root.nodes_alone = 0;
    let (ranking, meter) = root.run();
    ranking.decisions(&meter)
}

#[test]
fn every_move_has_the_value_of_alphabeta_on_both_kernels_and_on_one_thread_or_two() {
    let (mut compared, mut passes) = (0, 0);
    for seed in 0..72 {
        let (game, positions) = random_game(seed);
        let spec: AgentSpec = "alphabeta".parse().unwrap();
        let mut plain = spec.build(&AnyGame::Reversi(game.clone()), Limits::default()).unwrap();
        for any in &positions[..positions.len() - 1] {
            let position = Reversi::own(any);
            let empties = u64::from(game.empty(position).count_ones());
            let must_pass = game.moves(position).contains(Reversi::PASS) && empties < 11;
            if !must_pass && empties != 1 + seed / 3 % 12 {
                continue;
            }
            let expected = values(plain.analyse(any, &mut Random::seeded(0)));
            for (threads, memory_bytes) in [(1, 1 << 20), (2, 1 << 20), (2, 500)] {
                let limits = Limits { threads, memory_bytes, ..Limits::default() };
                let fastest = with_kernel!(|kernel| solved(kernel, &game, position, &limits));
                assert_eq!(values(fastest), expected, "{position:?}");
                assert_eq!(values(solved(Portable, &game, position, &limits)), expected);
            }
            (compared, passes) = (compared + 1, passes + u32::from(must_pass));
        }
    }
    assert!(compared > 72 && passes > 10, "{compared} positions, {passes} passes");
}

#[test]
fn two_threads_agree_with_one_after_the_selective_step() {
    for seed in [0, 1] {
        let (game, positions) = random_game(seed);
        let mut positions = positions.iter().map(Reversi::own);
        let position = positions.find(|p| game.empty(p).count_ones() == 19).unwrap();
        let [alone, together] = [1, 2].map(|threads| {
            let limits = Limits { threads, ..Limits::default() };
            let job = Job::to_solve(game.moves(position).iter().collect(), &limits);
            values(game.engine().solve(&game, position, job).unwrap())
        });
        assert_eq!(alone, together);
    }
}

#[test]
fn a_wipe_out_is_exact_however_many_squares_are_empty() {
    let game = Reversi::STANDARD;
    let play = |position, text| game.play(&position, game.parse_move(&position, text).unwrap());
    let position = "d3 c3 b3 d2 e1 d6 d7 e3".split(' ').fold(game.start(), play);
    let limits = Limits::default();
    let job = Job {
        scope: Scope::Best,
        ..Job::to_solve(game.moves(&position).iter().collect(), &limits)
    };
    let found = values(game.engine().search(&game, &position, job));
    assert_eq!(found, [(game.parse_move(&position, "f4").unwrap(), 64.0)]);
}

#[test]
fn the_walks_follow_the_rules_on_both_kernels() {
    fn by_the_rules(game: &Reversi, position: &Discs, depth: u32) -> u64 {
        let after = |chosen| by_the_rules(game, &game.play(position, chosen), depth - 1);
        if depth == 0 { 1 } else { game.moves(position).iter().map(after).sum() }
    }
    for seed in 0..12 {
        let (game, positions) = random_game(seed);
        for (position, depth) in positions.iter().map(Reversi::own).zip((1..=4).cycle()) {
            let (board, empty) = (position.board(), game.empty(position));
            let counts =
                [walks::count(Portable, board, empty, depth), game.sequences(position, depth)];
            assert_eq!(counts, [by_the_rules(&game, position, depth); 2]);

            // A pass draws nothing.
            let (mut end, mut random) = (*position, Random::seeded(seed));
            while let Some(first) = game.moves(&end).iter().next() {
                let placed =
                    (first != Reversi::PASS).then(|| random.pick(game.moves(&end)).unwrap());
                end = game.play(&end, placed.unwrap_or(first));
            }
            let portable = walks::playout(Portable, board, empty, &mut Random::seeded(seed));
            assert_eq!(portable, game.margin(&end, position.mover));
            let fastest = game.playout(position, &mut Random::seeded(seed));
            assert_eq!(fastest, game.margin(&end, Seat::First));
        }
    }
}

#[test]
fn a_stable_disc_never_turns_and_a_full_board_is_all_stable() {
    for seed in 0..300 {
        let (game, positions) = random_game(seed);
        let mut kept = 0;
        for position in positions.iter().map(Reversi::own) {
            let (black, empty) = (position.of(Seat::First), game.empty(position));
            kept |= stability::stable(black, game.squares, empty);
            assert_eq!(kept & !black, 0, "{position:?}");
            assert!(empty != 0 || kept == black);
        }
    }
}

#[test]
fn the_estimate_is_the_same_for_every_image_of_a_position() {
    let (game, positions) = random_game(0);
    let mut seen = std::collections::BTreeSet::new();
    for position in positions.iter().map(Reversi::own) {
        let estimates = [0, 1, 2, 3, 4, 5, 6, 7].map(|symmetry| {
            let board = game.transform(position, Symmetry(symmetry)).board();
            let moves =
                [board, board.passed()].map(|side| Portable.placements(side, !board.discs()));
            TRAINED.estimate(board, moves)
        });
        assert_eq!(estimates, [estimates[0]; 8]);
        seen.insert(estimates[0]);
    }
    assert!(seen.len() > 50);
}
