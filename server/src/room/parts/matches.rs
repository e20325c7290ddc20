//! Runs of games that the server plays on a visitor's order, for as long as that visitor stays
//! or, if they are slow enough to follow, anyone watches.

use std::collections::BTreeMap;
use std::time::Duration;

use cupmachine_engine::Game;
use cupmachine_protocol::{Event, NewMatch, Series, code};

use super::loans::uses;
use super::tables::Tables;
use super::teaching::reason_not_to_teach;
use crate::audience::{About, Delivery, Topics};
use crate::common::time::{Time, from_ms};
use crate::common::{ConnectionId, MatchId, Refusal, TableId, VisitorId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, Loan, MatchRow, NoLesson, Order, Player, ScoreRow, Setup, Write};

const SLOWEST_PACE_MS: u32 = 60_000;
/// Spectators see a result for as long as this many moves take, but no longer than the limit.
const MOVES_IN_A_BREAK: u32 = 4;
const LONGEST_BREAK: Duration = Duration::from_secs(4);
/// About what is kept of a match that is over.
const BYTES_OF_A_MATCH: u64 = 500;

#[derive(Debug, Default)]
pub struct Matches {
    running: BTreeMap<MatchId, Match>,
}

#[derive(Debug)]
struct Match {
    row: MatchRow,
    /// That of the visitor who ordered it.
    connection: Option<ConnectionId>,
    table: Option<TableId>,
    /// Its last game, until the machine has practised it. A match must not outrun that.
    unpractised: Option<TableId>,
    next_game_at: Time,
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

    pub fn table_of(&self, id: MatchId) -> Option<TableId> {
        self.running.get(&id)?.table
    }

    pub fn needs(&self, loan: &Loan) -> bool {
        self.running.values().any(|series| uses(&series.row.players, loan))
    }

    pub fn series(&self, id: MatchId) -> Result<Box<Series>, Refusal> {
        self.running.get(&id).map(|series| series.row.view(true)).ok_or_else(|| {
            let why = format!("this room has no match {id}; check its link, or start a new one");
            Refusal::new(code::UNKNOWN_GAME, why).because("unknown_match")
        })
    }

    /// Gives the players of a match that can be played.
    pub fn check(
        &self,
        cx: &Context,
        from: ConnectionId,
        wanted: &NewMatch,
        loans: Vec<Option<Loan>>,
    ) -> Result<Vec<Player>, Refusal> {
        let bad = |problem: &str| Refusal::new(code::BAD_VALUE, problem);
        if wanted.players.len() != cx.game.seats().len() {
            let needed = if cx.is_played_alone() { "one player" } else { "two players" };
            let why = bad(&format!("a match of {} needs {needed}", cx.game));
            return Err(why.because("match_players").with("n", cx.game.seats().len()));
        }
        let most = cx.limits.match_games;
        if !(1..=most).contains(&wanted.games) {
            let why = bad(&format!("a match has 1 to {most} games"));
            return Err(why.because("match_games").with("most", most));
        }
        if wanted.pace_ms > SLOWEST_PACE_MS {
            return Err(bad("a match's pace is at most a minute a move").because("pace_too_slow"));
        }
        let mut loans = loans.into_iter();
        let players = wanted.players.iter().map(|spec| match loans.next().flatten() {
            Some(loan) => Ok(Player::Borrowed(Box::new(loan))),
            None => cx.built_in_player(spec),
        });
        let players = players.collect::<Result<Vec<_>, _>>()?;
        if wanted.rated && players.first() == players.last() {
            return Err(bad("a rated match needs two different players").because("same_players"));
        }
        if self.of_connection(from).is_some() {
            let why = "this connection's last match is still running; wait for it to end";
            return Err(Refusal::new(code::LIMIT_REACHED, why).because("match_running"));
        }
        Ok(players)
    }

