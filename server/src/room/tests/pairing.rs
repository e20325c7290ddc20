use cupmachine_protocol::{Enter, Event, Reply, Request, Terms, TimeControl};

use super::stage::*;

fn seeking(ratings: &[f64]) -> Stage {
    let mut stage = Stage::new("sticks");
    for (connection, rating) in (1..).zip(ratings) {
        stage.enter_as(connection, Some(*rating), Enter::default()).unwrap();
        stage.sit(connection, "human", Terms::default());
    }
    stage
}

fn players(stage: &Stage) -> Option<Vec<u64>> {
    let mut players: Vec<u64> =
        stage.table(1)?.players.iter().filter_map(|player| player.visitor).collect();
    players.sort_unstable();
    Some(players)
}

#[test]
fn the_nearest_in_rating_are_paired() {
    assert_eq!(players(&seeking(&[1300.0, 1600.0, 1480.0])), Some(vec![BO, CY]));
}

#[test]
fn the_window_widens_with_the_wait() {
    let mut stage = seeking(&[1200.0, 1900.0]);
    stage.wait_ms(9_999);
    assert_eq!(players(&stage), None);
    stage.wait_ms(1);
    assert_eq!(players(&stage), Some(vec![ANA, BO]));
    assert!(
        [ANA, BO].iter().all(|visitor| matches!(stage.events(*visitor)[..], [Event::Seated(_)]))
    );
    assert_eq!(stage.room.deadline(), Some(stage.room.now + stage.room.limits.idle_table));
}

#[test]
fn different_clocks_are_not_paired_and_a_game_is_rated_only_if_both_ask() {
    let mut stage = Stage::new("sticks");
    let clock = Some(TimeControl::EachMove { limit_ms: 5_000 });
    for (visitor, clock, rated) in [(ANA, None, true), (BO, clock, true), (CY, None, false)] {
        stage.enter(visitor, &[]);
        stage.sit(visitor, "human", Terms { seat: None, clock, rated });
    }
    assert_eq!((players(&stage), stage.table(1).unwrap().rated), (Some(vec![ANA, CY]), false));
}

#[test]
fn a_challenge_is_for_its_visitor_alone_and_a_seek_leaves_with_its_connection() {
    let mut stage = seeking(&[1500.0]);
    stage.leave(ANA);
    for visitor in [ANA, BO, CY] {
        stage.enter(visitor, &["presence"]);
    }
    let challenge = |visitor| Request::Challenge {
        key: "k".into(),
        visitor: Some(visitor),
        terms: Terms::default(),
    };
    assert_eq!(stage.ask(ANA, challenge(77)), refused("unknown_visitor"));
    let Ok(Reply::Waiting(seek)) = stage.ask(ANA, challenge(BO)) else { panic!() };
    assert!(stage.room.presence().seeks.is_empty());

    let accept = Request::Accept { key: "a".into(), seek: seek.id, rated: false };
    assert_eq!(stage.ask(CY, accept.clone()), refused("unknown_seek"));
    stage.ask(BO, accept).unwrap();
    assert_eq!(players(&stage), Some(vec![ANA, BO]));
}

#[test]
fn nobody_is_paired_during_a_pause() {
    let mut stage = seeking(&[1200.0, 1900.0]);
    stage.enter(HOST, &[]);
    stage.configure("pace", "paused");
    stage.wait_ms(60_000);
    assert_eq!(players(&stage), None);
    stage.configure("pace", "free");
    assert_eq!(players(&stage), Some(vec![ANA, BO]));
}
