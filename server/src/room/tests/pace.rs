use cupmachine_protocol::{HostAction, Request, Terms, TimeControl};

use super::harness::*;

fn class(game: &str) -> TestRoom {
    let mut test = TestRoom::new(game);
    for visitor in [HOST, ANA, BO] {
        test.enter(visitor, &[]);
    }
    test
}

fn moves(test: &TestRoom, table: u64) -> usize {
    test.table(table).unwrap().moves.len()
}

#[test]
fn a_pause_stops_moves_clocks_and_grace_periods_even_across_a_crash() {
    let clock = Some(TimeControl::Total { start_ms: 10_000, increment_ms: 0 });
    let mut test = TestRoom::with_two_visitors("sticks", Terms { clock, ..Terms::default() });
    test.enter(HOST, &[]);
    test.wait_ms(4_000);
    test.configure("pace", "paused");
    assert_eq!(test.play(ANA, 1, "1"), refused("paused"));
    assert_eq!(test.try_to_sit(ANA, "machine", Terms::default()), refused("paused"));

    test.crash_for_ms(0);
    test.return_to(ANA, 1, 0);
    test.wait_ms(10 * GRACE_MS);
    test.enter(HOST, &[]);
    test.configure("pace", "free");
    test.wait_ms(1_000);
    let table = test.table(1).unwrap();
    assert_eq!(
        (table.left_ms[0], table.players[1].away_ms),
        (Some(5_000), Some(GRACE_MS as u32 - 1_000))
    );
}

#[test]
fn a_round_is_one_game_each() {
    let mut test = class("sticks:1");
    test.sit(ANA, "machine", Terms::default());
    test.configure("pace", "rounds");
    for round in 1..=2 {
        assert_eq!(test.room.base.hosting.info().round, round);
        for visitor in [ANA, BO] {
            test.sit(visitor, "machine", Terms::default());
            assert_eq!(test.try_to_sit(visitor, "machine", Terms::default()), refused("paused"));
        }
        test.ask(HOST, Request::Host(HostAction::NextRound {})).unwrap();
    }
}

#[test]
fn in_steps_the_machine_draws_one_ball_when_the_host_says() {
    let mut test = class("sticks");
    test.configure("pace", "steps");
    let step = || Request::Host(HostAction::Step {});
    assert_eq!(test.ask(HOST, step()), refused("not_allowed"));
    for visitor in [ANA, BO] {
        test.sit(visitor, "machine", Terms::default());
    }
    test.ask(HOST, step()).unwrap();
    test.play(ANA, 1, "1").unwrap();
    assert_eq!([moves(&test, 1), moves(&test, 2)], [2, 0]);
    test.configure("pace", "free");
    assert_eq!([moves(&test, 1), moves(&test, 2)], [3, 1]);
}

#[test]
fn a_frozen_machine_learns_nothing_even_from_a_game_under_way() {
    let mut test = class("sticks:2,take=1");
    test.sit(ANA, "machine", Terms::default());
    test.configure("learning", "off");
    test.play(ANA, 1, "1").unwrap();
    test.configure("learning", "on");
    test.sit(ANA, "machine", Terms::default());
    test.play(ANA, 2, "1").unwrap();
    assert_eq!(test.record(1).unwrap().no_lesson.as_deref(), Some("frozen"));
    assert_eq!(test.record(2).unwrap().lesson, Some(1));
}
