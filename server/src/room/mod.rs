//! A room's logic, as a plain state machine: an [`Input`] and the time go in, and a [`Batch`] of
//! writes and messages, [`Job`]s and the next deadline come out. It has no socket, disk or clock.
//!
//! The room runs ahead of the disk. That is safe because a batch's messages are held back until its
//! writes, and all earlier ones, are committed, and because a room whose commit fails is thrown away.

mod chat;
mod clock;
mod coaching;
mod effects;
mod ending;
#[cfg(test)]
pub mod fixtures;
mod forgetting;
mod hand_over;
mod history;
mod hosting;
mod learner;
mod lessons;
mod matches;
mod members;
mod offers;
mod pace;
mod pairing;
mod play;
mod presence;
mod quota;
mod recent;
mod requests;
mod revision;
mod seating;
mod settings;
mod showcase;
mod stand_in;
mod table;
#[cfg(test)]
mod tests;
mod timers;
mod tournament;
mod tv;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::{AnyGame, Random, agents};
use cupmachine_protocol::{ChatLine, Enter, Request, RequestId, RoomInfo};
use rustc_hash::FxHashMap;

pub use effects::Continuation;
#[cfg(test)]
pub use effects::Job;
pub use forgetting::forgotten;
pub use hosting::room_deleted;
pub use learner::Learner;
pub use members::{Guest, not_host};
pub use presence::Activity;
pub use quota::check_visitor_quota;
pub use recent::RECENT_GAMES;
pub use revision::Revision;
pub use settings::Settings;
pub use showcase::{Showcase, milestone};
pub use tournament::{FrozenMachine, Organised, standings};

use crate::audience::{Delivery, Interest, Topics};
use crate::common::ConnectionId;
use crate::common::budget::Budgets;
use crate::common::time::Time;
use crate::config::Limits;
use crate::store::{
    Committed, LessonRow, RoomRow, StoreError, StoreResult, StoredRoom, TableId, VisitorId,
};
use coaching::Coaching;
use effects::Effects;
use history::Gauge;
use matches::Match;
use members::Members;
use pairing::Seeker;
use recent::Recent;
use stand_in::PlayOut;
use table::Table;
use timers::{Timer, Timers};
use tournament::Tournament;

/// Something for a room to act on.
#[derive(Debug)]
pub enum Input {
    Enter {
        connection: ConnectionId,
        id: RequestId,
        guest: Box<Guest>,
        enter: Enter,
    },
    /// `lag` is the connection's round trip, as the server measured it.
    Request {
        connection: ConnectionId,
        id: RequestId,
        request: Request,
        lag: Duration,
    },
    Renamed {
        connection: ConnectionId,
        name: String,
    },
    /// The connection lost events, and needs a snapshot.
    Resync(ConnectionId),
    /// Comes before `Left` if the node that relays the connection is going away.
    Displaced(ConnectionId),
    Left(ConnectionId),
    /// The visitor is having its data deleted.
    Forget(VisitorId),
    /// The host has had another machine built for the room.
    Revise {
        connection: ConnectionId,
        id: RequestId,
        revision: Box<Revision>,
    },
    /// The host orders a tournament.
    Organise {
        connection: ConnectionId,
        id: RequestId,
        organised: Box<Organised>,
    },
    /// A job has finished.
    Thought(Continuation),
    /// The last batch is on disk.
    Committed(Committed),
    /// The server is stopping, and the next batch is the last.
    Closing,
    /// The deadline has come.
    Tick,
}

/// What a room is given besides its own data.
#[derive(Debug)]
pub struct Surroundings {
    pub limits: Limits,
    pub budgets: Arc<Budgets>,
    pub random: Random,
}

#[derive(Debug)]
pub struct Room {
    row: RoomRow,
    game: AnyGame,
    settings: Settings,
    limits: Limits,
    budgets: Arc<Budgets>,
    random: Random,
    now: Time,

    learner: Learner,
    gauge: Gauge,
    /// Oldest first.
    recent_lessons: VecDeque<LessonRow>,
    is_deleted: bool,
    last_id: u64,
    tables: BTreeMap<TableId, Table>,
    /// The open tables and play-outs of each visitor.
    tables_of: FxHashMap<VisitorId, Vec<TableId>>,
    play_outs: BTreeMap<TableId, PlayOut>,
    matches: BTreeMap<u64, Match>,
    /// The latest, which may be over.
    tournament: Option<Tournament>,
    recent: Recent,

    members: Members,
    seekers: Vec<Seeker>,
    chat: VecDeque<ChatLine>,
    featured: Option<TableId>,
    exhibition: Option<TableId>,

    coaching: Coaching,
    timers: Timers,
    effects: Effects,
}

