//! What every part of a room is handed.

use std::sync::Arc;

use cupmachine_engine::agents;
use cupmachine_engine::{AnyGame, Game, Random};
use cupmachine_protocol::code;

use super::effects::Effects;
use super::facts::Fact;
use super::parts::hosting::Hosting;
use super::parts::members::Members;
use super::{Settings, players};
use crate::common::budget::Budgets;
use crate::common::time::{Calendar, Time};
use crate::common::{ConnectionId, Refusal, VisitorId};
use crate::config::Limits;
use crate::store::Player;

/// What a room is given besides its own data.
#[derive(Debug)]
pub struct Environment {
    pub limits: Limits,
    pub budgets: Arc<Budgets>,
    pub calendar: Calendar,
    pub random: Random,
}

/// The owner of what a [`Context`] borrows.
#[derive(Debug)]
pub struct Base {
    pub game: AnyGame,
    pub limits: Limits,
    pub budgets: Arc<Budgets>,
    pub calendar: Calendar,
    pub hosting: Hosting,
    pub members: Members,
    pub out: Effects,
}

/// A part may read all of this, and change only `out`.
#[derive(Debug)]
pub struct Context<'a> {
    pub now: Time,
    pub game: &'a AnyGame,
    pub limits: &'a Limits,
    pub budgets: &'a Budgets,
    calendar: &'a Calendar,
    pub hosting: &'a Hosting,
    pub settings: &'a Settings,
    pub members: &'a Members,
    pub out: &'a mut Effects,
}

impl Base {
    pub fn context(&mut self) -> Context<'_> {
        let Base { game, limits, budgets, calendar, hosting, members, out } = self;
        let (now, settings) = (out.now, hosting.settings());
        Context { now, game, limits, budgets, calendar, hosting, settings, members, out }
    }
}

impl Context<'_> {
    /// Milliseconds since 1970. `now` is not a date, as it skips the server's stalls.
    pub fn date_ms(&self) -> u64 {
        self.calendar.date_ms(self.now)
    }

    pub fn is_played_alone(&self) -> bool {
        self.game.seats().len() == 1
    }

    pub fn played_alone(&self) -> Refusal {
        let why = "is played alone, with no opponent and no rating; just sit down";
        Refusal::new(code::NOT_ALLOWED, format!("{} {why}", self.game)).because("played_alone")
    }

    /// The server's ceilings on one decision, with a new flag to cancel it by.
    pub fn thinking_limits(&self) -> agents::Limits {
        let mut limits = agents::Limits::default();
        (limits.time, limits.memory_bytes) =
            (Some(self.limits.think_time), self.limits.think_memory_bytes);
        limits
    }

    pub fn built_in_player(&self, spec: &str) -> Result<Player, Refusal> {
        players::read(self.game, spec, &self.thinking_limits())
    }

    /// Has the room's lobby sent again soon.
    pub fn presence_changed(&mut self) {
        self.members.presence_changed(self.out);
    }

    /// Has the visitor sent its own affairs again, if it follows them.
    pub fn own_changed(&mut self, visitor: VisitorId) {
        if self.members.following_own(visitor).next().is_some() {
            self.out.raise(Fact::OwnChanged(visitor));
        }
    }

    pub fn is_room_full(&self) -> bool {
        self.out.stored_bytes() >= self.limits.stored_bytes_per_room
    }

    /// Refuses a new game if the room or the connection's visitor has stored all that it may.
    pub fn check_quotas(&self, connection: ConnectionId) -> Result<(), Refusal> {
        if self.is_room_full() {
            let message = format!(
                "this room has filled the {} MiB that a room may store here; play in another",
                self.limits.stored_bytes_per_room >> 20
            );
            return Err(Refusal::new(code::LIMIT_REACHED, message).because("room_full"));
        }
        let stored_bytes = self.members.get(connection)?.stored_bytes;
        check_visitor_quota(stored_bytes, self.limits.stored_bytes_per_visitor)
    }
}

/// Refuses a visitor who has stored all that it may.
pub fn check_visitor_quota(stored_bytes: u64, limit: u64) -> Result<(), Refusal> {
    if stored_bytes < limit {
        return Ok(());
    }
    let message = format!(
        "your games and rooms fill the {} MiB that a visitor may store here; ask the server's operator for more",
        limit >> 20
    );
    Err(Refusal::new(code::LIMIT_REACHED, message).because("visitor_full"))
}
