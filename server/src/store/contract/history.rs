//! Rooms that share their lessons must read as if each had a whole copy of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const SNAPSHOT_EVERY: u64 = 150;
const GAME_EVERY: u64 = 40;

/// What a room should read as. A lesson's `learned_at_ms` tells it from every other.
#[derive(Clone, Default)]
struct Expected {
    lessons: Vec<LessonRow>,
    games: Vec<TableId>,
}

struct Model<'a> {
    store: &'a Store,
    random: StdRng,
    rooms: BTreeMap<RoomId, Expected>,
    visitors: Vec<VisitorId>,
    last_id: u64,
}

fn snapshot_after(lesson: &LessonRow) -> Option<MachineRow> {
    lesson.number.is_multiple_of(SNAPSHOT_EVERY).then(|| MachineRow {
        tally: Tally { wins: lesson.number, ..Tally::default() },
        bytes: lesson.learned_at_ms.to_le_bytes().into(),
    })
}

fn count(store: &Store, rows: &str) -> u64 {
    let sql = format!("SELECT count(*) AS rows FROM {rows}");
    store.read(|db| db.one(&sql, &[], |row| row.get("rows"))).unwrap().unwrap()
}

impl<'a> Model<'a> {
    fn new(store: &'a Store, seed: u64) -> Model<'a> {
        let (random, last_id) = (StdRng::seed_from_u64(seed), seed << 32);
        let mut model = Model { store, random, rooms: BTreeMap::new(), visitors: vec![], last_id };
        (0..3).for_each(|_| model.add_visitor());
        model
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn add_visitor(&mut self) {
        let (id, token_hash) = (VisitorId(self.next_id()), self.random.random());
        let visitor = VisitorRow { id, name: id.to_string() };
        commit(self.store, &[Write::AddVisitor { visitor, token_hash }]);
        self.visitors.push(id);
    }

    fn add_room(&mut self, from: Option<RoomId>) -> RoomId {
        let to = room(&self.next_id().to_string(), false);
        let name = to.name.clone();
        let (write, mut lessons) = match from {
            Some(from) => {
                (Write::CopyRoom { from, to, is_archive: false }, self.rooms[&from].lessons.clone())
            }
            None => (Write::AddRoom(to), Vec::new()),
        };
        let rows = count(self.store, "lessons");
        commit(self.store, &[write]);
        assert_eq!(count(self.store, "lessons"), rows);
        lessons.iter_mut().for_each(|lesson| lesson.table = TableId(0));
        let id = self.store.room(&name).unwrap().unwrap().id;
        self.rooms.insert(id, Expected { lessons, games: Vec::new() });
        id
    }

    fn teach(&mut self, room: RoomId, lessons: u64) {
        let mut writes = Vec::new();
        for _ in 0..lessons {
            let (id, visitor) = (self.next_id(), self.visitors[self.random.random_range(0..3)]);
            let expected = self.rooms.get_mut(&room).unwrap();
            let number = expected.lessons.len() as u64 + 1;
            let lesson =
                LessonRow { visitor: Some(visitor), learned_at_ms: id, ..lesson(number, id) };
            writes.push(Write::AddLesson { room, lesson: lesson.clone() });
            writes.extend(
                snapshot_after(&lesson).map(|machine| Write::SaveMachine { room, machine }),
            );
            expected.lessons.push(lesson);
            if id.is_multiple_of(GAME_EVERY) {
                expected.games.push(TableId(id));
                let mut game = game(id, expected.games.len() as u64);
                (game.lesson, game.no_lesson) = (Some(number), None);
                Arc::make_mut(&mut game.table.setup).players[1] =
                    Player::Visitor { id: visitor, name: "named".into(), key: "k".into() };
                writes.push(Write::Finish { room, game, unseen_by: vec![] });
            }
        }
        commit(self.store, &writes);
    }

    fn cut(&mut self, room: RoomId, kept: Option<u64>, draft: Option<DraftId>) {
        commit(self.store, &[Write::CutLessons { room, kept, draft }]);
        self.rooms.get_mut(&room).unwrap().lessons.truncate(kept.unwrap_or(0) as usize);
    }

    /// Drafts the lessons after `kept` without one visitor's, and may forget another meanwhile.
    fn undo(&mut self, room: RoomId, kept: u64) {
        let later = self.rooms[&room].lessons[kept as usize..].iter();
        let others = later.filter(|lesson| lesson.visitor != Some(self.visitors[1])).cloned();
        let renumber = |(lesson, number)| LessonRow { number, ..lesson };
        let (lessons, draft) =
            (Vec::from_iter(others.zip(kept + 1..).map(renumber)), DraftId::random());
        let forgotten = self.random.random_bool(0.3).then(|| self.forget());
        self.clean_up();
        let mut writes = vec![Write::BeginDraft(draft)];
        writes.extend(
            lessons.chunks(300).map(|part| Write::DraftLessons { draft, lessons: part.into() }),
        );
        let snapshots = lessons.iter().filter_map(snapshot_after);
        writes.extend(snapshots.map(|machine| Write::DraftSnapshot { draft, machine }));
        commit(self.store, &writes);
        if self.random.random_bool(0.3) {
            commit(self.store, &[Write::DiscardDraft(draft)]);
            return;
        }
        self.cut(room, Some(kept), Some(draft));
        self.rooms.get_mut(&room).unwrap().lessons.extend(lessons);
        forgotten.into_iter().for_each(|visitor| self.expect_forgotten(visitor));
    }

    fn forget(&mut self) -> VisitorId {
        let visitor = self.visitors.remove(0);
        commit(self.store, &[Write::ForgetVisitor(visitor)]);
        self.expect_forgotten(visitor);
        self.add_visitor();
        visitor
    }

    fn expect_forgotten(&mut self, visitor: VisitorId) {
        for lesson in self.rooms.values_mut().flat_map(|room| &mut room.lessons) {
            lesson.visitor.take_if(|giver| *giver == visitor);
        }
    }

    fn delete(&mut self, room: RoomId) {
        commit(self.store, &[Write::DeleteRoom(room)]);
        self.rooms.remove(&room);
    }

    fn clean_up(&self) {
        while self.store.clean_up().unwrap() {}
    }

    fn act(&mut self) {
        if self.rooms.is_empty() {
            let room = self.add_room(None);
            self.teach(room, 950);
        }
        let (&room, expected) =
            self.rooms.iter().nth(self.random.random_range(0..self.rooms.len())).unwrap();
        let count = expected.lessons.len() as u64;
        // Often at the edge of a block.
        let kept = self
            .random
            .random_range(count / 2..=count)
            .min([999, 1000, count][self.random.random_range(0..3)]);
        match self.random.random_range(0..14) {
            0..4 => self.teach(room, 330),
            4..6 if self.rooms.len() < 4 => drop(self.add_room(Some(room))),
            4..7 => self.delete(room),
            7..9 => self.cut(room, Some(kept), None),
            9..11 => self.undo(room, kept),
            11 => self.cut(room, None, None),
            12 => drop(self.forget()),
            _ => drop(self.store.clean_up().unwrap()),
        }
    }

    fn check(&self, room: RoomId, Expected { lessons, games }: &Expected) {
        let (store, count) = (self.store, lessons.len());
        let page = |range: Range<usize>| {
            let read = store.lessons(room, range.start as u64, range.len() as u32).unwrap();
            assert!(read.iter().map(|(lesson, _)| lesson).eq(&lessons[range]));
        };
        page(0..count);
        page(count / 3..count / 2);
        assert_eq!(store.machine_after(room, u64::MAX).unwrap(), Err(count as u64));
        let snapshots =
            lessons.iter().filter_map(snapshot_after).map(|machine| machine.tally.games());
        assert_eq!(store.snapshot_lessons(room).unwrap(), BTreeSet::from_iter(snapshots));
        for last in [count / 2, count] {
            let past = store.machine_after(room, last as u64).unwrap().unwrap();
            assert_eq!(past.snapshot, lessons[..last].iter().rev().find_map(snapshot_after));
            assert_eq!(past.lessons, lessons[last - last % SNAPSHOT_EVERY as usize..last]);
        }
        let trainers = store.trainers(room, 9).unwrap();
        for &visitor in &self.visitors {
            let given =
                Vec::from_iter(lessons.iter().filter(|lesson| lesson.visitor == Some(visitor)));
            let counted = trainers.iter().find(|(row, _)| row.id == visitor);
            assert_eq!(counted.map_or(0, |(_, lessons)| *lessons), given.len() as u64);
            assert_eq!(
                store.first_lesson_by(room, visitor),
                Ok(given.first().map(|lesson| lesson.number))
            );
        }
        let stored =
            store.games(room, GameFilter { limit: u32::MAX, ..GameFilter::default() }).unwrap();
        assert!(stored.iter().rev().map(|game| &game.table.id).eq(games));
        for game in stored {
            let lesson = lessons.iter().find(|lesson| lesson.table == game.table.id);
            assert_eq!(game.lesson, lesson.map(|lesson| lesson.number));
            assert_eq!(game.no_lesson, lesson.is_none().then_some(NoLesson::Undone));
            assert!(game.table.setup.visitors().all(|id| self.visitors.contains(&id)));
        }
        assert_eq!(store.game_without_its_lesson(room), Ok(None));
    }

    /// Nothing of a forgotten visitor stays, and at last nothing at all.
    fn empty(mut self) {
        (0..3).for_each(|_| _ = self.forget());
        self.clean_up();
        for rows in ["lessons WHERE visitor IS NOT NULL", "games WHERE setup LIKE '%named%'"] {
            assert_eq!(count(self.store, rows), 0, "{rows}");
        }
        while let Some(&room) = self.rooms.keys().next() {
            self.delete(room);
        }
        self.clean_up();
        for table in
            "lessons machines trainers segments drafts cleanups games game_visitors".split(' ')
        {
            assert_eq!(count(self.store, table), 0, "{table}");
        }
    }
}

/// The store must have no rooms, and is left with none.
pub fn reads_as_whole_copies_would(store: &Store, seeds: Range<u64>) {
    for seed in seeds {
        println!("seed {seed}");
        let mut model = Model::new(store, seed);
        for _ in 0..40 {
            model.act();
            model.rooms.iter().for_each(|(room, expected)| model.check(*room, expected));
        }
        model.empty();
    }
}

#[test]
fn sqlite_reads_shared_lessons_as_whole_copies() {
    reads_as_whole_copies_would(&Store::in_memory("sharing"), 2..4);
}

#[test]
fn no_commit_changes_many_rows_however_many_lessons_it_concerns() {
    let store = Store::in_memory("steps");
    let Store::Sqlite(file) = &store else { panic!() };
    let changes = || file.write(|db| Ok(db.total_changes())).unwrap();
    let mut model = Model::new(&store, 1);
    let room = model.add_room(None);
    model.teach(room, 10_000);

    let before = changes();
    let copy = model.add_room(Some(room));
    model.cut(room, Some(5000), None);
    model.cut(room, None, None);
    model.forget();
    [room, copy].into_iter().for_each(|room| model.delete(room));
    assert!(changes() - before < 40, "{}", changes() - before);

    let mut last = changes();
    while file.write(|db| sql::cleanup::step(db)).unwrap() {
        assert!(changes() - std::mem::replace(&mut last, changes()) < 500);
    }
    model.empty();
}
