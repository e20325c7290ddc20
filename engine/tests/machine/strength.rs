//! The formula for a machine's strength, against the computation over the whole game.

use cupmachine_engine::machine::{Lesson, Machine, StrengthFormula};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};

use crate::machine;

/// Wins, losses and draws for the first seat, extra turns, passes, mirrored moves and play alone.
const SMALL_GAMES: [&str; 14] = [
    "sticks",
    "sticks:1",
    "sticks:9",
    "sticks:30,take=2/3/7,misere",
    "takeaway",
    "inverted",
    "dots:1x1",
    "dots:1x2",
    "dots:1x3",
    "dots:2x2",
    "kalah:2x2",
    "kalah:3x1",
    "kalah:2x3,capture=empty",
    "pegs:cross",
];

/// Among them are cups that stay empty, cups that are refilled, and a machine that fills up.
const RULES: [&str; 5] =
    ["classic", "menace", "gardner", "classic:balls=1,loss=-3", "classic:cups=3"];

fn teach_a_random_game(machine: &mut Machine, random: &mut Random) {
    let mut played = Playthrough::new(machine.game().clone());
    while let Some(chosen) = random.pick(played.legal_moves()) {
        played.play(chosen);
    }
    let all = machine.game().seats();
    let seats = [all, &all[..1], &all[all.len() - 1..]][random.below(3) as usize];
    let capacity = (random.below(4) == 0).then_some(10);
    machine.learn(Lesson { played: &played, seats, capacity });
}

fn assert_agrees(mut machine: Machine, seed: u64) {
    let (formula, mut random) = (StrengthFormula::new(&machine), Random::seeded(seed));
    for lessons in [0, 1, 2, 10, 60] {
        (0..lessons).for_each(|_| teach_a_random_game(&mut machine, &mut random));
        let seats = machine.game().seats().iter();
        assert_eq!(
            formula.as_ref().map(|formula| formula.evaluate(&machine)),
            seats.map(|seat| machine.exact_strength(*seat)).collect(),
            "{} by {} with seed {seed}",
            machine.game(),
            machine.rule(),
        );
    }
}

#[test]
fn the_formula_agrees_with_the_whole_computation_to_the_last_bit() {
    for game in SMALL_GAMES {
        assert!(StrengthFormula::new(&machine(game, "classic")).is_some(), "{game}");
        (0..).zip(RULES).for_each(|(seed, rule)| assert_agrees(machine(game, rule), seed));
    }
}

#[test]
fn a_formula_exists_just_where_an_exact_strength_does() {
    AnyGame::NAMES.iter().for_each(|game| assert_agrees(machine(game, "classic"), 1));
    assert!(StrengthFormula::new(&machine("dots:2x2", "patterns")).is_none());
}

#[test]
fn a_thousand_of_the_largest_formulas_fit_in_memory() {
    for game in [
        "dots:2x2",
        "sticks:1000",
        "sticks:1000,take=1/3/5/7/9/11/13/15/17/19/21/23",
        "inverted:1000",
    ] {
        let bytes = StrengthFormula::new(&machine(game, "classic")).unwrap().bytes();
        assert!(bytes < 100_000, "{game} takes {bytes}");
    }
}
