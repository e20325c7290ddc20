//! The budget for the rooms in memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cupmachine_protocol::code;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::common::Refusal;

/// A room's size is known only once it is loaded, so this many can overshoot the budget.
const LOADS_AT_ONCE: usize = 4;
/// The part of the budget that empty rooms may hold in case someone returns.
const LINGERING_PART: usize = 16;

#[derive(Debug)]
pub struct Memory {
    budget: usize,
    rooms: AtomicUsize,
    used: AtomicUsize,
    lingering: AtomicUsize,
    loads: Semaphore,
}

/// What one room holds, until it is dropped.
#[derive(Debug)]
pub struct Share<'a> {
    memory: &'a Memory,
    bytes: usize,
    lingering: usize,
    is_a_rooms: bool,
}

impl Memory {
    pub fn new(budget: usize) -> Memory {
        let [rooms, used, lingering] = Default::default();
        Memory { budget, rooms, used, lingering, loads: Semaphore::new(LOADS_AT_ONCE) }
    }

    /// How many rooms are in memory, and their bytes.
    pub fn totals(&self) -> (usize, usize) {
        (self.rooms.load(Relaxed), self.used.load(Relaxed))
    }

    /// Waits for a turn to load a room, which lasts as long as the permit.
    pub async fn admit(&self) -> Result<(Share<'_>, Option<SemaphorePermit<'_>>), Refusal> {
        let turn = self.loads.acquire().await.ok();
        if self.used.load(Relaxed) >= self.budget {
            let why = format!(
                "the rooms in use fill the {} MiB of memory that this server gives them; try again shortly, or play in a room where people are",
                self.budget >> 20
            );
            return Err(Refusal::new(code::LIMIT_REACHED, why).because("server_full"));
        }
        self.rooms.fetch_add(1, Relaxed);
        Ok((Share { memory: self, bytes: 0, lingering: 0, is_a_rooms: true }, turn))
    }

    /// For work that can wait, and so only while half the budget is free.
    pub fn spare(&self) -> Option<Share<'_>> {
        let share = || Share { memory: self, bytes: 0, lingering: 0, is_a_rooms: false };
        (self.used.load(Relaxed) < self.budget / 2).then(share)
    }
}

impl Share<'_> {
    pub fn resize(&mut self, bytes: usize) {
        replace(&self.memory.used, &mut self.bytes, bytes);
    }

    /// Whether there is space for the room to stay a while, empty as it is.
    pub fn linger(&mut self) -> bool {
        let others = self.memory.lingering.load(Relaxed) - self.lingering;
        let fits = others + self.bytes <= self.memory.budget / LINGERING_PART;
        replace(&self.memory.lingering, &mut self.lingering, if fits { self.bytes } else { 0 });
        fits
    }

    pub fn stop_lingering(&mut self) {
        replace(&self.memory.lingering, &mut self.lingering, 0);
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.resize(0);
        self.stop_lingering();
        self.memory.rooms.fetch_sub(self.is_a_rooms.into(), Relaxed);
    }
}

/// Changes one part of a total.
fn replace(total: &AtomicUsize, part: &mut usize, new: usize) {
    if new != *part {
        total.fetch_add(new.wrapping_sub(std::mem::replace(part, new)), Relaxed);
    }
}
