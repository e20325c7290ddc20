//! Join codes, kept where every node finds them.

use std::time::Duration;

use super::Postgres;
use crate::store::StoreResult;

impl Postgres {
    /// Gives a room the code for `lifetime` from now. False if another room has it.
    pub fn hold_join_code(&self, code: &str, room: &str, lifetime: Duration) -> StoreResult<bool> {
        let hold = "INSERT INTO join_codes VALUES ($1, $2, now() + make_interval(secs => $3))
                    ON CONFLICT (code) DO UPDATE SET lapses = excluded.lapses
                    WHERE join_codes.name = $2 RETURNING code";
        self.write(|db| {
            db.run("DELETE FROM join_codes WHERE lapses < now()", &[])?;
            Ok(db.one(hold, &[&code, &room, &lifetime.as_secs_f64()], |_| Ok(()))?.is_some())
        })
    }

    pub fn room_of_join_code(&self, code: &str) -> StoreResult<Option<String>> {
        let sql = "SELECT name FROM join_codes WHERE code = $1 AND lapses >= now()";
        self.read(|db| db.one(sql, &[&code], |row| row.get("name")))
    }
}
