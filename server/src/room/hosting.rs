//! The host's actions that a room carries out itself, and who may be in it.

use cupmachine_protocol::{HostAction, Refusal, Reply, code, ending};

use super::settings::Pace;
use super::{ConnectionId, Room};
use crate::store::{RoomRow, VisitorId, Write, wire};

impl RoomRow {
    pub fn check_not_archive(&self) -> Result<(), Refusal> {
        match self.archive_of {
            Some(_) => Err(Refusal::new(
                code::NOT_ALLOWED,
                "an archive cannot be played or changed; copy it to a new room first",
            )),
            None => Ok(()),
        }
    }

    /// Whether a visitor other than the host may enter.
    pub fn check_door(&self, visitor: VisitorId) -> Result<(), Refusal> {
        if self.state.removed.contains(&visitor) {
            Err(removed())
        } else if self.state.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&visitor))
        {
            Err(Refusal::new(code::LOCKED, "the room is locked; ask its host to unlock it"))
        } else {
            Ok(())
        }
    }
}

fn removed() -> Refusal {
    Refusal::new(code::REMOVED, "the host has removed you from this room; ask to be let in again")
}

pub fn room_deleted() -> Refusal {
    Refusal::new(code::ROOM_DELETED, "the host has deleted this room; choose another")
}

impl Room {
    pub(super) fn host(
        &mut self,
        connection: ConnectionId,
        action: &HostAction,
    ) -> Result<Reply, Refusal> {
        let member = self.members.get(connection)?;
        member.require_host()?;
        if *action != (HostAction::Delete {}) {
            self.row.check_not_archive()?;
        }
        match *action {
            HostAction::NextRound {} => return Ok(self.next_round()),
            HostAction::Step {} => return self.step(),
            HostAction::RemoveVisitor { visitor } if visitor == member.visitor.id => {
                return Err(Refusal::new(code::NOT_ALLOWED, "that visitor is you; choose another"));
            }
            HostAction::RemoveVisitor { visitor } => {
                self.row.state.removed.insert(visitor);
                self.save_state();
                self.expel(visitor, &removed());
            }
            HostAction::ReadmitVisitor { visitor } => {
                self.row.state.removed.remove(&visitor);
                self.row
                    .state
                    .admitted
                    .iter_mut()
                    .for_each(|admitted| _ = admitted.insert(visitor));
                self.save_state();
            }
            HostAction::Delete {} => {
                self.tables.clear();
                self.write(Write::DeleteRoom(self.row.id));
                self.is_deleted = true;
            }
            _ => {
                return Err(Refusal::new(
                    code::UNSUPPORTED,
                    "a room does not carry out that action",
                ));
            }
        }
        Ok(Reply::Done {})
    }

    pub(super) fn configure(
        &mut self,
        connection: ConnectionId,
        name: &str,
        value: &str,
    ) -> Result<Reply, Refusal> {
        self.members.get(connection)?.require_host()?;
        self.row.check_not_archive()?;
        let mut settings = self.settings.clone();
        settings.set(&self.game, name, value)?;
        if settings.exhibition != self.settings.exhibition {
            for player in &settings.exhibition {
                self.built_in_player(wire::name(player))?;
            }
            self.stop_exhibition();
        }
        let before = std::mem::replace(&mut self.settings, settings);
        self.save_settings();
        if !self.settings.chat {
            self.chat.clear();
        }
        if self.settings.locked != before.locked {
            self.set_lock();
        }
        if self.settings.generates_names != before.generates_names {
            self.rename_everyone();
        }
        if self.settings.pace == Pace::Rounds
            && (self.row.state.round == 0 || ![Pace::Rounds, Pace::Paused].contains(&before.pace))
        {
            self.begin_round();
        }
        self.change_pace(before.pace);
        self.mind_exhibition();
        Ok(Reply::Room(self.info()))
    }

    /// Whether the room has been deleted. It then ignores every input.
    pub fn is_deleted(&self) -> bool {
        self.is_deleted
    }

    /// A locked room still admits those who are in it or have lately played in it.
    fn set_lock(&mut self) {
        let setups = self
            .tables
            .values()
            .map(|table| &table.setup)
            .chain(self.recent.iter().map(|game| &game.table.setup));
        let known = setups
            .flat_map(|setup| setup.visitors())
            .chain(self.entrants())
            .chain(self.members.by_visitor.keys().copied());
        self.row.state.admitted = self.settings.locked.then(|| known.collect());
        self.save_state();
    }

    /// Closes a visitor's connections, resigns its games and stops its matches.
    pub(super) fn expel(&mut self, visitor: VisitorId, reason: &Refusal) {
        for connection in self.members.connections_of(visitor) {
            self.leave(connection, Some(reason.clone()));
        }
        let own_seats = self.tables_with(visitor).map(|table| {
            (
                table.id,
                table
                    .players()
                    .find(|(_, player)| player.visitor() == Some(visitor))
                    .map(|(seat, _)| seat),
            )
        });
        for (id, seat) in own_seats.collect::<Vec<_>>() {
            match seat {
                Some(seat) => self.forfeit(id, seat, ending::RESIGNED),
                None => self.finish(id, None, ending::STOPPED),
            }
        }
        self.withdraw_entrant(visitor);
        let ordered =
            self.matches.iter().filter(|(_, series)| series.row.order.visitor == Some(visitor));
        for id in ordered.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.end_match(id);
        }
    }

    pub(super) fn save_settings(&mut self) {
        self.write(Write::SaveSettings { room: self.row.id, settings: self.settings.row() });
    }

    pub(super) fn save_state(&mut self) {
        self.write(Write::SaveRoomState { room: self.row.id, state: self.row.state.clone() });
    }
}
