use cupmachine_protocol::{Event, Request, Terms};

use super::stage::*;

fn featured(stage: &mut Stage) -> Vec<u64> {
    stage
        .events(CY)
        .iter()
        .filter_map(|event| if let Event::Featured(table) = event { Some(table.id) } else { None })
        .collect()
}

#[test]
fn the_tv_prefers_people_and_leaves_a_table_that_has_gone_quiet() {
    let mut stage = Stage::new("sticks:99");
    stage.enter(CY, &["tv"]);
    for visitor in [HOST, ANA, BO] {
        stage.enter(visitor, &[]);
        stage.sit(visitor, if visitor == HOST { "machine" } else { "human" }, Terms::default());
    }
    stage.play(HOST, 1, "1").unwrap();
    assert_eq!(featured(&mut stage), [1, 2]);
    stage.wait_ms(30_000);
    stage.play(HOST, 1, "1").unwrap();
    stage.ask(HOST, Request::Resign { table: 1 }).unwrap();
    assert_eq!(featured(&mut stage), [1, 2]);
}

#[test]
fn the_exhibition_plays_at_a_human_pace_only_while_someone_watches() {
    let mut stage = Stage::new("kalah");
    stage.enter(ANA, &["tv"]);
    assert_eq!(stage.room.deadline(), None);
    stage.enter(CY, &["tv", "exhibition"]);
    stage.wait_ms(5_000);
    let thoughts: Vec<_> = stage
        .events(CY)
        .into_iter()
        .filter_map(|event| if let Event::Moved(moved) = event { moved.thought } else { None })
        .collect();
    assert_eq!(thoughts.len(), 4);
    assert!(thoughts.iter().all(|thought| thought.value.is_some()
        && thought.depth > 0
        && thought.nodes > 0
        && !thought.line.is_empty()));

    stage.leave(CY);
    assert_eq!((stage.result(1), stage.room.deadline()), (ended("stopped", None), None));
}

#[test]
fn a_crowd_arriving_is_one_presence_event() {
    let mut stage = Stage::new("sticks");
    stage.enter(CY, &["presence"]);
    (100..400).for_each(|connection| stage.enter(connection, &[]));
    stage.wait_ms(1_000);
    assert!(
        matches!(&stage.events(CY)[..], [Event::Presence(presence)] if presence.visitor_count == 301)
    );
}

#[test]
fn chat_is_rate_limited_and_the_host_can_turn_it_off() {
    let mut stage = Stage::new("sticks");
    stage.enter(HOST, &["chat"]);
    stage.enter(ANA, &[]);
    let say = || Request::Say { text: "hello\u{7}\n\u{202e}there".into() };
    (0..5).for_each(|_| drop(stage.ask(ANA, say()).unwrap()));
    assert_eq!(stage.ask(ANA, say()), refused("limit_reached"));
    assert!(
        matches!(&stage.events(HOST)[..], [Event::Chat(line), _, _, _, _] if line.text == "hello there")
    );
    stage.wait_ms(10_000);
    stage.ask(ANA, say()).unwrap();
    stage.configure("chat", "off");
    stage.crash_for_ms(60_000);
    stage.enter(ANA, &[]);
    assert_eq!(stage.ask(ANA, say()), refused("not_allowed"));
}
