use cupmachine_engine::machine::{CupChange, Lesson, Machine};
use cupmachine_engine::{Game, Playthrough, Random, Seat};

fn machine(spec: &str) -> Machine {
    Machine::new(spec.parse().unwrap(), "classic".parse().unwrap())
}

fn teach(
    machine: &mut Machine,
    moves: &str,
    seats: &[Seat],
    capacity: Option<u32>,
) -> Vec<CupChange> {
    let played = Playthrough::replay(machine.game().clone(), moves.split(' ')).unwrap();
    machine.learn(Lesson { played: &played, seats, capacity })
}

fn counts(machine: &Machine) -> Vec<(String, Vec<u32>)> {
    let game = machine.game();
    machine
        .cups()
        .map(|c| (game.position_text(&c.position), c.balls.iter().map(|b| b.1).collect()))
        .collect()
}

#[test]
fn self_play_rewards_the_winner_and_punishes_the_loser() {
    let mut machine = machine("sticks:4");
    teach(&mut machine, "1 2 1", &Seat::BOTH, None);
    assert_eq!(
        counts(&machine),
        [("1".into(), vec![3]), ("3".into(), vec![2, 1]), ("4".into(), vec![3, 2])]
    );
}

#[test]
fn an_empty_cup_is_refilled_when_next_needed_and_counts_never_go_below_zero() {
    let mut machine = machine("sticks:3");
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
    let mut machine = machine("sticks:2");
    assert!(!teach(&mut machine, "2", &[Seat::First], Some(5))[0].halved);
    teach(&mut machine, "1 1", &[Seat::First], Some(5));
    teach(&mut machine, "2", &[Seat::First], Some(5));
    assert!(teach(&mut machine, "2", &[Seat::First], Some(5))[0].halved);
    assert_eq!(counts(&machine), [("2".into(), vec![1, 3])]);
}

#[test]
fn a_new_machine_beats_perfect_three_times_in_sixteen() {
    let first = machine("sticks").exact_strength(Seat::First).unwrap();
    assert_eq!((first.win_chance, first.can_win), (3.0 / 16.0, true));
    let hopeless = machine("sticks:9").exact_strength(Seat::First).unwrap();
    assert_eq!((hopeless.win_chance, hopeless.can_win), (0.0, false));
}

#[test]
fn a_saved_machine_loads_equal() {
    let mut machine = machine("sticks");
    teach(&mut machine, "2 1 2 1 2", &Seat::BOTH, None);
    assert_eq!(Machine::load(&machine.save()).unwrap(), machine);
    assert!(Machine::load(&machine.save()[..20]).is_err());
}
