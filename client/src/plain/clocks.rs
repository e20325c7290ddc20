//! The clocks, read at the moment when a line shows them.

use std::time::Duration;

use cupmachine_protocol::{RoomInfo, Table};
use tokio::time::Instant;

use crate::narration::clock_reading;
use crate::text::{Ink, Line};

/// Knows how far the mover's time has run since the server last gave it.
#[derive(Debug, Default)]
pub(super) struct Clocks {
    given_at: Option<Instant>,
    is_paused: bool,
}

impl Clocks {
    /// Notes that the server has just given the table's times.
    pub fn set(&mut self) {
        self.given_at = Some(Instant::now());
    }

    pub fn follow_pace(&mut self, room: &RoomInfo) {
        self.is_paused = room.settings.get("pace").is_some_and(|pace| pace == "paused");
    }

    /// What a seat has left now, if it is timed.
    pub fn left_ms(&self, table: &Table, seat: u8) -> Option<u32> {
        let left = (*table.left_ms.get(usize::from(seat))?)?;
        let is_running =
            !self.is_paused && table.turn.as_ref().is_some_and(|turn| turn.seat == seat);
        let spent = self.given_at.filter(|_| is_running).map_or(Duration::ZERO, |at| at.elapsed());
        Some(left.saturating_sub(spent.as_millis().try_into().unwrap_or(u32::MAX)))
    }

    /// `Clocks: ada 2:58, grace 3:00`, to go under the board of a timed game.
    pub fn line(&self, table: &Table) -> Option<Line> {
        let readings = (0..).zip(&table.players).filter_map(|(seat, player)| {
            Some(format!("{} {}", player.name, clock_reading(self.left_ms(table, seat)?)))
        });
        let readings = readings.collect::<Vec<_>>().join(", ");
        (!readings.is_empty()).then(|| Line::of(format!("Clocks: {readings}"), Ink::Faint))
    }
}
