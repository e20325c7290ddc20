//! Runs of games that the server plays on a visitor's order, for as long as that visitor stays.

use cupmachine_engine::Game;
use cupmachine_protocol::{Event, MatchStarted, NewMatch, Refusal, Reply, code, no_lesson};

use super::timers::Timer;
use super::{ConnectionId, Room};
use crate::common::names;
use crate::store::{MatchRow, Order, Player, Setup, TableId, VisitorId, Write};

const SLOWEST_PACE_MS: u32 = 60_000;

#[derive(Debug)]
pub(super) struct Match {
    pub row: MatchRow,
    /// While there is none, no new game starts.
    pub connection: Option<ConnectionId>,
    pub table: Option<TableId>,
}

impl Room {
    pub(super) fn start_match(
        &mut self,
        connection: ConnectionId,
        wanted: NewMatch,
    ) -> Result<Reply, Refusal> {
        names::check_key(&wanted.key)?;
        let member = self.members.get(connection)?;
        let (visitor, by_host) = (member.visitor.id, member.is_host);
        let id = match self.match_started_with(visitor, &wanted.key) {
            Some(id) => id,
            None => {
                let players = self.check_match(connection, visitor, &wanted)?;
                let NewMatch { key, games, pace_ms, swap, rated, .. } = wanted;
                let order = Order { id: self.next_id(), visitor: Some(visitor), key };
                let row =
                    MatchRow { order, players, games, finished: 0, pace_ms, swap, rated, by_host };
                self.write(Write::SaveMatch { room: self.row.id, series: row.clone() });
                self.restore_match(row);
                self.last_id
            }
        };
        let running = self.resume_match(connection, visitor, id);
        self.continue_matches();
        Ok(Reply::MatchStarted(MatchStarted { id, running }))
    }

    pub(super) fn stop_match(&mut self, connection: ConnectionId) -> Reply {
        if let Some(id) = self.match_of(connection).map(|series| series.row.order.id) {
            self.end_match(id);
        }
        Reply::Done {}
    }

    pub(super) fn restore_match(&mut self, row: MatchRow) {
        self.timers.set(Timer::Match(row.order.id), Some(self.now + self.limits.grace));
        self.matches.insert(row.order.id, Match { row, connection: None, table: None });
    }

    /// Gives a match to a connection of the visitor who ordered it. False if there is no such match.
    pub(super) fn resume_match(
        &mut self,
        connection: ConnectionId,
        visitor: VisitorId,
        id: u64,
    ) -> bool {
        let Some(series) =
            self.matches.get_mut(&id).filter(|series| series.row.order.visitor == Some(visitor))
        else {
            return false;
        };
        series.connection = Some(connection);
        self.timers.set(Timer::Match(id), None);
        true
    }

    pub(super) fn pause_matches(&mut self, connection: ConnectionId) {
        for (id, series) in &mut self.matches {
            if series.connection.take_if(|holder| *holder == connection).is_some() {
                self.timers.set(Timer::Match(*id), Some(self.now + self.limits.grace));
            }
        }
    }

    pub(super) fn match_of(&self, connection: ConnectionId) -> Option<&Match> {
        self.matches.values().find(|series| series.connection == Some(connection))
    }

    /// Starts each match's next game. It runs once a commit, so that a match cannot outrun the disk.
    pub(super) fn continue_matches(&mut self) {
        let ready = self.matches.values().filter(|series| series.table.is_none());
        let ready: Vec<_> =
            ready.filter_map(|series| Some((series.connection?, series.row.clone()))).collect();
        for (connection, row) in ready {
            if self.check_quotas(connection).is_err() {
                self.end_match(row.order.id);
                continue;
            }
            let MatchRow { order, mut players, finished, pace_ms, swap, rated, by_host, .. } = row;
            if swap && finished % 2 == 1 {
                players.reverse();
            }
            let machine_plays = players.contains(&Player::Machine);
            let no_lesson = if machine_plays && !by_host && !self.settings.anyones_match_teaches {
                Some(no_lesson::NOT_HOST.to_owned())
            } else {
                self.reason_not_to_teach(connection, machine_plays)
            };
            let id = self.open_table(
                Setup {
                    players,
                    rated,
                    no_lesson,
                    order: Some(order),
                    pace_ms,
                    ..Setup::default()
                },
                &[],
            );
            self.advance(id);
        }
    }

    pub(super) fn count_match_game(&mut self, setup: &Setup) {
        let Some(series) = setup.order.as_ref().and_then(|order| self.matches.get_mut(&order.id))
        else {
            return;
        };
        series.table = None;
        series.row.finished += 1;
        let row = series.row.clone();
        if row.finished < row.games {
            self.write(Write::SaveMatch { room: self.row.id, series: row });
        } else {
            self.end_match(row.order.id);
        }
    }

    /// A game in progress is still played to its end.
    pub(super) fn end_match(&mut self, id: u64) {
        let Some(series) = self.matches.remove(&id) else { return };
        self.timers.set(Timer::Match(id), None);
        self.write(Write::RemoveMatch { room: self.row.id, id });
        if let Some(connection) = series.connection {
            self.tell(connection, Event::MatchEnded { id, games: series.row.finished });
        }
    }

    fn match_started_with(&self, visitor: VisitorId, key: &str) -> Option<u64> {
        let finished = self.recent.iter().filter_map(|game| game.table.setup.order.as_ref());
        let mut orders = self.matches.values().map(|series| &series.row.order).chain(finished);
        orders
            .find(|order| order.visitor == Some(visitor) && order.key == key)
            .map(|order| order.id)
    }

    fn check_match(
        &self,
        connection: ConnectionId,
        visitor: VisitorId,
        wanted: &NewMatch,
    ) -> Result<Vec<Player>, Refusal> {
        let refuse = |problem: &str| Err(Refusal::new(code::BAD_VALUE, problem));
        let (seats, most) = (self.game.seats().len(), self.limits.match_games);
        if wanted.players.len() != seats {
            return refuse(&format!(
                "a match of {} needs {}",
                self.game,
                if seats == 1 { "one player" } else { "two players" }
            ));
        }
        if !(1..=most).contains(&wanted.games) {
            return refuse(&format!("a match has 1 to {most} games"));
        }
        if wanted.pace_ms > SLOWEST_PACE_MS {
            return refuse("a match's pace is at most a minute a move");
        }
        let players = wanted
            .players
            .iter()
            .map(|spec| self.built_in_player(spec))
            .collect::<Result<Vec<_>, _>>()?;
        if wanted.rated && players.first() == players.last() {
            return refuse("a rated match needs two different players");
        }
        if self.match_of(connection).is_some() {
            return Err(Refusal::new(
                code::LIMIT_REACHED,
                "this connection's last match is still running; wait for it to end",
            ));
        }
        self.check_pace(connection)?;
        self.check_table_limit(visitor).map(|()| players)
    }
}
