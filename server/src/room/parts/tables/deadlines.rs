//! When clocks run, and what it costs to be late or away.

use cupmachine_engine::{Random, Seat};
use cupmachine_protocol::Event;

use super::clock::Clock;
use super::table::Occupant;
use super::{OpenTable, Tables};
use crate::common::time::Time;
use crate::common::{ConnectionId, TableId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, FaultKind, FaultRow};

/// How long each table has waited for its visitors, which the store does not know.
#[derive(Debug)]
pub struct Waits(Vec<(TableId, Wait)>);

type Wait = (Option<Clock>, [Occupant; 2], Time);

impl Tables {
    /// Whether no machine or agent is about to move.
    pub fn is_at_rest(&self, now: Time) -> bool {
        self.all().all(|table| table.search.is_none() && table.paced_until() <= now)
    }

    pub fn waits(&self) -> Waits {
        let wait = |table: &OpenTable| (table.clock, table.occupants, table.active_at);
        Waits(
            self.all()
                .filter(|table| !table.goes_by_date())
                .map(|table| (table.id, wait(table)))
                .collect(),
        )
    }

    pub fn resume_waits(&mut self, Waits(waits): Waits) {
        for (id, wait) in waits {
            if let Some(table) = self.open.get_mut(&id) {
                (table.clock, table.occupants, table.active_at) = wait;
            }
        }
    }

    pub fn check_deadlines(&mut self, cx: &mut Context, id: TableId) {
        let Some(table) = self.open.get(&id) else { return };
        match table.next_loss(cx).filter(|(time, ..)| *time <= cx.now) {
            Some((_, seat, Ending::Timeout)) => self.penalise(cx, id, seat, FaultKind::Late),
            Some((.., Ending::Stopped)) => self.close(cx, id, None, Ending::Stopped),
            Some((_, seat, ending)) => self.forfeit(cx, id, seat, ending),
            None => cx.out.raise(Fact::TableWoke(id)),
        }
    }

    /// The room is about to be thrown away, so its next batch has each clock as it stands.
    pub fn stop_clocks(&mut self, cx: &mut Context) {
        self.unsaved
            .changed
            .extend(self.open.values_mut().filter_map(|table| table.stop_clock(cx)));
    }

    /// Clients count clocks and grace periods down for themselves, so after a stall theirs are wrong.
    pub fn correct_countdowns(&mut self, cx: &mut Context) {
        for table in self.open.values_mut() {
            if table.goes_by_date() {
                self.unsaved.changed.extend(table.follow_date(cx).then_some(table.id));
                cx.out.raise(Fact::TableWoke(table.id));
            }
            if table.clock.is_some() || table.occupants.iter().any(|one| one.away_since.is_some()) {
                table.publish(cx, None);
            }
        }
    }

    /// The server is why this connection is going, so its visitor's clocks wait for its return.
    pub fn await_return(&mut self, cx: &mut Context, connection: ConnectionId) {
        let (Ok(member), mut stopped) = (cx.members.get(connection), Vec::new()) else { return };
        self.for_seats_held(connection, member.id, |table, seat| {
            table.occupants[seat.index()].is_awaited = true;
            if table.played.mover() == Some(seat) {
                stopped.extend(table.stop_clock(cx));
            }
        });
        self.unsaved.changed.extend(stopped);
    }

    /// A turn's clock waits until the turn is on disk, for only then is its player told.
    pub(super) fn start_clocks(&mut self, cx: &mut Context) {
        for (id, version) in self.unsaved.being_saved.drain(..) {
            if let Some(table) = self.open.get_mut(&id).filter(|table| table.version == version) {
                table.start_clock(cx);
                table.set_deadline(cx);
            }
        }
    }

    pub(super) fn change_pace(&mut self, cx: &mut Context, was_paused: bool) {
        for table in self.open.values_mut() {
            if cx.settings.is_paused() {
                table.search = None;
                self.unsaved.changed.extend(table.stop_clock(cx));
            } else if was_paused {
                // Phones sleep while a teacher talks, so every grace period starts afresh.
                for occupant in &mut table.occupants {
                    occupant.away_since = occupant.away_since.map(|_| cx.now);
                }
                table.active_at = cx.now;
                table.start_clock(cx);
            }
            if table.goes_by_date() && table.follow_date(cx) {
                self.unsaved.changed.push(table.id);
            }
            table.publish(cx, None);
            cx.out.raise(Fact::TableWoke(table.id));
        }
    }

