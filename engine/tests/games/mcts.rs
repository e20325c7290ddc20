//! What `mcts` adds to plain UCT: fast playouts, proofs and a tree that it keeps.

use cupmachine_engine::{AnyGame, AnyPosition, Game, Random, Seat};

use crate::support::{agent, decide, game, near_the_end};

/// The mean final margin of `seat` over all the ways to play on at random.
fn expected_margin(game: &AnyGame, position: &AnyPosition, seat: Seat) -> f64 {
    let moves = game.moves(position);
    if moves.is_empty() {
        return game.margin(position, seat).into();
    }
    let onward = moves.iter().map(|next| expected_margin(game, &game.play(position, next), seat));
    onward.sum::<f64>() / moves.len() as f64
}

/// With a tree one move deep and no preference among its moves, a value is the mean of playouts.
#[test]
fn playouts_follow_the_rules_and_choose_evenly() {
    let ends = [
        ("kalah:3x3", "1,0,3 2,1,1 6,4 1"),
        ("kalah:3x3,capture=empty", "1,0,3 2,0,1 6,5 0"),
        ("kalah:8x1", "0,0,0,0,0,1,0,2 0,0,0,0,1,0,2,1 5,4 0"),
        ("bohnenspiel", "1,0,3,0,14,1 1,3,0,5,0,2 20,22 1 1,2 0 396"),
        ("bohnenspiel", "0,0,0,0,0,1 0,0,0,0,2,1 30,38 0 0,1 0 392"),
    ];
    let ends = ends.map(|(spec, text)| (game(spec), game(spec).parse_position(text).unwrap()));
    let late = ["dots", "reversi"].map(|spec| (game(spec), near_the_end(&game(spec), 1, 7)));
    for (game, position) in ends.into_iter().chain(late) {
        let mut sampler = agent("mcts:sims=200000,depth=1,explore=100", &game);
        for view in sampler.analyse(&position, &mut Random::seeded(1)) {
            let expected =
                expected_margin(&game, &game.play(&position, view.chosen), game.mover(&position));
            let error = (view.value.unwrap() - expected).abs();
            assert!(error < 0.25, "{game} {view:?} should be near {expected}");
        }
    }
}

#[test]
fn it_stops_once_a_win_is_proven_and_plays_it() {
    for (spec, winning) in [("sticks:13", "1"), ("sticks:11", "2"), ("sticks:8,take=1/2/3/4", "3")]
    {
        let game = game(spec);
        let decision = decide("mcts:sims=1000000", &game, &game.start());
        assert_eq!(game.move_text(decision.chosen), winning);
        assert!(decision.nodes < 10_000, "{spec} took {} playouts", decision.nodes);
    }
}

#[test]
fn what_it_proved_for_one_move_serves_for_the_next() {
    let (game, mut random) = (game("sticks:13"), Random::seeded(1));
    let mut player = agent("mcts:sims=1000000", &game);
    let line = player.decide(&game.start(), &mut random).unwrap().line;
    let later = line[..2].iter().fold(game.start(), |position, next| game.play(&position, *next));
    assert_eq!(player.decide(&later, &mut random).unwrap().nodes, 0);
}
