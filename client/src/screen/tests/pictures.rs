//! What the screens look like.

use cupmachine_engine::{AnyGame, Game, GameInfo, Random};
use cupmachine_protocol::*;
use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::bench::*;
use crate::Update;
use crate::screen::input::Input;
use crate::screen::{Channel, Opening};
use crate::text::Look;

const COLOUR: Look = Look { colour: true, unicode: true };

fn mid_game(spec: &str, look: Look) -> Bench {
    let mut bench = Bench::against(spec, visitor(2, "grace"), look);
    let is_short = !spec.parse::<AnyGame>().unwrap().has_points() && spec != "pegs";
    bench.play_some(if is_short { 2 } else { 9 }, &mut Random::seeded(1));
    bench
}

fn lobby(look: Look, name: &str) -> Bench {
    let mut bench = Bench::new("kalah", Opening::Lobby, look);
    let listing = |name: &&str| RoomListing {
        name: name.to_string(),
        game: name.to_string(),
        rule: "classic".into(),
        lessons: 3,
        visitors: 0,
        tables: 0,
        seeks: 0,
    };
    let mut rooms: Vec<_> = AnyGame::FEATURED.iter().map(listing).collect();
    rooms[0].visitors = 4;
    bench.event(Event::Rooms { rooms, next: None });
    let from = Visitor {
        id: 2,
        name: name.into(),
        rating: Some(Rating { value: 1612.0, deviation: 80.0, games: 9 }),
    };
    let seek = Seek {
        id: "s".into(),
        from: from.clone(),
        to: None,
        terms: Terms { rated: true, ..Terms::default() },
        rematch_of: None,
    };
    let presence = Presence {
        visitor_count: 2,
        visitors: vec![from],
        seeks: vec![seek],
        ..Presence::default()
    };
    bench.event(Event::Presence(Box::new(presence)));
    bench.event(Event::Chat(ChatLine {
        visitor: 2,
        name: name.into(),
        text: "anyone?".into(),
        at_ms: 0,
    }));
    bench
}

#[test]
fn every_game_in_play() {
    for name in AnyGame::FEATURED {
        assert_snapshot!(*name, mid_game(name, UNICODE).screen());
    }
}

#[test]
fn the_machine_draws_a_ball_and_is_punished_for_it() {
    let mut bench = Bench::new("sticks", Opening::Lobby, UNICODE);
    bench.table.players = vec![built_in(player::MACHINE, "machine"), visitor(ADA, "ada")];
    bench.sit(1);
    let draw = |position, ball: &str| {
        Some(BallDrawn { cup: cup(position, &[("1", 4), ("2", 4)]), ball: ball.into() })
    };
    bench.play("1", draw("8", "1"), None);
    bench.assert_shows("The machine reaches into its cup...");
    bench.wait(1000);
    assert_snapshot!("drawn", bench.screen());

    for (chosen, drawn) in
        [("1", None), ("2", draw("6", "2")), ("1", None), ("1", draw("3", "1")), ("2", None)]
    {
        bench.play(chosen, drawn, None);
    }
    let punished = |(position, ball): (&str, &str)| {
        let left = |colour| (colour, if colour == ball { 3 } else { 4 });
        CupChange {
            cup: cup(position, &[left("1"), left("2")]),
            ball: ball.into(),
            added: -1,
            refilled: false,
            halved: false,
        }
    };
    let changes = [("8", "1"), ("6", "2"), ("3", "1")].map(punished).into();
    let lesson =
        Lesson { number: 1, table: 7, stand_in: Vec::new(), changes, machine: summary(1, 0.25) };
    bench.finish(Some(lesson.clone()));
    bench.event(Event::Learned(Box::new(lesson)));
    bench.wait(2200);
    assert_eq!(bench.app.room.machine().changes.len(), 1, "the cups change one at a time");
    bench.wait(1000);
    assert_snapshot!("punished", bench.screen());
    assert_eq!(bench.app.wake_at(), None, "an idle screen sleeps");
}

#[test]
fn a_large_machine_shows_each_moves_share() {
    let mut bench = Bench::against("kalah", built_in(player::MACHINE, "machine"), Look::BARE);
    bench.play("1", None, None);
    let cup = cup(
        &bench.table.position,
        &[("1", 50), ("2", 250), ("3", 1000), ("4", 500), ("5", 100), ("6", 100)],
    );
    bench.play("4", Some(BallDrawn { cup, ball: "4".into() }), None);
    let point = |games: u64| {
        let MachineSummary { wins, draws, losses, strength, .. } =
            summary(games, games as f64 / (games + 20) as f64);
        Milestone { games, wins, draws, losses, strength }
    };
    bench.reply(Reply::History { milestones: (0..90).map(point).collect(), trainers: Vec::new() });
    bench.reply(Reply::Machine { machine: summary(90, 0.82), cups: Vec::new(), next: None });
    bench.wait(1000);
    assert_snapshot!("shares_in_ascii", bench.screen());
}

