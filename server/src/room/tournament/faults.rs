//! What a late or illegal answer costs.

use cupmachine_engine::Seat;
use cupmachine_protocol::{Event, ending};

use crate::audience::Topics;
use crate::room::Room;
use crate::room::standings::fault_name;
use crate::store::{FaultKind, FaultRow, TableId};

impl Room {
    /// Ends the game or, if its tournament says so, plays a random move. Either way the turn is over,
    /// so an answer that is still on its way finds another version of the table.
    pub(in crate::room) fn penalise(&mut self, id: TableId, seat: Seat, kind: FaultKind) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let replaces = table.setup.fixture.as_ref().map(|fixture| fixture.replaces);
        let ply = table.played.turns().len() as u32;
        table.faults.extend(replaces.map(|_| FaultRow { ply, seat: seat.number(), kind }));
        let replacement = (replaces == Some(true)).then(|| table.played.legal_moves());
        let Some(chosen) = replacement.and_then(|legal| self.random.pick(legal)) else {
            let how = match kind {
                FaultKind::Late => ending::TIMEOUT,
                FaultKind::Illegal => ending::ILLEGAL,
            };
            return self.forfeit(id, seat, how);
        };
        table.clock.iter_mut().for_each(|clock| clock.skip_turn(seat));
        let event = Event::MoveReplaced {
            table: id,
            version: table.version,
            seat: seat.number(),
            fault: fault_name(kind).to_owned(),
        };
        self.deliver(self.table_event(&self.tables[&id], Topics::NONE, event));
        self.play(id, chosen, None, None);
        self.advance(id);
    }
}
