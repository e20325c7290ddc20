//! Opening a table, and leaving and returning to a seat.

use std::sync::Arc;

use cupmachine_engine::agents::{self, AgentSpec};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat, tidy_spec};
use cupmachine_protocol::{Event, Refusal, Reply, SeatId, Seated, Terms, code, player};

use super::clock::Clock;
use super::pairing::Audience;
use super::table::{Chair, Table};
use super::{ConnectionId, Room};
use crate::common::names;
use crate::store::{Player, Setup, StoreResult, TableId, TableRow, VisitorId, wire};

/// The machine, or an agent that can play this game within these limits.
pub(super) fn built_in_player(
    game: &AnyGame,
    spec: &str,
    limits: &agents::Limits,
) -> Result<Player, Refusal> {
    if tidy_spec(spec) == player::MACHINE {
        return Ok(Player::Machine);
    }
    let agent: AgentSpec = spec.parse().map_err(wire::bad_spec)?;
    agent.check(game, limits).map_err(wire::bad_spec)?;
    Ok(Player::Agent(agent.to_string()))
}

impl Room {
    pub(super) fn built_in_player(&self, spec: &str) -> Result<Player, Refusal> {
        built_in_player(&self.game, spec, &self.thinking_limits())
    }

    pub(super) fn sit(
        &mut self,
        connection: ConnectionId,
        key: String,
        opponent: &str,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        if let Some(first_answer) = self.admit(connection, &key, terms)? {
            return Ok(first_answer);
        }
        if tidy_spec(opponent) == player::HUMAN {
            return self.seek(connection, key, Audience::Anyone, terms);
        }
        let opponent = self.built_in_player(opponent)?;
        self.sit_against(connection, key, opponent, terms)
    }

    /// Checks a request for a new game. For a retry, it gives the answer to the first attempt.
    pub(super) fn admit(
        &mut self,
        connection: ConnectionId,
        key: &str,
        terms: Terms,
    ) -> Result<Option<Reply>, Refusal> {
        names::check_key(key)?;
        let visitor = self.members.get(connection)?.visitor.id;
        let open = self
            .tables_with(visitor)
            .find_map(|table| Some((table.id, table.setup.seat_taken_with(visitor, key)?)));
        if let Some((table, seat)) = open {
            return self.resume(connection, SeatId { table, seat }, true).map(Some);
        }
        if let Some(game) = self.recent.begun_with(visitor, key) {
            return Ok(Some(Reply::Ended { table: game.table.id }));
        }
        if let Some(seek) = self.resume_seek(connection, visitor, key) {
            return Ok(Some(Reply::Waiting(seek)));
        }
        if terms.seat.is_some_and(|seat| usize::from(seat) >= self.game.seats().len()) {
            return Err(Refusal::new(
                code::BAD_VALUE,
                "this game has no such seat; seats are numbered from 0",
            ));
        }
        Clock::check(terms.clock)?;
        self.check_pace(connection)?;
        self.check_table_limit(visitor).map(|()| None)
    }

    pub(super) fn check_table_limit(&self, visitor: VisitorId) -> Result<(), Refusal> {
        let limit = self.limits.tables_per_visitor;
        let seeks = self.seekers.iter().filter(|seeker| seeker.seek.from.id == visitor).count();
        let matches = self
            .matches
            .values()
            .filter(|series| series.row.order.visitor == Some(visitor))
            .count();
        if self.tables_of.get(&visitor).map_or(0, Vec::len) + seeks + matches < limit {
            return Ok(());
        }
        Err(Refusal::new(
            code::LIMIT_REACHED,
            format!(
                "you already have {limit} games going in this room; finish or resign one first"
            ),
        ))
    }

