//! The games in progress.

mod annotating;
mod clock;
mod dates;
mod deadlines;
mod moves;
mod offers;
mod saving;
mod seats;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Game, Move, Playthrough, Seat};
use cupmachine_protocol::{Event, Reply, TableNote, code};
use rustc_hash::FxHashMap;

pub use clock::check_clock;
pub use deadlines::Waits;
pub use offers::only_played_alone;
pub use seats::names_at_one_screen;
pub use table::{OpenTable, Watchers, replay};

use crate::common::time::Time;
use crate::common::{ConnectionId, MatchId, MultiMap, Refusal, TableId, VisitorId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, NoLesson, Setup, StoreResult, TableRow, Write, wire};
use saving::Unsaved;

/// A table, and the version of it that a request answers.
pub type Version = (TableId, u32);

#[derive(Debug, Default)]
pub struct Tables {
    open: BTreeMap<TableId, Box<OpenTable>>,
    /// The tables at which each visitor plays, or whose match it ordered.
    of_visitor: MultiMap<VisitorId, TableId>,
    /// Each connection's seat in its last game against the machine or an agent.
    last_seats: FxHashMap<ConnectionId, Seat>,
    last_id: TableId,
    unsaved: Unsaved,
    /// The moves that have been played here, by their proper text, which spares parsing them again.
    known_moves: FxHashMap<String, Move>,
}

/// A game that has ended, and is yet to be recorded.
#[derive(Debug)]
pub struct ClosedTable {
    pub row: TableRow,
    pub played: Playthrough,
    pub winner: Option<Seat>,
    pub ending: Ending,
    /// The players who were not there to be told.
    pub absent: Vec<VisitorId>,
    pub watchers: Watchers,
}

impl Tables {
    pub fn restore(
        cx: &Context,
        rows: Vec<TableRow>,
        logged: u64,
        last_id: u64,
    ) -> StoreResult<Tables> {
        let unsaved = Unsaved { logged, ..Unsaved::default() };
        let mut tables = Tables { last_id: TableId(last_id), unsaved, ..Tables::default() };
        for row in rows {
            tables.add(OpenTable::restore(cx, row)?);
        }
        Ok(tables)
    }

    pub fn get(&self, id: TableId) -> Option<&OpenTable> {
        self.open.get(&id).map(Box::as_ref)
    }

