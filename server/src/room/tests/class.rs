use cupmachine_protocol::{
    Class, Event, Extended, HostAction, Pupil, Reply, Request, Terms, topic,
};

use super::harness::*;
use crate::common::{ConnectionId, TableId, VisitorId};
use crate::room::Query;

/// With one stick a move, the machine leaves the pupil the last one.
const GIVEN_AWAY: &str = "sticks:2,take=1";

fn classroom(game: &str) -> TestRoom {
    let mut test = TestRoom::new(game);
    test.enter(HOST, &[topic::CLASS, topic::TV]);
    test.configure("preset", "classroom");
    for pupil in [ANA, BO] {
        test.enter(pupil, &[topic::GUIDE]);
    }
    test
}

fn act(test: &mut TestRoom, action: HostAction) {
    test.ask(HOST, Request::Host(action)).unwrap();
}

/// The last that the connection was sent, if any, must be just the same.
fn class(test: &mut TestRoom, reader: u64) -> Class {
    test.wait_ms(300);
    let class = test.room.class_for(ConnectionId(reader)).unwrap();
    let mut events = test.events(reader).into_iter();
    if let Some(told) = events.rfind(|event| matches!(event, Event::Class(_))) {
        assert_eq!(told, Event::Class(Box::new(class.clone())));
    }
    class
}

fn line(test: &mut TestRoom, visitor: u64) -> Pupil {
    class(test, HOST).pupils.into_iter().find(|pupil| pupil.visitor == visitor).unwrap()
}

fn sit(test: &mut TestRoom, pupil: u64) -> u64 {
    test.sit(pupil, "machine", Terms::default());
    test.room.tables.last_id().0
}

fn win(test: &mut TestRoom, pupil: u64) {
    let table = sit(test, pupil);
    test.play(pupil, table, "1").unwrap();
}

#[test]
fn the_list_has_the_absent_too_and_points_out_who_throws_games() {
    let mut test = classroom(GIVEN_AWAY);
    for _ in 0..3 {
        assert!(!line(&mut test, BO).suspect);
        win(&mut test, ANA);
        let table = sit(&mut test, BO);
        test.ask(BO, Request::Resign { table }).unwrap();
    }
    test.leave(BO);
    let before = class(&mut test, HOST).pupils;
    let seen = before.iter().map(|it| (it.visitor, it.present, it.wins, it.losses, it.suspect));
    assert_eq!(Vec::from_iter(seen), [(ANA, true, 3, 0, false), (BO, false, 0, 3, true)]);

    test.crash_for_ms(0);
    test.enter(HOST, &[topic::CLASS]);
    test.enter(ANA, &[]);
    test.enter(CY, &[topic::CLASS]);
    assert_eq!(class(&mut test, HOST).pupils, before);
    assert!(class(&mut test, CY).pupils.iter().all(|pupil| !pupil.suspect));
}

#[test]
fn a_visitor_who_only_looks_is_no_pupil_until_it_plays() {
    let mut test = classroom("sticks");
    test.enter(CY, &[topic::PRESENCE]);
    assert_eq!(class(&mut test, HOST).pupils.len(), 2);
    sit(&mut test, CY);
    assert!(line(&mut test, CY).playing);
}

#[test]
fn a_game_that_could_not_be_won_is_not_thrown() {
    let mut test = classroom("sticks:3,take=1");
    (0..5).for_each(|_| win(&mut test, ANA));
    let ana = line(&mut test, ANA);
    assert_eq!((ana.losses, ana.thrown, ana.suspect), (5, 0, false));
}

#[test]
fn the_game_of_a_removed_pupil_teaches_nothing() {
    let mut test = classroom("sticks:20");
    let table = sit(&mut test, BO);
    test.play(BO, table, "1").unwrap();
    act(&mut test, HostAction::RemoveVisitor { visitor: BO });
    assert_eq!(test.record(table).unwrap().no_lesson.as_deref(), Some("undone"));
    assert_eq!((test.machine().games, line(&mut test, BO).removed), (0, true));
    act(&mut test, HostAction::ReadmitVisitor { visitor: BO });
    assert!(!line(&mut test, BO).removed);
}

#[test]
fn a_locked_room_admits_a_pupil_who_joined_and_left_without_playing() {
    let mut test = classroom("sticks");
    test.leave(ANA);
    test.configure("locked", "on");
    let may_enter = |id| test.room.base.hosting.row().check_may_enter(VisitorId(id)).is_ok();
    assert_eq!([ANA, CY].map(may_enter), [true, false]);
}

#[test]
fn only_the_host_and_its_bearer_see_a_first_name() {
    let mut test = classroom("sticks");
    let give = || Request::GiveFirstName { name: " Zoé ".into() };
    assert_eq!(test.ask(ANA, give()), refused("not_allowed"));
    test.configure("first_names", "on");
    test.ask(ANA, give()).unwrap();
    test.enter(CY, &[topic::CLASS]);
    assert_eq!(line(&mut test, ANA).first_name.as_deref(), Some("Zoé"));
    assert_eq!(class(&mut test, ANA).me.unwrap().first_name.as_deref(), Some("Zoé"));
    assert_eq!(class(&mut test, CY).pupils[0].first_name, None);
    test.configure("first_names", "off");
    assert_eq!(line(&mut test, ANA).first_name, None);
}

