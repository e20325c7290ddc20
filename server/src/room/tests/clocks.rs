use std::time::Duration;

use cupmachine_protocol::{Request, Terms, TimeControl};

use super::harness::*;

fn timed(clock: TimeControl) -> TestRoom {
    TestRoom::with_two_visitors("sticks:99", Terms { clock: Some(clock), ..Terms::default() })
}

fn ten_plus_two() -> TestRoom {
    timed(TimeControl::Total { start_ms: 10_000, increment_ms: 2_000 })
}

fn left(test: &TestRoom) -> [u32; 2] {
    test.table(1).unwrap().left_ms.map(Option::unwrap)
}

fn take_back(test: &mut TestRoom) {
    for visitor in [ANA, BO] {
        test.offer(visitor, "takeback").unwrap();
    }
}

#[test]
fn an_untimed_table_needs_no_tick_until_its_mover_has_been_idle_for_a_day() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms::default());
    assert_eq!(test.room.deadline(), Some(test.now + Duration::from_secs(86_400)));
    test.wait_ms(86_399_999);
    test.play(ANA, 1, "1").unwrap();
    test.wait_ms(86_400_000);
    assert_eq!(test.result(1), ended("timeout", Some(0)));
}

#[test]
fn a_total_runs_only_for_the_mover_and_grows_by_the_increment() {
    let mut test = ten_plus_two();
    test.wait_ms(3_000);
    test.play(ANA, 1, "1").unwrap();
    test.wait_ms(4_000);
    assert_eq!(left(&test), [9_000, 6_000]);
    test.wait_ms(6_499);
    assert_eq!(test.result(1), None);
    test.wait_ms(1);
    assert_eq!(test.result(1), ended("timeout", Some(0)));
}

#[test]
fn a_limit_for_each_move_starts_afresh_and_an_illegal_move_does_not_stop_it() {
    let mut test = timed(TimeControl::EachMove { limit_ms: 5_000 });
    for visitor in [ANA, BO] {
        test.wait_ms(4_900);
        test.play(visitor, 1, "1").unwrap();
    }
    test.wait_ms(1_000);
    assert_eq!(test.play(ANA, 1, "9"), refused("illegal_move"));
    assert_eq!(left(&test), [4_000, 5_000]);
}

#[test]
fn lag_is_forgiven_up_to_half_a_second() {
    let mut test = ten_plus_two();
    for (visitor, lag_ms) in [(ANA, 200), (BO, 60_000)] {
        test.lag = Duration::from_millis(lag_ms);
        test.wait_ms(1_000);
        test.play(visitor, 1, "1").unwrap();
    }
    assert_eq!(left(&test), [11_200, 11_500]);

    test.lag = Duration::from_millis(100);
    test.wait_ms(11_400);
    assert_eq!(test.play(ANA, 1, "1"), refused("game_over"));
    assert_eq!(test.result(1), ended("timeout", Some(1)));
}

#[test]
fn nobody_is_charged_for_the_servers_downtime_or_for_finding_it_again() {
    let mut test = ten_plus_two();
    test.wait_ms(5_000);
    test.play(ANA, 1, "1").unwrap();
    test.crash_for_ms(3_600_000);
    test.return_to(ANA, 1, 0);
    test.wait_ms(30_000);
    test.return_to(BO, 1, 1);
    test.wait_ms(1_000);
    assert_eq!(left(&test), [7_000, 9_000]);
}

#[test]
fn a_players_own_absence_does_not_stop_the_clock() {
    let mut test = ten_plus_two();
    test.leave(ANA);
    test.wait_ms(10_500);
    assert_eq!(test.result(1), ended("timeout", Some(1)));
}

#[test]
fn a_slow_disk_costs_nobody_any_time() {
    let mut test = ten_plus_two();
    test.disk_time = Duration::from_secs(3);
    test.play(ANA, 1, "1").unwrap();
    test.play(BO, 1, "1").unwrap();
    assert_eq!(left(&test), [12_000, 12_000]);
}

#[test]
fn a_takeback_takes_the_increments_back_too() {
    let mut test = timed(TimeControl::Total { start_ms: 10_000, increment_ms: 5_000 });
    for _ in 0..4 {
        for visitor in [ANA, BO] {
            test.wait_ms(100);
            test.play(visitor, 1, "1").unwrap();
        }
        take_back(&mut test);
    }
    assert_eq!(left(&test), [9_600, 9_600]);
}

#[test]
fn a_takeback_of_an_increment_that_is_spent_leaves_time_to_move() {
    let mut test = ten_plus_two();
    test.play(ANA, 1, "1").unwrap();
    test.play(BO, 1, "1").unwrap();
    test.wait_ms(10_500);
    take_back(&mut test);
    assert_eq!(left(&test), [1_000, 10_000]);
}

#[test]
fn a_chain_of_jumps_gains_as_much_as_taking_it_back_loses() {
    let mut test = TestRoom::new("pegs");
    let clock = Some(TimeControl::Total { start_ms: 10_000, increment_ms: 2_000 });
    test.enter(ANA, &[]);
    test.sit(ANA, "machine", Terms { clock, ..Terms::default() });
    for typed in ["5-17", "12-10", "3-11", "18-6", "1-3-11"] {
        test.play(ANA, 1, typed).unwrap();
    }
    test.ask(ANA, Request::TakeBackTo { table: 1, version: 6, moves: 0 }).unwrap();
    assert_eq!(test.table(1).unwrap().left_ms[0], Some(10_000));
}
