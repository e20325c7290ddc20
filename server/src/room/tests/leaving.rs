use cupmachine_protocol::{Event, NewMatch, Request, Terms, TimeControl};

use super::harness::*;
use crate::common::RoomId;

fn against_the_machine() -> TestRoom {
    let mut test = TestRoom::new("sticks:20");
    test.enter(ANA, &["machine"]);
    test.sit(ANA, "machine", Terms::default());
    test
}

#[test]
fn the_opponent_sees_the_countdown_and_a_return_ends_it() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms::default());
    test.events(ANA);
    test.leave(BO);
    assert!(
        matches!(&test.events(ANA)[..], [Event::Table(table)] if table.players[1].away_ms == Some(GRACE_MS as u32))
    );
    test.wait_ms(GRACE_MS - 1);
    test.return_to(BO, 1, 1);
    assert!(
        matches!(&test.events(ANA)[..], [Event::Table(table)] if table.players[1].away_ms.is_none())
    );
    test.wait_ms(10 * GRACE_MS);

    test.leave(BO);
    test.wait_ms(GRACE_MS);
    assert_eq!(test.result(1), ended("abandoned", Some(0)));
}

#[test]
fn the_grace_period_starts_again_after_a_crash_and_then_the_room_is_idle() {
    let mut test = against_the_machine();
    test.leave(ANA);
    test.wait_ms(GRACE_MS - 1);
    test.crash_for_ms(10 * GRACE_MS);
    test.wait_ms(GRACE_MS - 1);
    assert!(!test.room.is_idle());
    test.wait_ms(1);
    assert_eq!(test.record(1).unwrap().no_lesson.as_deref(), Some("never_moved"));
    assert!(test.room.is_idle() && test.room.deadline().is_none());
}

#[test]
fn a_resigned_game_is_lost_at_once_and_gives_one_lesson_even_across_a_crash() {
    let mut test = against_the_machine();
    test.play(ANA, 1, "1").unwrap();
    test.pool_is_busy = true;
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    let pending = test.record(1).unwrap();
    assert_eq!(
        (pending.winner, pending.lesson, pending.no_lesson.as_deref()),
        (Some(0), None, Some("pending"))
    );

    test.pool_is_busy = false;
    for _ in 0..2 {
        test.crash_for_ms(0);
        let lessons = test.store.load_room(test.id, 0).unwrap().lessons;
        assert_eq!(lessons.len(), 1);
        assert!(lessons[0].moves.starts_with(&pending.moves.join(" ")));
        assert_eq!(lessons[0].moves.split(' ').count(), 3 + lessons[0].stand_in_moves as usize);
        assert_eq!(
            test.record(1).map(|record| (record.lesson, record.moves)),
            Some((Some(1), pending.moves.clone()))
        );
    }
}

#[test]
fn quitting_does_not_reward_a_bad_ball() {
    // The visitor leaves the machine three sticks, a lost position, and resigns a won game.
    let mut test = TestRoom::new("sticks:4");
    test.enter(ANA, &[]);
    test.sit(ANA, "machine", Terms { seat: Some(0), ..Terms::default() });
    test.play(ANA, 1, "1").unwrap();
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert_eq!(test.result(1), ended("resigned", Some(1)));
    assert_eq!((test.machine().wins, test.machine().losses), (1, 0));
    let cup = test.room.teaching.machine().cups().next().unwrap();
    assert_eq!(cup.total(), 3, "one of its four balls is taken away");
}

#[test]
fn a_closed_table_cancels_its_search() {
    let mut test = TestRoom::new("sticks");
    test.pool_is_busy = true;
    test.enter(ANA, &[]);
    test.sit(ANA, "perfect", Terms { seat: Some(1), ..Terms::default() });
    let search = test.jobs.back().unwrap().cancel();
    assert!(!search.is_cancelled());
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert!(search.is_cancelled());
}

#[test]
fn a_match_starts_no_game_while_its_orderer_is_away_and_ends_with_the_grace_period() {
    let mut test = TestRoom::new("sticks:2,take=1");
    test.enter(ANA, &[]);
    let order = NewMatch {
        key: "k".into(),
        players: vec!["random".into(); 2],
        games: 100,
        pace_ms: 500,
        ..NewMatch::default()
    };
    test.ask(ANA, Request::StartMatch(order)).unwrap();
    test.wait_ms(2_200);
    test.leave(ANA);
    test.wait_ms(GRACE_MS);
    assert_eq!(test.room.activity().games_finished, 3);
    assert!(test.room.is_idle() && test.store.busy_rooms().unwrap().is_empty());
}

#[test]
fn the_lesson_budget_is_renewed_after_an_hour() {
    let mut test = TestRoom::new("sticks:1");
    test.enter(HOST, &[]);
    test.enter(ANA, &[]);
    test.configure("Lesson-Budget", " 1 ");
    for pause_ms in [3_599_999, 1, 0] {
        test.sit(ANA, "machine", Terms::default());
        test.wait_ms(pause_ms);
    }
    assert_eq!([1, 2, 3].map(|id| test.record(id).unwrap().lesson), [Some(1), None, Some(2)]);
}

#[test]
fn a_rated_game_that_someone_never_came_to_is_not_rated() {
    for (movers, rated) in [(&[ANA][..], false), (&[ANA, BO], true)] {
        let mut test =
            TestRoom::with_two_visitors("sticks", Terms { rated: true, ..Terms::default() });
        movers.iter().for_each(|mover| drop(test.play(*mover, 1, "1").unwrap()));
        test.leave(BO);
        test.wait_ms(GRACE_MS);
        assert_eq!(test.record(1).unwrap().rated, rated);
        assert_eq!(test.store.leaderboard("sticks", 0, 10).unwrap().is_empty(), !rated);
    }
}

#[test]
fn clocks_and_grace_periods_run_on_while_a_room_is_out_of_memory() {
    let clock = Some(TimeControl::Total { start_ms: 600_000, increment_ms: 0 });
    let mut test = TestRoom::with_two_visitors("sticks", Terms { clock, ..Terms::default() });
    test.leave(BO);
    test.wait_ms(1000);
    test.leave(ANA);
    test.sleep_for_ms(GRACE_MS - 1001);
    assert_eq!(test.table(1).unwrap().left_ms, [Some(600_001 - GRACE_MS as u32), Some(600_000)]);
    test.sleep_for_ms(1);
    assert_eq!(test.result(1), ended("abandoned", Some(0)));
}

#[test]
fn a_paused_room_is_idle_whatever_its_tables() {
    let mut test = against_the_machine();
    test.enter(HOST, &[]);
    test.configure("pace", "paused");
    [ANA, HOST].into_iter().for_each(|visitor| test.leave(visitor));
    assert!(test.room.is_idle() && test.table(1).is_some());
}

#[test]
fn a_crash_after_any_move_of_a_long_game_finds_the_table_as_it_was() {
    let clock = Some(TimeControl::Total { start_ms: 600_000, increment_ms: 100 });
    let mut test = TestRoom::with_two_visitors("sticks:99", Terms { clock, ..Terms::default() });
    for turn in 0..80 {
        test.wait_ms(turn);
        test.play([ANA, BO][turn as usize % 2], 1, "1").unwrap();
        let (shown, mut stored) =
            (test.table(1).unwrap(), test.store.load_room(RoomId(1), 0).unwrap());
        let stored_table = stored.tables.remove(0).progress;
        assert_eq!(
            (stored_table.moves, stored_table.version),
            (shown.moves.join(" "), shown.version)
        );
        assert_eq!(stored_table.left_ms.map(Some), shown.left_ms);
        assert!(stored.logged <= 33);
    }
}
