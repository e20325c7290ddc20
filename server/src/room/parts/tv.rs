//! The TV, which shows the most interesting table, and the exhibition that fills its gaps.

use std::time::Duration;

use cupmachine_protocol::{Event, Series};

use super::hosting::{Pace, usual_exhibition};
use super::loans::uses;
use super::tables::{OpenTable, Tables};
use crate::audience::{About, Delivery, Topics};
use crate::common::TableId;
use crate::common::time::Time;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, GameRow, NoLesson, Player, ScoreRow, Setup};

/// A table with no move for this long gives way to any that moves.
const STALE_AFTER: Duration = Duration::from_secs(30);
/// The TV waits this long for the next game of the host's training.
const WAIT_FOR_TRAINING: Duration = Duration::from_secs(8);
const EXHIBITION_PACE_MS: u32 = 1200;
const PAUSE_BETWEEN_EXHIBITIONS: Duration = Duration::from_secs(4);
/// Long enough to reload a page, or to follow a link from one to another.
const WAIT_FOR_SPECTATORS: Duration = Duration::from_secs(15);

#[derive(Debug)]
pub struct Tv {
    featured: Option<TableId>,
    exhibition: Option<TableId>,
    /// Those of the settings, unless one of them could not be borrowed.
    players: Vec<Player>,
    score: ScoreRow,
    kept_for_training_until: Time,
}

impl Tv {
    /// `recent` are the room's last games, newest first.
    pub fn restore(cx: &Context, tables: &Tables, recent: &[GameRow]) -> Tv {
        let exhibition = tables.all().find(|table| table.setup().exhibition).map(OpenTable::id);
        let players = cx.settings.exhibition.clone();
        let mut tv = Tv {
            featured: None,
            exhibition,
            players,
            score: ScoreRow::default(),
            kept_for_training_until: cx.now,
        };
        recent.iter().rev().for_each(|game| tv.count(game));
        tv
    }

    pub fn featured(&self) -> Option<TableId> {
        self.featured
    }

    pub fn is_idle(&self) -> bool {
        self.exhibition.is_none()
    }

    pub fn series(&self) -> Box<Series> {
        let running = !self.players.is_empty();
        Box::new(Series { running, ..self.score.view(&self.players, EXHIBITION_PACE_MS) })
    }

    pub fn start_exhibition(&mut self, cx: &mut Context, tables: &mut Tables) {
        let mut players = self.players.clone();
        if self.score.games() % 2 == 1 {
            players.reverse();
        }
        let machine_plays = players.contains(&Player::Machine);
        let no_lesson = Some(if machine_plays { NoLesson::NotHost } else { NoLesson::NoMachine });
        let pace_ms = EXHIBITION_PACE_MS;
        let setup = Setup { players, no_lesson, exhibition: true, pace_ms, ..Setup::default() };
        self.exhibition = Some(tables.open(cx, setup, &[], None).id());
    }

    /// Nobody is there to be told, so no record is kept.
    pub fn discard_exhibition(&mut self, cx: &mut Context, tables: &mut Tables) {
        if let Some(id) = self.exhibition.take() {
            tables.discard(cx, id);
            self.featured.take_if(|featured| *featured == id);
        }
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        match fact {
            Fact::TurnBegan(id)
                if self.featured != Some(*id) && cx.members.anyone_follows(Topics::TV) =>
            {
                let appeal_of =
                    |id: TableId| tables.get(id).and_then(|table| self.appeal(cx, table));
                if appeal_of(*id) > self.featured.and_then(appeal_of) {
                    self.feature(cx, tables, Some(*id));
                }
            }
            Fact::GameFinished { game, .. } => {
                if self.exhibition.take_if(|id| *id == game.table.id).is_some() {
                    self.count(game);
                    self.tell_score(cx, Some(game.table.id));
                    cx.out.timers.set(Timer::Exhibition, Some(cx.now + PAUSE_BETWEEN_EXHIBITIONS));
                    self.mind_the_spectators(cx);
                }
                if self.featured == Some(game.table.id) {
                    if is_watched_training(&game.table.setup) {
                        self.kept_for_training_until = cx.now + WAIT_FOR_TRAINING;
                    }
                    self.feature_the_best(cx, tables);
                }
            }
            Fact::FollowersChanged { tv_was_off } => {
                if *tv_was_off {
                    self.feature_the_best(cx, tables);
                }
                self.mind_the_spectators(cx);
            }
            Fact::SettingsChanged { before } => {
                if before.exhibition != cx.settings.exhibition {
                    self.change_players(cx, tables, cx.settings.exhibition.clone());
                }
                self.mind_the_spectators(cx);
            }
            Fact::SpotlightMoved => self.feature_the_best(cx, tables),
            Fact::LoanFailed(loan) if uses(&self.players, loan) => {
                self.change_players(cx, tables, usual_exhibition(cx.game));
                self.mind_the_spectators(cx);
            }
            Fact::Loaded | Fact::Left { .. } => self.mind_the_spectators(cx),
            _ => {}
        }
    }

