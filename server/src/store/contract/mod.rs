//! What every [`Store`] must do. Each database runs the same test.

pub mod history;
mod hosting;
pub mod progress;
mod waiting;

use std::sync::Arc;

use super::*;

pub const ANA: VisitorId = VisitorId(7);

pub fn room(name: &str, unlisted: bool) -> RoomDefinition {
    let settings = [("chat".to_owned(), "off".to_owned())].into();
    RoomDefinition {
        name: name.into(),
        game: "sticks".into(),
        rule: "classic".into(),
        host_hash: Some([1; 32]),
        unlisted,
        settings,
    }
}

pub fn table(id: u64, moves: &str) -> TableRow {
    let players =
        vec![Player::Machine, Player::Visitor { id: ANA, name: "ana".into(), key: "k\0".into() }];
    TableRow {
        id: TableId(id),
        setup: Arc::new(Setup { players, ..Setup::default() }),
        progress: Progress { moves: moves.into(), ..Progress::default() },
    }
}

pub fn game(id: u64, number: u64) -> GameRow {
    let result = GameResult {
        movers: vec![0, 1],
        position: "5".into(),
        left: None,
        score: [0, 0],
        winner: Some(0),
        ending: Ending::Resigned,
    };
    GameRow {
        table: table(id, "2 1"),
        number,
        result,
        lesson: None,
        no_lesson: Some(NoLesson::Pending),
        finished_at_ms: 1,
        ratings: None,
    }
}

fn lesson(number: u64, table: u64) -> LessonRow {
    let moves = "2 1 2 1 2".into();
    LessonRow {
        number,
        table: TableId(table),
        visitor: Some(ANA),
        moves,
        seats: [true, false],
        capacity: Some(500),
        forfeited: number == 2,
        stand_in_moves: 3,
        learned_at_ms: 2,
    }
}

pub fn commit(store: &Store, writes: &[Write]) -> Committed {
    store.commit(&[writes]).unwrap().remove(0)
}

fn numbers(store: &Store, room: RoomId, filter: GameFilter) -> Vec<u64> {
    store
        .games(room, GameFilter { limit: 10, ..filter })
        .unwrap()
        .iter()
        .map(|game| game.number)
        .collect()
}

fn rooms_and_visitors_are_added_whole_or_not_at_all(store: &Store) -> RoomId {
    let ana = VisitorRow { id: ANA, name: "ana".into() };
    commit(
        store,
        &[
            Write::AddRoom(room("b", false)),
            Write::AddRoom(room("a", true)),
            Write::AddVisitor { visitor: ana.clone(), token_hash: [2; 32] },
        ],
    );
    assert_eq!(
        store.commit(&[&[Write::AddRoom(room("c", false))], &[Write::AddRoom(room("b", false))]]),
        Err(StoreError::Conflict)
    );
    let listed = store.room("b").unwrap().unwrap();
    assert_eq!(listed.definition, room("b", false));
    assert_eq!(store.listed_rooms("", 10).unwrap(), [(listed.clone(), 0)]);
    assert_eq!(store.listed_rooms("b\0", 10).unwrap(), []);
    assert_eq!((store.visitor(&[2; 32]), store.visitor(&[3; 32])), (Ok(Some(ana)), Ok(None)));
    listed.id
}

fn a_table_becomes_a_game_and_then_a_lesson(store: &Store, room: RoomId) {
    commit(
        store,
        &[table(1, ""), table(2, ""), table(1, "2")].map(|table| Write::SaveTable { room, table }),
    );
    assert_eq!(store.load_room(room, 1).unwrap().tables, [table(1, "2"), table(2, "")]);

    commit(
        store,
        &[
            Write::Finish { room, game: game(2, 1), unseen_by: vec![] },
            Write::Finish { room, game: game(1, 2), unseen_by: vec![ANA] },
        ],
    );
    let stored = store.load_room(room, 1).unwrap();
    assert_eq!(
        (stored.tables.len(), stored.pending.len(), stored.recent, stored.last_id),
        (0, 2, vec![game(1, 2)], 2)
    );
    assert_eq!(store.busy_rooms().unwrap(), [store.room("b").unwrap().unwrap()]);
    assert_eq!(store.rooms_awaiting(ANA), store.busy_rooms());
    assert_eq!(store.rooms_awaiting(VisitorId(123_456)), Ok(vec![]));

    let machine = MachineRow { tally: Tally { wins: 1, ..Tally::default() }, bytes: vec![0, 255] };
    commit(
        store,
        &[
            Write::AddLesson { room, lesson: lesson(1, 2) },
            Write::SaveMachine { room, machine: machine.clone() },
            Write::AddLesson { room, lesson: lesson(2, 1) },
        ],
    );
    let stored = store.load_room(room, 1).unwrap();
    assert_eq!((stored.machine, stored.lessons), (Some(machine), vec![lesson(2, 1)]));
    assert_eq!(
        store.game(room, TableId(1)).unwrap(),
        Some(GameRow { lesson: Some(2), no_lesson: None, ..game(1, 2) })
    );
    assert!(store.busy_rooms().unwrap().is_empty());
    assert_eq!(
        store.commit(&[&[Write::AddLesson { room, lesson: lesson(2, 1) }]]),
        Err(StoreError::Conflict)
    );
}

