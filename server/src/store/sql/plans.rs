//! Holds SQLite to the indexes that keep a request's cost apart from the size of its room.

use std::cell::RefCell;

use super::{Params, Row, Sql, games, waiting, write};
use crate::store::contract::ANA;
use crate::store::*;

/// Notes how each statement would be run, and runs none.
struct Planner<'a>(&'a dyn Sql, RefCell<Vec<String>>);

impl Sql for Planner<'_> {
    fn run(&self, sql: &str, params: Params) -> StoreResult<()> {
        let explain = format!("EXPLAIN QUERY PLAN {sql}");
        self.1
            .borrow_mut()
            .extend(self.0.all(&explain, params, |row| row.get::<String>("detail"))?);
        Ok(())
    }

    fn for_each_row(
        &self,
        sql: &str,
        params: Params,
        _: &mut dyn FnMut(&dyn Row) -> StoreResult<()>,
    ) -> StoreResult<()> {
        self.run(sql, params)
    }
}

#[test]
fn a_visitors_games_are_found_without_going_through_the_rooms() {
    let store = Store::in_memory("plans");
    store.commit(&[&[Write::AddRoom(contract::room("r", false))]]).unwrap();
    let room = store.room("r").unwrap().unwrap().id;
    let plan = |work: &dyn Fn(&dyn Sql) -> StoreResult<()>| {
        let explain = |db: &dyn Sql| {
            let planner = Planner(db, RefCell::default());
            work(&planner).map(|()| planner.1.take().join("\n"))
        };
        store.read(explain).unwrap()
    };
    for (unseen, index) in [(false, "game_visitors USING PRIMARY KEY"), (true, "unseen_games")] {
        let filter = GameFilter { visitor: Some(ANA), unseen, ..GameFilter::default() };
        let plan = plan(&|db| games::games(db, room, filter).map(drop));
        assert!(plan.contains(index) && plan.contains("(room=? AND number=?)"), "{plan}");
        assert!(plan.contains("lessons_of_games (run=? AND game=?"), "{plan}");
    }
    let seats = plan(&|db| waiting::tables_of(db, ANA).map(drop));
    assert!(seats.contains("first_seats") && seats.contains("second_seats"), "{seats}");
    let seen = Write::MarkSeen { room, visitor: ANA, through: 1 };
    let plan = plan(&|db| write::apply(db, &seen, &mut Committed::default()));
    assert!(plan.contains("unseen_games") && plan.contains("AND number=?)"), "{plan}");
}
