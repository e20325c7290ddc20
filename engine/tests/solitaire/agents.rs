use cupmachine_engine::agents::{Agent, AgentSpec, Limits};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};

use crate::support::{Exhaustive, pegs};

fn agent(name: &str, game: &AnyGame) -> Box<dyn Agent> {
    name.parse::<AgentSpec>().unwrap().build(game, Limits::default()).unwrap()
}

fn times_solved(name: &str, spec: &str, attempts: u64) -> usize {
    let game: AnyGame = spec.parse().unwrap();
    let solves = |seed: &u64| {
        let (mut agent, mut random) = (agent(name, &game), Random::seeded(*seed));
        let mut played = Playthrough::new(game.clone());
        while let Some(decision) = agent.decide(played.position(), &mut random) {
            played.play(decision.chosen);
        }
        played.outcome().unwrap().winner.is_some()
    };
    (0..attempts).filter(solves).count()
}

#[test]
fn perfect_and_best_solve_the_central_game() {
    assert_eq!((times_solved("perfect", "pegs", 2), times_solved("best", "pegs", 2)), (2, 2));
}

#[test]
fn each_rung_solves_the_pyramid_more_often() {
    let solved = ["easy", "medium", "hard"].map(|name| times_solved(name, "pegs:pyramid", 40));
    assert!(solved[0] < solved[1] && solved[1] < solved[2], "{solved:?}");
}

#[test]
fn perfect_values_every_jump_as_exhaustive_search_does() {
    let game = pegs("pegs:pyramid");
    let (any, mut exhaustive) = (AnyGame::Pegs(game), Exhaustive::new(game));
    let views = agent("perfect", &any).analyse(&any.start(), &mut Random::seeded(1));
    assert_eq!(views.len(), game.moves(&game.start()).len());
    for view in views {
        let wins = exhaustive.can_win(game.play(&game.start(), view.chosen));
        assert_eq!((view.value, view.exact), (Some(if wins { 1.0 } else { -1.0 }), true));
    }
}
