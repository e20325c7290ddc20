//! Stored offers of a game.

use super::{Json, Sql};
use crate::store::*;

impl Store {
    /// In whatever state, unless it has lapsed.
    pub fn invitation(
        &self,
        room: RoomId,
        id: SeekId,
        date_ms: u64,
    ) -> StoreResult<Option<InvitationRow>> {
        let sql = "SELECT * FROM invitations WHERE room = $1 AND id = $2 AND lapses_at_ms > $3";
        self.read(|db| db.one(sql, &[&room, &column(id), &date_ms], |row| row.json("invitation")))
    }
}

/// Those that have not become games, in the order of lapsing.
pub fn of_room(db: &dyn Sql, room: RoomId) -> StoreResult<Vec<InvitationRow>> {
    let sql = "SELECT * FROM invitations WHERE room = $1 ORDER BY lapses_at_ms";
    let mut rows: Vec<InvitationRow> = db.all(sql, &[&room], |row| row.json("invitation"))?;
    rows.retain(|row| !matches!(row.state, InvitationState::Taken(_)));
    Ok(rows)
}

pub fn save(db: &dyn Sql, room: RoomId, row: &InvitationRow) -> StoreResult<()> {
    let sql = "INSERT INTO invitations VALUES ($1, $2, $3, $4, $5, $6)
               ON CONFLICT (room, id) DO UPDATE SET lapses_at_ms = $5, invitation = $6";
    let id = column(row.id);
    db.run(sql, &[&room, &id, &row.from.id, &row.invitee(), &row.lapses_at_ms, &Json(row)])
}

pub fn remove(db: &dyn Sql, room: RoomId, id: SeekId) -> StoreResult<()> {
    db.run("DELETE FROM invitations WHERE room = $1 AND id = $2", &[&room, &column(id)])
}

fn column(id: SeekId) -> i64 {
    id.0.cast_signed()
}
