use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Decision, Limits};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Playthrough, Random};

use crate::support::{agent, decide, every_game, game, position, random_positions};

/// Every agent, on a budget that suits a test.
const QUICK: &[&str] = &[
    "easy",
    "medium",
    "best:nodes=300",
    "random",
    "greedy",
    "greedy:ties=first,noise=0.3",
    "cautious",
    "corners",
    "chains",
    "minimax:depth=2",
    "alphabeta:nodes=1",
    "alphabeta:depth=3,eval=beans,noise=0.5",
    "mcts:sims=1",
    "mcts:sims=20,depth=2",
];

fn choice(spec: &str, game_spec: &str, text: &str) -> String {
    let game = game(game_spec);
    game.move_text(decide(spec, &game, &position(&game, text)).chosen)
}

#[track_caller]
fn assert_playable(game: &AnyGame, position: &AnyPosition, decision: &Decision) {
    assert_eq!(decision.line.first(), Some(&decision.chosen));
    decision.line.iter().fold(*position, |position, next| {
        assert!(game.moves(&position).contains(*next), "{decision:?} in {game}");
        game.play(&position, *next)
    });
}

/// A pass by the opponent, or an extra move, must not leave an agent without an answer.
#[test]
fn every_agent_has_a_legal_line_until_the_game_is_over() {
    let mut random = Random::seeded(1);
    for (game, spec) in
        every_game().flat_map(|game| QUICK.iter().map(move |spec| (game.clone(), spec)))
    {
        let Ok(mut agent) = spec.parse::<AgentSpec>().unwrap().build(&game, Limits::default())
        else {
            continue;
        };
        for position in random_positions(&game, 1) {
            match agent.decide(&position, &mut random) {
                Some(decision) => assert_playable(&game, &position, &decision),
                None => assert!(game.is_over(&position), "{spec} gave up in {position:?}"),
            }
            assert_eq!(agent.analyse(&position, &mut random).len(), game.moves(&position).len());
        }
    }
}

#[test]
fn an_agent_passes_and_moves_again_after_its_opponents_pass() {
    for spec in ["greedy", "corners", "minimax", "alphabeta", "mcts", "perfect", "best"] {
        assert_eq!(choice(spec, "reversi:4x4", "OX-------------- X"), "pass");
        assert_eq!(choice(spec, "reversi:4x4", "OX-------------- O"), "c1");
    }
}

#[test]
fn searchers_see_that_an_extra_move_is_their_own() {
    // Pit 3, pit 2 and pit 3 again all end in the store. Pit 2 first spoils pit 3.
    for spec in ["minimax", "alphabeta", "mcts", "perfect", "best"] {
        assert_eq!(choice(spec, "kalah:3x3", "0,2,1 1,0,0 7,7 0"), "3", "{spec}");
    }
}

#[test]
fn greedy_plays_the_recorded_games() {
    for line in include_str!("fixtures/bohnenspiel-greedy.jsonl").lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let moves = record["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
        let played = Playthrough::replay(game("bohnenspiel"), moves).unwrap();
        for turn in played.turns().iter().filter(|turn| record["greedy"] == turn.mover.number()) {
            assert_eq!(
                decide("greedy:ties=first", played.game(), &turn.before).chosen,
                turn.chosen
            );
        }
    }
}

#[test]
fn noise_is_the_chance_of_a_random_move() {
    let game = game("sticks:2");
    let (mut agent, mut random) = (agent("greedy:noise=0.3", &game), Random::seeded(1));
    let slips =
        (0..4000).filter(|_| agent.decide(&game.start(), &mut random).unwrap().chosen.index() == 1);
    assert!((520..680).contains(&slips.count()), "half of 30% of the moves miss the win");
}

#[test]
fn the_contest_evaluation_follows_its_formula() {
    let game = game("bohnenspiel:skips=0");
    let before = position(&game, "0,0,0,20,0,0 3,3,3,3,3,7 10,20 0 0,0 0 8");
    let after = game.play(&before, decide("random", &game, &before).chosen);
    assert_eq!(game.position_text(&after), "1,1,1,1,2,2 5,5,5,5,5,9 10,20 1 0,0 0 9");
    let value = decide("alphabeta:depth=1,eval=beans", &game, &before).value;
    assert_eq!(value, Some(-10.0 + (8.0 - 34.0) / 4.0 + 4.0 * 2.0));
}

#[test]
fn corners_prefers_a_corner_and_shuns_its_neighbours() {
    assert_eq!(
        choice("corners", "reversi:6x6", "-OX--- ------ -XOOO- ------ ------ ------ X"),
        "a1"
    );
    assert_eq!(
        choice("corners", "reversi:6x6", "------ -OOOX- ------ -XO--- ------ ------ X"),
        "d4"
    );
}

