//! Runs of games that the server plays on a visitor's order, for as long as that visitor stays.

use std::collections::BTreeMap;

use cupmachine_engine::Game;
use cupmachine_protocol::{Event, NewMatch, code};

use super::tables::Tables;
use super::teaching::reason_not_to_teach;
use crate::common::{ConnectionId, MatchId, Refusal, TableId, VisitorId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{MatchRow, NoLesson, Order, Player, Setup, Write};

const SLOWEST_PACE_MS: u32 = 60_000;

#[derive(Debug, Default)]
pub struct Matches {
    running: BTreeMap<MatchId, Match>,
}

#[derive(Debug)]
struct Match {
    row: MatchRow,
    /// While there is none, no new game starts.
    connection: Option<ConnectionId>,
    table: Option<TableId>,
    /// Its last game, until the machine has practised it. A match must not outrun that.
    unpractised: Option<TableId>,
}

impl Matches {
    pub fn restore(cx: &mut Context, rows: Vec<MatchRow>, tables: &Tables) -> Matches {
        let mut matches = Matches::default();
        rows.into_iter().for_each(|row| matches.insert(cx, row));
        for table in tables.all() {
            matches
                .at(table.setup())
                .into_iter()
                .for_each(|series| series.table = Some(table.id()));
        }
        matches
    }

    pub fn orders(&self) -> impl Iterator<Item = &Order> {
        self.running.values().map(|series| &series.row.order)
    }

    pub fn count_of(&self, visitor: VisitorId) -> usize {
        self.orders().filter(|order| order.visitor == Some(visitor)).count()
    }

    /// A connection's match, and its table if a game is under way.
    pub fn of_connection(&self, connection: ConnectionId) -> Option<(MatchId, Option<TableId>)> {
        let own = self.running.values().find(|series| series.connection == Some(connection));
        own.map(|series| (series.row.order.id, series.table))
    }

    /// Gives the players of a match that can be played.
    pub fn check(
        &self,
        cx: &Context,
        from: ConnectionId,
        wanted: &NewMatch,
    ) -> Result<Vec<Player>, Refusal> {
        let refuse = |problem: &str| Err(Refusal::new(code::BAD_VALUE, problem));
        if wanted.players.len() != cx.game.seats().len() {
            let needed = if cx.is_played_alone() { "one player" } else { "two players" };
            return refuse(&format!("a match of {} needs {needed}", cx.game));
        }
        if !(1..=cx.limits.match_games).contains(&wanted.games) {
            return refuse(&format!("a match has 1 to {} games", cx.limits.match_games));
        }
        if wanted.pace_ms > SLOWEST_PACE_MS {
            return refuse("a match's pace is at most a minute a move");
        }
        let players = wanted.players.iter().map(|spec| cx.built_in_player(spec));
        let players = players.collect::<Result<Vec<_>, _>>()?;
        if wanted.rated && players.first() == players.last() {
            return refuse("a rated match needs two different players");
        }
        if self.of_connection(from).is_some() {
            let why = "this connection's last match is still running; wait for it to end";
            return Err(Refusal::new(code::LIMIT_REACHED, why));
        }
        Ok(players)
    }

    /// It starts once it is resumed.
    pub fn add(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        wanted: NewMatch,
        players: Vec<Player>,
    ) -> Result<MatchId, Refusal> {
        let (member, id) = (cx.members.get(from)?, tables.new_match_id());
        let NewMatch { key, games, pace_ms, swap, rated, .. } = wanted;
        let (order, by_host) = (Order { id, visitor: Some(member.id), key }, member.is_host);
        let row = MatchRow { order, players, games, finished: 0, pace_ms, swap, rated, by_host };
        cx.out.write(Write::SaveMatch { room: cx.out.room, series: row.clone() });
        self.insert(cx, row);
        Ok(id)
    }

    /// Gives a match to a connection of the visitor who ordered it. False if there is no such match.
    pub fn resume(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        id: MatchId,
    ) -> bool {
        let visitor = cx.members.get(from).ok().map(|member| member.id);
        let own = self.running.get_mut(&id).filter(|series| series.row.order.visitor == visitor);
        own.map(|series| series.attend(cx, tables, Some(from))).is_some()
    }

    pub fn stop(&mut self, cx: &mut Context, tables: &mut Tables, from: ConnectionId) {
        if let Some((id, _)) = self.of_connection(from) {
            self.end(cx, tables, id);
        }
    }

    /// A game in progress is still played to its end.
    pub fn end(&mut self, cx: &mut Context, tables: &mut Tables, id: MatchId) {
        let Some(series) = self.running.remove(&id) else { return };
        series.table.into_iter().for_each(|table| tables.set_orderer(table, None));
        cx.out.timers.set(Timer::Match(id), None);
        cx.out.write(Write::RemoveMatch { room: cx.out.room, id });
        if let Some(connection) = series.connection {
            cx.out.tell(connection, Event::MatchEnded { id: id.0, games: series.row.finished });
        }
    }

    /// Starts each match's next game. It runs once a commit, so that a match cannot outrun the disk.
    pub fn start_games(&mut self, cx: &mut Context, tables: &mut Tables) {
        let mut over_quota = Vec::new();
        for (id, series) in self.running.iter_mut().filter(|(_, series)| series.is_ready()) {
            match series.connection {
                Some(connection) if cx.check_quotas(connection).is_err() => over_quota.push(*id),
                Some(connection) => {
                    let setup = series.next_setup(cx, connection);
                    series.table = Some(tables.open(cx, setup, &[], Some(connection)).id());
                }
                None => {}
            }
        }
        over_quota.into_iter().for_each(|id| self.end(cx, tables, id));
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        match fact {
            Fact::Committed(_) | Fact::Entered { .. } => self.start_games(cx, tables),
            Fact::PracticeQueued(id) => {
                let own = self.running.values_mut().filter(|series| series.table == Some(*id));
                own.for_each(|series| series.unpractised = Some(*id));
            }
            Fact::Practised(id) => {
                let mut running = self.running.values_mut();
                if running.any(|series| series.unpractised.take_if(|own| own == id).is_some()) {
                    self.start_games(cx, tables);
                }
            }
            Fact::MachineReplaced => {
                self.running.values_mut().for_each(|series| series.unpractised = None)
            }
            Fact::GameFinished { game, .. } => {
                let Some(Match { row, table, .. }) = self.at(&game.table.setup) else { return };
                (*table, row.finished) = (None, row.finished + 1);
                if row.finished < row.games {
                    cx.out.write(Write::SaveMatch { room: cx.out.room, series: row.clone() });
                } else {
                    let id = row.order.id;
                    self.end(cx, tables, id);
                }
            }
            Fact::Left { connection, .. } => {
                let own = self
                    .running
                    .values_mut()
                    .filter(|series| series.connection == Some(*connection));
                own.for_each(|series| series.attend(cx, tables, None));
            }
            Fact::Expelled(visitor) => {
                let own = self.orders().filter(|order| order.visitor == Some(*visitor));
                for id in own.map(|order| order.id).collect::<Vec<_>>() {
                    self.end(cx, tables, id);
                }
            }
            _ => {}
        }
    }

    fn insert(&mut self, cx: &mut Context, row: MatchRow) {
        cx.out.timers.set(Timer::Match(row.order.id), Some(cx.now + cx.limits.grace));
        self.running
            .insert(row.order.id, Match { row, connection: None, table: None, unpractised: None });
    }

    fn at(&mut self, setup: &Setup) -> Option<&mut Match> {
        self.running.get_mut(&setup.order.as_ref()?.id)
    }
}

impl Match {
    fn is_ready(&self) -> bool {
        self.table.is_none() && self.unpractised.is_none()
    }

    /// Without a connection, the grace period runs.
    fn attend(&mut self, cx: &mut Context, tables: &mut Tables, connection: Option<ConnectionId>) {
        self.connection = connection;
        self.table.into_iter().for_each(|table| tables.set_orderer(table, connection));
        let deadline = connection.is_none().then(|| cx.now + cx.limits.grace);
        cx.out.timers.set(Timer::Match(self.row.order.id), deadline);
    }

    fn next_setup(&self, cx: &Context, connection: ConnectionId) -> Setup {
        let MatchRow { order, mut players, finished, pace_ms, swap, rated, by_host, .. } =
            self.row.clone();
        if swap && finished % 2 == 1 {
            players.reverse();
        }
        let machine_plays = players.contains(&Player::Machine);
        let no_lesson = if machine_plays && !by_host && !cx.settings.anyones_match_teaches {
            Some(NoLesson::NotHost)
        } else {
            reason_not_to_teach(cx, connection, machine_plays)
        };
        Setup { players, rated, no_lesson, order: Some(order), pace_ms, ..Setup::default() }
    }
}
