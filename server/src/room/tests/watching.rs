use cupmachine_protocol::{Event, Request, Terms};

use super::harness::*;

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
    assert_eq!((test.result(1), test.room.deadline()), (ended("stopped", None), None));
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
