//! One game in progress, and how it looks on the wire.

use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::{self as engine, AnyGame, Game, Move, Playthrough, Seat};
use cupmachine_protocol::{
    self as protocol, Event, Extended, Rating, Seated, TableNote, Turn, code,
};

use super::ClosedTable;
use super::clock::Clock;
use super::offers;
use crate::audience::{About, Delivery, Topics};
use crate::common::time::{Time, from_ms, to_ms};
use crate::common::{ConnectionId, Refusal, TableId, VisitorId};
use crate::room::context::Context;
use crate::room::jobs::JobGuard;
use crate::store::{
    Ending, OfferState, Player, Progress, Setup, StoreError, StoreResult, TableRow, wire,
};

#[derive(Debug)]
pub struct OpenTable {
    pub(super) id: TableId,
    pub(super) setup: Arc<Setup>,
    pub(super) played: Playthrough,
    pub(super) version: u32,
    /// The rest of what is stored. Its version and times are filled in when it is saved.
    pub(super) progress: Progress,
    /// How much of the text of its moves is stored, and whether some of that is only in the log.
    pub(super) saved_bytes: usize,
    pub(super) is_in_log: bool,
    pub(super) clock: Option<Clock>,
    pub(super) occupants: [Occupant; 2],
    /// How long a visitor may be away.
    pub(super) grace: Duration,
    /// When it opened or last saw a move.
    pub(super) active_at: Time,
    pub(super) search: Option<JobGuard>,
    /// Whether its last search took long.
    pub(super) thinks_long: bool,
    pub(super) orderer: Option<ConnectionId>,
    pub(super) is_on_tv: bool,
}

/// The visitor in a seat. It stays empty for the machine and agents.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Occupant {
    pub connection: Option<ConnectionId>,
    pub away_since: Option<Time>,
    pub rating: Option<Rating>,
    /// It was the server that went away, so the clock waits for the visitor's return.
    pub is_awaited: bool,
}

/// Who hears of a table.
#[derive(Clone, Copy, Debug)]
pub struct Watchers {
    pub players: [Option<ConnectionId>; 2],
    pub about: About,
}

impl Watchers {
    pub fn tell(self, cx: &mut Context, event: impl Into<Extended<Event>>) {
        let Watchers { players, about } = self;
        cx.out.deliver(Delivery::Publish { players, about, event: event.into() });
    }
}

/// Plays stored moves again.
pub fn replay(game: &AnyGame, moves: &str) -> StoreResult<Playthrough> {
    Playthrough::replay(game.clone(), moves.split_whitespace())
        .map_err(|cause| StoreError::damaged("game", cause))
}

