//! A visitor's own affairs, gathered from the parts. A snapshot and an event are built alike, so
//! what a client shows cannot differ from what it would show on entering again.

use cupmachine_protocol::{Event, LastGame, Own, SeatId};

use super::Room;
use super::parts::chat;
use crate::common::time::to_ms;
use crate::common::{ConnectionId, Refusal, TableId, VisitorId};
use crate::store::{Write, wire};

impl Room {
    pub(super) fn own(&self, visitor: VisitorId) -> Own {
        let (hosting, last) = (&self.base.hosting, self.results.last_of(visitor));
        let tables = || self.tables.of_visitor(visitor);
        let seats = tables().flat_map(|table| {
            table.seats_of(visitor).map(|seat| SeatId { table: table.id().0, seat: seat.number() })
        });
        let games = (tables().map(|table| (table.id(), table.setup())))
            .chain(last.map(|game| (game.table.id, &*game.table.setup)));
        let offers = self.pairing.listed_for(visitor);
        Own {
            offers: offers.map(|row| wire::invitation(&hosting.row().definition, row)).collect(),
            seats: seats.collect(),
            chats: games.filter_map(|(id, setup)| chat::of_table(id, setup)).collect(),
            last: last.map(|game| LastGame {
                record: hosting.record(game),
                summary: wire::summary(game),
            }),
            grace_ms: to_ms(self.base.limits.grace),
        }
    }

    pub(super) fn publish_own(&mut self, visitor: VisitorId) {
        let own = Box::new(self.own(visitor));
        for connection in self.base.members.following_own(visitor) {
            self.base.out.publish_to(connection, Event::Own(own.clone()));
        }
    }

    /// The players may go on talking when their game is over.
    pub(super) fn say_at_table(
        &mut self,
        from: ConnectionId,
        id: TableId,
        typed: &str,
    ) -> Result<(), Refusal> {
        let cx = &mut self.base.context();
        let last = self.results.last_of(cx.members.get(from)?.id).map(|game| &game.table);
        let Some(mut row) = last.filter(|row| row.id == id).cloned() else {
            return self.tables.say(cx, from, id, typed);
        };
        chat::say_at_table(cx, &mut row.setup, from, typed)?;
        self.results.amend(cx, id, |game| game.table.setup = row.setup.clone());
        cx.out.write(Write::SaveGameSetup { room: cx.out.room, table: row });
        Ok(())
    }

    pub fn check_name(&self, visitor: VisitorId, name: &str) -> Result<(), Refusal> {
        self.base.members.check_name(visitor, &self.base.hosting.name_for(visitor, name))
    }
}
