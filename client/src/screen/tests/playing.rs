//! What keys and clicks ask of the server.

use cupmachine_engine::{AnyGame, Game, Random};
use cupmachine_protocol::*;

use super::bench::*;
use crate::Update;
use crate::screen::app::{Outcome, Page};
use crate::screen::{Channel, Opening, follow};
use crate::text::Target;

fn against_grace(spec: &str) -> Bench {
    Bench::against(spec, visitor(2, "grace"), UNICODE)
}

fn challenge(rematch_of: Option<TableId>) -> Seek {
    let from = Visitor { id: 2, name: "grace".into(), rating: None };
    Seek {
        id: "s".into(),
        from,
        to: Some(ADA),
        terms: Terms { rated: true, ..Terms::default() },
        rematch_of,
    }
}

#[test]
fn a_move_can_be_pointed_at_or_typed() {
    for (spec, keys, sent) in [
        ("sticks", "l\n", &["2"][..]),
        ("sticks", "2\n", &["2"]),
        ("sticks", "7\n", &[]),
        ("sticks", "\n\n1\n", &["1"]),
        ("kalah", "lllh ", &["3"]),
        ("bohnenspiel", "skip\n", &["skip"]),
        ("reversi", "D3 \n", &["d3"]),
        ("reversi", "j\n", &["c4"]),
        ("dots", "b2-a2\n", &["a2-b2"]),
        ("pegs", "\n\n", &["5-17"]),
        ("pegs", "\n^\n\n", &["5-17"]),
    ] {
        let mut bench = against_grace(spec);
        bench.press(keys);
        assert_eq!(bench.moves_sent(), sent, "{spec} {keys:?}");
    }
}

#[test]
fn a_vertex_can_be_typed_whatever_it_is_called() {
    let graph = r#"digraph { bank -> {sand log "big rock" r2 quay} }"#;
    let spec = AnyGame::from_rules(graph, "").unwrap().spec();
    for vertex in ["sand", "log", "big_rock", "r2", "quay"] {
        let mut bench = against_grace(&spec);
        bench.press(&format!("{vertex}\n"));
        assert_eq!(bench.moves_sent(), [vertex]);
    }
}

#[test]
fn h_moves_the_cursor_unless_it_begins_a_square() {
    let mut bench = against_grace("reversi");
    bench.press("h");
    assert!(bench.app.typing.is_none());
    bench.press("3");
    bench.assert_shows("Your move: h3");
}

#[test]
fn a_move_can_be_clicked() {
    for (spec, clicks, sent) in
        [("sticks", &["take 2"][..], "2"), ("pegs", &["●29", "·17"], "29-17")]
    {
        let mut bench = against_grace(spec);
        clicks.iter().for_each(|text| bench.click(text));
        assert_eq!(bench.moves_sent(), [sent]);
    }
}

#[test]
fn tab_reaches_every_legal_move() {
    for spec in ["sticks", "inverted", "kalah", "bohnenspiel", "reversi:6x6", "dots:2x3"] {
        let (mut bench, mut random) = (against_grace(spec), Random::seeded(3));
        while bench.played.mover().is_some() {
            let legal = bench.played.legal_moves();
            let mut reached = Vec::new();
            for _ in legal.iter() {
                bench.press("\t");
                reached.extend(bench.app.pointed_at());
            }
            assert!(
                legal.iter().all(|chosen| reached.contains(&Target::Move(chosen))),
                "{}",
                bench.screen()
            );
            bench.play_some(5, &mut random);
        }
    }
}

#[test]
fn a_pause_never_costs_a_move_or_time_on_the_clock() {
    let mut bench = Bench::against("sticks", built_in(player::MACHINE, "machine"), UNICODE);
    let exchange = |bench: &mut Bench| (0..2).for_each(|_| bench.play("1", None, None));
    exchange(&mut bench);
    bench.press("\n");
    assert!(bench.moves_sent().is_empty(), "Enter only skips the pause");
    exchange(&mut bench);
    bench.press("2\n");
    assert_eq!(bench.requests(), [Request::Move { table: 7, version: 4, chosen: "2".into() }]);
    bench.change(|table| table.clock = Some(TimeControl::EachMove { limit_ms: 1000 }));
    exchange(&mut bench);
    assert!(bench.app.visit.playback.is_empty());
}

#[test]
fn offers_absences_and_rematches_are_put_to_the_player() {
    let mut bench = against_grace("kalah");
    bench.change(|table| table.players[1].away_ms = Some(120_000));
    bench.wait(15_000);
    bench.assert_shows("away 1:45");
    bench.change(|table| table.offer = Some(Offer { kind: offer::DRAW.into(), seat: 1 }));
    bench.assert_shows("grace offers a draw.");
    bench.press("y");
    assert_eq!(
        bench.requests(),
        [Request::Offer { table: 7, version: 0, kind: offer::DRAW.into() }]
    );
    bench.finish(None);
    bench.event(Event::Challenged(challenge(Some(7))));
    bench.assert_shows("grace offers a rematch: untimed, rated.");
    bench.press("y");
    assert!(
        matches!(&bench.requests()[..], [Request::Accept { seek, rated: true, .. }] if seek == "s")
    );
}

