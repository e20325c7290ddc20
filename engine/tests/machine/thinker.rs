use std::collections::HashSet;

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::machine::{Effort, Insight, Lesson, Machine, Rule};
use cupmachine_engine::training::{Level, LevelTest, Seating};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random, Seat};

use crate::{machine, on_threads, score, teach, trained};

const GAMES: [&str; 8] =
    ["kalah", "bohnenspiel", "reversi", "dots", "pegs", "connect4", "triangle", "sticks"];

/// A game of the machine against an agent whose luck is always the same.
fn game_against(machine: &Machine, seat: Seat, agent: &str, random: &mut Random) -> Playthrough {
    let agent: AgentSpec = agent.parse().unwrap();
    let mut agent = agent.build(machine.game(), Limits::default()).unwrap();
    let (mut played, mut luck) = (Playthrough::new(machine.game().clone()), Random::seeded(0));
    while let Some(mover) = played.mover() {
        played.play(match mover == seat {
            true => machine.draw(&played, random).unwrap().chosen,
            false => agent.decide(played.position(), &mut luck).unwrap().chosen,
        });
    }
    played
}

/// Lessons that do not depend on how the machine plays.
fn after_random_games(game: &str, games: u64) -> Machine {
    let (mut machine, mut random) = (machine(game, "thinker"), Random::seeded(7));
    for _ in 0..games {
        let mut played = Playthrough::new(machine.game().clone());
        while let Some(chosen) = random.pick(played.legal_moves()) {
            played.play(chosen);
        }
        machine.learn(Lesson { played: &played, seats: &[Seat::First], capacity: None });
    }
    machine
}

#[test]
fn it_starts_as_a_beginner_and_grows() {
    assert!(score(&machine("reversi", "thinker"), "medium", 60) <= 0.3);
    for game in ["kalah", "reversi:6x6", "dots"] {
        let grown = trained(game, "thinker", "greedy:noise=0.3", 60);
        assert!(grown.look_ahead() > 0);
        assert!(score(&grown, "medium", 60) > 0.6, "{game}");
    }
}

#[test]
fn it_learns_small_games_whole() {
    for game in ["reversi:4x4", "dots:2x2"] {
        assert!(score(&trained(game, "thinker", "easy", 100), "perfect", 50) >= 0.48, "{game}");
    }
    assert!(score(&trained("pegs", "thinker", "self", 600), "random", 20) >= 0.9);
}

#[test]
fn it_never_loses_the_same_game_twice_while_it_has_a_choice() {
    // Without practice and look-ahead, only its memory can make it vary.
    for game in ["kalah:3x3", "reversi:4x4", "connect4"] {
        let mut machine = machine(game, "thinker:look=0,practice=0,spread=0");
        let (mut random, mut lost) = (Random::seeded(1), HashSet::new());
        for seat in Seat::BOTH.repeat(40) {
            let played = game_against(&machine, seat, "alphabeta:depth=4", &mut random);
            if machine.game().margin(played.position(), seat) < 0 {
                assert!(lost.insert((seat, played.move_texts())), "{game}: {played:?}");
            }
            machine.learn(Lesson { played: &played, seats: &[seat], capacity: None });
        }
        assert!(lost.len() >= 10, "{game}");
    }
}

#[test]
fn it_remembers_what_a_game_proved() {
    let mut machine = machine("sticks:8", "thinker:look=0");
    teach(&mut machine, "1 1 1 2 1 2", &[Seat::First], None);
    let choices = machine.choices(&machine.game().start());
    let seen: Vec<_> =
        choices.iter().map(|c| (c.chosen.index(), c.share, c.value, c.proven)).collect();
    assert_eq!(seen, [(2, 1.0, Some(1.0), true), (1, 0.0, Some(-1.0), true)]);
}

