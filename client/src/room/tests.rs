use cupmachine_protocol::*;

use super::*;
use crate::Update;
use crate::fixtures::*;

fn room() -> Room {
    Room::new(&snapshot("sticks"), Look::BARE).unwrap()
}

/// Ada against Grace, with a minute each and Ada to move.
fn table(id: TableId, version: u32) -> Table {
    let players = vec![visitor(1, "ada"), visitor(2, "grace")];
    let turn = Some(Turn { seat: 0, legal: vec!["1".into()] });
    Table { id, version, players, turn, left_ms: [Some(60_000); 2], ..empty_table() }
}

fn seated(table: Table) -> Seated {
    Seated { seat: 0, held: true, seek: None, table }
}

fn challenge(id: &str, from: VisitorId) -> Seek {
    let from = Visitor { id: from, name: id.into(), rating: None };
    Seek { id: id.into(), from, to: Some(1), terms: Terms::default(), rematch_of: None }
}

fn apply(room: &mut Room, event: Event) -> Vec<Change> {
    room.apply(Update::Event(event), Time::ZERO)
}

fn sit(room: &mut Room) {
    assert_eq!(apply(room, Event::Seated(Box::new(seated(table(7, 0))))), [Change::Seated]);
}

#[test]
fn a_snapshot_brings_the_own_game_up_to_date_or_ends_it() {
    let mut room = room();
    let with =
        |seat| Event::Snapshot(Box::new(Snapshot { seats: vec![seat], ..snapshot("sticks") }));
    sit(&mut room);
    room.expect_version(3);
    assert!(!room.own_game().unwrap().awaits_own_move());
    let changes = apply(&mut room, with(seated(table(7, 2))));
    assert!(
        matches!(&changes[..], [Change::Table { before }, Change::Synced(_)] if before.version == 0)
    );
    assert!(room.own_game().unwrap().awaits_own_move());
    let changes = apply(&mut room, with(Seated { held: false, ..seated(table(7, 2)) }));
    assert!(matches!(changes[..], [Change::SeatLost, Change::Synced(_)]));
    assert!(room.table().is_none() && room.narrator().seat.is_none());
}

#[test]
fn another_table_becomes_current_only_for_one_who_watches_it() {
    for (watching, shown) in [
        (Watching::Nothing, [None, None]),
        (Watching::Channel(Channel::Tv), [Some(8), Some(8)]),
        (Watching::AnyTable, [Some(8), Some(9)]),
    ] {
        let mut room = room();
        room.watch(watching);
        let events = [Event::Featured(Box::new(table(8, 0))), Event::Table(Box::new(table(9, 0)))];
        let current = events.map(|event| {
            apply(&mut room, event);
            room.table().map(|table| table.id)
        });
        assert_eq!(current, shown, "{watching:?}");
    }
}

#[test]
fn only_the_movers_clock_runs_and_not_in_a_pause() {
    let mut room = room();
    let clocks = |room: &Room| {
        [0, 1].map(|seat| room.table()?.left_ms(seat, room.clock_time(Time::from_secs(9))))
    };
    sit(&mut room);
    assert_eq!(clocks(&room), [Some(51_000), Some(60_000)]);
    let settings = [("pace".to_owned(), "paused".to_owned())].into();
    apply(&mut room, Event::Room(RoomInfo { settings, ..snapshot("sticks").room }));
    assert_eq!(clocks(&room), [Some(60_000); 2]);
}

#[test]
fn a_challenge_lasts_until_it_is_closed_or_played_or_the_connection_drops() {
    let mut room = room();
    for (id, from) in [("a", 2), ("b", 3), ("c", 4), ("c", 4)] {
        apply(&mut room, Event::Challenged(challenge(id, from)));
    }
    let closed = || Event::SeekClosed { seek: "b".into(), declined: false };
    assert_eq!(apply(&mut room, closed()), [Change::ChallengeClosed(challenge("b", 3))]);
    assert_eq!(apply(&mut room, closed()), []);
    sit(&mut room);
    assert_eq!(room.challenges(), [challenge("c", 4)]);
    room.apply(Update::Offline("cut".into()), Time::ZERO);
    assert!(room.challenges().is_empty() && room.outage().is_some());
}

#[test]
fn neither_interface_imports_the_other() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (own, other) in
        [("plain", "screen"), ("screen", "plain"), ("room", "plain"), ("room", "screen")]
    {
        let mut paths = vec![source.join(own)];
        while let Some(path) = paths.pop() {
            if let Ok(entries) = path.read_dir() {
                paths.extend(entries.map(|entry| entry.unwrap().path()));
                continue;
            }
            let code = std::fs::read_to_string(&path).unwrap();
            let imports = [format!("{other}::"), format!("crate::{other}")];
            assert!(!imports.iter().any(|import| code.contains(import)), "{path:?} uses {other}");
        }
    }
}

#[test]
fn the_kind_of_cups_comes_with_a_snapshot_and_outlasts_a_new_machine() {
    let mut room = room();
    let synced = Update::Event(Event::Snapshot(Box::new(snapshot("sticks"))));
    room.apply(
        Extended::with(synced, |extras| extras.cup_kind = Some(CupKind::Patterns)),
        Time::ZERO,
    );
    apply(&mut room, Event::MachineChanged(snapshot("sticks").machine));
    assert_eq!(room.machine().cup_kind, CupKind::Patterns);
}