    /// Starts an exhibition if one is wanted, and lets the one under way go on while anyone sees it.
    fn mind_the_spectators(&mut self, cx: &mut Context) {
        if self.exhibition.is_none() && wants_exhibition(cx) {
            cx.out.timers.start(Timer::Exhibition, cx.now);
        } else {
            cx.out.timers.set(Timer::Exhibition, None);
        }
        let shows_it = Topics::EXHIBITION | Topics::TV | Topics::TABLES;
        let is_seen = |id| cx.members.anyone_watches(id) || cx.members.anyone_follows(shows_it);
        if self.exhibition.is_none_or(is_seen) {
            cx.out.timers.set(Timer::ExhibitionUnwatched, None);
        } else {
            cx.out.timers.start(Timer::ExhibitionUnwatched, cx.now + WAIT_FOR_SPECTATORS);
        }
    }

    fn change_players(&mut self, cx: &mut Context, tables: &mut Tables, players: Vec<Player>) {
        if let Some(id) = self.exhibition.take() {
            tables.close(cx, id, None, Ending::Stopped);
        }
        (self.players, self.score) = (players, ScoreRow::default());
        cx.out.timers.set(Timer::Exhibition, None);
        self.tell_score(cx, None);
    }

    /// Only a whole game of the present players counts.
    fn count(&mut self, GameRow { table, result, .. }: &GameRow) {
        let (seated, players) = (&table.setup.players, &self.players);
        let are_the_same = seated == players || seated.iter().rev().eq(players);
        if table.setup.exhibition && are_the_same && result.ending == Ending::Played {
            self.score.count(table.id, result.winner, seated != players);
        }
    }

    fn tell_score(&self, cx: &mut Context, table: Option<TableId>) {
        let (about, event) =
            (About { topics: Topics::TV, tables: [table, None] }, Event::Series(self.series()));
        cx.out.deliver(Delivery::Comment { orderer: None, about, hidden_from: Vec::new(), event });
    }

    fn feature_the_best(&mut self, cx: &mut Context, tables: &mut Tables) {
        let rank = |table: &&OpenTable| {
            let ratings: i64 = table.ratings().map(|rating| rating.value as i64).sum();
            (self.appeal(cx, table), ratings, table.active_at())
        };
        let is_on = cx.members.anyone_follows(Topics::TV);
        let fit = tables.all().filter(|table| is_on && self.appeal(cx, table).is_some());
        let best = fit.max_by_key(rank).map(OpenTable::id);
        self.feature(cx, tables, best);
    }

    /// The host's training first, then live tables, then by how many people play, then matches,
    /// then the machine's. `None` if the host wants the class to look elsewhere.
    fn appeal(&self, cx: &Context, table: &OpenTable) -> Option<(bool, bool, usize, bool, bool)> {
        let setup = table.setup();
        let is_training = is_watched_training(setup);
        let is_wanted = match cx.hosting.stage().spotlight {
            Some(pupil) => setup.seat_of(pupil).is_some(),
            None => self.kept_for_training_until <= cx.now,
        };
        // In steps a table stands still for as long as the host talks.
        let is_live = cx.settings.pace == Pace::Steps || table.paced_until() + STALE_AFTER > cx.now;
        let (people, machine_plays) =
            (table.visitor_seats().count(), setup.players.contains(&Player::Machine));
        (is_training || is_wanted).then_some((
            is_training,
            is_live,
            people,
            !setup.exhibition,
            machine_plays,
        ))
    }

    fn feature(&mut self, cx: &mut Context, tables: &mut Tables, id: Option<TableId>) {
        if let Some(last) = std::mem::replace(&mut self.featured, id) {
            tables.set_on_tv(last, false);
        }
        if let Some(table) = id.and_then(|id| tables.get(id)) {
            cx.out.publish(Topics::TV, Event::Featured(Box::new(table.view(cx.now))));
            tables.set_on_tv(table.id(), true);
        }
    }
}

fn wants_exhibition(cx: &Context) -> bool {
    cx.hosting.row().archive_of.is_none()
        && !cx.is_room_full()
        && !cx.settings.exhibition.is_empty()
        && cx.members.anyone_follows(Topics::EXHIBITION)
}

fn is_watched_training(setup: &Setup) -> bool {
    setup.training && setup.pace_ms > 0
}
