//! The promise itself: a room's messages pass only once its writes are on disk.

use crate::audience::Delivery;
use crate::room::Room;
use crate::store::Write;

/// What to do next for a room.
#[derive(Debug)]
pub enum Passage {
    /// Commit these, then [`Gate::open`].
    Commit(Vec<Write>),
    /// Nothing is unsaved, so these can go out at once.
    Announce(Vec<Delivery>),
}

/// Lets one batch at a time go to disk, and holds its messages meanwhile.
#[derive(Debug, Default)]
pub struct Gate {
    held: Option<Vec<Delivery>>,
}

impl Gate {
    /// `None` while a commit is under way. The room then goes on gathering its next batch.
    pub fn next(&mut self, room: &mut Room) -> Option<Passage> {
        if self.is_shut() {
            return None;
        }
        let batch = room.take_batch();
        if batch.writes.is_empty() {
            return Some(Passage::Announce(batch.deliveries));
        }
        self.held = Some(batch.deliveries);
        Some(Passage::Commit(batch.writes))
    }

    /// The messages that waited for the commit which has just succeeded.
    pub fn open(&mut self) -> Vec<Delivery> {
        self.held.take().unwrap_or_default()
    }

    pub fn is_shut(&self) -> bool {
        self.held.is_some()
    }
}