    /// Oldest first.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &OpenTable> {
        self.open.values().map(Box::as_ref)
    }

    pub fn of_visitor(&self, visitor: VisitorId) -> impl Iterator<Item = &OpenTable> {
        self.of_visitor.get(visitor).iter().filter_map(|id| self.get(*id))
    }

    pub fn page(&self, now: Time, after: Option<u64>, limit: Option<u32>) -> Reply {
        let (first, size) = (after.map_or(0, |id| id.saturating_add(1)), wire::page_size(limit));
        let page = self.open.range(TableId(first)..).take(size as usize + 1);
        let mut tables: Vec<_> = page.map(|(_, table)| table.view(now)).collect();
        let next = wire::cut_page(&mut tables, size, |table| table.id);
        Reply::Tables { tables, next }
    }

    /// For a message that shows these tables. `None` if there is nothing to say of any.
    pub fn notes(
        &self,
        cx: &Context,
        ids: impl IntoIterator<Item = TableId>,
    ) -> Option<Vec<TableNote>> {
        let mut notes = Vec::from_iter(ids.into_iter().filter_map(|id| self.get(id)?.note(cx)));
        notes.sort_by_key(|note| note.table);
        notes.dedup();
        Some(notes).filter(|notes| !notes.is_empty())
    }

    pub fn last_id(&self) -> TableId {
        self.last_id
    }

    pub fn new_match_id(&mut self) -> MatchId {
        self.last_id.0 += 1;
        MatchId(self.last_id.0)
    }

    /// Opens a table, and tells its spectators and whoever ordered it. The caller tells its players.
    pub fn open(
        &mut self,
        cx: &mut Context,
        setup: Setup,
        seated: &[(Seat, ConnectionId)],
        orderer: Option<ConnectionId>,
    ) -> &OpenTable {
        let opening = setup.fixture.iter().flat_map(|fixture| &fixture.opening);
        let played = Playthrough::replay(cx.game.clone(), opening)
            .expect("an opening is made of legal moves");
        self.last_id.0 += 1;
        let mut table = OpenTable::new(cx, self.last_id, Arc::new(setup), played);
        table.orderer = orderer;
        for (seat, connection) in seated {
            table.seat(cx, *seat, *connection);
        }
        if table.keeps_a_visitor_waiting() && table.setup.fixture.is_none() && seated.len() < 2 {
            table.wait_for_both(cx.now);
        }
        table.setup.visitors().for_each(|visitor| cx.own_changed(visitor));
        let watchers = Watchers { players: [orderer, None], ..table.watchers() };
        watchers.tell(cx, table.with_note(cx, Event::Table(Box::new(table.view(cx.now)))));
        self.unsaved.changed.push(table.id);
        cx.presence_changed();
        cx.out.raise(Fact::TurnBegan(table.id));
        self.add(table)
    }

    pub fn close(&mut self, cx: &mut Context, id: TableId, winner: Option<Seat>, ending: Ending) {
        let Some(table) = self.open.remove(&id) else { return };
        table.setup.visitors().for_each(|visitor| self.of_visitor.remove(visitor, id));
        cx.out.timers.set(Timer::Table(id), None);
        cx.out.timers.set(Timer::Due(id), None);
        cx.presence_changed();
        cx.out.raise(Fact::TableClosed(Box::new(table.close(cx.now, winner, ending))));
    }

    /// Removes a table that nobody plays at or watches, and keeps no record of it.
    pub fn discard(&mut self, cx: &mut Context, id: TableId) {
        self.open.remove(&id);
        cx.out.timers.set(Timer::Table(id), None);
        cx.out.write(Write::DiscardTable { room: cx.out.room, id });
        // After a restart its id may be used again, so its moves must leave the log now.
        self.unsaved.logged = u64::MAX;
        cx.presence_changed();
    }

    /// Names the connection that hears of a match's table in place of players.
    pub fn set_orderer(&mut self, id: TableId, orderer: Option<ConnectionId>) {
        self.open.entry(id).and_modify(|table| table.orderer = orderer);
    }

    pub fn set_on_tv(&mut self, id: TableId, is_on_tv: bool) {
        self.open.entry(id).and_modify(|table| table.is_on_tv = is_on_tv);
    }

    /// `machine_at` gives the machine that plays a seat, if one does.
    pub fn on<'a>(
        &mut self,
        cx: &mut Context,
        fact: &Fact,
        machine_at: impl FnOnce(&Setup, Seat) -> Option<&'a Arc<Machine>>,
    ) {
        match *fact {
            Fact::TurnBegan(id) | Fact::TableWoke(id) => self.advance(cx, id, machine_at),
            Fact::Loaded => self.open.keys().for_each(|id| cx.out.raise(Fact::TableWoke(*id))),
            Fact::Committed(_) => self.start_clocks(cx),
            Fact::SettingsChanged { ref before } if before.pace != cx.settings.pace => {
                self.change_pace(cx, before.is_paused())
            }
            Fact::Left { connection, visitor } => self.vacate_seats(cx, connection, visitor),
            Fact::Expelled(visitor) => self.end_games_of(cx, visitor),
            Fact::MachineReplaced => self.stop_teaching(cx),
            _ => {}
        }
    }

    fn add(&mut self, table: OpenTable) -> &OpenTable {
        table.setup.visitors().for_each(|visitor| self.of_visitor.insert(visitor, table.id));
        self.open.entry(table.id).or_insert(Box::new(table))
    }

    fn forfeit(&mut self, cx: &mut Context, id: TableId, loser: Seat, ending: Ending) {
        let winner = cx.game.seats().iter().copied().find(|seat| *seat != loser);
        self.close(cx, id, winner, ending);
    }

    fn end_games_of(&mut self, cx: &mut Context, visitor: VisitorId) {
        let seats =
            self.of_visitor(visitor).map(|table| (table.id, table.seats_of(visitor).next()));
        for (id, seat) in seats.collect::<Vec<_>>() {
            match seat {
                Some(seat) => self.forfeit(cx, id, seat, Ending::Resigned),
                None => self.close(cx, id, None, Ending::Stopped),
            }
        }
    }

    /// The balls of the games under way were drawn from cups that are gone.
    fn stop_teaching(&mut self, cx: &mut Context) {
        for table in self.open.values_mut().filter(|table| table.setup.no_lesson.is_none()) {
            Arc::make_mut(&mut table.setup).no_lesson = Some(NoLesson::Undone);
            cx.out.write(Write::SaveSetup { room: cx.out.room, table: table.row_to_save() });
            table.publish(cx, None);
        }
    }

    fn find(&mut self, id: TableId) -> Result<&mut OpenTable, Refusal> {
        let existed = (TableId(1)..=self.last_id).contains(&id);
        self.open.get_mut(&id).map(Box::as_mut).ok_or_else(|| {
            if existed {
                Refusal::new(code::GAME_OVER, format!("game {id} is over; start another"))
            } else {
                let why = format!("this room has no table {id}; list its tables to find one");
                Refusal::new(code::UNKNOWN_TABLE, why)
            }
        })
    }
}