#[test]
fn what_it_calls_proven_is_so() {
    for game in ["kalah:3x2", "dots:2x2", "tictactoe", "reversi:4x4"] {
        let (machine, mut random) =
            (trained(game, "thinker:look=300", "random", 8), Random::seeded(3));
        let solver: AgentSpec = "perfect".parse().unwrap();
        let (mut solver, mut proven) =
            (solver.build(machine.game(), Limits::default()).unwrap(), 0);
        for _ in 0..20 {
            let mut played = Playthrough::new(machine.game().clone());
            while let Some(next) = random.pick(played.legal_moves()) {
                let truth = solver.analyse(played.position(), &mut random);
                for choice in machine.choices(played.position()).iter().filter(|c| c.proven) {
                    let true_value =
                        truth.iter().find(|t| t.chosen == choice.chosen).unwrap().value;
                    let sign = |value: Option<f64>| value.unwrap().partial_cmp(&0.0);
                    assert_eq!(
                        sign(choice.value),
                        sign(true_value),
                        "{game}: {played:?} {choice:?}"
                    );
                    proven += 1;
                }
                played.play(next);
            }
        }
        assert!(proven > 100, "{game}");
    }
}

#[test]
fn a_saved_machine_goes_on_as_the_one_that_was_never_saved() {
    for game in GAMES {
        let mut kept = after_random_games(game, 4);
        let mut loaded = Machine::load(&kept.save()).unwrap();
        let played = game_against(&kept, Seat::First, "random", &mut Random::seeded(2));
        for machine in [&mut kept, &mut loaded] {
            machine.learn(Lesson { played: &played, seats: &[Seat::First], capacity: None });
        }
        assert!(kept == loaded && kept.save() == loaded.save(), "{game}");
    }
}

/// Rooms are rebuilt from their lessons. Whatever changes these needs a new version of the rule.
#[test]
fn the_same_lessons_give_a_pinned_machine() {
    let checksums = GAMES.map(|game| {
        let file = after_random_games(game, 12).save();
        serde_json::from_slice::<serde_json::Value>(&file).unwrap()["checksum"].as_u64().unwrap()
    });
    let pinned =
        [3592704976, 4057423766, 6653139, 996503126, 4204403318, 932190794, 288059966, 358895988];
    assert_eq!(checksums, pinned);
}