    /// Seats a visitor against the machine or an agent or, in a one-player game, alone.
    pub(super) fn sit_against(
        &mut self,
        connection: ConnectionId,
        key: String,
        opponent: Player,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        let alone = self.game.seats().len() == 1;
        if alone && (opponent != Player::Machine || terms.rated) {
            return Err(self.played_alone());
        }
        let by_turns = if self.last_id.is_multiple_of(2) || opponent != Player::Machine {
            Seat::First
        } else {
            Seat::Second
        };
        let by_the_room =
            self.settings.machine_seat.filter(|_| opponent == Player::Machine).map(Seat::other);
        let member = self.members.get_mut(connection)?;
        let asked = if alone { Some(Seat::First) } else { terms.seat.and_then(Seat::from_number) };
        let seat = asked.or(by_the_room).or(member.last_seat.map(Seat::other)).unwrap_or(by_turns);
        member.last_seat = Some(seat);
        let visitor =
            Player::Visitor { id: member.visitor.id, name: member.visitor.name.clone(), key };
        let no_lesson = self.reason_not_to_teach(connection, opponent == Player::Machine);
        let mut players = if alone { Vec::new() } else { vec![opponent] };
        players.insert(seat.index(), visitor);
        let setup = Setup {
            players,
            clock: terms.clock.map(wire::clock_row),
            rated: terms.rated,
            no_lesson,
            ..Setup::default()
        };
        let id = self.open_table(setup, &[(seat, connection)]);
        let seated = self.seated(&self.tables[&id], seat, connection);
        self.advance(id);
        Ok(Reply::Seated(Box::new(seated)))
    }

    pub(super) fn played_alone(&self) -> Refusal {
        Refusal::new(
            code::NOT_ALLOWED,
            format!("{} is played alone, with no opponent and no rating; just sit down", self.game),
        )
    }

    /// Opens a table and tells its spectators. The caller tells its players, then advances it.
    pub(super) fn open_table(&mut self, setup: Setup, seated: &[(Seat, ConnectionId)]) -> TableId {
        let id = self.next_id();
        let opening = setup.fixture.iter().flat_map(|fixture| &fixture.opening);
        let played = Playthrough::replay(self.game.clone(), opening)
            .expect("an opening is made of legal moves");
        let mut table = Table::new(id, Arc::new(setup), played, self.now);
        for (seat, connection) in seated {
            table.chairs[seat.index()] = self.chair_for(*connection);
        }
        self.add_table(table);
        self.save_table(id);
        self.publish_table(
            id,
            &seated.iter().map(|(_, connection)| *connection).collect::<Vec<_>>(),
        );
        self.consider_featuring(id);
        self.presence_changed();
        id
    }

    pub(super) fn restore_table(&mut self, row: TableRow) -> StoreResult<()> {
        let table = Table::restore(&self.game, row, self.now)?;
        let id = table.id;
        self.add_table(table);
        self.advance(id);
        self.mind_exhibition();
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        connection: ConnectionId,
        wanted: SeatId,
        take_over: bool,
    ) -> Result<Reply, Refusal> {
        let visitor = self.members.get(connection)?.visitor.id;
        let (chair, now) = (self.chair_for(connection), self.now);
        let clocks_run = self.check_not_paused().is_ok();
        let table = self.open_table_mut(wanted.table)?;
        let seat = table.players().find(|(seat, player)| {
            seat.number() == wanted.seat && player.visitor() == Some(visitor)
        });
        let (seat, _) = seat.ok_or_else(|| {
            Refusal::new(code::NOT_SEATED, "that seat is not yours; you can watch its table")
        })?;
        let holder = table.chairs[seat.index()].connection.filter(|holder| *holder != connection);
        if holder.is_some() && !take_over || table.seat_of(connection) == Some(seat.other()) {
            return Err(Refusal::new(
                code::SEAT_IN_USE,
                "you are at that table already, in this window or another; go on there",
            ));
        }
        table.chairs[seat.index()] = chair;
        if clocks_run && table.played.mover() == Some(seat) {
            table.start_clock(now);
        }
        if let Some(holder) = holder {
            self.tell(holder, Event::SeatTaken(wanted));
        }
        self.set_deadline(wanted.table);
        self.publish_table(wanted.table, &[connection]);
        Ok(Reply::Seated(Box::new(self.seated(&self.tables[&wanted.table], seat, connection))))
    }

