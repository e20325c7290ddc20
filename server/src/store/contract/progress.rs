//! The part of the contract about levels, thinned snapshots and lessons taught by another rule.

use super::*;

pub fn keeps_the_contract(store: &Store) {
    let (draft, lessons) =
        (DraftId::random(), Vec::from_iter((1..=4).map(|number| lesson(number, 0))));
    commit(
        store,
        &[
            Write::AddVisitor {
                visitor: VisitorRow { id: ANA, name: "ana".into() },
                token_hash: [7; 32],
            },
            Write::BeginDraft(draft),
            Write::DraftLessons { draft, lessons: lessons.clone() },
            Write::AddRoom(room("taught", false)),
            Write::SeedLessons { room_name: "taught".into(), draft },
        ],
    );
    let id = store.room("taught").unwrap().unwrap().id;
    assert_eq!(store.load_room(id, 0).unwrap().lessons, lessons);
    assert_eq!([ANA, VisitorId(99)].map(|visitor| store.lessons_by(id, visitor).unwrap()), [4, 0]);

    let snapshot = |wins| MachineRow { tally: Tally { wins, ..Tally::default() }, bytes: vec![1] };
    commit(
        store,
        &[1, 2, 3, 4].map(|wins| Write::SaveMachine { room: id, machine: snapshot(wins) }),
    );
    commit(store, &[Write::DropSnapshots { room: id, lessons: 2..4 }]);
    assert_eq!(Vec::from_iter(store.snapshot_lessons(id).unwrap()), [1, 4]);

    let levels = [(1, 1300.0), (4, 1200.0)].map(|(lesson, rating)| LevelRow {
        lesson,
        rungs: 1,
        rating: Some(rating),
        words: "beats Easy".into(),
        record: vec![],
    });
    commit(store, &levels.clone().map(|level| Write::SaveLevel { room: id, level }));
    assert_eq!(store.load_room(id, 0).unwrap().level.as_ref(), levels.last());
    commit(store, &[Write::CopyRoom { from: id, to: room("twin", false), is_archive: false }]);
    commit(store, &[Write::CutLessons { room: id, kept: Some(2), draft: None }]);
    assert_eq!(store.levels(id).unwrap(), levels[..1]);
    let named = [("taught".to_owned(), levels[0].clone()), ("twin".to_owned(), levels[1].clone())];
    assert_eq!(store.listed_levels("", 9).unwrap(), named);
    assert_eq!(store.best_levels(&["sticks".into(), "sticks:8".into()], 9).unwrap(), named);
}

#[test]
fn sqlite_keeps_it() {
    let folder = tempfile::TempDir::new().unwrap();
    keeps_the_contract(&Store::open_file(&folder.path().join("test.db")).unwrap());
}