#[test]
fn a_game_is_given_up_only_after_asking_unless_it_has_not_begun() {
    let mut bench = against_grace("kalah");
    bench.press("r\n");
    bench.event(Event::Challenged(challenge(None)));
    bench.press("y");
    bench.assert_shows("Resign your game first?");
    assert_eq!(bench.requests(), []);
    bench.press("y");
    assert!(matches!(
        &bench.requests()[..],
        [Request::Resign { table: 7 }, Request::Accept { .. }]
    ));

    let mut bench = Bench::against("kalah", built_in(player::MACHINE, "machine"), UNICODE);
    bench.press("^");
    bench.click("Play a person");
    assert!(matches!(&bench.requests()[..], [Request::Resign { table: 7 }, Request::Sit { .. }]));
}

#[test]
fn the_lobby_sets_the_terms_and_makes_an_invitation() {
    let mut bench = Bench::new("dots", Opening::Lobby, UNICODE);
    for text in ["Clock", "3+2", "Rated", "Your seat", "second", "Invite a friend"] {
        bench.click(text);
    }
    let clock = Some(TimeControl::Total { start_ms: 180_000, increment_ms: 2000 });
    let wanted = Terms { seat: Some(1), clock, rated: true };
    assert!(
        matches!(&bench.requests()[..], [Request::Challenge { visitor: None, terms, .. }] if *terms == wanted)
    );
    bench.reply(Reply::Waiting(Seek { to: None, ..challenge(None) }));
    bench.assert_shows("cupmachine play 'http://127.0.0.1:7878/r/dots?join=s'");
    bench.press("^");
    assert_eq!(
        (bench.requests(), bench.app.page),
        (vec![Request::Decline { seek: "s".into() }], Page::Lobby)
    );
}

#[test]
fn leaving_the_tv_lets_the_exhibition_stop() {
    let mut bench = Bench::new("dots", Opening::Watch(Channel::Tv, None), UNICODE);
    bench.press("^");
    assert_eq!(bench.requests(), [Request::Follow(follow(None))]);
    assert!(!follow(None).has(topic::EXHIBITION));
}

#[test]
fn after_a_gap_the_snapshot_is_the_truth() {
    let mut bench = against_grace("sticks");
    let said = ChatLine { visitor: 2, name: "grace".into(), text: "good luck".into(), at_ms: 5 };
    bench.event(Event::Chat(said.clone()));
    bench.app.update(Update::Offline("cut".into()));
    bench.app.update(Update::Online);
    let table = Table {
        version: 2,
        position: "5".into(),
        moves: vec!["1".into(), "2".into()],
        ..bench.table.clone()
    };
    let seats = vec![Seated { seat: 0, held: true, seek: None, table }];
    bench.event(Event::Snapshot(Box::new(Snapshot {
        seats,
        chat: vec![said],
        ..snapshot("sticks")
    })));
    bench.assert_shows("5 sticks");
    bench.assert_shows("Played meanwhile: 1 2");
    assert_eq!(bench.screen().matches("good luck").count(), 1);

    bench.event(Event::SeatTaken(SeatId { table: 7, seat: 0 }));
    bench.assert_shows("This game has moved to another of your windows.");
}

#[test]
fn a_hint_moves_the_cursor_unless_it_comes_too_late() {
    let mut bench = Bench::against("kalah", built_in(player::AGENT, "hard"), UNICODE);
    bench.app.receive(Outcome::Hint(bench.table.position.clone(), Ok("3".into())));
    bench.app.receive(Outcome::Hint("an earlier position".into(), Ok("5".into())));
    bench.press("\n");
    assert_eq!(bench.moves_sent(), ["3"]);
}

#[test]
fn the_coach_follows_every_jump() {
    let mut bench = against_grace("pegs");
    bench.play("5-17", None, None);
    assert_eq!(
        bench.requests().last(),
        Some(&Request::Coach { table: 7, version: 1, hint: false })
    );
    bench.reply(Reply::Advice(Box::new(Advice {
        table: 7,
        version: 1,
        verdict: verdict::WINNABLE.into(),
        ..Advice::default()
    })));
    assert!(bench.app.visit.coach.as_ref().is_some_and(|coach| coach.remark.is_some()));
    bench.click("u undo");
    bench.assert_shows("After a hint or an undo");
    assert_eq!(bench.requests(), []);
    bench.click("u undo");
    assert_eq!(bench.requests(), [Request::TakeBackTo { table: 7, version: 1, moves: 0 }]);
}