fn games_are_paged_and_filtered(store: &Store, room: RoomId) {
    let all = GameFilter::default();
    let unseen = GameFilter { visitor: Some(ANA), unseen: true, ..all };
    assert_eq!(numbers(store, room, all), [2, 1]);
    assert_eq!(
        numbers(store, room, GameFilter { after: Some(0), visitor: Some(ANA), ..all }),
        [1, 2]
    );
    assert_eq!(numbers(store, room, GameFilter { before: Some(2), ..all }), [1]);
    assert!(numbers(store, room, GameFilter { visitor: Some(VisitorId(8)), ..all }).is_empty());
    assert_eq!(numbers(store, room, unseen), [2]);
    commit(store, &[Write::MarkSeen { room, visitor: ANA, through: 2 }]);
    assert!(numbers(store, room, unseen).is_empty());
}

fn ratings_build_on_each_other(store: &Store, room: RoomId) {
    let rate = Write::Rate(RatedGame {
        room,
        table: TableId(1),
        game: "sticks".into(),
        players: [Subject::Machine(room), Subject::Visitor(ANA)],
        winner: Some(0),
    });
    let updates = commit(store, &[rate.clone(), rate]).ratings;
    assert_eq!(
        updates[0].after.map(|rating| (rating.value.round(), rating.deviation.round())),
        [(1662.0, 290.0), (1338.0, 290.0)]
    );
    assert_eq!(updates[1].before, updates[0].after);
    let stored = store.game(room, TableId(1)).unwrap().unwrap().ratings.unwrap();
    assert_eq!(stored.map(|[before, after]| (before.games, after.games)), [(1, 2); 2]);
    assert!((stored[1][1].value - updates[1].after[1].value).abs() < 1e-6);
    let standings = store.leaderboard("sticks", 0, 10).unwrap();
    assert_eq!(
        standings.iter().map(|row| (&*row.name, row.rating)).collect::<Vec<_>>(),
        [("b", updates[1].after[0]), ("ana", updates[1].after[1])]
    );
}

fn a_forgotten_visitor_leaves_games_and_lessons_without_a_name(store: &Store, room: RoomId) {
    commit(store, &[Write::ForgetVisitor(ANA)]);
    assert_eq!(
        (store.visitor(&[2; 32]), store.rating("sticks", &Subject::Visitor(ANA))),
        (Ok(None), Ok(None))
    );
    let stored = store.load_room(room, 10).unwrap();
    assert_eq!(stored.lessons, [LessonRow { visitor: None, ..lesson(2, 1) }]);
    assert_eq!(
        stored.recent.iter().map(|game| &game.table.setup.players[1]).collect::<Vec<_>>(),
        [&Player::Forgotten; 2]
    );
}

pub fn keeps_the_contract(store: &Store) {
    let room = rooms_and_visitors_are_added_whole_or_not_at_all(store);
    a_table_becomes_a_game_and_then_a_lesson(store, room);
    games_are_paged_and_filtered(store, room);
    ratings_build_on_each_other(store, room);
    hosting::keeps_the_contract(store);
    waiting::keeps_the_contract(store);
    a_forgotten_visitor_leaves_games_and_lessons_without_a_name(store, room);
}

#[test]
fn sqlite_keeps_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open_file(&folder.path().join("new/folder/test.db")).unwrap();
    keeps_the_contract(&store);
    let with_room =
        "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                     WHERE tables.type = 'table' AND columns.name = 'room'
                     AND tables.name NOT IN ('segments', 'game_visitors') ORDER BY 1";
    let found: Vec<String> =
        store.read(|db| db.all(with_room, &[], |row| row.get("name"))).unwrap();
    assert_eq!(found, sql::cleanup::TABLES_OF_A_ROOM.map(|(table, _)| table));
}
