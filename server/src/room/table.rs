//! One game in progress, and how it looks on the wire.

use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::{self as engine, AnyGame, Game, Move, Playthrough, Seat};
use cupmachine_protocol::{self as protocol, Event, Offer, Rating, Seated, Turn};

use super::clock::Clock;
use super::effects::Thinking;
use super::{ConnectionId, Delivery, Room, Topics};
use crate::common::time::{Time, from_ms, to_ms};
use crate::store::{
    FaultRow, Player, Progress, Setup, StoreError, StoreResult, TableId, TableRow, wire,
};

/// A seat's tie to the world. It stays empty for the machine and agents.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chair {
    pub connection: Option<ConnectionId>,
    pub away_since: Option<Time>,
    pub rating: Option<Rating>,
    /// Its visitor has not been back since a restart, so its clock waits.
    pub awaited: bool,
}

#[derive(Debug)]
pub(super) struct Table {
    pub id: TableId,
    pub setup: Arc<Setup>,
    pub played: Playthrough,
    /// The moves of `played` as they are stored, kept so that a save need not write them all again.
    moves_text: String,
    pub version: u32,
    pub undone_at: u32,
    pub assisted: bool,
    pub faults: Vec<FaultRow>,
    pub clock: Option<Clock>,
    pub chairs: [Chair; 2],
    pub offer: Option<Offer>,
    /// The last offer that came to nothing, and the version at which it did.
    pub refused: Option<(Offer, u32)>,
    /// When it opened or last saw a move.
    pub active_at: Time,
    pub thinking: Option<Thinking>,
}

/// Plays stored moves again.
pub(super) fn replay(game: &AnyGame, moves: &str) -> StoreResult<Playthrough> {
    Playthrough::replay(game.clone(), moves.split_whitespace())
        .map_err(|cause| StoreError::damaged("game", cause))
}

impl Table {
    pub fn new(id: TableId, setup: Arc<Setup>, played: Playthrough, now: Time) -> Table {
        let away =
            |seat: Seat| setup.players.get(seat.index()).and_then(Player::visitor).map(|_| now);
        let first_move_ms = setup.fixture.as_ref().map(|fixture| fixture.first_move_ms);
        Table {
            id,
            version: played.turns().len() as u32,
            moves_text: played.move_texts().join(" "),
            played,
            faults: Vec::new(),
            undone_at: 0,
            assisted: false,
            clock: setup.clock.map(|control| {
                Clock::stopped(control, [first_move_ms.unwrap_or(control.start_ms); 2])
            }),
            chairs: Seat::BOTH.map(|seat| Chair { away_since: away(seat), ..Chair::default() }),
            offer: None,
            refused: None,
            active_at: now,
            thinking: None,
            setup,
        }
    }

    pub fn restore(game: &AnyGame, row: TableRow, now: Time) -> StoreResult<Table> {
        if row.setup.players.len() != game.seats().len() {
            return Err(StoreError::damaged("table", "it has the wrong number of players"));
        }
        let Progress { moves, version, undone_at, left_ms, assisted, faults } = row.progress;
        let clock = row.setup.clock.map(|control| Clock::stopped(control, left_ms));
        let table = Table::new(row.id, row.setup, replay(game, &moves)?, now);
        let chairs = table.chairs.map(|chair| Chair { awaited: true, ..chair });
        Ok(Table { version, undone_at, assisted, faults, clock, chairs, ..table })
    }

    pub fn row(&self) -> TableRow {
        let progress = Progress {
            moves: self.moves_text.clone(),
            version: self.version,
            undone_at: self.undone_at,
            left_ms: self.clock.map(|clock| clock.left_ms).unwrap_or_default(),
            assisted: self.assisted,
            faults: self.faults.clone(),
        };
        TableRow { id: self.id, setup: self.setup.clone(), progress }
    }

    /// Makes a legal move. Gives its turn and its text.
    pub fn play(&mut self, chosen: Move) -> (engine::Turn, String) {
        let text = self.played.game().move_text(chosen);
        if !self.moves_text.is_empty() {
            self.moves_text.push(' ');
        }
        self.moves_text.push_str(&text);
        (self.played.play(chosen), text)
    }

    pub fn undo(&mut self) -> Option<engine::Turn> {
        self.moves_text.truncate(self.moves_text.rfind(' ').unwrap_or(0));
        self.played.undo()
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::BOTH.into_iter().zip(&self.setup.players)
    }

    pub fn visitor_seats(&self) -> impl Iterator<Item = Seat> {
        self.players().filter(|(_, player)| player.visitor().is_some()).map(|(seat, _)| seat)
    }

