//! How much of the disk a room and each visitor have used, and the limits on that.

use cupmachine_protocol::{Refusal, code};

use super::{ConnectionId, Room};
use crate::store::{GameRow, Write};

/// About what a game's rows and index entries take besides its moves, which are kept up to three times.
const BYTES_OF_A_GAME: u64 = 600;

/// Refuses a visitor who has stored all that it may.
pub fn check_visitor_quota(stored_bytes: u64, limit: u64) -> Result<(), Refusal> {
    if stored_bytes < limit {
        return Ok(());
    }
    let message = format!(
        "your games and rooms fill the {} MiB that a visitor may store here; ask the server's operator for more",
        limit >> 20
    );
    Err(Refusal::new(code::LIMIT_REACHED, message))
}

impl Room {
    pub(super) fn check_quotas(&self, connection: ConnectionId) -> Result<(), Refusal> {
        let limit = self.limits.stored_bytes_per_room;
        if self.row.stored_bytes >= limit {
            let message = format!(
                "this room has filled the {} MiB that a room may store here; play in another",
                limit >> 20
            );
            return Err(Refusal::new(code::LIMIT_REACHED, message));
        }
        check_visitor_quota(
            self.members.get(connection)?.stored_bytes,
            self.limits.stored_bytes_per_visitor,
        )
    }

    pub(super) fn charge_for_game(&mut self, game: &GameRow) {
        let bytes = BYTES_OF_A_GAME + 3 * game.table.progress.moves.len() as u64;
        self.row.stored_bytes += bytes;
        for visitor in game.table.setup.visitors() {
            self.members.update(visitor, |member| member.stored_bytes += bytes);
            self.write(Write::ChargeVisitor { visitor, bytes });
        }
    }
}