#[test]
fn the_hosts_pause_holds_clocks_and_new_games_back() {
    let paced = |pace: &str| {
        let settings = [("pace".to_owned(), pace.to_owned())].into();
        Event::Room(RoomInfo { settings, ..snapshot("sticks").room })
    };
    let mut bench = Bench::against("sticks", built_in(player::MACHINE, "machine"), UNICODE);
    bench.event(paced("paused"));
    bench.change(|table| table.left_ms = [Some(45_000), None]);
    bench.wait(9000);
    bench.assert_shows("0:45");
    bench.finish(None);
    bench.press("\n");
    let request = bench.requests();
    bench.app.update(Update::Answer(2, Err(Refusal::new(code::PAUSED, "wait"))));
    bench.event(paced("free"));
    assert!(matches!(request[..], [Request::Sit { .. }]) && bench.requests() == request);
}

#[test]
fn neither_a_notice_nor_a_review_hides_a_question() {
    let mut bench = against_grace("sticks");
    bench.press("7\n");
    bench.change(|table| table.offer = Some(Offer { kind: offer::DRAW.into(), seat: 1 }));
    assert!(bench.app.notice.is_some());
    bench.assert_shows("y or n");
    bench.finish(None);
    bench.press("v");
    bench.event(Event::Challenged(challenge(Some(7))));
    bench.assert_shows("The engine's view");
    bench.assert_shows("grace offers a rematch");
}

#[test]
fn a_lost_connection_outranks_notices_and_ends_challenges() {
    let mut bench = against_grace("sticks");
    bench.event(Event::Challenged(challenge(None)));
    bench.press("7\n");
    bench.app.update(Update::Offline("cut".into()));
    bench.assert_shows("All this is frozen");
    bench.app.update(Update::Online);
    assert!(!bench.screen().contains("y yes"));
}

#[test]
fn a_seek_that_lapses_blames_no_opponent() {
    let mut bench = Bench::new("dots", Opening::Lobby, UNICODE);
    bench.reply(Reply::Waiting(Seek { to: None, ..challenge(None) }));
    bench.event(Event::SeekClosed { seek: "s".into(), declined: false });
    bench.assert_shows("no longer holds your request");
}

#[test]
fn a_new_opponent_is_sought_on_the_clock_of_the_last_game() {
    let mut bench = against_grace("kalah");
    let clock = Some(TimeControl::EachMove { limit_ms: 10_000 });
    bench.table.clock = clock;
    bench.sit(0);
    bench.finish(None);
    bench.press("p");
    assert!(matches!(&bench.requests()[..], [Request::Sit { terms, .. }] if terms.clock == clock));
}

#[test]
fn the_lobby_leads_first_to_a_game_that_was_left() {
    let mut bench = Bench::new("kalah", Opening::Lobby, UNICODE);
    let ada = Player { away_ms: Some(60_000), ..visitor(ADA, "ada") };
    bench.table.players = vec![visitor(2, "grace"), ada];
    let tables = vec![bench.table.clone()];
    bench.event(Event::Presence(Box::new(Presence { tables, ..Presence::default() })));
    bench.press("\n");
    assert_eq!(bench.requests(), [Request::resume(SeatId { table: 7, seat: 1 }, true)]);
}

#[test]
fn a_room_is_entered_by_its_name_or_its_link_on_this_server() {
    for (typed, entered) in [
        ("class-1f", true),
        ("http://127.0.0.1:7878/r/class-1f", true),
        ("http://elsewhere.test/r/class-1f", false),
    ] {
        let mut bench = Bench::new("dots", Opening::Lobby, UNICODE);
        bench.click("by name...");
        bench.press(&format!("{typed}\n"));
        let entry = Request::Enter(Enter { room: "class-1f".into(), ..Enter::default() });
        assert_eq!(bench.requests(), Vec::from_iter(entered.then_some(entry)), "{typed}");
    }
}

#[test]
fn the_link_of_a_match_that_is_over_gives_its_score_and_promises_no_game() {
    let mut bench = Bench::new("sticks", Opening::Watch(Channel::Match(7), None), UNICODE);
    bench.assert_shows("Waiting for a game");
    bench.reply(Reply::Series(Box::new(Series {
        id: Some(7),
        players: vec!["hard".into(), "easy".into()],
        games: Some(2),
        pace_ms: 0,
        running: false,
        wins: [2, 0],
        draws: 0,
        score: 1.0,
        ci95: [0.34, 1.0],
        recent: Vec::new(),
    })));
    bench.assert_shows("hard 2 - 0 easy");
    assert!(!bench.screen().contains("Waiting for a game"));
}
