//! The list of a class.

use super::{Json, Sql};
use crate::store::*;

pub fn of_room(db: &dyn Sql, room: RoomId) -> StoreResult<Vec<PupilRow>> {
    db.all("SELECT pupil FROM pupils WHERE room = $1", &[&room], |row| row.json("pupil"))
}

pub fn save(db: &dyn Sql, room: RoomId, pupil: &PupilRow) -> StoreResult<()> {
    let sql = "INSERT INTO pupils VALUES ($1, $2, $3)
               ON CONFLICT (room, visitor) DO UPDATE SET pupil = $3";
    db.run(sql, &[&room, &pupil.visitor, &Json(pupil)])
}

pub fn remove(db: &dyn Sql, room: RoomId, visitor: VisitorId) -> StoreResult<()> {
    db.run("DELETE FROM pupils WHERE room = $1 AND visitor = $2", &[&room, &visitor])
}
