//! Removing every trace of a visitor from a room in memory. The store then does the same on disk.

use std::sync::Arc;

use cupmachine_protocol::{Refusal, code, ending};

use super::Room;
use crate::store::VisitorId;

impl Room {
    pub(super) fn forget(&mut self, visitor: VisitorId) {
        for connection in self.members.connections_of(visitor) {
            self.leave(connection, Some(forgotten()));
        }
        let own_seats = self.tables_with(visitor).map(|table| {
            (
                table.id,
                table
                    .players()
                    .find(|(_, player)| player.visitor() == Some(visitor))
                    .map(|(seat, _)| seat),
            )
        });
        for (id, seat) in own_seats.collect::<Vec<_>>() {
            match seat {
                Some(seat) => self.forfeit(id, seat, ending::RESIGNED),
                None => self.finish(id, None, ending::STOPPED),
            }
        }
        let ordered =
            self.matches.iter().filter(|(_, series)| series.row.order.visitor == Some(visitor));
        for id in ordered.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.end_match(id);
        }
        let play_outs = self.play_outs.values_mut().map(|play_out| &mut play_out.setup);
        for setup in play_outs.chain(self.recent.iter_mut().map(|game| &mut game.table.setup)) {
            Arc::make_mut(setup).forget(visitor);
        }
        self.tables_of.remove(&visitor);
        self.chat.retain(|line| line.visitor != visitor);
    }
}

pub fn forgotten() -> Refusal {
    Refusal::new(code::FORGOTTEN, "this visitor's data was deleted; connect again to start afresh")
}