    pub fn seat_of(&self, connection: ConnectionId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.chairs[seat.index()].connection == Some(connection))
    }

    /// Starts the mover's time, if it is a timed visitor. A restored table waits for its return.
    pub fn start_clock(&mut self, now: Time) {
        let timed = self.visitor_seats().find(|seat| Some(*seat) == self.played.mover());
        let timed = timed.filter(|seat| !self.chairs[seat.index()].awaited);
        if let (Some(clock), Some(seat)) = (&mut self.clock, timed) {
            clock.start(seat, now);
        }
    }

    /// When the machine or an agent may next move.
    pub fn paced_until(&self) -> Time {
        self.active_at + from_ms(self.setup.pace_ms)
    }

    /// How long a visitor may be away. A tournament has its own rule.
    fn grace(&self, usual: Duration) -> Duration {
        self.setup.fixture.as_ref().map_or(usual, |fixture| from_ms(fixture.wait_ms))
    }

    /// The seat that has been away longest, and when its grace period ends.
    pub fn grace_deadline(&self, grace: Duration) -> Option<(Seat, Time)> {
        let grace = self.grace(grace);
        let away = Seat::BOTH
            .into_iter()
            .filter_map(|seat| Some((seat, self.chairs[seat.index()].away_since? + grace)));
        away.min_by_key(|(seat, deadline)| (*deadline, self.played.mover() != Some(*seat)))
    }

    /// The visitor who must move, and by when: its clock, or `idle_limit` at an untimed table.
    pub fn move_deadline(&self, idle_limit: Duration) -> Option<(Seat, Time)> {
        match self.clock {
            Some(clock) => clock.deadline(),
            None => {
                let mover = self.visitor_seats().find(|seat| Some(*seat) == self.played.mover())?;
                Some((mover, self.active_at + idle_limit))
            }
        }
    }

    pub fn turn(&self) -> Option<Turn> {
        let legal =
            self.played.legal_moves().iter().map(|legal| self.played.game().move_text(legal));
        self.played.mover().map(|seat| Turn { seat: seat.number(), legal: legal.collect() })
    }

    pub fn left_ms(&self, now: Time) -> [Option<u32>; 2] {
        Seat::BOTH.map(|seat| {
            let clock = self.clock.filter(|_| self.visitor_seats().any(|timed| timed == seat))?;
            Some(clock.left_now_ms(seat, now))
        })
    }
}

impl Room {
    pub(super) fn view(&self, table: &Table) -> protocol::Table {
        let player = |(seat, player): (Seat, &Player)| {
            let chair = table.chairs[seat.index()];
            protocol::Player {
                kind: wire::kind(player).to_owned(),
                name: wire::name(player).to_owned(),
                visitor: player.visitor(),
                rating: chair.rating,
                away_ms: chair.away_since.map(|since| {
                    to_ms((since + table.grace(self.limits.grace)).saturating_sub(self.now))
                }),
            }
        };
        protocol::Table {
            id: table.id,
            version: table.version,
            players: table.players().map(player).collect(),
            moves: table.played.move_texts(),
            position: self.game.position_text(table.played.position()),
            score: self.game.score(table.played.position()),
            turn: table.turn(),
            clock: table.setup.clock.map(wire::time_control),
            left_ms: table.left_ms(self.now),
            rated: table.setup.rated,
            assisted: table.assisted,
            no_lesson: table.setup.no_lesson.clone(),
            offer: table.offer.clone(),
            match_id: table.setup.order.as_ref().map(|order| order.id),
            exhibition: table.setup.exhibition,
        }
    }

    pub(super) fn seated(&self, table: &Table, seat: Seat, connection: ConnectionId) -> Seated {
        let held = table.chairs[seat.index()].connection == Some(connection);
        Seated { seat: seat.number(), held, seek: None, table: self.view(table) }
    }

    /// The connections of a table's players, or of whoever ordered its match.
    pub(super) fn participants(&self, table: &Table) -> [Option<ConnectionId>; 2] {
        match table.setup.order.as_ref().and_then(|order| self.matches.get(&order.id)) {
            Some(series) => [series.connection, None],
            None => table.chairs.map(|chair| chair.connection),
        }
    }

    /// An event for a table's participants and spectators, and for the followers of `also`.
    pub(super) fn table_event(&self, table: &Table, also: Topics, event: Event) -> Delivery {
        let tv = if self.featured == Some(table.id) { Topics::TV } else { Topics::NONE };
        Delivery::Publish {
            players: self.participants(table),
            table: Some(table.id),
            topics: Topics::TABLES | tv | also,
            event,
        }
    }

    /// Tells everyone at a table how it stands, except a connection that is being told in a reply.
    pub(super) fn publish_table(&mut self, id: TableId, except: &[ConnectionId]) {
        let Some(table) = self.tables.get(&id) else { return };
        let mut delivery =
            self.table_event(table, Topics::NONE, Event::Table(Box::new(self.view(table))));
        if let Delivery::Publish { players, .. } = &mut delivery {
            *players =
                players.map(|player| player.filter(|connection| !except.contains(connection)));
        }
        self.deliver(delivery);
    }
}
