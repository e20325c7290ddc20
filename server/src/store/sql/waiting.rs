//! What waits for visitors in rooms that may be out of memory.

use std::collections::BTreeMap;

use super::games::table_row;
use super::read::room_row;
use super::{Row, Sql};
use crate::store::*;

/// The most games, and the most offers, that one visitor is shown.
const MOST_LISTED: u32 = 500;

/// A visitor's games in progress and stored offers in one room.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomAgenda {
    pub room: RoomRow,
    pub tables: Vec<TableRow>,
    pub invitations: Vec<InvitationRow>,
}

impl Store {
    /// The rooms in which a slow game's time is up.
    pub fn rooms_due(&self, date_ms: u64, limit: u32) -> StoreResult<Vec<String>> {
        let sql = "SELECT name FROM rooms
                   WHERE id IN (SELECT room FROM tables WHERE due_ms <> 0 AND due_ms <= $1) LIMIT $2";
        self.read(|db| db.all(sql, &[&date_ms, &limit], |row| row.get("name")))
    }

    pub fn agenda(&self, visitor: VisitorId, date_ms: u64) -> StoreResult<Vec<RoomAgenda>> {
        self.read_together(|db| {
            let mut rooms: BTreeMap<RoomId, (Vec<TableRow>, Vec<InvitationRow>)> = BTreeMap::new();
            for (room, table) in tables_of(db, visitor)? {
                rooms.entry(room).or_default().0.push(table);
            }
            let sql = "SELECT * FROM invitations WHERE (maker = $1 OR invitee = $1)
                       AND lapses_at_ms > $2 ORDER BY lapses_at_ms DESC LIMIT $3";
            let read = |row: &dyn Row| Ok((row.get("room")?, row.json("invitation")?));
            let offers: Vec<(RoomId, InvitationRow)> =
                db.all(sql, &[&visitor, &date_ms, &MOST_LISTED], read)?;
            for (room, offer) in offers.into_iter().filter(|(_, it)| it.is_listed_for(visitor)) {
                rooms.entry(room).or_default().1.push(offer);
            }
            let mut agenda = Vec::new();
            for (id, (mut tables, invitations)) in rooms {
                // A deleted room's rows stay until the cleanup comes to them.
                let sql = "SELECT * FROM rooms WHERE id = $1";
                let Some(room) = db.one(sql, &[&id], room_row)? else { continue };
                // A game that has a date is saved whole at every move.
                if tables.iter().any(|table| table.progress.due_ms.is_none()) {
                    apply_move_log(db, id, &mut tables)?;
                }
                agenda.push(RoomAgenda { room, tables, invitations });
            }
            Ok(agenda)
        })
    }
}

pub fn tables_of(db: &dyn Sql, visitor: VisitorId) -> StoreResult<Vec<(RoomId, TableRow)>> {
    let sql = "SELECT * FROM tables WHERE first_visitor <> 0 AND first_visitor = $1
               UNION SELECT * FROM tables WHERE second_visitor <> 0 AND second_visitor = $1
               ORDER BY room, id LIMIT $2";
    db.all(sql, &[&visitor, &MOST_LISTED], |row| Ok((row.get("room")?, table_row(row)?)))
}

/// Brings some of a room's tables, sorted by id, up to date. Gives the number of the log's last row.
pub fn apply_move_log(db: &dyn Sql, room: RoomId, tables: &mut [TableRow]) -> StoreResult<u64> {
    let (sql, mut last) = ("SELECT * FROM move_log WHERE room = $1 ORDER BY number", 0);
    db.for_each_row(sql, &[&room], &mut |row| {
        last = row.get("number")?;
        move_log::apply(&row.get::<String>("moves")?, tables)
    })?;
    Ok(last)
}
