//! What a visitor is shown of its own games: results, refusals, chat and names.

use cupmachine_protocol::{Reply, Request, Terms, TimeControl};

use super::harness::*;
use crate::common::{ConnectionId, VisitorId};
use crate::room::{Input, RECENT_GAMES};

fn playing(rated: [bool; 2]) -> TestRoom {
    let mut test = TestRoom::new("kalah");
    let clock = Some(TimeControl::EachMove { limit_ms: 30_000 });
    for (visitor, seat) in [(ANA, 0), (BO, 1)] {
        test.enter(visitor, &["own"]);
        test.sit(
            visitor,
            "human",
            Terms { seat: Some(seat), clock, rated: rated[usize::from(seat)] },
        );
    }
    test
}

fn say(test: &mut TestRoom, visitor: u64, text: &str) -> Result<Reply, String> {
    test.ask(visitor, Request::SayAtTable { table: 1, text: text.into() })
}

#[test]
fn the_last_result_has_its_clocks_and_both_ratings_before_and_after_a_restart() {
    for (wait_ms, left_ms) in [(8_000, 22_000), (31_000, 0)] {
        let mut test = playing([true; 2]);
        test.play(ANA, 1, "1").unwrap();
        test.play(BO, 1, "1").unwrap();
        test.wait_ms(wait_ms);
        let _ = test.ask(ANA, Request::Resign { table: 1 });
        let summary = test.own(BO).last.unwrap().summary;
        assert_eq!(summary.left_ms, [Some(left_ms), Some(30_000)]);
        let shown = |test: &mut TestRoom| {
            let summary = test.own(ANA).last.unwrap().summary;
            (
                summary.left_ms,
                Vec::from_iter(summary.ratings.iter().map(|it| it.after.value.round())),
            )
        };
        assert_eq!(shown(&mut test), (summary.left_ms, vec![1338.0, 1662.0]));
        test.crash_for_ms(1);
        assert_eq!(shown(&mut test), (summary.left_ms, vec![1338.0, 1662.0]));
    }
}

#[test]
fn the_last_result_stays_however_many_games_follow() {
    let mut test = playing([false; 2]);
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    for table in (2..).take(RECENT_GAMES) {
        test.sit(BO, "local", Terms::default());
        test.ask(BO, Request::Abort { table }).unwrap();
    }
    assert_eq!(test.own(ANA).last.unwrap().record.id, 1);
}

#[test]
fn an_unrated_pairing_and_a_refused_draw_are_noted_and_stored() {
    let mut test = playing([false, true]);
    test.offer(ANA, "draw").unwrap();
    test.ask(BO, Request::RefuseOffer { table: 1 }).unwrap();
    test.crash_for_ms(1);
    let note = test.note(1);
    assert_eq!((note.wanted_rated, note.refused.map(|offer| offer.seat)), (Some(1), Some(0)));
    assert!(note.clock_stopped);
    test.return_to(ANA, 1, 0);
    assert!(!test.note(1).clock_stopped);
    test.play(ANA, 1, "1").unwrap();
    test.crash_for_ms(1);
    assert_eq!(test.note(1).refused, None);
}

#[test]
fn a_game_can_be_aborted_until_both_have_moved() {
    let mut test = playing([true; 2]);
    test.play(ANA, 1, "1").unwrap();
    test.ask(BO, Request::Abort { table: 1 }).unwrap();
    let last = test.own(ANA).last.unwrap();
    assert_eq!((&*last.record.ending, last.record.rated), ("stopped", false));
    assert_eq!(last.summary.ratings, []);
    let again = test.ask(ANA, Request::Rematch { key: "again".into(), table: 1 });
    assert!(matches!(&again, Ok(Reply::Waiting(offer)) if offer.terms.rated), "{again:?}");

    let mut test = playing([true; 2]);
    test.play(ANA, 1, "1").unwrap();
    test.play(BO, 1, "1").unwrap();
    assert_eq!(test.ask(BO, Request::Abort { table: 1 }), refused("not_allowed"));
}

#[test]
fn a_tables_chat_is_for_its_players_and_lasts_until_one_is_forgotten() {
    let mut test = playing([false; 2]);
    test.enter(CY, &["own", "tables", "chat"]);
    say(&mut test, ANA, "good luck").unwrap();
    assert_eq!(test.events(CY), []);
    assert_eq!(say(&mut test, CY, "boo"), refused("not_allowed"));
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    (0..5).for_each(|_| drop(say(&mut test, BO, "thanks").unwrap()));
    assert_eq!(say(&mut test, BO, "again"), refused("limit_reached"));

    let chats = test.own(ANA).chats;
    assert_eq!((chats[0].lines.len(), &*chats[0].lines[0].text), (6, "good luck"));
    test.crash_for_ms(1);
    assert_eq!(test.own(BO).chats, chats);
    test.handle(Input::Forget(VisitorId(ANA)));
    assert_eq!(test.own(BO).chats, []);
}

#[test]
fn two_people_at_one_screen_share_a_connection() {
    let mut test = TestRoom::new("sticks");
    test.enter(ANA, &[]);
    test.sit(ANA, "local", Terms { rated: true, ..Terms::default() });
    test.play(ANA, 1, "1").unwrap();
    test.leave(ANA);
    test.return_to(ANA, 1, 0);
    test.wait_ms(2 * GRACE_MS);
    test.play(ANA, 1, "2").unwrap();
    test.offer(ANA, "takeback").unwrap();
    assert_eq!(test.table(1).unwrap().moves, ["1"]);
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert_eq!(
        (test.result(1), test.record(1).unwrap().rated),
        (ended("resigned", Some(0)), false)
    );
    let Ok(Reply::Seated(again)) = test.rematch(ANA, 1) else { panic!() };
    assert_eq!(again.table.players[0].name, "guest");
}

#[test]
fn no_two_visitors_in_a_room_go_by_one_name() {
    let mut test = TestRoom::new("sticks");
    for (visitor, name) in [(ANA, "Zoé"), (BO, "zoe")] {
        test.enter(visitor, &[]);
        test.handle(Input::Renamed { connection: ConnectionId(visitor), name: name.into() });
    }
    let names = Vec::from_iter(test.room.presence().visitors.into_iter().map(|it| it.name));
    assert_eq!(names, ["Zoé", "zoe 2"]);
    let is_free =
        |test: &TestRoom, visitor| test.room.check_name(VisitorId(visitor), "Z0E").is_ok();
    assert!(is_free(&test, ANA) && !is_free(&test, BO));
    test.leave(ANA);
    assert!(is_free(&test, BO));
}