#[test]
fn a_damaged_proof_is_refused() {
    for (rule, proofs, saying) in [
        ("thinker", r#"{"5": [2, 1]}"#, "proof '5' must say 1, 0 or -1"),
        ("thinker", r#"{"5 1": [1, 1]}"#, "proof '5 1' must be written '5'"),
        ("classic", r#"{"5": [1, 1]}"#, "not of the kind that classic uses"),
    ] {
        let file = format!(
            r#"{{"format": "cupmachine-machine", "version": 1, "game": "sticks", "rule": "{rule}", "proofs": {proofs}}}"#
        );
        let refusal = Machine::load(file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(saying), "{refusal}");
    }
}

#[test]
fn a_seed_gives_the_same_machine_on_any_number_of_threads() {
    let train =
        |threads| on_threads(threads, || trained("dots:1x3", "thinker:practice=20", "self", 560));
    assert!(train(1) == train(3));
}

#[test]
fn an_explanation_has_the_shares_of_the_draw_and_legal_lines() {
    for game in GAMES {
        let (machine, mut random) =
            (trained(game, "thinker:look=400", "self", 5), Random::seeded(4));
        let (mut played, mut lit) = (Playthrough::new(machine.game().clone()), 0);
        while let Some(thought) = machine.think(&played, &Effort::default(), &mut random) {
            let choices = machine.explain(&played, &Effort::default());
            let mut balls: Vec<_> =
                choices.iter().map(|choice| (choice.chosen, choice.balls)).collect();
            balls.sort();
            assert_eq!(balls, thought.draw.cup.balls, "{game}");
            for choice in &choices {
                assert!(
                    choice.value.is_some_and(|value| value.abs() <= 72.0),
                    "{game}: {choice:?}"
                );
                assert_eq!(choice.line[0], choice.chosen);
                let mut foreseen = played.clone();
                for next in &choice.line {
                    foreseen.play(*next);
                }
                assert!(choice.patterns.iter().all(|weight| !weight.pattern.is_empty()));
                lit += choice.patterns.iter().filter(|weight| !weight.cells.is_empty()).count();
            }
            played.play(thought.draw.chosen);
        }
        assert_eq!(lit > 0, game != "sticks", "{game}");
    }
}

#[test]
fn a_limit_or_a_cancel_shortens_the_look_ahead_and_still_gives_a_move() {
    let machine = trained("kalah", "thinker:look=20000", "self", 2);
    let start = Playthrough::new(machine.game().clone());
    let visits =
        |effort: &Effort| machine.think(&start, effort, &mut Random::seeded(1)).unwrap().positions;
    let cancelled = Effort::default();
    cancelled.cancel.cancel();
    assert!((13_000..41_000).contains(&visits(&Effort::default())));
    assert!((300..1100).contains(&visits(&Effort::at_most(500))));
    assert_eq!(visits(&Effort::at_most(0)), 6);
    assert!(visits(&cancelled) < 20);
}

#[test]
fn an_insight_is_what_the_two_machines_say() {
    for (game, rule) in [("kalah", "thinker"), ("reversi:6x6", "patterns"), ("sticks", "classic")] {
        let (mut after, mut random, effort) =
            (machine(game, rule), Random::seeded(5), Effort::default());
        let mut changes_of_mind = 0;
        for _ in 0..5 {
            let (before, mut played) =
                (after.clone(), game_against(&after, Seat::First, "medium", &mut random));
            let lesson = Lesson { played: &played, seats: &[Seat::First], capacity: None };
            after.learn(lesson);
            let insight = Insight::find(&before, &after, lesson, &effort).unwrap();
            assert_eq!(Insight::find(&after, &after, lesson, &effort), None);
            let turn = played.turns()[insight.moves_before];
            assert_eq!(
                (turn.before, turn.mover, turn.chosen),
                (insight.position, Seat::First, insight.played.chosen)
            );
            while played.turns().len() > insight.moves_before {
                played.undo();
            }
            assert_eq!(after.explain(&played, &effort)[0].share, insight.preferred.share);
            changes_of_mind += usize::from(insight.changed_its_mind());
        }
        assert!(changes_of_mind > 0, "{game}");
    }
}

#[test]
fn a_level_rises_with_training() {
    let level = |machine: Machine, expected| {
        LevelTest::new(machine.into(), Seating::Alternate, expected).finish()
    };
    let new = level(machine("reversi:6x6", "thinker"), 2);
    let grown = level(trained("reversi:6x6", "thinker:look=0", "self", 40), 0);
    assert_eq!(new.to_string(), "a beginner: not yet a match for Easy");
    assert!(
        grown.rungs >= 1 && grown.rating.unwrap() > new.rating.unwrap() + 200.0,
        "{new:?} {grown:?}"
    );
    assert_eq!(Level::in_words(2), "beats Medium, not yet Hard");
    assert_eq!(level(machine("pegs", "thinker"), 0).to_string(), "cannot solve it yet");
}

#[test]
fn new_rooms_think_unless_their_cups_are_few() {
    let rule = |game: &str| Rule::for_new_room(&game.parse::<AnyGame>().unwrap()).to_string();
    for game in ["kalah", "kalah:3x3", "reversi:4x4", "dots:2x2", "pegs", "connect4"] {
        assert_eq!(rule(game), "thinker", "{game}");
    }
    for game in ["sticks:1000", "inverted", "nim", "tictactoe", "hexapawn", "pegs:cross"] {
        assert_ne!(rule(game), "thinker", "{game}");
    }
}

#[test]
fn a_rule_of_a_later_version_asks_for_an_upgrade() {
    for name in Rule::NAMES {
        assert_eq!(format!("{name}:version=1").parse::<Rule>().unwrap().to_string(), *name);
        let refusal = format!("{name}:version=2").parse::<Rule>().unwrap_err();
        assert!(refusal.to_string().contains("upgrade cupmachine"), "{refusal}");
    }
}
