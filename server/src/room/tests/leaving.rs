use cupmachine_protocol::{Event, NewMatch, Request, Terms};

use super::stage::*;

fn against_the_machine() -> Stage {
    let mut stage = Stage::new("sticks:20");
    stage.enter(ANA, &["machine"]);
    stage.sit(ANA, "machine", Terms::default());
    stage
}

#[test]
fn the_opponent_sees_the_countdown_and_a_return_ends_it() {
    let mut stage = Stage::with_two_visitors("sticks", Terms::default());
    stage.events(ANA);
    stage.leave(BO);
    assert!(
        matches!(&stage.events(ANA)[..], [Event::Table(table)] if table.players[1].away_ms == Some(GRACE_MS as u32))
    );
    stage.wait_ms(GRACE_MS - 1);
    stage.return_to(BO, 1, 1);
    assert!(
        matches!(&stage.events(ANA)[..], [Event::Table(table)] if table.players[1].away_ms.is_none())
    );
    stage.wait_ms(10 * GRACE_MS);

    stage.leave(BO);
    stage.wait_ms(GRACE_MS);
    assert_eq!(stage.result(1), ended("abandoned", Some(0)));
}

#[test]
fn the_grace_period_starts_again_after_a_crash_and_then_the_room_is_idle() {
    let mut stage = against_the_machine();
    stage.leave(ANA);
    stage.wait_ms(GRACE_MS - 1);
    stage.crash_for_ms(10 * GRACE_MS);
    stage.wait_ms(GRACE_MS - 1);
    assert!(!stage.room.is_idle());
    stage.wait_ms(1);
    assert_eq!(stage.record(1).unwrap().no_lesson.as_deref(), Some("never_moved"));
    assert!(stage.room.is_idle() && stage.room.deadline().is_none());
}

#[test]
fn a_resigned_game_is_lost_at_once_and_gives_one_lesson_even_across_a_crash() {
    let mut stage = against_the_machine();
    stage.play(ANA, 1, "1").unwrap();
    stage.pool_is_busy = true;
    stage.ask(ANA, Request::Resign { table: 1 }).unwrap();
    let pending = stage.record(1).unwrap();
    assert_eq!(
        (pending.winner, pending.lesson, pending.no_lesson.as_deref()),
        (Some(0), None, Some("pending"))
    );

    stage.pool_is_busy = false;
    for _ in 0..2 {
        stage.crash_for_ms(0);
        let lessons = stage.store.load_room(stage.room.row.id, 0).unwrap().lessons;
        assert_eq!(lessons.len(), 1);
        assert!(lessons[0].moves.starts_with(&pending.moves.join(" ")));
        assert_eq!(lessons[0].moves.split(' ').count(), 3 + lessons[0].stand_in_moves as usize);
        assert_eq!(
            stage.record(1).map(|record| (record.lesson, record.moves)),
            Some((Some(1), pending.moves.clone()))
        );
    }
}

#[test]
fn quitting_does_not_reward_a_bad_ball() {
    // The visitor leaves the machine three sticks, a lost position, and resigns a won game.
    let mut stage = Stage::new("sticks:4");
    stage.enter(ANA, &[]);
    stage.sit(ANA, "machine", Terms { seat: Some(0), ..Terms::default() });
    stage.play(ANA, 1, "1").unwrap();
    stage.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert_eq!(stage.result(1), ended("resigned", Some(1)));
    assert_eq!((stage.room.learner.tally().wins, stage.room.learner.tally().losses), (0, 1));
}

#[test]
fn a_closed_table_cancels_its_search() {
    let mut stage = Stage::new("sticks");
    stage.pool_is_busy = true;
    stage.enter(ANA, &[]);
    stage.sit(ANA, "perfect", Terms { seat: Some(1), ..Terms::default() });
    let search = stage.room.tables[&1].thinking.as_ref().unwrap().0.clone();
    stage.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert!(search.is_cancelled());
}

#[test]
fn a_match_starts_no_game_while_its_orderer_is_away_and_ends_with_the_grace_period() {
    let mut stage = Stage::new("sticks:2,take=1");
    stage.enter(ANA, &[]);
    let order = NewMatch {
        key: "k".into(),
        players: vec!["random".into(); 2],
        games: 100,
        pace_ms: 500,
        ..NewMatch::default()
    };
    stage.ask(ANA, Request::StartMatch(order)).unwrap();
    stage.wait_ms(2_200);
    stage.leave(ANA);
    stage.wait_ms(GRACE_MS);
    assert_eq!(stage.room.games_finished(), 3);
    assert!(stage.room.is_idle() && stage.store.busy_rooms().unwrap().is_empty());
}

#[test]
fn the_lesson_budget_is_renewed_after_an_hour() {
    let mut stage = Stage::new("sticks:1");
    stage.enter(HOST, &[]);
    stage.enter(ANA, &[]);
    stage.configure("Lesson-Budget", " 1 ");
    for pause_ms in [3_599_999, 1, 0] {
        stage.sit(ANA, "machine", Terms::default());
        stage.wait_ms(pause_ms);
    }
    assert_eq!([1, 2, 3].map(|id| stage.record(id).unwrap().lesson), [Some(1), None, Some(2)]);
}

#[test]
fn a_rated_game_that_someone_never_came_to_is_not_rated() {
    for (movers, rated) in [(&[ANA][..], false), (&[ANA, BO], true)] {
        let mut stage =
            Stage::with_two_visitors("sticks", Terms { rated: true, ..Terms::default() });
        movers.iter().for_each(|mover| drop(stage.play(*mover, 1, "1").unwrap()));
        stage.leave(BO);
        stage.wait_ms(GRACE_MS);
        assert_eq!(stage.record(1).unwrap().rated, rated);
        assert_eq!(stage.store.leaderboard("sticks", 0, 10).unwrap().is_empty(), !rated);
    }
}
