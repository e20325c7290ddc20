//! The host's say over when games are played: pausing, rounds, single draws, and tables each.

use cupmachine_protocol::{Event, Refusal, Reply, code};

use super::settings::Pace;
use super::table::Table;
use super::{ConnectionId, Room, Topics};
use crate::common::time::Time;
use crate::store::{Player, TableId};

impl Room {
    pub(super) fn check_not_paused(&self) -> Result<(), Refusal> {
        match self.settings.pace {
            Pace::Paused => Err(Refusal::new(
                code::PAUSED,
                "the host has paused the room; wait until it goes on",
            )),
            _ => Ok(()),
        }
    }

    /// Whether the room's pace lets this connection's visitor start a game.
    pub(super) fn check_pace(&self, connection: ConnectionId) -> Result<(), Refusal> {
        self.row.check_not_archive()?;
        self.check_not_paused()?;
        self.check_quotas(connection)?;
        let member = self.members.get(connection)?;
        if member.is_host {
            return Ok(());
        }
        let visitor = member.visitor.id;
        let seeks = self.seekers.iter().filter(|seeker| seeker.seek.from.id == visitor).count();
        if let Some(most) = self.settings.tables_each
            && self.tables_with(visitor).count() + seeks >= most as usize
        {
            let message = format!(
                "this room allows each visitor {most} at a time; finish or resign your game first"
            );
            return Err(Refusal::new(code::LIMIT_REACHED, message));
        }
        let finished = self.recent.iter().map(|game| (game.table.id, &game.table.setup));
        let mut games =
            self.tables_with(visitor).map(|table| (table.id, &table.setup)).chain(finished);
        let round_began = self.row.state.round_began_after;
        if self.settings.pace == Pace::Rounds
            && (seeks > 0
                || games.any(|(id, setup)| {
                    id > round_began && setup.visitors().any(|player| player == visitor)
                }))
        {
            return Err(Refusal::new(
                code::PAUSED,
                "you have had this round's game; wait for the host to start the next round",
            ));
        }
        Ok(())
    }

    pub(super) fn next_round(&mut self) -> Reply {
        let before = std::mem::replace(&mut self.settings.pace, Pace::Rounds);
        self.begin_round();
        self.save_settings();
        self.change_pace(before);
        Reply::Room(self.info())
    }

    pub(super) fn begin_round(&mut self) {
        self.row.state.round += 1;
        self.row.state.round_began_after = self.last_id;
        self.save_state();
    }

    /// Lets the machine draw once: at the table on the TV if it waits there, else at the oldest.
    pub(super) fn step(&mut self) -> Result<Reply, Refusal> {
        if self.settings.pace != Pace::Steps {
            return Err(Refusal::new(
                code::NOT_ALLOWED,
                "the machine draws by itself; set the room's pace to steps first",
            ));
        }
        let waits = |table: &&Table| {
            table
                .played
                .mover()
                .is_some_and(|mover| table.setup.players[mover.index()] == Player::Machine)
        };
        let featured = self.featured.and_then(|id| self.tables.get(&id));
        let id = featured.into_iter().chain(self.tables.values()).find(waits).map(|table| table.id);
        let id = id.ok_or_else(|| {
            Refusal::new(
                code::NOT_ALLOWED,
                "it is not the machine's turn at any table; play a move against it first",
            )
        })?;
        self.draw_for_machine(id);
        self.advance(id);
        Ok(Reply::Done {})
    }

    /// Tells the room its settings, and stops or restarts every table if the pace has changed.
    pub(super) fn change_pace(&mut self, before: Pace) {
        self.publish(Topics::ROOM, Event::Room(self.info()));
        if before == self.settings.pace {
            return;
        }
        for id in self.tables.keys().copied().collect::<Vec<TableId>>() {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            if self.settings.pace == Pace::Paused {
                table.pause(self.now);
                self.save_table(id);
            } else if before == Pace::Paused {
                table.unpause(self.now);
            }
            self.publish_table(id, &[]);
            self.advance(id);
        }
        self.pair_those_waiting();
        if before == Pace::Paused {
            self.unpause_tournament();
        }
    }
}

impl Table {
    fn pause(&mut self, now: Time) {
        self.thinking = None;
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
        }
    }

    /// Phones sleep while a teacher talks, so every grace period starts afresh.
    fn unpause(&mut self, now: Time) {
        for chair in &mut self.chairs {
            chair.away_since = chair.away_since.map(|_| now);
        }
        self.active_at = now;
        self.start_clock(now);
    }
}
