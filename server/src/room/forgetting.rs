//! Removing every trace of a visitor from a room in memory. The store then does the same on disk.

use std::sync::Arc;

use cupmachine_protocol::{Refusal, code};

use super::Room;
use crate::store::VisitorId;

impl Room {
    pub(super) fn forget(&mut self, visitor: VisitorId) {
        self.expel(visitor, &forgotten());
        self.forget_entrant(visitor);
        let play_outs = self.play_outs.values_mut().map(|play_out| &mut play_out.setup);
        for setup in play_outs.chain(self.recent.setups_mut()) {
            Arc::make_mut(setup).forget(visitor);
        }
        for lesson in &mut self.recent_lessons {
            lesson.visitor.take_if(|giver| *giver == visitor);
        }
        self.tables_of.remove(&visitor);
        self.chat.retain(|line| line.visitor != visitor);
    }
}

pub fn forgotten() -> Refusal {
    Refusal::new(code::FORGOTTEN, "this visitor's data was deleted; connect again to start afresh")
}
