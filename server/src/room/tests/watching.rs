use cupmachine_protocol::{
    Annotation, Comment, Enter, Event, Extended, Follow, LiveGame, NewMatch, Reply, Request,
    Series, Terms,
};

use super::harness::*;
use crate::common::MatchId;
use crate::room::Query;

impl TestRoom {
    /// Enters to follow a table or a match, with its commentary.
    fn watch(&mut self, connection: u64, id: u64) {
        let follow = Follow { table: Some(id), ..Follow::topics(&["commentary"]) };
        self.enter_as(connection, None, Enter { follow, ..Enter::default() }).unwrap();
    }

    fn series(&mut self, connection: u64, id: Option<u64>) -> Box<Series> {
        let Ok(Reply::Series(series)) = self.ask(connection, Request::GetSeries { id }) else {
            panic!()
        };
        series
    }

    fn live_game(&mut self, connection: u64, table: u64) -> Box<LiveGame> {
        let Ok(Reply::LiveGame(game)) = self.ask(connection, Request::GetLiveGame { table }) else {
            panic!()
        };
        game
    }
}

fn annotations(events: Vec<Event>) -> Vec<Annotation> {
    let annotation = |event| {
        if let Event::Annotated { annotation, .. } = event { Some(*annotation) } else { None }
    };
    events.into_iter().filter_map(annotation).collect()
}

fn featured(test: &mut TestRoom) -> Vec<u64> {
    test.events(CY)
        .iter()
        .filter_map(|event| if let Event::Featured(table) = event { Some(table.id) } else { None })
        .collect()
}

#[test]
fn the_tv_prefers_people_and_leaves_a_table_that_has_gone_quiet() {
    let mut test = TestRoom::new("sticks:99");
    test.enter(CY, &["tv"]);
    for visitor in [HOST, ANA, BO] {
        test.enter(visitor, &[]);
        test.sit(visitor, if visitor == HOST { "machine" } else { "human" }, Terms::default());
    }
    test.play(HOST, 1, "1").unwrap();
    assert_eq!(featured(&mut test), [1, 2]);
    test.wait_ms(30_000);
    test.play(HOST, 1, "1").unwrap();
    test.ask(HOST, Request::Resign { table: 1 }).unwrap();
    assert_eq!(featured(&mut test), [1, 2]);
}

#[test]
fn the_exhibition_plays_at_a_human_pace_only_while_someone_watches() {
    let mut test = TestRoom::new("kalah");
    test.enter(ANA, &["tv"]);
    assert_eq!(test.room.deadline(), None);
    test.enter(CY, &["tv", "exhibition"]);
    test.wait_ms(5_000);
    let thoughts: Vec<_> = test
        .events(CY)
        .into_iter()
        .filter_map(|event| if let Event::Moved(moved) = event { moved.thought } else { None })
        .collect();
    assert_eq!(thoughts.len(), 4);
    assert!(thoughts.iter().all(|thought| thought.value.is_some()
        && thought.depth > 0
        && thought.nodes > 0
        && !thought.line.is_empty()));

    test.leave(CY);
    test.leave(ANA);
    test.wait_ms(15_000);
    assert_eq!((test.table(1), test.result(1), test.room.deadline()), (None, None, None));
    test.crash_for_ms(1);
    assert!(test.table(1).is_none() && test.room.is_idle());
}

#[test]
fn the_exhibition_outlasts_a_reload_and_is_played_out_for_whoever_watches_its_table() {
    let mut test = TestRoom::new("sticks:21");
    test.enter(ANA, &["tv", "exhibition"]);
    test.wait_ms(2_000);
    test.leave(ANA);
    test.wait_ms(3_000);
    test.watch(BO, 1);
    test.wait_ms(600_000);
    assert_eq!(test.result(1).unwrap().0, "played");
    assert_eq!((test.table(2), test.series(BO, None).finished()), (None, 1));
    let before = test.series(BO, None);
    test.crash_for_ms(1);
    test.enter(BO, &[]);
    assert_eq!(test.series(BO, None), before);
}

#[test]
fn a_preview_of_the_tv_is_not_one_of_the_people() {
    let mut test = TestRoom::new("sticks");
    test.enter(ANA, &["tv", "exhibition", "preview"]);
    assert_eq!(test.room.activity().visitors, 0);
    test.enter(BO, &["chat", "preview"]);
    assert_eq!(test.room.activity().visitors, 1);
}

