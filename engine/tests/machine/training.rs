use cupmachine_engine::Seat;
use cupmachine_engine::machine::Machine;
use cupmachine_engine::training::{Exam, Measurement, Seating, Strength};

use crate::{machine, on_threads, score, trained, trainer};

fn strength(machine: &Machine) -> Strength {
    Measurement::new(machine.clone().into(), Seating::default_for(machine.game())).finish()
}

#[test]
fn every_rule_learns_sticks() {
    for rule in ["classic", "menace", "gardner"] {
        let chance = strength(&trained("sticks", rule, "perfect", 500)).value;
        assert!(chance > 0.98, "{rule}: {chance}");
    }
}

#[test]
fn position_cups_learn_the_small_boards() {
    for (game, at_least) in [("kalah:3x3", 0.8), ("reversi:4x4", 0.9), ("dots:2x2", 0.6)] {
        let found = score(&trained(game, "classic", "greedy:noise=0.3", 10_000), "greedy", 500);
        assert!(found >= at_least, "{game}: {found}");
    }
}

#[test]
fn alone_the_machine_learns_to_solve_the_cross() {
    let machine = trained("pegs:cross", "classic", "self", 600);
    assert!(strength(&machine).value > 0.9);
    assert!(score(&machine, "random", 200) > 0.9);
}

#[test]
fn exact_strength_is_what_games_against_perfect_show() {
    for game in ["sticks:10", "kalah:2x2", "pegs:cross"] {
        let machine = trained(game, "classic", "random", 40);
        let exam = Exam::new("perfect".parse().unwrap(), Seating::First, 2000);
        let won = exam.sit(&machine).unwrap().wins as f64 / 2000.0;
        let exact = machine.exact_strength(Seat::First).unwrap().win_chance;
        assert!((won - exact).abs() < 0.04, "{game}: {won} and {exact}");
    }
}

#[test]
fn a_large_game_is_measured_against_fixed_agents() {
    let (new, taught) = (machine("kalah", "patterns"), trained("kalah", "patterns", "self", 500));
    let (before, after) = (strength(&new), strength(&taught));
    assert!(!before.exact && before.scores.len() == 3 && new.exact_strength(Seat::First).is_none());
    assert!(after.value > before.value + 0.15, "{before:?} {after:?}");
    assert_eq!(after, strength(&taught));
}

#[test]
fn a_seed_gives_the_same_machine_on_any_threads_and_in_any_steps() {
    let at_once = on_threads(1, || trained("kalah:4x3", "patterns", "self", 1600));
    let in_steps = on_threads(3, || {
        let mut trainer = trainer("kalah:4x3", "patterns", "self", 1);
        [1, 1100, 499].into_iter().for_each(|games| drop(trainer.teach(games)));
        trainer.machine().clone()
    });
    assert!(at_once == in_steps);
}
