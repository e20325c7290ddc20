//! Leaving memory while nobody is there, whatever games are waiting.

use super::Room;
use super::parts::chat::Chat;
use super::parts::tables::Waits;
use super::timers::{Timer, Timers};
use crate::common::time::Time;

/// About what an empty room holds, and each of its tables.
const ROOM_BYTES: usize = 16 << 10;
const TABLE_BYTES: usize = 4 << 10;

/// What the store lacks of a room at rest. With it, nobody can tell that the room was out of memory.
#[derive(Debug)]
pub struct Dormant {
    waits: Waits,
    timers: Timers,
    chat: Chat,
}

impl Room {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let tables = self.tables.all().len() * TABLE_BYTES;
        let machines = self.teaching.bytes() + self.loans.bytes() + self.tournaments.bytes();
        ROOM_BYTES
            + tables
            + self.results.bytes()
            + machines
            + self.coach.bytes()
            + self.roll.bytes()
    }

    /// Whether nobody is there, and nothing will happen before the next deadline.
    pub fn is_at_rest(&self) -> bool {
        let is_paused = self.base.hosting.settings().is_paused();
        self.base.members.visitors().len() == 0
            && self.teaching.is_idle()
            && self.loans.is_idle()
            && self.tv.is_idle()
            && (is_paused
                || self.tables.is_at_rest(self.base.out.now) && self.tournaments.is_idle())
    }

    /// Whether it has work that is worth finishing, but that its next load would take up again.
    pub fn has_spare_work(&self) -> bool {
        self.teaching.is_testing()
    }

    /// Whether nothing will happen until someone enters, or a date comes that the store has.
    pub fn is_idle(&self) -> bool {
        self.is_at_rest() && !self.base.out.timers.any(Timer::ends_a_wait)
    }

    /// For a room at rest, with all its writes committed. An idle room leaves nothing.
    pub fn fall_dormant(self) -> Option<Dormant> {
        if self.is_idle() {
            return None;
        }
        let mut timers = self.base.out.timers;
        timers.retain(Timer::ends_a_wait);
        Some(Dormant { waits: self.tables.waits(), timers, chat: self.chat })
    }

    /// For a room that has just been loaded.
    pub fn wake(&mut self, Dormant { waits, timers, chat }: Dormant) {
        self.tables.resume_waits(waits);
        self.base.out.timers.retain(|timer| !timer.ends_a_wait());
        self.base.out.timers.extend(timers);
        self.chat = chat;
    }
}

impl Dormant {
    /// When the room must be loaded, even if nobody comes.
    pub fn deadline(&self) -> Option<Time> {
        self.timers.next()
    }
}
