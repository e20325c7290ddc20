//! Stopping clocks when it is the server, not the player, that goes away.

use super::{ConnectionId, Room};
use crate::store::TableId;

impl Room {
    /// The room is about to be thrown away, so its next batch has each clock as it stands.
    pub(super) fn stop_all_clocks(&mut self) {
        for id in self.tables.keys().copied().collect::<Vec<_>>() {
            self.stop_clock(id);
        }
    }

    /// The node that relays this connection is going, so its visitor's clocks wait for its return.
    pub(super) fn await_return(&mut self, connection: ConnectionId) {
        let Ok(member) = self.members.get(connection) else { return };
        let tables = self.tables_with(member.visitor.id);
        let held = tables.filter_map(|table| Some((table.id, table.seat_of(connection)?)));
        for (id, seat) in held.collect::<Vec<_>>() {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            table.chairs[seat.index()].awaited = true;
            if table.played.mover() == Some(seat) {
                self.stop_clock(id);
            }
        }
    }

    fn stop_clock(&mut self, id: TableId) {
        let clock = self.tables.get_mut(&id).and_then(|table| table.clock.as_mut());
        if let Some(clock) = clock.filter(|clock| clock.deadline().is_some()) {
            clock.stop(self.now);
            self.save_table(id);
            self.set_deadline(id);
        }
    }
}
