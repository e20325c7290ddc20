use cupmachine_engine::machine::{Machine, Rule};
use cupmachine_engine::{AnyGame, Game, MoveSet, Playthrough, Random, Seat};

use crate::{machine, teach, trained};

fn counts(machine: &Machine) -> Vec<(String, Vec<u32>)> {
    let game = machine.game();
    machine
        .cups()
        .map(|c| (game.position_text(&c.position), c.balls.iter().map(|b| b.1).collect()))
        .collect()
}

#[test]
fn self_play_rewards_the_winner_and_punishes_the_loser() {
    let mut machine = machine("sticks:4", "classic");
    teach(&mut machine, "1 2 1", &Seat::BOTH, None);
    assert_eq!(
        counts(&machine),
        [("1".into(), vec![3]), ("3".into(), vec![2, 1]), ("4".into(), vec![3, 2])]
    );
}

#[test]
fn an_empty_cup_is_refilled_when_next_needed_and_counts_never_go_below_zero() {
    let mut machine = machine("sticks:3", "classic");
    for moves in ["1 2", "1 2", "1 2", "2 1", "2 1"] {
        teach(&mut machine, moves, &[Seat::First], None);
    }
    assert_eq!(counts(&machine), [("3".into(), vec![0, 0])]);
    let start = Playthrough::new(machine.game().clone());
    assert_eq!(machine.draw(&start, &mut Random::seeded(1)).unwrap().cup.total(), 4);
    assert!(teach(&mut machine, "1 2", &[Seat::First], None)[0].refilled);
    assert_eq!(counts(&machine), [("3".into(), vec![1, 2])]);
}

#[test]
fn a_cup_past_its_capacity_is_halved_rounding_up() {
    let mut machine = machine("sticks:2", "classic");
    assert!(!teach(&mut machine, "2", &[Seat::First], Some(5))[0].halved);
    teach(&mut machine, "1 1", &[Seat::First], Some(5));
    teach(&mut machine, "2", &[Seat::First], Some(5));
    assert!(teach(&mut machine, "2", &[Seat::First], Some(5))[0].halved);
    assert_eq!(counts(&machine), [("2".into(), vec![1, 3])]);
}

#[test]
fn a_new_machine_beats_perfect_three_times_in_sixteen() {
    let first = machine("sticks", "classic").exact_strength(Seat::First).unwrap();
    assert_eq!((first.win_chance, first.can_win), (3.0 / 16.0, true));
    let hopeless = machine("sticks:9", "classic").exact_strength(Seat::First).unwrap();
    assert_eq!((hopeless.win_chance, hopeless.can_win), (0.0, false));
}

#[test]
fn menace_fills_cups_by_move_number_and_rewards_by_three() {
    let mut machine = machine("sticks:9", "menace");
    teach(&mut machine, "1 1 1 1 1 1 1 1 1", &[Seat::First], None);
    let found: Vec<Vec<u32>> = counts(&machine).into_iter().map(|cup| cup.1).collect();
    assert_eq!(found, [vec![4], vec![4, 1], vec![5, 2], vec![6, 3], vec![7, 4]]);
}

#[test]
fn menace_rewards_a_draw_by_one() {
    let mut machine = machine("kalah:1x1", "menace");
    assert_eq!(teach(&mut machine, "1", &[Seat::First], None)[0].added, 1);
}

#[test]
fn gardner_takes_the_last_ball_and_the_one_before_if_that_empties_the_cup() {
    let mut machine = machine("sticks:5", "gardner");
    teach(&mut machine, "1 1 1 2", &[Seat::First], None);
    assert_eq!(counts(&machine), [("3".into(), vec![0, 1]), ("5".into(), vec![1, 1])]);
    teach(&mut machine, "1 1 2 1", &[Seat::First], None);
    assert_eq!(counts(&machine), [("3".into(), vec![0, 0]), ("5".into(), vec![0, 1])]);

    let at_three = Playthrough::replay(machine.game().clone(), ["1", "1"]).unwrap();
    let mut random = Random::seeded(1);
    let drawn: MoveSet =
        (0..40).map(|_| machine.draw(&at_three, &mut random).unwrap().chosen).collect();
    assert_eq!(drawn, at_three.legal_moves(), "an empty cup plays at random");
}

