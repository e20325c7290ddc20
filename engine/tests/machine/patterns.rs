use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Game, Playthrough, Random, Symmetry};

use crate::{machine, score, trained, trainer};

/// The mean over five seeds, each trained only against noisy `greedy`, after each number of games.
fn scores<const N: usize>(game: &str, tests: [(u64, &str); N]) -> [f64; N] {
    let mut trainers: Vec<_> =
        (1..=5).map(|seed| trainer(game, "patterns", "greedy:noise=0.3", seed)).collect();
    tests.map(|(games, examiner)| {
        let scores = trainers.iter_mut().map(|trainer| {
            trainer.teach(games - trainer.machine().lessons()).unwrap();
            score(trainer.machine(), examiner, 100)
        });
        scores.sum::<f64>() / 5.0
    })
}

#[test]
fn kalah_is_learned_in_a_hundred_games() {
    let [early, later] = scores("kalah", [(100, "greedy"), (1000, "greedy")]);
    assert!(early >= 0.85 && later >= 0.92, "{early} {later}");
}

#[test]
fn reversi_is_learned_in_a_hundred_games() {
    let [before, early, later] =
        scores("reversi", [(0, "random"), (100, "random"), (1000, "greedy")]);
    assert!(
        (0.4..0.6).contains(&before) && early >= 0.85 && later >= 0.92,
        "{before} {early} {later}"
    );
}

#[test]
fn bohnenspiel_and_dots_are_learned_in_a_thousand() {
    let [[beans], [dots]] =
        ["bohnenspiel", "dots:3x3"].map(|game| scores(game, [(1000, "greedy")]));
    assert!(beans >= 0.8 && dots >= 0.6, "{beans} {dots}");
}

fn midgame(machine: &Machine, moves: usize, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(machine.game().clone());
    while let Some(chosen) =
        random.pick(played.legal_moves()).filter(|_| played.turns().len() < moves)
    {
        played.play(chosen);
    }
    played
}

#[test]
fn every_size_learns_explains_itself_and_is_saved_whole() {
    let kalah = (1..=8).flat_map(|pits| [1, 15].map(|seeds| format!("kalah:{pits}x{seeds}")));
    let others =
        "bohnenspiel:skips=9 reversi:4x4 reversi:6x6 reversi dots:1x1 dots:1x6 dots:6x4 dots:5x5";
    let mut random = Random::seeded(2);
    for game in kalah.chain(others.split(' ').map(str::to_owned)) {
        let machine = trained(&game, "patterns", "self", 5);
        assert!(machine.cups_used() > 0 && !machine.is_full(), "{game}");
        assert!(machine.rule().max_bytes(machine.game()) < 10 << 20, "{game}");
        assert!(Machine::load(&machine.save()).unwrap() == machine, "{game}");
        for turn in midgame(&machine, usize::MAX, &mut random).turns().iter().step_by(7) {
            let choices = machine.choices(&turn.before);
            assert_eq!(choices.len(), machine.game().moves(&turn.before).len());
            assert!((choices.iter().map(|choice| choice.share).sum::<f64>() - 1.0).abs() < 1e-9);
            assert!(
                choices
                    .iter()
                    .flat_map(|choice| &choice.patterns)
                    .all(|weight| !weight.pattern.is_empty())
            );
        }
    }
}

#[test]
fn the_shares_shown_are_those_of_the_draw() {
    let machine = trained("kalah", "patterns:spread=1", "random", 50);
    let (start, mut random) = (Playthrough::new(machine.game().clone()), Random::seeded(1));
    let drawn: Vec<_> =
        (0..4000).map(|_| machine.draw(&start, &mut random).unwrap().chosen).collect();
    for choice in machine.choices(start.position()) {
        let share = drawn.iter().filter(|chosen| **chosen == choice.chosen).count() as f64 / 4000.0;
        assert!((share - choice.share).abs() < 0.03, "{choice:?} was drawn {share}");
        assert!(
            choice.patterns.is_sorted_by(|a, b| a.points.abs() >= b.points.abs())
                && choice.patterns.len() == 3
        );
    }
}

#[test]
fn a_new_machine_knows_nothing_but_the_score() {
    let machine = machine("kalah", "patterns");
    for choice in machine.choices(&machine.game().start()) {
        let reaches_the_store = choice.chosen.index() >= 2;
        assert_eq!(choice.value, Some(f64::from(reaches_the_store)));
        assert!(choice.patterns.iter().all(|weight| weight.pattern == "taken by this move"));
    }
}

#[test]
fn a_turned_board_gets_the_same_values() {
    for game in ["reversi", "reversi:6x6", "dots:3x3", "dots:2x4"] {
        let machine = trained(game, "patterns", "self", 30);
        let position = *midgame(&machine, 11, &mut Random::seeded(4)).position();
        let values = |turn| -> Vec<_> {
            machine
                .choices(&machine.game().transform(&position, Symmetry(turn)))
                .iter()
                .map(|c| c.value)
                .collect()
        };
        assert!(
            (1..machine.game().symmetry_count()).all(|turn| values(turn) == values(0)),
            "{game}"
        );
    }
}

/// Stored lessons must give the same cups on every platform and in every release.
#[test]
fn the_same_lessons_give_a_pinned_machine() {
    let checksums = ["kalah", "bohnenspiel", "reversi", "dots"].map(|game| {
        let (mut machine, mut random) = (machine(game, "patterns"), Random::seeded(1));
        for _ in 0..40 {
            let played = midgame(&machine, usize::MAX, &mut random);
            machine.learn(cupmachine_engine::machine::Lesson {
                played: &played,
                seats: &[],
                capacity: None,
            });
        }
        serde_json::from_slice::<serde_json::Value>(&machine.save()).unwrap()["checksum"]
            .as_u64()
            .unwrap()
    });
    assert_eq!(checksums, [1388655796, 3985552882, 1903546152, 3863031371]);
}