#[test]
fn chains_declines_two_boxes_only_when_control_is_worth_more() {
    assert_eq!(
        choice("chains", "dots:2x5", "11111/11111/11111 111100/000000 000--/----- 1"),
        "f1-f2"
    );
    assert_eq!(choice("chains", "dots:1x5", "11111/11111 111100 000-- 1"), "e1-e2");
}

#[test]
fn chains_gives_away_the_short_chain_by_its_middle() {
    assert_eq!(choice("chains", "dots:3x2", "11/11/00/11 000/101/101 --/--/-- 0"), "b1-b2");
}

#[test]
fn perfect_chooses_evenly_among_equals() {
    let game = game("sticks:9");
    let (mut agent, mut random) = (agent("perfect", &game), Random::seeded(1));
    let ones =
        (0..1000).filter(|_| agent.decide(&game.start(), &mut random).unwrap().chosen.index() == 1);
    assert!((440..560).contains(&ones.count()));
}

const BOUNDLESS: [&str; 5] =
    ["minimax", "alphabeta", "alphabeta:time=24h", "mcts:sims=999999999", "best:depth=1000"];

/// Without the limits this would never return. The stack is a quarter of the usual.
#[test]
fn limits_bind_every_spec_on_a_small_stack() {
    let timed =
        Limits { time: Some(Duration::from_millis(20)), memory_bytes: 4096, ..Limits::default() };
    let cancelled = Limits::default();
    cancelled.cancel.cancel();
    let decide_everywhere = move || {
        for game in ["sticks:1000", "kalah:8x15", "bohnenspiel", "reversi", "dots:5x5"].map(game) {
            for (spec, limits) in
                BOUNDLESS.iter().flat_map(|spec| [(spec, &timed), (spec, &cancelled)])
            {
                let mut agent =
                    spec.parse::<AgentSpec>().unwrap().build(&game, limits.clone()).unwrap();
                let decision = agent.decide(&game.start(), &mut Random::seeded(1)).unwrap();
                assert_playable(&game, &game.start(), &decision);
            }
        }
        assert!(decide("perfect", &game("sticks:1000"), &game("sticks:1000").start()).exact);
    };
    std::thread::Builder::new()
        .stack_size(512 << 10)
        .spawn(decide_everywhere)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_search_that_is_cut_short_still_takes_a_large_capture() {
    let game = game("kalah");
    let position = position(&game, "3,5,0,1,0,4 4,15,4,4,4,4 0,0 0");
    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    for spec in ["minimax", "alphabeta", "best"] {
        let mut agent = spec.parse::<AgentSpec>().unwrap().build(&game, limits.clone()).unwrap();
        let decision = agent.decide(&position, &mut Random::seeded(1)).unwrap();
        assert_eq!((game.move_text(decision.chosen).as_str(), decision.depth), ("4", 1));
    }
}

#[test]
fn a_spec_has_one_spelling_that_parses_back() {
    let contest = "alphabeta:depth=10,eval=beans,noise=0.02,time=500ms";
    let spellings = [
        (contest, contest),
        (" MCTS : nodes=50, time = 1.5s", "mcts:sims=50,time=1s500ms"),
        ("mcts:sims=2000", "mcts"),
        ("mcts:sims=2000,time=1s,explore=0.7", "mcts:sims=2000,time=1s,explore=0.7"),
        ("greedy:noise=0,ties=random", "greedy"),
        ("best:time=500ms", "best:time=500ms"),
    ];
    for (typed, spelling) in
        spellings.into_iter().chain(AgentSpec::NAMES.iter().map(|name| (*name, *name)))
    {
        let spec: AgentSpec = typed.parse().unwrap();
        assert_eq!(spec.to_string(), spelling);
        assert_eq!(spelling.parse(), Ok(spec));
    }
    for game in every_game() {
        let stand_in = AgentSpec::stand_in();
        assert_eq!(stand_in.check(&game, &Limits::default()), Ok(()));
        assert_eq!(stand_in.to_string().parse(), Ok(stand_in));
    }
}

#[test]
fn a_bad_or_unsuitable_spec_gets_advice() {
    for (typed, advice) in [
        ("deepblue", "there is no agent 'deepblue'; choose easy, "),
        ("minimax:depth=0", "depth must be a number from 1 to 1024"),
        ("minimax:8", "'8' is not an option; use depth, time, nodes, eval or noise"),
        ("alphabeta:time=700", "with its unit, such as 700ms"),
        ("greedy:noise=nan", "noise must be a number from 0 to 1"),
        ("greedy:ties=last", "ties must be random or first, not 'last'"),
        ("corners", "corners is only for reversi; in kalah try"),
        ("chains", "chains is only for dots"),
        ("alphabeta:eval=beans", "eval=beans is only for bohnenspiel"),
        ("perfect", "kalah is too large for perfect play; use the agent best"),
    ] {
        let checked = typed
            .parse::<AgentSpec>()
            .and_then(|spec| spec.check(&game("kalah"), &Limits::default()));
        let error = checked.unwrap_err().to_string();
        assert!(error.contains(advice), "{typed}: {error}");
    }
}