#[test]
fn every_number_of_a_rule_is_an_option() {
    let mut machine = machine("sticks:4", " Classic: loss=-4, WIN=5, balls=7/6/6");
    assert_eq!(machine.rule().to_string(), "classic:balls=7/6,win=5,loss=-4");
    teach(&mut machine, "1 2 1", &Seat::BOTH, None);
    assert_eq!(
        counts(&machine),
        [("1".into(), vec![11]), ("3".into(), vec![7, 3]), ("4".into(), vec![12, 7])]
    );
}

#[test]
fn a_bad_rule_is_refused_with_the_remedy() {
    for (rule, saying) in [
        ("neural", "choose classic, menace, gardner, patterns or thinker"),
        ("classic:balls=0", "balls must be a number from 1 to 1000"),
        ("menace:reward=2", "use balls, win, draw, loss, cups or version"),
        ("patterns:rate=nan", "rate must be a number from 0.001 to 1"),
    ] {
        let error = rule.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(saying), "{error}");
    }
    let patterns: Rule = "patterns".parse().unwrap();
    assert!(patterns.check(&"sticks".parse().unwrap()).is_err());
}

#[test]
fn a_room_gets_position_cups_where_they_can_learn() {
    let default = |game: &str| Rule::default_for(&game.parse::<AnyGame>().unwrap()).to_string();
    for game in ["sticks:1000", "inverted", "pegs", "kalah:3x3", "reversi:4x4", "dots:2x2"] {
        assert_eq!(default(game), "classic", "{game}");
    }
    for game in ["kalah", "kalah:4x3", "kalah:8x15", "bohnenspiel", "reversi:6x6", "dots:2x3"] {
        assert_eq!(default(game), "patterns", "{game}");
    }
}

#[test]
fn moves_that_mirror_each_other_are_one_colour_and_all_get_played() {
    let machine = machine("dots:2x2", "classic");
    let start = Playthrough::new(machine.game().clone());
    assert_eq!(machine.cup(start.position()).balls.len(), 2, "an outer line and an inner one");
    let mut random = Random::seeded(1);
    let drawn: MoveSet =
        (0..400).map(|_| machine.draw(&start, &mut random).unwrap().chosen).collect();
    assert_eq!(drawn, start.legal_moves());
    let mut shares: Vec<f64> = machine.choices(start.position()).iter().map(|c| c.share).collect();
    shares.dedup();
    assert!(shares.iter().all(|share| [0.5 / 8.0, 0.5 / 4.0].contains(share)), "{shares:?}");
}

#[test]
fn a_lesson_and_its_mirror_image_teach_the_same() {
    let [mut one, mut other] = [0, 1].map(|_| machine("dots:1x2", "classic"));
    teach(&mut one, "a1-b1 a1-a2 c1-c2 a2-b2 b1-c1 b2-c2 b1-b2", &Seat::BOTH, None);
    teach(&mut other, "b2-c2 c1-c2 a1-a2 b1-c1 a2-b2 a1-b1 b1-b2", &Seat::BOTH, None);
    assert_eq!(one, other);
}

#[test]
fn a_full_machine_plays_on_and_teaches_the_cups_that_it_has() {
    let young = trained("kalah", "classic:cups=50", "random", 10);
    let old = trained("kalah", "classic:cups=50", "random", 300);
    assert!(young.is_full() && !machine("kalah", "classic:cups=50").is_full());
    assert_eq!((young.cups().len(), old.cups().len()), (50, 50));
    assert_ne!(young.cup(&young.game().start()), old.cup(&old.game().start()));
}
