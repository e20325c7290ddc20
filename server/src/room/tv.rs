//! The TV, which shows the most interesting table, and the exhibition that fills its gaps.

use std::time::Duration;

use cupmachine_protocol::{Event, ending, no_lesson};

use super::table::Table;
use super::timers::Timer;
use super::{Room, Topics};
use crate::store::{Player, Setup, TableId};

/// A table with no move for this long gives way to any that moves.
const STALE_AFTER: Duration = Duration::from_secs(30);
const EXHIBITION_PACE_MS: u32 = 1200;
const PAUSE_BETWEEN_EXHIBITIONS: Duration = Duration::from_secs(4);

impl Room {
    /// Switches to a table that has just opened or moved, if it is of a better kind.
    pub(super) fn consider_featuring(&mut self, id: TableId) {
        if self.featured == Some(id) || !self.members.anyone_follows(Topics::TV) {
            return;
        }
        let appeal = |id: TableId| self.tables.get(&id).map(|table| self.appeal(table));
        if appeal(id) > self.featured.and_then(appeal) {
            self.feature(id);
        }
    }

    pub(super) fn feature_the_best(&mut self) {
        self.featured = None;
        if !self.members.anyone_follows(Topics::TV) {
            return;
        }
        let ratings = |table: &Table| {
            table
                .chairs
                .iter()
                .filter_map(|chair| chair.rating)
                .map(|rating| rating.value as i64)
                .sum::<i64>()
        };
        let best = self
            .tables
            .values()
            .max_by_key(|table| (self.appeal(table), ratings(table), table.active_at));
        if let Some(id) = best.map(|table| table.id) {
            self.feature(id);
        }
    }

    /// Moves the TV and the exhibition on from a table that has finished.
    pub(super) fn leave_the_screen(&mut self, id: TableId) {
        if self.exhibition.take_if(|shown| *shown == id).is_some() && self.wants_exhibition() {
            self.timers.set(Timer::Exhibition, Some(self.now + PAUSE_BETWEEN_EXHIBITIONS));
        }
        if self.featured == Some(id) {
            self.feature_the_best();
        }
    }

    /// Starts the exhibition if someone watches, and stops it if nobody does.
    pub(super) fn mind_exhibition(&mut self) {
        if !self.wants_exhibition() {
            self.stop_exhibition();
        } else if self.exhibition.is_none() {
            self.timers.start(Timer::Exhibition, self.now);
        }
    }

    pub(super) fn start_exhibition(&mut self) {
        let mut players = self.settings.exhibition.clone();
        if self.random.chance(0.5) {
            players.reverse();
        }
        let reason = if players.contains(&Player::Machine) {
            no_lesson::NOT_HOST
        } else {
            no_lesson::NO_MACHINE
        };
        let setup = Setup {
            players,
            no_lesson: Some(reason.to_owned()),
            exhibition: true,
            pace_ms: EXHIBITION_PACE_MS,
            ..Setup::default()
        };
        let id = self.open_table(setup, &[]);
        self.advance(id);
    }

    pub(super) fn stop_exhibition(&mut self) {
        if let Some(id) = self.exhibition {
            self.finish(id, None, ending::STOPPED);
        }
        self.timers.set(Timer::Exhibition, None);
    }

    fn wants_exhibition(&self) -> bool {
        self.row.archive_of.is_none()
            && self.row.stored_bytes < self.limits.stored_bytes_per_room
            && !self.settings.exhibition.is_empty()
            && self.members.anyone_follows(Topics::EXHIBITION)
    }

    fn feature(&mut self, id: TableId) {
        self.featured = Some(id);
        self.publish(Topics::TV, Event::Featured(Box::new(self.view(&self.tables[&id]))));
    }

    /// Live tables first, then by how many people play, then the machine's, then matches.
    fn appeal(&self, table: &Table) -> (bool, usize, bool, bool) {
        let is_live = table.paced_until() + STALE_AFTER > self.now;
        let is_ordered = !table.setup.exhibition;
        (
            is_live,
            table.visitor_seats().count(),
            is_ordered,
            table.setup.players.contains(&Player::Machine),
        )
    }
}