/// What the other parts may know.
impl OpenTable {
    pub fn id(&self) -> TableId {
        self.id
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn played(&self) -> &Playthrough {
        &self.played
    }

    pub fn active_at(&self) -> Time {
        self.active_at
    }

    /// When the machine or an agent may next move.
    pub fn paced_until(&self) -> Time {
        self.active_at + from_ms(self.setup.pace_ms)
    }

    pub fn visitor_seats(&self) -> impl Iterator<Item = Seat> {
        self.setup.visitor_seats()
    }

    pub fn ratings(&self) -> impl Iterator<Item = Rating> {
        self.occupants.iter().filter_map(|occupant| occupant.rating)
    }

    pub fn view(&self, now: Time) -> protocol::Table {
        let player = |(player, occupant): (&Player, &Occupant)| protocol::Player {
            kind: wire::kind(player).to_owned(),
            name: wire::name(player).to_owned(),
            visitor: player.visitor().map(|visitor| visitor.0),
            rating: occupant.rating,
            away_ms: occupant
                .away_since
                .map(|since| to_ms((since + self.grace).saturating_sub(now))),
        };
        let (game, position) = (self.played.game(), self.played.position());
        protocol::Table {
            id: self.id.0,
            version: self.version,
            players: self.setup.players.iter().zip(&self.occupants).map(player).collect(),
            moves: self.played.move_texts(),
            position: game.position_text(position),
            score: game.score(position),
            turn: self.turn(),
            clock: self.setup.clock.map(wire::time_control),
            left_ms: self.left_ms(now),
            rated: self.setup.rated,
            assisted: self.progress.assisted,
            no_lesson: self.setup.no_lesson.map(|reason| reason.to_string()),
            offer: self.offer_that_is(OfferState::Open),
            match_id: self.setup.order.as_ref().map(|order| order.id.0),
            exhibition: self.setup.exhibition,
        }
    }

    pub fn seated(&self, seat: Seat, connection: ConnectionId, now: Time) -> Box<Seated> {
        let held = self.occupants[seat.index()].connection == Some(connection);
        Box::new(Seated { seat: seat.number(), held, seek: None, table: self.view(now) })
    }
}

impl OpenTable {
    pub(super) fn new(
        cx: &Context,
        id: TableId,
        setup: Arc<Setup>,
        played: Playthrough,
    ) -> OpenTable {
        let fixture = setup.fixture.as_ref();
        let mut occupants = [Occupant::default(); 2];
        for seat in setup.visitor_seats() {
            let occupant = &mut occupants[seat.index()];
            occupant.away_since = Some(cx.now).filter(|_| !setup.is_slow());
            occupant.rating = setup.ratings[seat.index()].map(wire::shown_rating);
        }
        OpenTable {
            id,
            version: played.turns().len() as u32,
            progress: Progress { moves: played.move_texts().join(" "), ..Progress::default() },
            played,
            saved_bytes: 0,
            is_in_log: false,
            clock: setup.clock.map(|control| {
                let first_move_ms = fixture.map_or(control.start_ms, |own| own.first_move_ms);
                Clock::stopped(control, [first_move_ms; 2])
            }),
            occupants,
            grace: fixture.map_or(cx.limits.grace, |own| from_ms(own.wait_ms)),
            active_at: cx.now,
            search: None,
            thinks_long: false,
            orderer: None,
            is_on_tv: false,
            setup,
        }
    }

    pub(super) fn restore(cx: &Context, row: TableRow) -> StoreResult<OpenTable> {
        let TableRow { id, setup, progress } = row;
        if setup.players.len() != cx.game.seats().len() {
            return Err(StoreError::damaged("table", "it has the wrong number of players"));
        }
        let clock = setup.clock.map(|control| Clock::stopped(control, progress.left_ms));
        let table = OpenTable::new(cx, id, setup, replay(cx.game, &progress.moves)?);
        let occupants = table.occupants.map(|occupant| Occupant {
            is_awaited: true,
            away_since: occupant.away_since.filter(|_| !progress.waiting),
            ..occupant
        });
        let (version, saved_bytes) = (progress.version, progress.moves.len());
        Ok(OpenTable { version, progress, saved_bytes, is_in_log: true, clock, occupants, ..table })
    }

    pub(super) fn row(&self) -> TableRow {
        let left_ms = self.clock.map(|clock| clock.left_ms).unwrap_or_default();
        let progress = Progress { version: self.version, left_ms, ..self.progress.clone() };
        TableRow { id: self.id, setup: self.setup.clone(), progress }
    }

    pub(super) fn close(self, now: Time, winner: Option<Seat>, ending: Ending) -> ClosedTable {
        let (mut row, watchers) = (self.row(), self.watchers());
        let left_ms = self.left_ms(now).map(Option::unwrap_or_default);
        let Progress { moves, version, undone_at, assisted, faults, annotations, .. } =
            row.progress;
        row.progress = Progress {
            moves,
            version,
            undone_at,
            left_ms,
            assisted,
            faults,
            annotations,
            ..Progress::default()
        };
        let never_began = self.visitor_seats().any(|seat| self.played.moves_by(seat) == 0);
        if never_began && matches!(ending, Ending::Timeout | Ending::Abandoned)
            || ending == Ending::Stopped && self.setup.rated
        {
            // Someone was paired while away from the keyboard, which says nothing of anyone's strength.
            let setup = Arc::make_mut(&mut row.setup);
            setup.was_rated = std::mem::take(&mut setup.rated);
        }
        let players = self.setup.players.iter().zip(self.occupants);
        let absent = players.filter(|(_, occupant)| occupant.connection.is_none());
        let absent = absent.filter_map(|(player, _)| player.visitor()).collect();
        ClosedTable { row, played: self.played, winner, ending, absent, watchers }
    }

    /// Makes a legal move. Gives its turn and its text.
    pub(super) fn push(&mut self, chosen: Move) -> (engine::Turn, String) {
        let (text, moves) = (self.played.game().move_text(chosen), &mut self.progress.moves);
        if !moves.is_empty() {
            moves.push(' ');
        }
        moves.push_str(&text);
        (self.played.play(chosen), text)
    }

