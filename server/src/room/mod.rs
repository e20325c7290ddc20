//! A room's logic, as a plain state machine: an [`Input`] and the time go in, and a [`Batch`] of
//! writes and messages, [`Job`]s and the next deadline come out. It has no socket, disk or clock.
//!
//! All its state is in its [`parts`]. The room itself only routes: a request, a timer or a job's
//! result to the part that it is for, and each [`Fact`] that a part raises to all the parts.
//!
//! The room runs ahead of the disk. That is safe because a batch's messages are held back until its
//! writes, and all earlier ones, are committed, and because a room whose commit fails is thrown away.

pub mod annotations;
mod class;
mod context;
mod dormancy;
mod effects;
mod facts;
#[cfg(test)]
pub mod fixtures;
mod host;
mod input;
mod jobs;
mod new_games;
mod own;
mod parts;
mod players;
mod requests;
mod snapshot;
#[cfg(test)]
mod tests;
mod timers;

use std::ops::ControlFlow;

use cupmachine_engine::AnyGame;

pub use context::{Environment, check_visitor_quota};
pub use dormancy::Dormant;
pub use input::{Asker, Found, Input, Query};
#[cfg(test)]
pub use jobs::Job;
pub use jobs::{JobDone, JobGuard, Priority};
pub use parts::hosting::{Settings, room_deleted};
pub use parts::loans::Lent;
pub use parts::members::{Arrival, forgotten, not_host};
pub use parts::results::RECENT_GAMES;
pub use parts::roll::MOST_PUPILS;
pub use parts::teaching::{Inquiry, Learner, MachineView, Revision, milestone};
pub use parts::tournament::{FrozenMachine, TournamentOrder, standings};
pub use players::MachineSpec;
pub use snapshot::Activity;

use crate::common::time::Time;
use crate::store::{Loan, RoomRow, StoreError, StoreResult, StoredMachine, StoredRoom};
use context::Base;
use effects::{Batch, Effects};
use facts::Fact;
use jobs::JobResult;
use parts::chat::Chat;
use parts::coach::Coach;
use parts::commentary::Commentary;
use parts::hosting::Hosting;
use parts::loans::Loans;
use parts::matches::Matches;
use parts::pairing::Pairing;
use parts::results::Results;
use parts::roll::Roll;
use parts::tables::Tables;
use parts::teaching::Teaching;
use parts::tournament::Tournaments;
use parts::tv::Tv;
use timers::Timer;

#[derive(Debug)]
pub struct Room {
    base: Base,
    tables: Tables,
    results: Results,
    teaching: Teaching,
    pairing: Pairing,
    matches: Matches,
    tournaments: Tournaments,
    tv: Tv,
    loans: Loans,
    commentary: Commentary,
    coach: Coach,
    chat: Chat,
    roll: Roll,
}

impl Room {
    /// Rebuilds a room and sets its games going. Every visitor is away, from now.
    pub fn load(
        row: RoomRow,
        stored: StoredRoom,
        environment: Environment,
        now: Time,
    ) -> StoreResult<Room> {
        let game: AnyGame =
            row.definition.game.parse().map_err(|cause| StoreError::damaged("room", cause))?;
        let Environment { limits, budgets, calendar, random } = environment;
        let (out, hosting) = (Effects::new(&row, random, now), Hosting::restore(&game, row)?);
        let mut base =
            Base { game, limits, budgets, calendar, hosting, members: Default::default(), out };
        let cx = &mut base.context();
        let tables = Tables::restore(cx, stored.tables, stored.logged, stored.last_id)?;
        let tv = Tv::restore(cx, &tables, &stored.recent);
        let mut room = Room {
            results: Results::restore(stored.recent),
            teaching: Teaching::restore(
                cx,
                StoredMachine {
                    snapshot: stored.machine,
                    lessons: stored.lessons,
                    measured: stored.measured,
                },
                stored.level,
                stored.pending,
            )?,
            pairing: Pairing::restore(cx, stored.invitations),
            matches: Matches::restore(cx, stored.matches, &tables),
            tournaments: Tournaments::restore(cx, stored.tournament, &tables)?,
            tv,
            loans: Loans::default(),
            commentary: Commentary::default(),
            coach: Coach::default(),
            chat: Chat::default(),
            roll: Roll::restore(stored.pupils),
            tables,
            base,
        };
        room.announce(Fact::Loaded);
        Ok(room)
    }