    pub(super) fn vacate_seats(&mut self, connection: ConnectionId, visitor: VisitorId) {
        let held = self
            .tables_with(visitor)
            .filter_map(|table| Some((table.id, table.seat_of(connection)?)));
        for (id, seat) in held.collect::<Vec<_>>() {
            self.tables.entry(id).and_modify(|table| {
                let chair = &mut table.chairs[seat.index()];
                (chair.connection, chair.away_since) = (None, Some(self.now));
            });
            self.set_deadline(id);
            self.publish_table(id, &[]);
        }
    }

    pub(super) fn seats_of(&self, connection: ConnectionId, visitor: VisitorId) -> Vec<Seated> {
        let seats = self.tables_with(visitor).flat_map(|table| {
            let own = table.players().filter(move |(_, player)| player.visitor() == Some(visitor));
            own.map(move |(seat, _)| self.seated(table, seat, connection))
        });
        seats.collect()
    }

    /// The open tables at which a visitor plays, or whose match it ordered.
    pub(super) fn tables_with(&self, visitor: VisitorId) -> impl Iterator<Item = &Table> {
        self.tables_of.get(&visitor).into_iter().flatten().filter_map(|id| self.tables.get(id))
    }

    pub(super) fn open_table_mut(&mut self, id: TableId) -> Result<&mut Table, Refusal> {
        let existed = (1..=self.last_id).contains(&id);
        self.tables.get_mut(&id).ok_or_else(|| {
            if existed {
                Refusal::new(code::GAME_OVER, format!("game {id} is over; start another"))
            } else {
                Refusal::new(
                    code::UNKNOWN_TABLE,
                    format!("this room has no table {id}; list its tables to find one"),
                )
            }
        })
    }

    /// The table and seat from which a connection may act.
    pub(super) fn held_seat(
        &mut self,
        connection: ConnectionId,
        id: TableId,
    ) -> Result<(&mut Table, Seat), Refusal> {
        let table = self.open_table_mut(id)?;
        let refusal = || {
            Refusal::new(
                code::NOT_SEATED,
                format!(
                    "you hold no seat at table {id}; sit down at a new one, or resume your own"
                ),
            )
        };
        let seat = table.seat_of(connection).ok_or_else(refusal)?;
        Ok((table, seat))
    }

    /// Counts a table or play-out against the limit of each of its visitors.
    pub(super) fn charge_to_visitors(&mut self, id: TableId, setup: &Setup) {
        for visitor in setup.visitors() {
            let ids = self.tables_of.entry(visitor).or_default();
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
    }

    pub(super) fn discharge_visitors(&mut self, id: TableId, setup: &Setup) {
        for visitor in setup.visitors() {
            let ids = self.tables_of.entry(visitor).or_default();
            ids.retain(|other| *other != id);
            if ids.is_empty() {
                self.tables_of.remove(&visitor);
            }
        }
    }

    fn add_table(&mut self, table: Table) {
        self.charge_to_visitors(table.id, &table.setup);
        if let Some(series) =
            table.setup.order.as_ref().and_then(|order| self.matches.get_mut(&order.id))
        {
            series.table = Some(table.id);
        }
        if let (Some(tournament), Some(fixture)) = (&mut self.tournament, &table.setup.fixture) {
            tournament.seat(table.id, fixture);
        }
        if table.setup.exhibition {
            self.exhibition = Some(table.id);
        }
        self.tables.insert(table.id, table);
    }

    fn chair_for(&self, connection: ConnectionId) -> Chair {
        let rating = self.members.get(connection).ok().and_then(|member| member.visitor.rating);
        Chair { connection: Some(connection), rating, ..Chair::default() }
    }
}
