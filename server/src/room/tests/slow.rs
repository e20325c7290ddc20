//! Games with days for a move.

use cupmachine_protocol::{Terms, TimeControl};

use super::harness::*;

fn days(days: u64) -> Terms {
    let clock = Some(TimeControl::EachMove { limit_ms: (days * DAY_MS) as u32 });
    Terms { clock, ..Terms::default() }
}

fn left_days(test: &TestRoom) -> [u64; 2] {
    test.table(1).unwrap().left_ms.map(|left_ms| u64::from(left_ms.unwrap()) / DAY_MS)
}

fn is_due(test: &TestRoom) -> bool {
    !test.store.rooms_due(test.now.as_millis() as u64, 9).unwrap().is_empty()
}

#[test]
fn a_move_may_have_up_to_14_days() {
    let mut test = TestRoom::new("sticks");
    test.enter(ANA, &[]);
    assert_eq!(test.try_to_sit(ANA, "random", days(15)), refused("bad_value"));
    assert!(test.try_to_sit(ANA, "random", days(14)).is_ok());
}

#[test]
fn absence_loses_nothing_and_the_room_keeps_nothing_in_memory() {
    let mut test = TestRoom::with_two_visitors("kalah", days(3));
    for (visitor, seat) in [(ANA, 0), (BO, 1)] {
        test.leave(ANA);
        test.leave(BO);
        assert!(test.room.is_idle());
        assert_eq!(test.table(1).unwrap().players[0].away_ms, None);
        test.crash_for_ms(2 * DAY_MS);
        assert_eq!(left_days(&test)[usize::from(seat)], 1);
        test.return_to(visitor, 1, seat);
        test.play(visitor, 1, "1").unwrap();
        assert_eq!(left_days(&test), [3, 3]);
    }
}

#[test]
fn the_stored_date_ends_the_game_as_soon_as_its_room_is_loaded() {
    let mut test = TestRoom::with_two_visitors("kalah", days(3));
    test.wait_ms(DAY_MS);
    test.play(ANA, 1, "1").unwrap();
    test.crash_for_ms(3 * DAY_MS - 1);
    assert!(!is_due(&test) && test.result(1).is_none());
    test.now += std::time::Duration::from_millis(1);
    assert!(is_due(&test));
    test.crash_for_ms(0);
    assert_eq!((test.result(1), is_due(&test)), (ended("timeout", Some(0)), false));
}

#[test]
fn a_slow_game_keeps_its_date_while_its_room_waits_for_a_live_one() {
    let mut test = TestRoom::with_two_visitors("kalah", days(1));
    test.wait_ms(DAY_MS - 60_000);
    test.sit(ANA, "random", Terms::default());
    test.leave(ANA);
    test.leave(BO);
    test.sleep_for_ms(1_000);
    test.wait_ms(59_000);
    assert_eq!((test.result(1), test.result(2)), (ended("timeout", Some(1)), None));
}

#[test]
fn a_pause_gives_the_mover_its_time_afresh() {
    let mut test = TestRoom::with_two_visitors("kalah", days(3));
    test.enter(HOST, &[]);
    test.configure("pace", "paused");
    test.wait_ms(9 * DAY_MS);
    assert!(!is_due(&test));
    test.configure("pace", "free");
    test.wait_ms(DAY_MS);
    assert_eq!(left_days(&test), [2, 3]);
}