    pub fn handle(&mut self, input: Input, now: Time) {
        if self.is_deleted() {
            return;
        }
        self.base.out.now = now;
        // First, so that a move which comes after its deadline finds the game over.
        while let Some(timer) = self.base.out.timers.pop_due(now) {
            self.ring(timer);
            self.settle();
        }
        match input {
            Input::Query(asker, query) => self.answer(asker, query),
            Input::Renamed { connection, name } => {
                self.base.members.rename(&mut self.base.out, &self.base.hosting, connection, name)
            }
            Input::Resync(connection) => self.resync(connection),
            Input::Displaced(connection) => {
                self.tables.await_return(&mut self.base.context(), connection)
            }
            Input::Left(connection) => {
                self.base.members.remove(&mut self.base.out, connection, None)
            }
            Input::Forget(visitor) => {
                self.base.members.expel(&mut self.base.out, visitor, &forgotten());
                self.base.out.raise(Fact::Forgotten(visitor));
            }
            Input::JobDone(done) => match done.outcome() {
                ControlFlow::Continue(job) => self.base.out.start(job),
                ControlFlow::Break(result) => result.into_iter().for_each(|one| self.take(one)),
            },
            Input::Lent(loan, lent) => {
                self.loans.receive(&mut self.base.context(), &mut self.tables, *loan, lent)
            }
            Input::Committed(committed) => self.base.out.raise(Fact::Committed(committed)),
            Input::Closing => self.tables.stop_clocks(&mut self.base.context()),
            Input::Stalled => self.tables.correct_countdowns(&mut self.base.context()),
            Input::Tick => {}
            #[cfg(test)]
            Input::Panic => panic!("a fault in the room's logic"),
        }
        self.settle();
    }

    /// All that was decided since the last batch. Take the next only once this one is committed.
    pub fn take_batch(&mut self) -> Batch {
        self.tables.save(&mut self.base.out);
        self.base.out.take_batch()
    }

    /// Work that can start at once.
    pub fn take_jobs(&mut self) -> Vec<jobs::Job> {
        self.base.out.take_jobs()
    }

    /// Machines to fetch. Each must be answered by an [`Input::Lent`].
    pub fn take_loans(&mut self) -> Vec<Loan> {
        self.loans.take_wanted()
    }

    /// When the room next needs an [`Input::Tick`].
    pub fn deadline(&self) -> Option<Time> {
        self.base.out.timers.next()
    }

    /// A deleted room ignores every input.
    pub fn is_deleted(&self) -> bool {
        self.base.hosting.is_deleted()
    }

    fn ring(&mut self, timer: Timer) {
        let (cx, tables) = (&mut self.base.context(), &mut self.tables);
        match timer {
            Timer::Table(id) | Timer::Due(id) => tables.check_deadlines(cx, id),
            Timer::Match(id) => self.matches.end(cx, tables, id),
            Timer::NextGame(_) => self.matches.start_games(cx, tables),
            Timer::Absence => self.tournaments.check_absences(cx, tables),
            Timer::Standings => self.tournaments.publish_standings(cx),
            Timer::Pairing => self.pairing.pair_those_waiting(cx, tables),
            Timer::Invitations => self.pairing.drop_lapsed(cx),
            Timer::Exhibition => self.tv.start_exhibition(cx, tables),
            Timer::ExhibitionUnwatched => self.tv.discard_exhibition(cx, tables),
            Timer::Presence => self.publish_presence(),
            Timer::Class => self.publish_roll(),
        }
    }

    fn take(&mut self, result: JobResult) {
        let cx = &mut self.base.context();
        match result {
            JobResult::AgentMoved(id, answer) => self.tables.play_answer(cx, id, answer),
            JobResult::MachineMoved(id, thought) => self.tables.play_draw(cx, id, *thought),
            JobResult::Judged(id, found) => {
                found.into_iter().for_each(|row| self.tables.annotate(cx, id, *row))
            }
            JobResult::Teaching(result) => self.teaching.take(cx, result),
            JobResult::Advised(advised) => self.coach.answer(cx, &mut self.tables, *advised),
        }
    }

    fn announce(&mut self, fact: Fact) {
        self.base.out.raise(fact);
        self.settle();
    }

    /// Tells the parts every fact that has been raised, and those that they raise in turn.
    fn settle(&mut self) {
        let mut outdated = Vec::new();
        while let Some(fact) = self.base.out.next_fact() {
            if let Fact::OwnChanged(visitor) = fact {
                outdated.push(visitor);
                continue;
            }
            self.base.members.on(&mut self.base.out, &fact);
            let (cx, tables) = (&mut self.base.context(), &mut self.tables);
            if let Fact::TableClosed(closed) = fact {
                // A result and its lesson are told in one message.
                let lesson = self.teaching.learn_from(cx, &closed);
                self.results.record(cx, *closed, lesson);
                continue;
            }
            // The TV goes first, so that it can switch to a table before the next move there.
            self.tv.on(cx, tables, &fact);
            self.commentary.on(cx, tables, &fact);
            tables.on(cx, &fact, |setup, seat| {
                (self.tournaments.machine_at(setup, seat))
                    .or(self.loans.machine_at(setup, seat))
                    .or(self.teaching.machine_at(setup, seat))
            });
            self.results.on(cx, &fact);
            self.coach.on(cx, &fact);
            self.pairing.on(cx, tables, &fact);
            self.matches.on(cx, tables, &fact);
            self.loans.on(tables, &fact, |loan| self.matches.needs(loan));
            self.tournaments.on(cx, tables, &fact);
            self.teaching.on(cx, &fact);
            self.chat.on(cx, &fact);
            self.roll.on(cx, tables, &fact);
        }
        outdated.sort_unstable();
        outdated.dedup();
        outdated.into_iter().for_each(|visitor| self.publish_own(visitor));
    }
}
