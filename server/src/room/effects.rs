//! What a room's parts put out: writes, messages, jobs, timers, and facts for each other.

use std::mem;

use cupmachine_engine::Random;
use cupmachine_protocol::{Event, Extended, Reply, ServerMessage};

use super::Asker;
use super::facts::Fact;
use super::jobs::Job;
use super::timers::Timers;
use crate::audience::{Delivery, Topics};
use crate::common::time::Time;
use crate::common::{ConnectionId, Refusal, RoomId};
use crate::store::{RoomRow, Write};

/// Writes, and the messages that must wait until they are committed.
#[derive(Debug, Default)]
pub struct Batch {
    pub writes: Vec<Write>,
    pub deliveries: Vec<Delivery>,
}

#[derive(Debug)]
pub struct Effects {
    pub room: RoomId,
    pub now: Time,
    pub random: Random,
    pub timers: Timers,
    batch: Batch,
    jobs: Vec<Job>,
    /// A stack, whose top is told next.
    facts: Vec<Fact>,
    /// How many of them were there when the last was taken.
    older_facts: usize,
    stored_bytes: u64,
    /// What the store has of `stored_bytes`, which is written once a batch.
    saved_bytes: u64,
}

impl Effects {
    pub fn new(row: &RoomRow, random: Random, now: Time) -> Effects {
        Effects {
            room: row.id,
            now,
            random,
            timers: Timers::default(),
            batch: Batch::default(),
            jobs: Vec::new(),
            facts: Vec::new(),
            older_facts: 0,
            stored_bytes: row.stored_bytes,
            saved_bytes: row.stored_bytes,
        }
    }

    pub fn write(&mut self, write: Write) {
        self.batch.writes.push(write);
    }

    /// Counts bytes against the room's quota.
    pub fn charge(&mut self, bytes: u64) {
        self.stored_bytes += bytes;
    }

    pub fn stored_bytes(&self) -> u64 {
        self.stored_bytes
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        self.batch.deliveries.push(delivery);
    }

    pub fn tell(&mut self, connection: ConnectionId, event: impl Into<Extended<Event>>) {
        self.deliver(Delivery::Send(connection, event.into().map(ServerMessage::Event)));
    }

    /// Like a table's news, it gives way to a snapshot if the connection falls behind.
    pub fn publish_to(&mut self, connection: ConnectionId, event: Event) {
        let (players, topics) = ([Some(connection), None], Topics::NONE);
        self.deliver(Delivery::Publish { players, about: topics.into(), event: event.into() });
    }

    pub fn publish(&mut self, topics: Topics, event: impl Into<Extended<Event>>) {
        let event = event.into();
        self.deliver(Delivery::Publish { players: [None; 2], about: topics.into(), event });
    }

    pub fn answer(&mut self, asker: Asker, result: Result<Extended<Reply>, Refusal>) {
        self.answer_at(self.next_place(), asker, result);
    }

    /// The place of the next message, for an answer that must go ahead of it.
    pub fn next_place(&self) -> usize {
        self.batch.deliveries.len()
    }

    pub fn answer_at(
        &mut self,
        place: usize,
        asker: Asker,
        result: Result<Extended<Reply>, Refusal>,
    ) {
        let answer = Extended::answer(asker.id, result);
        self.batch.deliveries.insert(place, Delivery::Send(asker.connection, answer));
    }

    pub fn start(&mut self, job: Job) {
        self.jobs.push(job);
    }

    /// The parts are told in the order of raising, each fact with all that follows from it before the next.
    pub fn raise(&mut self, fact: Fact) {
        self.facts.push(fact);
    }

    pub fn next_fact(&mut self) -> Option<Fact> {
        self.facts[self.older_facts..].reverse();
        self.older_facts = self.facts.len().saturating_sub(1);
        self.facts.pop()
    }

    pub fn take_batch(&mut self) -> Batch {
        if mem::replace(&mut self.saved_bytes, self.stored_bytes) != self.stored_bytes {
            self.write(Write::SetStoredBytes { room: self.room, bytes: self.stored_bytes });
        }
        // A busy room's next batch is about as long, and growing it would copy every message.
        let deliveries = Vec::with_capacity(self.batch.deliveries.len());
        mem::replace(&mut self.batch, Batch { writes: Vec::new(), deliveries })
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        mem::take(&mut self.jobs)
    }
}