    /// Ends the game or, if its tournament says so, plays a random move. Either way the turn is over,
    /// so an answer that is still on its way finds another version of the table.
    pub(super) fn penalise(&mut self, cx: &mut Context, id: TableId, seat: Seat, kind: FaultKind) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let replaces = table.setup.fixture.as_ref().map(|fixture| fixture.replaces);
        let ply = table.played.turns().len() as u32;
        table.progress.faults.extend(replaces.map(|_| FaultRow { ply, seat: seat.number(), kind }));
        let replacement = (replaces == Some(true)).then(|| table.played.legal_moves());
        let Some(chosen) =
            replacement.and_then(|legal| Random::seeded(table.next_seed(cx)).pick(legal))
        else {
            let ending = match kind {
                FaultKind::Late => Ending::Timeout,
                FaultKind::Illegal => Ending::Illegal,
            };
            return self.forfeit(cx, id, seat, ending);
        };
        table.clock.iter_mut().for_each(|clock| clock.skip_turn(seat));
        let (version, seat, fault) = (table.version, seat.number(), kind.to_string());
        table.watchers().tell(cx, Event::MoveReplaced { table: id.0, version, seat, fault });
        self.unsaved.changed.push(id);
        self.play(cx, id, chosen, None, None);
    }
}

impl OpenTable {
    /// Starts the mover's time, if it is a timed visitor whom the table is not waiting for.
    pub(super) fn start_clock(&mut self, cx: &Context) {
        let mover = self.visitor_to_move().filter(|_| !self.is_clock_stopped(cx));
        if let (Some(clock), Some(seat)) = (&mut self.clock, mover) {
            clock.start(seat, cx.now);
        }
    }

    pub(super) fn is_clock_stopped(&self, cx: &Context) -> bool {
        let is_awaited =
            |seat: Seat| self.occupants[seat.index()].is_awaited && !self.setup.is_slow();
        self.clock.is_some()
            && (self.progress.waiting
                || cx.settings.is_paused()
                || self.visitor_to_move().is_some_and(is_awaited))
    }

    /// Gives the table's id if its clock was running, for then it must be saved.
    fn stop_clock(&mut self, cx: &mut Context) -> Option<TableId> {
        let is_slow = self.setup.is_slow();
        self.clock.as_mut().filter(|clock| clock.deadline().is_some() && !is_slow)?.stop(cx.now);
        self.set_deadline(cx);
        Some(self.id)
    }

    pub(super) fn set_deadline(&self, cx: &mut Context) {
        let pace = Some(self.paced_until()).filter(|until| *until > cx.now);
        let next = self.next_loss(cx).map(|(time, ..)| time).into_iter().chain(pace).min();
        let timer = if self.goes_by_date() { Timer::Due(self.id) } else { Timer::Table(self.id) };
        cx.out.timers.ring_by(timer, next.filter(|_| !cx.settings.is_paused()));
    }

    /// When the next visitor loses by doing nothing, who, and how.
    fn next_loss(&self, cx: &Context) -> Option<(Time, Seat, Ending)> {
        if self.goes_by_date() {
            let ending = if self.progress.waiting { Ending::Stopped } else { Ending::Timeout };
            return Some((self.due(cx)?, self.played.mover()?, ending));
        }
        let late = match self.clock {
            Some(clock) => clock.deadline(),
            None => {
                self.visitor_to_move().map(|seat| (seat, self.active_at + cx.limits.idle_table))
            }
        };
        let away = Seat::BOTH.into_iter().filter_map(|seat| {
            Some((self.occupants[seat.index()].away_since? + self.grace, seat, Ending::Abandoned))
        });
        let losses = late.map(|(seat, time)| (time, seat, Ending::Timeout)).into_iter().chain(away);
        // Of two who left together, it is the mover who loses.
        losses.min_by_key(|(time, seat, _)| (*time, self.played.mover() != Some(*seat)))
    }
}
