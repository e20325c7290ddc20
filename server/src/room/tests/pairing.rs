use cupmachine_protocol::{Enter, Event, Reply, Request, Terms, TimeControl};

use super::harness::*;

fn seeking(ratings: &[f64]) -> TestRoom {
    let mut test = TestRoom::new("sticks");
    for (connection, rating) in (1..).zip(ratings) {
        test.enter_as(connection, Some(*rating), Enter::default()).unwrap();
        test.sit(connection, "human", Terms::default());
    }
    test
}

fn players(test: &TestRoom) -> Option<Vec<u64>> {
    let mut players: Vec<u64> =
        test.table(1)?.players.iter().filter_map(|player| player.visitor).collect();
    players.sort_unstable();
    Some(players)
}

#[test]
fn the_nearest_in_rating_are_paired() {
    assert_eq!(players(&seeking(&[1300.0, 1600.0, 1480.0])), Some(vec![BO, CY]));
}

#[test]
fn the_window_widens_with_the_wait() {
    let mut test = seeking(&[1200.0, 1900.0]);
    test.wait_ms(9_999);
    assert_eq!(players(&test), None);
    test.wait_ms(1);
    assert_eq!(players(&test), Some(vec![ANA, BO]));
    assert!(
        [ANA, BO].iter().all(|visitor| matches!(test.events(*visitor)[..], [Event::Seated(_)]))
    );
    assert_eq!(test.room.deadline(), Some(test.now + test.room.base.limits.idle_table));
}

#[test]
fn different_clocks_are_not_paired_and_a_game_is_rated_only_if_both_ask() {
    let mut test = TestRoom::new("sticks");
    let clock = Some(TimeControl::EachMove { limit_ms: 5_000 });
    for (visitor, clock, rated) in [(ANA, None, true), (BO, clock, true), (CY, None, false)] {
        test.enter(visitor, &[]);
        test.sit(visitor, "human", Terms { seat: None, clock, rated });
    }
    assert_eq!((players(&test), test.table(1).unwrap().rated), (Some(vec![ANA, CY]), false));
}

#[test]
fn a_challenge_is_for_its_visitor_alone_and_a_seek_leaves_with_its_connection() {
    let mut test = seeking(&[1500.0]);
    test.leave(ANA);
    for visitor in [ANA, BO, CY] {
        test.enter(visitor, &["presence"]);
    }
    let challenge = |visitor| Request::Challenge {
        key: "k".into(),
        visitor: Some(visitor),
        terms: Terms::default(),
    };
    assert_eq!(test.ask(ANA, challenge(77)), refused("unknown_visitor"));
    let Ok(Reply::Waiting(seek)) = test.ask(ANA, challenge(BO)) else { panic!() };
    assert!(test.room.presence().seeks.is_empty());

    let accept = Request::Accept { key: "a".into(), seek: seek.id, rated: false };
    assert_eq!(test.ask(CY, accept.clone()), refused("unknown_seek"));
    test.ask(BO, accept).unwrap();
    assert_eq!(players(&test), Some(vec![ANA, BO]));
}

#[test]
fn nobody_is_paired_during_a_pause() {
    let mut test = seeking(&[1200.0, 1900.0]);
    test.enter(HOST, &[]);
    test.configure("pace", "paused");
    test.wait_ms(60_000);
    assert_eq!(players(&test), None);
    test.configure("pace", "free");
    assert_eq!(players(&test), Some(vec![ANA, BO]));
}
