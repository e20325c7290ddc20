//! Offers that outlive their maker's connection.

use cupmachine_protocol::{Reply, Request, Terms, TimeControl};

use super::harness::*;
use crate::common::VisitorId;
use crate::room::{Found, Query};
use crate::store::VisitorRow;

const BLITZ: Terms =
    Terms { seat: Some(0), clock: Some(TimeControl::EachMove { limit_ms: 30_000 }), rated: true };

/// Ana has made an invitation, and Bo is in the room.
fn invited() -> (TestRoom, String) {
    let mut test = TestRoom::new("sticks");
    test.enter(ANA, &["own"]);
    test.enter(BO, &["own"]);
    let link = test.invite(ANA, None, BLITZ);
    (test, link)
}

#[test]
fn an_invitation_outlives_a_restart_and_its_makers_own_click() {
    let (mut test, link) = invited();
    let before = test.own(ANA);
    test.crash_for_ms(DAY_MS);
    test.enter(ANA, &["own"]);
    test.enter(BO, &[]);
    assert_eq!(test.accept(ANA, &link), refused("not_allowed"));
    assert_eq!(test.own(ANA), before);

    test.accept(BO, &link).unwrap();
    let own = test.own(ANA);
    assert_eq!((own.offers.len(), own.seats.len(), test.table(1).unwrap().rated), (0, 1, true));
    test.enter(CY, &[]);
    assert_eq!(test.accept(CY, &link), refused("unknown_seek"));
}

#[test]
fn a_game_waits_without_clock_or_memory_until_both_are_there() {
    // The maker's phone may also be found gone only after its link was followed.
    for leaves_first in [true, false] {
        let (mut test, link) = invited();
        if leaves_first {
            test.leave(ANA);
        }
        test.accept(BO, &link).unwrap();
        test.leave(ANA);
        assert!(test.note(1).waiting && test.note(1).clock_stopped);
        test.leave(BO);
        assert!(test.room.is_idle());

        test.sleep_for_ms(DAY_MS);
        test.return_to(ANA, 1, 0);
        test.wait_ms(DAY_MS);
        assert_eq!(test.table(1).unwrap().left_ms, [Some(30_000); 2]);
        test.return_to(BO, 1, 1);
        assert!(!test.note(1).waiting);
        test.wait_ms(31_000);
        assert_eq!(test.result(1), ended("timeout", Some(1)));
    }
}

#[test]
fn offers_and_games_that_nobody_comes_to_lapse_after_14_days() {
    let (mut test, link) = invited();
    test.invite(ANA, Some(BO), BLITZ);
    test.leave(ANA);
    test.accept(BO, &link).unwrap();
    test.wait_ms(14 * DAY_MS - 1);
    assert_eq!((test.own(BO).offers.len(), test.result(1)), (1, None));
    test.wait_ms(1);
    assert_eq!((test.own(BO).offers.len(), test.result(1)), (0, ended("stopped", None)));
    assert!(!test.record(1).unwrap().rated);
}

#[test]
fn a_challenge_reaches_someone_away_and_its_refusal_reaches_its_maker() {
    let mut test = TestRoom::new("sticks");
    test.enter(ANA, &["own"]);
    for key in ["once", "twice"] {
        let request = Request::Challenge { key: key.into(), visitor: Some(BO), terms: BLITZ };
        let visitor = Some(VisitorRow { id: VisitorId(BO), name: "bo".into() });
        let found = Box::new(Found { visitor, game: None });
        test.answer(ANA, Query::WithFound(request.into(), found)).unwrap();
    }
    test.crash_for_ms(1);
    test.enter(BO, &["own"]);
    let [challenge] = &test.own(BO).offers[..] else { panic!("the second replaces the first") };
    assert_eq!((&*challenge.kind, challenge.terms), ("challenge", BLITZ));
    let decline = Request::Decline { seek: challenge.id.clone() };
    test.ask(BO, decline.clone()).unwrap();
    assert_eq!(test.own(BO).offers, []);
    assert_eq!(test.accept(BO, &challenge.id), refused("unknown_seek"));

    test.crash_for_ms(1);
    test.enter(ANA, &["own"]);
    assert!(test.own(ANA).offers[0].declined);
    test.ask(ANA, decline).unwrap();
    assert_eq!(test.own(ANA).offers, []);
}

#[test]
fn a_rematch_that_is_taken_up_leaves_no_offer_however_often_it_is_asked_for() {
    let (mut test, link) = invited();
    test.accept(BO, &link).unwrap();
    for game in 1..4 {
        test.ask(ANA, Request::Resign { table: game }).unwrap();
        test.rematch(ANA, game).unwrap();
        test.rematch(ANA, game).unwrap();
        assert_eq!(test.own(BO).offers.len(), 1);
        for _ in 0..2 {
            let Ok(Reply::Seated(seated)) = test.rematch(BO, game) else { panic!() };
            assert_eq!(seated.table.id, game + 1);
        }
        assert_eq!([test.own(ANA).offers, test.own(BO).offers], [[], []]);
    }
}

#[test]
fn a_rematch_waits_through_a_reload_but_not_through_another_game() {
    let (mut test, link) = invited();
    test.accept(BO, &link).unwrap();
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    test.leave(BO);
    test.rematch(ANA, 1).unwrap();
    test.enter(BO, &["own"]);
    assert_eq!(test.own(BO).offers[0].rematch_of, Some(1));
    test.sit(ANA, "machine", Terms::default());
    assert_eq!(test.own(BO).offers, []);
}