#[test]
fn in_steps_only_the_chosen_pupil_plays_and_draws_go_to_the_projector() {
    let mut test = classroom("sticks:20");
    let left_open = sit(&mut test, BO);
    test.configure("pace", "steps");
    test.play(BO, left_open, "1").unwrap();
    assert_eq!(test.try_to_sit(ANA, "machine", Terms::default()), refused("paused"));
    act(&mut test, HostAction::Spotlight { visitor: Some(ANA) });
    let step = || Request::Host(HostAction::Step {});
    assert_eq!(test.ask(HOST, step()), refused("not_allowed"));
    let shown = sit(&mut test, ANA);
    test.ask(HOST, step()).unwrap();
    assert_eq!(test.ask(HOST, step()), refused("not_allowed"));
    assert_eq!([left_open, shown].map(|id| test.table(id).unwrap().moves.len()), [2, 1]);
    assert_eq!(test.room.tv.featured(), Some(TableId(shown)));
    test.configure("pace", "free");
    assert_eq!(class(&mut test, ANA).spotlight, None);
}

#[test]
fn training_keeps_the_projector_and_is_credited_to_nobody() {
    let mut test = classroom("sticks:4,take=1");
    let open = sit(&mut test, ANA);
    let players = vec!["machine".into(), "perfect".into()];
    let order = cupmachine_protocol::NewMatch {
        key: "k".into(),
        players,
        games: 3,
        pace_ms: 300,
        ..Default::default()
    };
    test.ask(HOST, Request::StartMatch(order)).unwrap();
    while test.machine().games < 3 {
        assert_ne!(test.room.tv.featured(), Some(TableId(open)));
        test.wait_ms(100);
    }
    let lessons = test.store.lessons(test.id, 0, 9).unwrap();
    assert_eq!(Vec::from_iter(lessons.iter().map(|(lesson, _)| lesson.visitor)), [None; 3]);
}

#[test]
fn a_named_round_starts_once_and_free_play_ends_it() {
    let mut test = classroom(GIVEN_AWAY);
    let start = |test: &mut TestRoom, round| {
        let request = Request::Host(HostAction::NextRound {});
        let request = Extended::with(request, |extras| extras.round = Some(round));
        match test.answer(HOST, Query::Request { request, lag: Default::default() }) {
            Ok(Reply::Room(room)) => room.round,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!([1, 1].map(|round| start(&mut test, round)), [1, 1]);
    win(&mut test, ANA);
    assert_eq!(line(&mut test, ANA).result.as_deref(), Some("won"));
    for (paces, round) in [(&["paused", "rounds"][..], 1), (&["free", "paused", "rounds"], 2)] {
        paces.iter().for_each(|pace| test.configure("pace", pace));
        assert_eq!(test.room.base.hosting.info().round, round);
    }
    assert_eq!((line(&mut test, ANA).result, class(&mut test, HOST).round_began_at), (None, 1));
}

#[test]
fn a_guess_takes_one_answer_each_and_outlives_a_crash() {
    let mut test = classroom("sticks");
    let (question, options) = (String::from("ball"), vec!["1".to_owned(), "2".to_owned()]);
    let answer = |option| Request::AnswerGuess { question: "ball".into(), option };
    for _ in 0..2 {
        act(&mut test, HostAction::Guide { lesson: Some("sticks".into()), step: 3 });
        let (question, options) = (question.clone(), options.clone());
        act(&mut test, HostAction::AskGuess { question, options });
        test.ask(ANA, answer(1)).unwrap();
        test.ask(ANA, answer(0)).unwrap();
    }
    assert_eq!(test.ask(BO, answer(2)), refused("bad_value"));
    assert!(class(&mut test, BO).guesses[0].tally.is_empty());

    test.crash_for_ms(0);
    test.enter(HOST, &[topic::CLASS]);
    test.enter(BO, &[topic::GUIDE]);
    act(&mut test, HostAction::CloseGuess { question, right: Some(1) });
    assert_eq!(test.ask(BO, answer(0)), refused("not_allowed"));
    let seen = class(&mut test, BO);
    assert_eq!((seen.guide.unwrap().step, seen.asking.as_deref()), (3, Some("ball")));
    assert_eq!((&seen.guesses[0].tally, seen.guesses[0].right), (&vec![0, 1], Some(1)));

    test.ask(BO, Request::HandIn { text: "mine".into() }).unwrap();
    act(&mut test, HostAction::Guide { lesson: Some("sticks".into()), step: 0 });
    assert_eq!(line(&mut test, BO).handed_in.as_deref(), Some("mine"));
    act(&mut test, HostAction::Guide { lesson: Some("hexapawn".into()), step: 0 });
    assert!(class(&mut test, BO).guesses.is_empty() && line(&mut test, ANA).answers.is_empty());
    assert_eq!(line(&mut test, BO).handed_in, None);
}
