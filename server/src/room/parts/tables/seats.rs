//! Sitting down, getting up, and returning to a seat.

use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::{Event, SeatId, Seated, Terms, code};

use super::{OpenTable, Tables, Version, replay};
use crate::common::time::{Time, to_ms};
use crate::common::{ConnectionId, Refusal, TableId, VisitorId, names};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::parts::chat;
use crate::room::timers::Timer;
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

    /// Gives one connection both seats, under these names.
    pub fn sit_at_one_screen(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        key: String,
        names: [String; 2],
        terms: Terms,
    ) -> Result<Box<Seated>, Refusal> {
        let id = cx.members.get(from)?.id;
        let setup = Setup {
            players: names.map(|name| Player::Visitor { id, name, key: key.clone() }).into(),
            clock: terms.clock.map(wire::clock_row),
            no_lesson: Some(NoLesson::NoMachine),
            one_screen: true,
            ..Setup::default()
        };
        let table = self.open(cx, setup, &Seat::BOTH.map(|seat| (seat, from)), None);
        Ok(table.seated(Seat::First, from, cx.now))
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
        let sits_opposite =
            !table.setup.one_screen && table.seat_held_by(from) == Some(seat.other());
        if holder.is_some() && !take_over || sits_opposite {
            let why = "you are at that table already, in this window or another; go on there";
            return Err(Refusal::new(code::SEAT_IN_USE, why));
        }
        let (id, one_screen) = (table.id, table.setup.one_screen);
        let mut is_changed = false;
        for seat in [seat].into_iter().chain(one_screen.then_some(seat.other())) {
            table.seat(cx, seat, from);
            is_changed |= table.progress.back_by_ms[seat.index()].take().is_some();
        }
        let begins = table.begin_if_both_are_here(cx.now);
        if begins || one_screen || table.played.mover() == Some(seat) {
            table.start_clock(cx);
        }
        if let Some(holder) = holder {
            cx.out.tell(holder, Event::SeatTaken(wanted));
        }
        table.set_deadline(cx);
        table.publish(cx, Some(from));
        let seated = table.seated(seat, from, cx.now);
        self.unsaved.changed.extend((is_changed || begins).then_some(id));
        Ok(seated)
    }

    /// For a seat that answers no request.
    pub fn tell_seated(&self, cx: &mut Context, connection: ConnectionId, seated: Box<Seated>) {
        if let Some(table) = self.get(TableId(seated.table.id)) {
            cx.out.tell(connection, table.with_note(cx, Event::Seated(seated)));
        }
    }

    /// Ends a game with no result, unless every player has moved.
    pub fn abort(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: TableId,
    ) -> Result<(), Refusal> {
        let (table, _) = self.held_seat(from, id)?;
        let has_begun = cx.game.seats().iter().all(|seat| table.played.moves_by(*seat) > 0);
        if has_begun || table.setup.fixture.is_some() {
            let why = "a game can be aborted only before both have moved, and never in a tournament; play on or resign";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("too_late_to_abort"));
        }
        self.close(cx, id, None, Ending::Stopped);
        Ok(())
    }

    pub fn say(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: TableId,
        typed: &str,
    ) -> Result<(), Refusal> {
        chat::say_at_table(cx, &mut self.find(id)?.setup, from, typed)?;
        self.unsaved.changed.push(id);
        Ok(())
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
            let Some(table) = self.open.get_mut(id) else { continue };
            for seat in Seat::BOTH {
                if table.occupants[seat.index()].connection == Some(connection) {
                    visit(table, seat);
                }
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
        let mut changed = Vec::new();
        self.for_seats_held(connection, visitor, |table, seat| {
            table.occupants[seat.index()].connection = None;
            if table.goes_by_date() {
                return;
            }
            if table.was_never_joined_by(seat) {
                table.wait_for_both(cx.now);
                cx.out.timers.set(Timer::Table(table.id), None);
                cx.out.raise(Fact::TableWoke(table.id));
            } else {
                table.occupants[seat.index()].away_since = Some(cx.now);
                table.progress.back_by_ms[seat.index()] =
                    Some(cx.date_ms() + u64::from(to_ms(table.grace)));
                table.set_deadline(cx);
            }
            table.publish(cx, None);
            changed.push(table.id);
        });
        self.unsaved.changed.extend(changed);
    }
}

/// The visitor's name and its guest's, by seat.
pub fn names_at_one_screen(
    cx: &Context,
    from: ConnectionId,
    guest: Option<&str>,
    terms: Terms,
) -> Result<[String; 2], Refusal> {
    if cx.is_played_alone() {
        return Err(cx.played_alone());
    }
    let member = cx.members.get(from)?;
    // A room that names its visitors shows no name of their own choosing.
    let guest =
        names::visitor_name(guest.filter(|_| !cx.settings.generates_names).unwrap_or("guest"))?;
    let taken = names::likeness(&member.name);
    let guest = names::numbered(&guest, member.id, |name| names::likeness(name) != taken);
    let mut names = [member.name.clone(), guest];
    names.rotate_left(terms.seat.unwrap_or(0).into());
    Ok(names)
}
