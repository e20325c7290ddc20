//! What a room asks of the world.

use std::collections::BTreeSet;
use std::fmt;

use cupmachine_engine::agents::Cancel;
use cupmachine_protocol::{Event, Refusal, Reply, RequestId, ServerMessage};

use super::{ConnectionId, Delivery, Room, Topics};
use crate::store::{TableId, Write};

/// Writes, and the messages that must wait until they are committed.
#[derive(Debug, Default)]
pub struct Batch {
    pub writes: Vec<Write>,
    pub deliveries: Vec<Delivery>,
}

/// Work for the thinking pool.
pub struct Job {
    pub cancel: Cancel,
    pub run: Box<dyn FnOnce() -> Continuation + Send>,
}

/// What to do with the result of a [`Job`], back in the room.
pub struct Continuation(Box<dyn FnOnce(&mut Room) + Send>);

impl Continuation {
    pub fn new(then: impl FnOnce(&mut Room) + Send + 'static) -> Continuation {
        Continuation(Box::new(then))
    }

    pub(super) fn resume(self, room: &mut Room) {
        (self.0)(room);
    }
}

#[derive(Debug, Default)]
pub(super) struct Effects {
    batch: Batch,
    /// A table is written once a batch, however many moves it saw.
    changed_tables: BTreeSet<TableId>,
    /// The timed tables in the batch that is going to disk, each with its version there.
    pub turns_being_saved: Vec<(TableId, u32)>,
    jobs: Vec<Job>,
    /// What the store has of the room's stored bytes, which are also written once a batch.
    pub saved_bytes: u64,
}

impl Room {
    /// All that was decided since the last batch. Take the next only once this one is committed.
    pub fn take_batch(&mut self) -> Batch {
        let mut batch = std::mem::take(&mut self.effects.batch);
        if std::mem::replace(&mut self.effects.saved_bytes, self.row.stored_bytes)
            != self.row.stored_bytes
        {
            batch
                .writes
                .push(Write::SetStoredBytes { room: self.row.id, bytes: self.row.stored_bytes });
        }
        let changed = std::mem::take(&mut self.effects.changed_tables);
        let still_open = changed.iter().filter_map(|id| self.tables.get(id));
        let timed = still_open.clone().filter(|table| table.clock.is_some());
        self.effects.turns_being_saved = timed.map(|table| (table.id, table.version)).collect();
        batch.writes.extend(
            still_open.map(|table| Write::SaveTable { room: self.row.id, table: table.row() }),
        );
        batch
    }

    /// Work that can start at once.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.effects.jobs)
    }

    pub(super) fn write(&mut self, write: Write) {
        if let Write::SaveMachine { machine, .. } = &write {
            self.row.stored_bytes += machine.bytes.len() as u64;
        }
        self.effects.batch.writes.push(write);
    }

    pub(super) fn save_table(&mut self, id: TableId) {
        self.effects.changed_tables.insert(id);
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        self.effects.batch.deliveries.push(delivery);
    }

    pub(super) fn tell(&mut self, connection: ConnectionId, event: Event) {
        self.deliver(Delivery::Send(connection, ServerMessage::Event(event)));
    }

    pub(super) fn publish(&mut self, topics: Topics, event: Event) {
        self.deliver(Delivery::Publish { players: [None; 2], table: None, topics, event });
    }

    /// Runs a request. A reply with state goes ahead of the events that build on it. `done` goes
    /// behind them, so that whoever has it has also seen what the request did.
    pub(super) fn answer_with(
        &mut self,
        connection: ConnectionId,
        id: RequestId,
        act: impl FnOnce(&mut Room) -> Result<Reply, Refusal>,
    ) {
        let ahead = self.effects.batch.deliveries.len();
        let result = act(self);
        let has_state = result.as_ref().is_ok_and(|reply| *reply != Reply::Done {});
        let place = if has_state { ahead } else { self.effects.batch.deliveries.len() };
        let answer = ServerMessage::answer(id, result);
        self.effects.batch.deliveries.insert(place, Delivery::Send(connection, answer));
    }

    /// Runs `work` on the thinking pool, then `then` here. Neither runs once `cancel` is raised.
    pub(super) fn think<T: Send + 'static>(
        &mut self,
        cancel: Cancel,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Room, T) + Send + 'static,
    ) {
        let cancelled = cancel.clone();
        let run = move || {
            let result = work();
            Continuation::new(move |room| {
                if !cancelled.is_cancelled() {
                    then(room, result);
                }
            })
        };
        self.effects.jobs.push(Job { cancel, run: Box::new(run) });
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Job").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

impl fmt::Debug for Continuation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Continuation")
    }
}

/// Cancels a job when dropped, so that work never outlives what it was for.
#[derive(Debug, Default)]
pub(super) struct Thinking(pub Cancel);

impl Drop for Thinking {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
