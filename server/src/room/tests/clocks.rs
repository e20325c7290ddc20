use std::time::Duration;

use cupmachine_protocol::{Terms, TimeControl};

use super::stage::*;

fn timed(clock: TimeControl) -> Stage {
    Stage::with_two_visitors("sticks:99", Terms { clock: Some(clock), ..Terms::default() })
}

fn ten_plus_two() -> Stage {
    timed(TimeControl::Total { start_ms: 10_000, increment_ms: 2_000 })
}

fn left(stage: &Stage) -> [u32; 2] {
    stage.table(1).unwrap().left_ms.map(Option::unwrap)
}

#[test]
fn an_untimed_table_needs_no_tick_until_its_mover_has_been_idle_for_a_day() {
    let mut stage = Stage::with_two_visitors("sticks", Terms::default());
    assert_eq!(stage.room.deadline(), Some(stage.room.now + Duration::from_secs(86_400)));
    stage.wait_ms(86_399_999);
    stage.play(ANA, 1, "1").unwrap();
    stage.wait_ms(86_400_000);
    assert_eq!(stage.result(1), ended("timeout", Some(0)));
}

#[test]
fn a_total_runs_only_for_the_mover_and_grows_by_the_increment() {
    let mut stage = ten_plus_two();
    stage.wait_ms(3_000);
    stage.play(ANA, 1, "1").unwrap();
    stage.wait_ms(4_000);
    assert_eq!(left(&stage), [9_000, 6_000]);
    stage.wait_ms(6_499);
    assert_eq!(stage.result(1), None);
    stage.wait_ms(1);
    assert_eq!(stage.result(1), ended("timeout", Some(0)));
}

#[test]
fn a_limit_for_each_move_starts_afresh_and_an_illegal_move_does_not_stop_it() {
    let mut stage = timed(TimeControl::EachMove { limit_ms: 5_000 });
    for visitor in [ANA, BO] {
        stage.wait_ms(4_900);
        stage.play(visitor, 1, "1").unwrap();
    }
    stage.wait_ms(1_000);
    assert_eq!(stage.play(ANA, 1, "9"), refused("illegal_move"));
    assert_eq!(left(&stage), [4_000, 5_000]);
}

#[test]
fn lag_is_forgiven_up_to_half_a_second() {
    let mut stage = ten_plus_two();
    for (visitor, lag_ms) in [(ANA, 200), (BO, 60_000)] {
        stage.lag = Duration::from_millis(lag_ms);
        stage.wait_ms(1_000);
        stage.play(visitor, 1, "1").unwrap();
    }
    assert_eq!(left(&stage), [11_200, 11_500]);

    stage.lag = Duration::from_millis(100);
    stage.wait_ms(11_400);
    assert_eq!(stage.play(ANA, 1, "1"), refused("game_over"));
    assert_eq!(stage.result(1), ended("timeout", Some(1)));
}

#[test]
fn nobody_is_charged_for_the_servers_downtime_or_for_finding_it_again() {
    let mut stage = ten_plus_two();
    stage.wait_ms(5_000);
    stage.play(ANA, 1, "1").unwrap();
    stage.crash_for_ms(3_600_000);
    stage.return_to(ANA, 1, 0);
    stage.wait_ms(30_000);
    stage.return_to(BO, 1, 1);
    stage.wait_ms(1_000);
    assert_eq!(left(&stage), [7_000, 9_000]);
}

#[test]
fn a_players_own_absence_does_not_stop_the_clock() {
    let mut stage = ten_plus_two();
    stage.leave(ANA);
    stage.wait_ms(10_500);
    assert_eq!(stage.result(1), ended("timeout", Some(1)));
}

#[test]
fn a_slow_disk_costs_nobody_any_time() {
    let mut stage = ten_plus_two();
    stage.disk_time = Duration::from_secs(3);
    stage.play(ANA, 1, "1").unwrap();
    stage.play(BO, 1, "1").unwrap();
    assert_eq!(left(&stage), [12_000, 12_000]);
}
