//! What a batch writes of the open tables.

use super::{OpenTable, Tables, Version};
use crate::common::TableId;
use crate::room::effects::Effects;
use crate::store::{MoveLog, TableRow, Write};

/// The log is folded into the tables' rows once it has this many lines for each open table.
const LINES_FOR_A_TABLE: u64 = 32;

#[derive(Debug, Default)]
pub(super) struct Unsaved {
    /// To be written whole with the next batch.
    pub changed: Vec<TableId>,
    /// Those that have only seen moves.
    pub moved: Vec<TableId>,
    /// The timed tables in the batch that is going to disk.
    pub being_saved: Vec<Version>,
    /// The lines in the room's log of moves.
    pub logged: u64,
}

impl Tables {
    pub fn save(&mut self, out: &mut Effects) {
        let (Unsaved { changed, moved, being_saved, logged }, room) = (&mut self.unsaved, out.room);
        being_saved.clear();
        changed.sort_unstable();
        changed.dedup();
        let mut note_clock = |table: &OpenTable| {
            being_saved.extend(table.clock.map(|_| (table.id, table.version)));
        };
        if *logged > LINES_FOR_A_TABLE * self.open.len() as u64 {
            *logged = 0;
            out.write(Write::ClearMoveLog(room));
            for table in self.open.values_mut().filter(|table| table.is_in_log) {
                out.write(Write::SaveTable { room, table: table.row_to_save() });
            }
        }
        for id in changed.drain(..) {
            let Some(table) = self.open.get_mut(&id) else { continue };
            note_clock(table);
            out.write(Write::SaveTable { room, table: table.row_to_save() });
        }
        let mut moves = MoveLog::default();
        for id in moved.drain(..) {
            let Some(table) = self.open.get_mut(&id) else { continue };
            note_clock(table);
            table.log_new_moves(&mut moves);
        }
        if moves.tables > 0 {
            *logged += u64::from(moves.tables);
            out.write(Write::LogMoves { room, number: *logged, moves });
        }
    }
}

impl OpenTable {
    pub(super) fn row_to_save(&mut self) -> TableRow {
        (self.saved_bytes, self.is_in_log) = (self.progress.moves.len(), false);
        self.row()
    }

    fn log_new_moves(&mut self, log: &mut MoveLog) {
        let unsaved = &self.progress.moves[self.saved_bytes..];
        if !unsaved.is_empty() {
            let left_ms = self.clock.map(|clock| clock.left_ms).unwrap_or_default();
            log.add(self.id, self.version, left_ms, unsaved);
            (self.saved_bytes, self.is_in_log) = (self.progress.moves.len(), true);
        }
    }
}