    pub(super) fn pop(&mut self) -> Option<engine::Turn> {
        self.progress.moves.truncate(self.progress.moves.rfind(' ').unwrap_or(0));
        let undone = self.played.undo();
        let kept = self.played.turns().len() as u32;
        self.progress.annotations.retain(|annotation| annotation.ply < kept);
        undone
    }

    pub(super) fn seat(&mut self, cx: &Context, seat: Seat, connection: ConnectionId) {
        let rating = cx.members.get(connection).ok().and_then(|member| member.rating);
        self.occupants[seat.index()] =
            Occupant { connection: Some(connection), rating, ..Occupant::default() };
    }

    pub fn seats_of(&self, visitor: VisitorId) -> impl Iterator<Item = Seat> {
        self.visitor_seats()
            .filter(move |seat| self.setup.players[seat.index()].visitor() == Some(visitor))
    }

    /// At one screen, where it holds both, that of the mover.
    pub(super) fn seat_held_by(&self, connection: ConnectionId) -> Option<Seat> {
        let mover = self.played.mover().filter(|_| self.setup.one_screen);
        let mut seats = mover.into_iter().chain(Seat::BOTH);
        seats.find(|seat| self.occupants[seat.index()].connection == Some(connection))
    }

    /// The seat to move, if it is a visitor's.
    pub(super) fn visitor_to_move(&self) -> Option<Seat> {
        self.played.mover().filter(|seat| self.setup.players[seat.index()].visitor().is_some())
    }

    pub(super) fn check_version(&self, sent: u32) -> Result<(), Refusal> {
        let (current, advice) = (self.version, "look at the position again");
        let why =
            || format!("that answers version {sent} of the table, which is at {current}; {advice}");
        if sent == current { Ok(()) } else { Err(Refusal::new(code::STALE_VERSION, why())) }
    }

    pub(super) fn turn(&self) -> Option<Turn> {
        let legal =
            self.played.legal_moves().iter().map(|legal| self.played.game().move_text(legal));
        self.played.mover().map(|seat| Turn { seat: seat.number(), legal: legal.collect() })
    }

    pub(super) fn left_ms(&self, now: Time) -> [Option<u32>; 2] {
        Seat::BOTH.map(|seat| {
            let clock = self.clock.filter(|_| self.visitor_seats().any(|timed| timed == seat))?;
            Some(clock.left_now_ms(seat, now))
        })
    }

    pub(super) fn watchers(&self) -> Watchers {
        let [first, second] = self.occupants.map(|occupant| occupant.connection);
        let topics = if self.is_on_tv { Topics::TABLES | Topics::TV } else { Topics::TABLES };
        let series = self.setup.order.as_ref().map(|order| TableId(order.id.0));
        let about = About { topics, tables: [Some(self.id), series] };
        Watchers { players: [first.or(self.orderer), second], about }
    }

    /// Tells everyone at the table how it stands, except a connection that is being told in a reply.
    pub(super) fn publish(&self, cx: &mut Context, except: Option<ConnectionId>) {
        let mut watchers = self.watchers();
        watchers.players = watchers.players.map(|player| player.filter(|_| player != except));
        watchers.tell(cx, self.with_note(cx, Event::Table(Box::new(self.view(cx.now)))));
    }

    pub(super) fn note(&self, cx: &Context) -> Option<TableNote> {
        let note = TableNote {
            table: 0,
            clock_stopped: self.is_clock_stopped(cx),
            waiting: self.progress.waiting,
            refused: self.offer_that_is(OfferState::Refused),
            wanted_rated: self.setup.wanted_rated,
            one_screen: self.setup.one_screen,
        };
        (note != TableNote::default()).then_some(TableNote { table: self.id.0, ..note })
    }

    pub(super) fn with_note(&self, cx: &Context, event: Event) -> Extended<Event> {
        match self.note(cx) {
            Some(note) => Extended::with(event, |extras| extras.notes = Some(vec![note])),
            None => event.into(),
        }
    }

    fn offer_that_is(&self, state: OfferState) -> Option<protocol::Offer> {
        self.progress.offer.filter(|offer| offer.state == state).map(offers::view)
    }
}
