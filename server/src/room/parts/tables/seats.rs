//! Sitting down, getting up, and returning to a seat.

use cupmachine_engine::Seat;
use cupmachine_protocol::{Event, SeatId, Seated, Terms, code};

use super::{OpenTable, Tables, Version, replay};
use crate::common::time::Time;
use crate::common::{ConnectionId, Refusal, TableId, VisitorId};
use crate::room::context::Context;
use crate::store::{Ending, NoLesson, Player, Setup, TableRow, wire};

impl Tables {
    /// Seats a visitor against the machine or an agent or, in a one-player game, alone.
    pub fn sit_against(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        key: String,
        opponent: Player,
        terms: Terms,
        no_lesson: Option<NoLesson>,
    ) -> Result<Box<Seated>, Refusal> {
        let (alone, is_machine) = (cx.is_played_alone(), opponent == Player::Machine);
        let asked = if alone { Some(Seat::First) } else { terms.seat.and_then(Seat::from_number) };
        let by_the_room = cx.settings.machine_seat.filter(|_| is_machine).map(Seat::other);
        let not_the_last = self.last_seats.get(&from).copied().map(Seat::other);
        let by_turns = Seat::BOTH[usize::from(is_machine && self.last_id.0 % 2 == 1)];
        let seat = asked.or(by_the_room).or(not_the_last).unwrap_or(by_turns);
        let mut players = if alone { Vec::new() } else { vec![opponent] };
        players.insert(seat.index(), cx.members.get(from)?.player(key));
        self.last_seats.insert(from, seat);
        let clock = terms.clock.map(wire::clock_row);
        let setup = Setup { players, clock, rated: terms.rated, no_lesson, ..Setup::default() };
        Ok(self.open(cx, setup, &[(seat, from)], None).seated(seat, from, cx.now))
    }

    /// Seats a visitor alone, before the last move of its `finished` game.
    pub fn reopen(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        key: String,
        finished: &TableRow,
        no_lesson: Option<NoLesson>,
    ) -> Result<Box<Seated>, Refusal> {
        let mut played = replay(cx.game, &finished.progress.moves).map_err(wire::storage_failed)?;
        played.undo();
        self.sit_against(cx, from, key, Player::Machine, Terms::default(), no_lesson)?;
        let table = self.find(self.last_id)?;
        played.turns().iter().for_each(|turn| drop(table.push(turn.chosen)));
        (table.progress.assisted, table.progress.undone_at, table.version) = (true, 1, 1);
        table.publish(cx, Some(from));
        Ok(table.seated(Seat::First, from, cx.now))
    }

    pub fn resume(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        wanted: SeatId,
        take_over: bool,
    ) -> Result<Box<Seated>, Refusal> {
        let visitor = cx.members.get(from)?.id;
        let table = self.find(TableId(wanted.table))?;
        let Some(seat) = table.seats_of(visitor).find(|seat| seat.number() == wanted.seat) else {
            let why = "that seat is not yours; you can watch its table";
            return Err(Refusal::new(code::NOT_SEATED, why));
        };
        let holder = table.occupants[seat.index()].connection.filter(|holder| *holder != from);
        if holder.is_some() && !take_over || table.seat_held_by(from) == Some(seat.other()) {
            let why = "you are at that table already, in this window or another; go on there";
            return Err(Refusal::new(code::SEAT_IN_USE, why));
        }
        table.seat(cx, seat, from);
        if table.played.mover() == Some(seat) {
            table.start_clock(cx);
        }
        if let Some(holder) = holder {
            cx.out.tell(holder, Event::SeatTaken(wanted));
        }
        table.set_deadline(cx);
        table.publish(cx, Some(from));
        Ok(table.seated(seat, from, cx.now))
    }

    pub fn resign(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: TableId,
    ) -> Result<(), Refusal> {
        let (_, seat) = self.held_seat(from, id)?;
        self.forfeit(cx, id, seat, Ending::Resigned);
        Ok(())
    }

    pub fn seats_of(&self, connection: ConnectionId, visitor: VisitorId, now: Time) -> Vec<Seated> {
        let seats = self.of_visitor(visitor).flat_map(|table| {
            table.seats_of(visitor).map(move |seat| *table.seated(seat, connection, now))
        });
        seats.collect()
    }

    /// A table at which the connection holds a seat, if it is still at that version.
    pub fn held_at(
        &mut self,
        from: ConnectionId,
        (id, version): Version,
    ) -> Result<&mut OpenTable, Refusal> {
        let (table, _) = self.held_seat(from, id)?;
        table.check_version(version).map(|()| table)
    }

    /// The table and seat from which a connection may act.
    pub(super) fn held_seat(
        &mut self,
        from: ConnectionId,
        id: TableId,
    ) -> Result<(&mut OpenTable, Seat), Refusal> {
        let table = self.find(id)?;
        let Some(seat) = table.seat_held_by(from) else {
            let why = format!(
                "you hold no seat at table {id}; sit down at a new one, or resume your own"
            );
            return Err(Refusal::new(code::NOT_SEATED, why));
        };
        Ok((table, seat))
    }

    /// Visits each seat that one of a visitor's connections holds.
    pub(super) fn for_seats_held(
        &mut self,
        connection: ConnectionId,
        visitor: VisitorId,
        mut visit: impl FnMut(&mut OpenTable, Seat),
    ) {
        for id in self.of_visitor.get(visitor) {
            if let Some(table) = self.open.get_mut(id)
                && let Some(seat) = table.seat_held_by(connection)
            {
                visit(table, seat);
            }
        }
    }

    pub(super) fn vacate_seats(
        &mut self,
        cx: &mut Context,
        connection: ConnectionId,
        visitor: VisitorId,
    ) {
        self.last_seats.remove(&connection);
        self.for_seats_held(connection, visitor, |table, seat| {
            let occupant = &mut table.occupants[seat.index()];
            (occupant.connection, occupant.away_since) = (None, Some(cx.now));
            table.set_deadline(cx);
            table.publish(cx, None);
        });
    }
}
