use cupmachine_protocol::{Event, Reply, Request, Terms};

use super::harness::*;

#[test]
fn a_draw_needs_both_and_lapses_when_the_other_side_moves() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms::default());
    test.offer(ANA, "draw").unwrap();
    test.offer(ANA, "draw").unwrap();
    test.play(ANA, 1, "1").unwrap();
    assert!(test.table(1).unwrap().offer.is_some());
    test.play(BO, 1, "1").unwrap();
    assert!(test.table(1).unwrap().offer.is_none());

    test.offer(BO, "draw").unwrap();
    test.offer(ANA, "draw").unwrap();
    assert_eq!(test.result(1), ended("agreed", None));
}

#[test]
fn a_takeback_undoes_the_askers_move_and_raises_the_version() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms::default());
    assert_eq!(test.offer(ANA, "takeback"), refused("not_allowed"));
    test.play(ANA, 1, "2").unwrap();
    test.play(BO, 1, "1").unwrap();
    test.offer(ANA, "takeback").unwrap();
    test.offer(BO, "takeback").unwrap();
    test.crash_for_ms(0);
    let table = test.table(1).unwrap();
    assert_eq!((table.moves.len(), table.version, table.assisted), (0, 3, true));

    test.return_to(ANA, 1, 0);
    assert_eq!(
        test.ask(ANA, Request::Move { table: 1, version: 0, chosen: "2".into() }),
        refused("stale_version")
    );
}

#[test]
fn an_agent_grants_a_takeback_but_never_the_machine_or_a_rated_game() {
    for (opponent, rated, answer) in [
        ("random", false, Ok(Reply::Done {})),
        ("random", true, refused("not_allowed")),
        ("machine", false, refused("not_allowed")),
    ] {
        let mut test = TestRoom::new("sticks");
        test.enter(ANA, &[]);
        test.sit(ANA, opponent, Terms { rated, seat: Some(0), clock: None });
        test.play(ANA, 1, "1").unwrap();
        assert_eq!(test.offer(ANA, "draw"), refused("not_allowed"));
        assert_eq!(test.offer(ANA, "takeback"), answer);
        assert_eq!(test.table(1).unwrap().moves.is_empty(), answer.is_ok());
    }
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_terms_even_after_a_crash() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms { rated: true, ..Terms::default() });
    test.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert!(
        matches!(test.events(BO).last(), Some(Event::Rated { changes, .. }) if changes[1].after.value > 1600.0)
    );
    test.crash_for_ms(0);
    for visitor in [ANA, BO, CY] {
        test.enter(visitor, &[]);
    }
    assert_eq!(
        test.ask(CY, Request::Rematch { key: test.key(), table: 1 }),
        refused("unknown_game")
    );
    test.ask(ANA, Request::Rematch { key: test.key(), table: 1 }).unwrap();
    assert!(
        matches!(&test.events(BO)[..], [Event::Challenged(seek)] if seek.rematch_of == Some(1))
    );
    test.ask(BO, Request::Rematch { key: test.key(), table: 1 }).unwrap();
    let table = test.table(2).unwrap();
    assert_eq!((table.players[0].visitor, table.rated), (Some(BO), true));
}

#[test]
fn a_refused_offer_cannot_be_repeated_before_the_next_move() {
    let mut test = TestRoom::with_two_visitors("sticks", Terms::default());
    test.offer(BO, "draw").unwrap();
    test.ask(ANA, Request::RefuseOffer { table: 1 }).unwrap();
    assert_eq!(test.offer(BO, "draw"), refused("not_allowed"));
    test.play(ANA, 1, "1").unwrap();
    test.offer(BO, "draw").unwrap();
}
