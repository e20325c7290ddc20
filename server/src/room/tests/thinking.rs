//! A room whose machine thinks, and what any machine's lessons count as.

use std::time::Duration;

use cupmachine_engine::machine::Machine;
use cupmachine_protocol::{NewMatch, Reply, Request, Terms};

use super::harness::*;
use crate::common::ConnectionId;
use crate::room::{Asker, Input, Learner, Query};

const GAME: &str = "kalah:3x3";
const RULE: &str = "thinker:practice=200,look=50";

fn thinking_room() -> TestRoom {
    let mut test = TestRoom::with_rule(GAME, RULE);
    test.enter(ANA, &[]);
    test
}

fn sit_first(test: &mut TestRoom) -> u64 {
    match test.sit(ANA, "machine", Terms { seat: Some(0), ..Terms::default() }) {
        Reply::Seated(seated) => seated.table.id,
        other => panic!("{other:?}"),
    }
}

/// Plays a game to its end, running no job but the machine's moves.
fn play_without_practice(test: &mut TestRoom) {
    test.pool_is_busy = true;
    let id = sit_first(test);
    while let Some(turn) = test.table(id).and_then(|table| table.turn) {
        if turn.seat == 0 {
            test.play(ANA, id, &turn.legal[0]).unwrap();
        } else {
            let moving = test.jobs.pop_back().expect("the machine thinks on the pool");
            test.handle(Input::JobDone(moving.run()));
        }
    }
}

fn free_the_pool(test: &mut TestRoom) {
    test.pool_is_busy = false;
    test.wait_ms(0);
}

fn from_the_store(test: &TestRoom) -> Machine {
    let lessons: Vec<_> =
        test.store.lessons(test.id, 0, 1000).unwrap().into_iter().map(|(row, _)| row).collect();
    Machine::clone(
        Learner::restore(&GAME.parse().unwrap(), RULE, None, &lessons).unwrap().machine(),
    )
}

#[test]
fn a_level_test_keeps_no_room_in_memory_and_begins_again_at_the_next_load() {
    let mut test = TestRoom::with_rule(GAME, RULE);
    test.pool_is_busy = true;
    test.wait_ms(0);
    assert!(test.room.has_spare_work() && test.room.is_at_rest());
    test.jobs.clear();
    test.sleep_for_ms(1000);
    assert!(test.room.has_spare_work());
    free_the_pool(&mut test);
    assert!(!test.room.has_spare_work());
}

#[test]
fn lessons_count_at_once_and_are_practised_later_even_after_a_crash() {
    let mut test = thinking_room();
    (0..14).for_each(|_| play_without_practice(&mut test));
    assert_eq!((test.machine().games, test.machine().inherited), (14, 0));
    assert_eq!(test.room.teaching.machine().lessons(), 0);
    test.crash_for_ms(10);
    assert_eq!(test.machine().games, 14);
    assert!(!test.room.is_idle() && test.room.teaching.machine().lessons() < 14);
    free_the_pool(&mut test);
    assert_eq!(test.room.teaching.machine().save(), from_the_store(&test).save());
    assert!(test.room.is_idle());
    assert_eq!(Vec::from_iter(test.store.snapshot_lessons(test.id).unwrap()), [14]);
}

#[test]
fn what_a_game_taught_is_told_once_it_is_practised() {
    let mut test = thinking_room();
    play_without_practice(&mut test);
    test.replies(ANA);
    let request =
        Query::Request { request: Request::GetInsight { lesson: 1 }.into(), lag: Duration::ZERO };
    test.handle(Input::Query(Asker { connection: ConnectionId(ANA), id: 0 }, request));
    assert_eq!(test.replies(ANA), []);
    free_the_pool(&mut test);
    let [Reply::Insight { lesson: 1, insight: Some(insight) }] = &test.replies(ANA)[..] else {
        panic!("no insight")
    };
    let (record, at) = (test.record(1).unwrap(), insight.moves_before as usize);
    assert_eq!((&record.moves[at], record.movers[at]), (&insight.before.chosen, 1));
    assert_ne!(insight.before, insight.after);
    let unknown = test.ask(ANA, Request::GetInsight { lesson: 7 });
    assert_eq!(unknown, Ok(Reply::Insight { lesson: 7, insight: None }));
}

#[test]
fn a_match_keeps_pace_with_practice_and_few_snapshots_stay() {
    let mut test = thinking_room();
    test.enter(HOST, &[]);
    test.pool_is_busy = true;
    let players = vec!["machine".to_owned(), "random".to_owned()];
    test.ask(
        HOST,
        Request::StartMatch(NewMatch {
            key: "k".into(),
            players,
            games: 310,
            ..NewMatch::default()
        }),
    )
    .unwrap();
    // Newest first, so that practice runs only when nothing newer can.
    while let Some(job) = test.jobs.pop_back() {
        test.handle(Input::JobDone(job.run()));
        assert!(test.machine().games <= test.room.teaching.machine().lessons() + 1);
    }
    assert_eq!(test.machine().games, 310);
    let snapshots = test.store.snapshot_lessons(test.id).unwrap();
    assert!(snapshots.len() <= 2 && snapshots.last() > Some(&210), "{snapshots:?}");
    let levels = test.store.levels(test.id).unwrap();
    assert!(levels[0].lesson == 0 && levels.last().unwrap().lesson > 230, "{levels:?}");
}

#[test]
fn giving_up_is_a_win_for_the_machine_however_the_stand_in_fares() {
    for (game, rule) in [("sticks", "classic"), (GAME, RULE)] {
        let mut test = TestRoom::with_rule(game, rule);
        test.enter(ANA, &[]);
        for _ in 0..6 {
            let table = sit_first(&mut test);
            test.play(ANA, table, "2").unwrap();
            test.ask(ANA, Request::Resign { table }).unwrap();
        }
        test.crash_for_ms(10);
        assert_eq!((test.machine().games, test.machine().wins), (6, 6), "{game}");
    }
}

#[test]
fn a_fresh_menace_cup_has_the_balls_of_the_move_that_first_needs_it() {
    let mut test = TestRoom::with_rule("sticks:8", "menace");
    test.enter(ANA, &[]);
    let balls = ["8", "6", "5", "2", "1"].map(|position| {
        match test.ask(ANA, Request::GetChoices { position: position.into(), lesson: None }) {
            Ok(Reply::Choices { choices }) => choices[0].balls,
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(balls, [4, 4, 3, 3, 2]);
}