impl Room {
    /// Rebuilds a room and sets its games going. Every visitor is away, from now.
    pub fn load(
        row: RoomRow,
        stored: StoredRoom,
        surroundings: Surroundings,
        now: Time,
    ) -> StoreResult<Room> {
        let definition = &row.definition;
        let game: AnyGame =
            definition.game.parse().map_err(|cause| StoreError::damaged("room", cause))?;
        let settings = Settings::read(&game, &definition.settings)
            .map_err(|cause| StoreError::damaged("room", cause))?;
        let Surroundings { limits, budgets, random } = surroundings;
        let mut room = Room {
            learner: Learner::restore(&game, &definition.rule, stored.machine, &stored.lessons)?,
            tournament: stored
                .tournament
                .map(|stored| Tournament::restore(&game, stored, now))
                .transpose()?,
            gauge: Gauge::after(stored.measured),
            last_id: stored.last_id,
            recent: Recent::new(stored.recent),
            row,
            game,
            settings,
            limits,
            budgets,
            random,
            now,
            tables: BTreeMap::new(),
            tables_of: FxHashMap::default(),
            play_outs: BTreeMap::new(),
            matches: BTreeMap::new(),
            members: Members::default(),
            seekers: Vec::new(),
            chat: VecDeque::new(),
            featured: None,
            exhibition: None,
            coaching: Coaching::default(),
            recent_lessons: VecDeque::new(),
            is_deleted: false,
            timers: Timers::default(),
            effects: Effects::default(),
        };
        room.resume_history();
        room.effects.saved_bytes = room.row.stored_bytes;
        stored.matches.into_iter().for_each(|series| room.restore_match(series));
        stored.pending.into_iter().try_for_each(|game| room.restore_play_out(game))?;
        stored.tables.into_iter().try_for_each(|table| room.restore_table(table))?;
        room.mind_absences();
        Ok(room)
    }

    pub fn handle(&mut self, input: Input, now: Time) {
        if self.is_deleted {
            return;
        }
        self.now = now;
        // First, so that a move which comes after its deadline finds the game over.
        while let Some(timer) = self.timers.pop_due(now) {
            self.ring(timer);
        }
        match input {
            Input::Enter { connection, id, guest, enter } => {
                self.answer_with(connection, id, |room| room.enter(connection, *guest, &enter));
            }
            Input::Request { connection, id, request, lag } => {
                self.request(connection, id, request, lag)
            }
            Input::Renamed { connection, name } => self.rename(connection, name),
            Input::Resync(connection) => self.resync(connection),
            Input::Displaced(connection) => self.await_return(connection),
            Input::Left(connection) => self.leave(connection, None),
            Input::Forget(visitor) => self.forget(visitor),
            Input::Revise { connection, id, revision } => {
                self.answer_with(connection, id, |room| room.revise(*revision))
            }
            Input::Organise { connection, id, organised } => {
                self.answer_with(connection, id, |room| {
                    room.create_tournament(connection, *organised)
                })
            }
            Input::Thought(continuation) => continuation.resume(self),
            Input::Committed(committed) => {
                committed.ratings.into_iter().for_each(|update| self.announce_ratings(update));
                self.continue_matches();
                self.start_clocks();
                self.continue_tournament();
            }
            Input::Closing => self.stop_all_clocks(),
            Input::Tick => {}
        }
    }

    /// When the room next needs an [`Input::Tick`].
    pub fn deadline(&self) -> Option<Time> {
        self.timers.next()
    }

    /// Whether it can leave memory: nobody is there and nothing is under way.
    pub fn is_idle(&self) -> bool {
        self.members.is_empty()
            && self.tables.is_empty()
            && self.play_outs.is_empty()
            && self.matches.is_empty()
            && !self.tournament.as_ref().is_some_and(Tournament::is_running)
    }

    pub fn info(&self) -> RoomInfo {
        self.settings.room_info(&self.row.definition, self.row.state.round)
    }

    fn ring(&mut self, timer: Timer) {
        match timer {
            Timer::Table(id) => self.table_deadline(id),
            Timer::Match(id) => self.end_match(id),
            Timer::Absence => self.mind_absences(),
            Timer::Standings => self.publish_standings(),
            Timer::Pairing => self.pair_those_waiting(),
            Timer::Presence => self.publish_presence(),
            Timer::Exhibition => self.start_exhibition(),
        }
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn games_finished(&self) -> u64 {
        self.recent.iter().next().map_or(0, |game| game.number)
    }

    /// The server's ceilings on one decision, with a new flag to cancel it by.
    fn thinking_limits(&self) -> agents::Limits {
        let mut limits = agents::Limits::default();
        (limits.time, limits.memory_bytes) =
            (Some(self.limits.think_time), self.limits.think_memory_bytes);
        limits
    }
}