    /// It starts once it is resumed.
    pub fn add(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        (wanted, teach): (NewMatch, Option<bool>),
        players: Vec<Player>,
    ) -> Result<MatchId, Refusal> {
        let (member, id) = (cx.members.get(from)?, tables.new_match_id());
        let NewMatch { key, games, pace_ms, swap, rated, .. } = wanted;
        let (order, by_host) = (Order { id, visitor: Some(member.id), key }, member.is_host);
        let borrows = players.iter().any(|player| player.loan().is_some());
        let is_for_show = !teach.unwrap_or(!borrows || cx.settings.anyones_match_teaches);
        let (finished, score) = (0, ScoreRow::default());
        let row = MatchRow {
            order,
            players,
            games,
            finished,
            pace_ms,
            swap,
            rated,
            by_host,
            is_for_show,
            score,
        };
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

    /// A game in progress is still played to its end, and does not count.
    pub fn end(&mut self, cx: &mut Context, tables: &mut Tables, id: MatchId) {
        let Some(series) = self.running.remove(&id) else { return };
        series.table.into_iter().for_each(|table| tables.set_orderer(table, None));
        cx.out.timers.set(Timer::Match(id), None);
        series.tell_score(cx, false);
        if let Some(connection) = series.connection {
            cx.out.tell(connection, Event::MatchEnded { id: id.0, games: series.row.finished });
        }
        cx.out.charge(BYTES_OF_A_MATCH);
        cx.out.write(Write::FinishMatch { room: cx.out.room, series: series.row });
    }

    /// Starts each match's next game. It runs once a commit, so that a match cannot outrun the disk.
    pub fn start_games(&mut self, cx: &mut Context, tables: &mut Tables) {
        let mut over_quota = Vec::new();
        for (id, series) in &mut self.running {
            if !series.is_ready(cx) {
                continue;
            }
            let connection = series.connection;
            if cx.is_room_full() || connection.is_some_and(|own| cx.check_quotas(own).is_err()) {
                over_quota.push(*id);
            } else {
                let setup = series.next_setup(cx);
                series.table = Some(tables.open(cx, setup, &[], connection).id());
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
                let Some(series) = self.at(&game.table.setup) else { return };
                let Match { row, table, .. } = series;
                if game.result.ending != Ending::Stopped {
                    row.score.count(game.table.id, game.result.winner, row.has_seats_swapped());
                }
                (*table, row.finished) = (None, row.finished + 1);
                if row.finished < row.games {
                    cx.out.write(Write::SaveMatch { room: cx.out.room, series: row.clone() });
                    series.tell_score(cx, true);
                    series.take_a_break(cx);
                } else {
                    let id = row.order.id;
                    self.end(cx, tables, id);
                }
            }
            Fact::FollowersChanged { .. } => {
                self.running.values().for_each(|series| series.watch_the_grace(cx));
                self.start_games(cx, tables);
            }
            Fact::Left { connection, .. } => {
                for series in self.running.values_mut() {
                    series.attend(cx, tables, series.connection.filter(|own| own != connection));
                }
            }
            Fact::Expelled(visitor) => {
                self.end_all(cx, tables, |row| row.order.visitor == Some(*visitor))
            }
            Fact::LoanFailed(loan) => self.end_all(cx, tables, |row| uses(&row.players, loan)),
            _ => {}
        }
    }

    fn end_all(&mut self, cx: &mut Context, tables: &mut Tables, ends: impl Fn(&MatchRow) -> bool) {
        let ending = self.running.values().filter(|series| ends(&series.row));
        for id in ending.map(|series| series.row.order.id).collect::<Vec<_>>() {
            self.end(cx, tables, id);
        }
    }

    fn insert(&mut self, cx: &mut Context, row: MatchRow) {
        cx.out.timers.set(Timer::Match(row.order.id), Some(cx.now + cx.limits.grace));
        let series =
            Match { row, connection: None, table: None, unpractised: None, next_game_at: cx.now };
        self.running.insert(series.row.order.id, series);
    }

    fn at(&mut self, setup: &Setup) -> Option<&mut Match> {
        self.running.get_mut(&setup.order.as_ref()?.id)
    }
}

impl MatchRow {
    fn has_seats_swapped(&self) -> bool {
        self.swap && self.finished % 2 == 1 && self.players.len() == 2
    }
}

impl Match {
    /// Spectators follow a match as they would a table of its id.
    fn channel(&self) -> TableId {
        TableId(self.row.order.id.0)
    }

    fn is_watched(&self, cx: &Context) -> bool {
        self.row.pace_ms > 0 && cx.members.anyone_watches(self.channel())
    }

    fn is_wanted(&self, cx: &Context) -> bool {
        self.connection.is_some() || self.is_watched(cx)
    }

    fn is_ready(&self, cx: &Context) -> bool {
        self.table.is_none()
            && self.unpractised.is_none()
            && self.next_game_at <= cx.now
            && self.is_wanted(cx)
    }

    fn attend(&mut self, cx: &mut Context, tables: &mut Tables, connection: Option<ConnectionId>) {
        self.connection = connection;
        self.table.into_iter().for_each(|table| tables.set_orderer(table, connection));
        self.watch_the_grace(cx);
    }

    /// The grace period runs while nobody wants the match.
    fn watch_the_grace(&self, cx: &mut Context) {
        let timer = Timer::Match(self.row.order.id);
        if self.is_wanted(cx) {
            cx.out.timers.set(timer, None);
        } else {
            cx.out.timers.start(timer, cx.now + cx.limits.grace);
        }
    }

    fn take_a_break(&mut self, cx: &mut Context) {
        if self.is_watched(cx) {
            self.next_game_at =
                cx.now + LONGEST_BREAK.min(from_ms(self.row.pace_ms) * MOVES_IN_A_BREAK);
            cx.out.timers.set(Timer::NextGame(self.row.order.id), Some(self.next_game_at));
        }
    }

    fn tell_score(&self, cx: &mut Context, running: bool) {
        if cx.members.anyone_follows(Topics::COMMENTARY) {
            let about = About { topics: Topics::TV, tables: [Some(self.channel()), None] };
            let (orderer, event) = (self.connection, Event::Series(self.row.view(running)));
            cx.out.deliver(Delivery::Comment { orderer, about, hidden_from: Vec::new(), event });
        }
    }

    fn next_setup(&self, cx: &Context) -> Setup {
        let MatchRow { order, mut players, pace_ms, rated, by_host, is_for_show, .. } =
            self.row.clone();
        if self.row.has_seats_swapped() {
            players.reverse();
        }
        let may_teach = !is_for_show && (by_host || cx.settings.anyones_match_teaches);
        let no_lesson = match self.connection {
            _ if !players.contains(&Player::Machine) => Some(NoLesson::NoMachine),
            Some(connection) if may_teach => reason_not_to_teach(cx, connection, true),
            None if may_teach && by_host => (!cx.settings.learning).then_some(NoLesson::Frozen),
            _ => Some(NoLesson::NotHost),
        };
        let training = by_host && may_teach && players.contains(&Player::Machine);
        Setup {
            players,
            rated,
            no_lesson,
            order: Some(order),
            training,
            pace_ms,
            ..Setup::default()
        }
    }
}
