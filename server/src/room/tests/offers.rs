use cupmachine_protocol::{Event, Reply, Request, Terms};

use super::stage::*;

#[test]
fn a_draw_needs_both_and_lapses_when_the_other_side_moves() {
    let mut stage = Stage::with_two_visitors("sticks", Terms::default());
    stage.offer(ANA, "draw").unwrap();
    stage.offer(ANA, "draw").unwrap();
    stage.play(ANA, 1, "1").unwrap();
    assert!(stage.table(1).unwrap().offer.is_some());
    stage.play(BO, 1, "1").unwrap();
    assert!(stage.table(1).unwrap().offer.is_none());

    stage.offer(BO, "draw").unwrap();
    stage.offer(ANA, "draw").unwrap();
    assert_eq!(stage.result(1), ended("agreed", None));
}

#[test]
fn a_takeback_undoes_the_askers_move_and_raises_the_version() {
    let mut stage = Stage::with_two_visitors("sticks", Terms::default());
    assert_eq!(stage.offer(ANA, "takeback"), refused("not_allowed"));
    stage.play(ANA, 1, "2").unwrap();
    stage.play(BO, 1, "1").unwrap();
    stage.offer(ANA, "takeback").unwrap();
    stage.offer(BO, "takeback").unwrap();
    stage.crash_for_ms(0);
    let table = stage.table(1).unwrap();
    assert_eq!((table.moves.len(), table.version, table.assisted), (0, 3, true));

    stage.return_to(ANA, 1, 0);
    assert_eq!(
        stage.ask(ANA, Request::Move { table: 1, version: 0, chosen: "2".into() }),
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
        let mut stage = Stage::new("sticks");
        stage.enter(ANA, &[]);
        stage.sit(ANA, opponent, Terms { rated, seat: Some(0), clock: None });
        stage.play(ANA, 1, "1").unwrap();
        assert_eq!(stage.offer(ANA, "draw"), refused("not_allowed"));
        assert_eq!(stage.offer(ANA, "takeback"), answer);
        assert_eq!(stage.table(1).unwrap().moves.is_empty(), answer.is_ok());
    }
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_terms_even_after_a_crash() {
    let mut stage = Stage::with_two_visitors("sticks", Terms { rated: true, ..Terms::default() });
    stage.ask(ANA, Request::Resign { table: 1 }).unwrap();
    assert!(
        matches!(stage.events(BO).last(), Some(Event::Rated { changes, .. }) if changes[1].after.value > 1600.0)
    );
    stage.crash_for_ms(0);
    for visitor in [ANA, BO, CY] {
        stage.enter(visitor, &[]);
    }
    assert_eq!(
        stage.ask(CY, Request::Rematch { key: stage.key(), table: 1 }),
        refused("unknown_game")
    );
    stage.ask(ANA, Request::Rematch { key: stage.key(), table: 1 }).unwrap();
    assert!(
        matches!(&stage.events(BO)[..], [Event::Challenged(seek)] if seek.rematch_of == Some(1))
    );
    stage.ask(BO, Request::Rematch { key: stage.key(), table: 1 }).unwrap();
    let table = stage.table(2).unwrap();
    assert_eq!((table.players[0].visitor, table.rated), (Some(BO), true));
}

#[test]
fn a_refused_offer_cannot_be_repeated_before_the_next_move() {
    let mut stage = Stage::with_two_visitors("sticks", Terms::default());
    stage.offer(BO, "draw").unwrap();
    stage.ask(ANA, Request::RefuseOffer { table: 1 }).unwrap();
    assert_eq!(stage.offer(BO, "draw"), refused("not_allowed"));
    stage.play(ANA, 1, "1").unwrap();
    stage.offer(BO, "draw").unwrap();
}
