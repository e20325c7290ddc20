use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::solve::GameGraph;
use cupmachine_engine::{AnyGame, Game, Playthrough, Random, Seat};

fn game(spec: &str) -> AnyGame {
    spec.parse().unwrap()
}

fn losing_numbers(spec: &str) -> Vec<u16> {
    let game = game(spec);
    let graph = GameGraph::solve(&game, &game.start(), 2000).unwrap();
    let lost = graph.positions().iter().filter(|p| !game.is_over(p) && graph.value(p) == Some(-1));
    let mut numbers: Vec<u16> = lost.map(|p| game.position_text(p).parse().unwrap()).collect();
    numbers.sort_unstable();
    numbers
}

fn first_seat_wins(spec: &str, agents: [&str; 2], games: usize) -> usize {
    let game = game(spec);
    let mut agents =
        agents.map(|a| a.parse::<AgentSpec>().unwrap().build(&game, Limits::default()).unwrap());
    let mut random = Random::seeded(1);
    let mut play = || {
        let mut played = Playthrough::new(game.clone());
        while let Some(mover) = played.mover() {
            played
                .play(agents[mover.index()].decide(played.position(), &mut random).unwrap().chosen);
        }
        played.outcome().unwrap().winner
    };
    (0..games).filter(|_| play() == Some(Seat::First)).count()
}

#[test]
fn the_losing_positions_are_the_known_ones() {
    assert_eq!(losing_numbers("sticks"), [3, 6]);
    assert_eq!(losing_numbers("sticks:8,misere"), [1, 4, 7]);
    assert_eq!(losing_numbers("takeaway"), [5, 10, 15]);
    assert_eq!(losing_numbers("inverted"), [0, 6, 12, 18, 21, 27, 30, 33]);
    assert_eq!(losing_numbers("sticks:1000").len(), 333);
}

#[test]
fn specs_have_one_spelling() {
    for (typed, spec) in [
        (" Sticks : 8 ", "sticks"),
        ("sticks:misere", "sticks:8,misere"),
        ("STICKS:21, take=3/2/1", "sticks:21,take=1/2/3"),
        ("sticks:16,take=1/2/3/4", "takeaway"),
        ("inverted:50", "inverted:limit=50"),
        ("inverted:limit=40,steps=1/3", "inverted:steps=1/3"),
    ] {
        assert_eq!(game(typed).spec(), spec);
        assert_eq!(game(spec), game(typed));
    }
}

#[test]
fn a_bad_spec_says_what_would_be_accepted() {
    for (typed, advice) in [
        ("chess", "there is no game 'chess'; choose sticks, takeaway"),
        ("sticks:999999999999", "from 1 to 1000, not '999999999999'"),
        ("sticks:0", "from 1 to 1000"),
        ("sticks:-3", "from 1 to 1000"),
        ("sticks:take=0/1", "from 1 to 100, not '0'"),
        ("sticks:take=9", "every take is larger than the heap"),
        ("sticks:fast", "'fast' is not an option; use take or misere"),
        ("sticks:take=1,take=2", "take is given twice"),
        ("sticks:misere=no", "takes no value"),
        ("\u{1b}[2J", "'\\u{1b}[2j'"),
    ] {
        let error = typed.parse::<AnyGame>().unwrap_err().to_string();
        assert!(error.contains(advice), "{typed}: {error}");
    }
}

#[test]
fn an_illegal_move_lists_the_legal_ones() {
    let error = Playthrough::replay(game("sticks"), [" 2\r", "3"]).unwrap_err();
    assert_eq!(error.to_string(), "move 2: '3' is not a legal move here; play 1 or 2");
}

#[test]
fn a_heap_too_small_for_any_take_ends_the_game() {
    let played = Playthrough::replay(game("sticks:4,take=2/3"), ["3"]).unwrap();
    assert_eq!(played.outcome().unwrap().winner, Some(Seat::First));
}

#[test]
fn perfect_never_loses_a_won_game() {
    assert_eq!(first_seat_wins("takeaway", ["perfect", "perfect"], 100), 100);
    assert_eq!(first_seat_wins("inverted", ["cautious", "perfect"], 100), 0);
}

#[test]
fn cautious_beats_random_but_can_be_beaten_from_a_won_seat() {
    assert!(first_seat_wins("inverted", ["cautious", "random"], 200) > 150);
    assert!(first_seat_wins("inverted", ["perfect", "cautious"], 200) > 20);
}

#[test]
fn a_list_of_takes_is_read_as_people_write_it() {
    for typed in ["take=1-3", "take=1,2,3", "take=3/1/2/2", "take=1..2,3"] {
        let game: AnyGame = format!("sticks:13,{typed}").parse().unwrap();
        assert_eq!(game.spec(), "sticks:13,take=1/2/3", "{typed}");
        assert!(game.rules().contains("takes 1, 2 or 3."), "{typed}");
    }
}