#[test]
fn a_match_goes_on_for_its_spectators_and_its_score_is_kept() {
    let mut test = TestRoom::new("sticks:9");
    test.enter(ANA, &[]);
    let players = ["perfect", "random"].map(String::from).into();
    let wanted =
        NewMatch { key: "k".into(), players, games: 30, pace_ms: 500, swap: true, rated: false };
    test.ask(ANA, Request::StartMatch(wanted)).unwrap();
    test.watch(BO, 1);
    test.leave(ANA);
    test.wait_ms(1_100);
    let told: Vec<_> = annotations(test.events(BO));
    let views: Vec<_> = told.iter().map(|view| (view.ply, view.seat)).collect();
    assert_eq!(views, [(0, Some(0)), (0, None), (1, None)]);
    test.crash_for_ms(1);
    test.watch(BO, 1);
    assert_eq!(test.live_game(BO, 2).annotations, told);

    test.wait_ms(3_600_000);
    let events = test.events(BO).into_iter();
    let last = events
        .filter_map(|event| if let Event::Series(series) = event { Some(series) } else { None })
        .next_back()
        .unwrap();
    assert_eq!(last, test.store.finished_match(test.id, MatchId(1)).unwrap().unwrap().view(false));
    let won = |id: &u64| {
        test.record(*id)
            .is_some_and(|game| game.players[usize::from(game.winner.unwrap())] == "perfect")
    };
    assert_eq!((last.finished(), last.wins[0] as usize), (30, (2..32).filter(won).count()));
    assert!(last.ci95[0] < last.score && last.recent.len() == 20);
}

#[test]
fn a_comment_reaches_the_spectators_and_never_the_opponent() {
    let mut test = TestRoom::with_two_visitors("sticks:9", Terms::default());
    let follow = Follow { table: Some(1), ..Follow::topics(&["commentary"]) };
    test.ask(BO, Request::Follow(follow)).unwrap();
    test.watch(CY, 1);
    test.enter(HOST, &["tables"]);
    let line = ["2", "1", "7", "1"].map(String::from).into();
    let comment = Comment {
        value: Some(0.5),
        line,
        remark: Some("<b>\u{1b}[2J\n".to_owned() + &"x".repeat(999)),
        ..Comment::default()
    };
    let request = Request::Move { table: 1, version: 0, chosen: "2".into() };
    let request = Extended::with(request, |extras| extras.comment = Some(comment));
    for _ in 0..2 {
        test.answer(ANA, Query::Request { request: request.clone(), lag: test.lag }).unwrap();
    }
    let [told] = &annotations(test.events(CY))[..] else { panic!("a retry is not told again") };
    assert_eq!((told.value, &told.line[..]), (Some(0.5), &["1".to_owned()][..]));
    assert_eq!(told.remark, Some(format!("<b>[2J {}", "x".repeat(273))));
    assert_eq!(test.live_game(CY, 1).annotations, std::slice::from_ref(told));
    assert_eq!(
        [
            annotations(test.events(BO)),
            test.live_game(BO, 1).annotations,
            annotations(test.events(HOST))
        ],
        [[], [], []]
    );
}

#[test]
fn a_crowd_arriving_is_one_presence_event() {
    let mut test = TestRoom::new("sticks");
    test.enter(CY, &["presence"]);
    (100..400).for_each(|connection| test.enter(connection, &[]));
    test.wait_ms(1_000);
    assert!(
        matches!(&test.events(CY)[..], [Event::Presence(presence)] if presence.visitor_count == 301)
    );
}

#[test]
fn chat_is_rate_limited_and_the_host_can_turn_it_off() {
    let mut test = TestRoom::new("sticks");
    test.enter(HOST, &["chat"]);
    test.enter(ANA, &[]);
    let say = || Request::Say { text: "hello\u{7}\n\u{202e}there".into() };
    (0..5).for_each(|_| drop(test.ask(ANA, say()).unwrap()));
    assert_eq!(test.ask(ANA, say()), refused("limit_reached"));
    assert!(
        matches!(&test.events(HOST)[..], [Event::Chat(line), _, _, _, _] if line.text == "hello there")
    );
    test.wait_ms(10_000);
    test.ask(ANA, say()).unwrap();
    test.configure("chat", "off");
    test.crash_for_ms(60_000);
    test.enter(ANA, &[]);
    assert_eq!(test.ask(ANA, say()), refused("not_allowed"));
}