#[test]
fn the_lobby_and_the_help() {
    let mut bench = lobby(UNICODE, "grace");
    assert_snapshot!("lobby", bench.screen());
    bench.press("?");
    assert_snapshot!("help", bench.screen());
}

#[test]
fn the_tv_shows_what_the_agents_see() {
    let mut bench = Bench::new("reversi", Opening::Watch(Channel::Tv, None), UNICODE);
    bench.table.players = ["medium", "hard"].map(|name| built_in(player::AGENT, name)).into();
    bench.table.exhibition = true;
    bench.event(Event::Featured(Box::new(bench.table.clone())));
    for (chosen, value, depth) in [("d3", 1.5, 3), ("c3", -0.25, 6)] {
        bench.play(
            chosen,
            None,
            Some(Thought {
                value: Some(value),
                depth,
                nodes: 940,
                line: vec![chosen.into(), "c4".into()],
            }),
        );
    }
    assert_snapshot!("tv", bench.screen());
}

#[test]
fn a_review_marks_the_blunders() {
    let mut bench = Bench::against("sticks", visitor(2, "grace"), UNICODE);
    ["2", "1", "1", "1", "2", "1"].into_iter().for_each(|chosen| bench.play(chosen, None, None));
    bench.finish(None);
    bench.press("v");
    bench.requests();
    bench.press("n");
    assert_snapshot!("review", bench.screen());
    bench.press("q");
    assert!(bench.app.reviewer.is_none() && !bench.app.is_done);
}

#[test]
fn a_frozen_board_never_looks_live() {
    let mut bench = mid_game("reversi", COLOUR);
    bench.change(|table| {
        table.clock = Some(TimeControl::Total { start_ms: 180_000, increment_ms: 2000 });
        table.left_ms = [Some(95_000), Some(170_000)];
    });
    bench.wait(5000);
    bench.assert_shows("1:30");
    bench.app.update(Update::Offline("the server closed it".into()));
    bench.wait(12_000);
    assert_snapshot!("offline", bench.screen());
    let buffer = bench.buffer();
    let mut body = buffer.content[80..22 * 80].iter();
    assert!(body.all(|cell| cell.fg == Color::Reset && cell.modifier == Modifier::DIM));
    bench.press("\nry");
    assert_eq!(bench.requests(), []);
}

#[test]
fn every_page_fits_any_size_in_plain_ascii() {
    let specs = AnyGame::NAMES.iter().chain(&["sticks:60", "kalah:8x15", "dots:4x6", "dots:6x4"]);
    let tables = specs.map(|spec| {
        let mut bench = Bench::against(spec, built_in(player::MACHINE, "machine"), Look::BARE);
        bench.play_some(2, &mut Random::seeded(2));
        (bench, "?^r^m^")
    });
    for (mut bench, keys) in tables.chain([(lobby(Look::BARE, "Zoë 日本"), "\t\t\t\t\t\thj")]) {
        for key in keys.chars() {
            for size in [(0, 0), (9, 3), (72, 20), (80, 24), (150, 50)] {
                bench.size = size;
                let is_bare = |cell: &ratatui::buffer::Cell| {
                    cell.symbol().is_ascii() && cell.fg == Color::Reset
                };
                assert!(bench.buffer().content.iter().all(is_bare), "{}", bench.screen());
            }
            bench.press(&key.to_string());
        }
    }
}

#[test]
fn the_largest_boards_are_whole_at_80_by_24() {
    for spec in ["kalah:8x15", "dots:4x6", "dots:6x4", "reversi", "pegs"] {
        let mut bench = mid_game(spec, UNICODE);
        for line in bench.app.room.narrator().board(bench.app.room.table().unwrap()) {
            bench.assert_shows(line.render(Look::BARE).trim());
        }
        assert!(!bench.game().is_over(bench.played.position()));
    }
}

#[test]
fn hostile_names_and_chat_stay_text_within_their_panels() {
    let hostile = "\x1b[2J\x1b]0;x\x07\u{9b}1m\u{202e}\u{200f}\r\n日本語😀👩‍👩‍👧e\u{301}".repeat(6);
    let mut at_table = Bench::against("reversi", visitor(2, &hostile), UNICODE);
    at_table.app.name.clone_from(&hostile);
    for mut bench in [at_table, lobby(UNICODE, &hostile)] {
        bench.event(Event::Chat(ChatLine {
            visitor: 2,
            name: hostile.clone(),
            text: hostile.clone(),
            at_ms: 1,
        }));
        bench.press("t");
        bench.app.handle(Input::Paste(hostile.clone()));
        let screen = bench.screen();
        assert!(screen.contains("日本語😀👩\u{200d}👩\u{200d}👧"));
        assert!(
            !screen
                .replace('\n', "")
                .contains(|c: char| c.is_control() || "\u{202e}\u{200f}".contains(c))
        );
        for row in screen.lines().skip(1).take(21) {
            assert!(row.width() == 80 && row.ends_with(['│', '╮', '╯']), "{row:?} in:\n{screen}");
        }
    }
}
