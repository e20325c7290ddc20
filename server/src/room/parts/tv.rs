//! The TV, which shows the most interesting table, and the exhibition that fills its gaps.

use std::time::Duration;

use cupmachine_protocol::Event;

use super::tables::{OpenTable, Tables};
use crate::audience::Topics;
use crate::common::TableId;
use crate::common::time::Time;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, NoLesson, Player, Setup};

/// A table with no move for this long gives way to any that moves.
const STALE_AFTER: Duration = Duration::from_secs(30);
const EXHIBITION_PACE_MS: u32 = 1200;
const PAUSE_BETWEEN_EXHIBITIONS: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub struct Tv {
    featured: Option<TableId>,
    exhibition: Option<TableId>,
}

impl Tv {
    pub fn restore(tables: &Tables) -> Tv {
        let exhibition = tables.all().find(|table| table.setup().exhibition);
        Tv { featured: None, exhibition: exhibition.map(OpenTable::id) }
    }

    pub fn featured(&self) -> Option<TableId> {
        self.featured
    }

    pub fn start_exhibition(&mut self, cx: &mut Context, tables: &mut Tables) {
        let mut players = cx.settings.exhibition.clone();
        if cx.out.random.chance(0.5) {
            players.reverse();
        }
        let machine_plays = players.contains(&Player::Machine);
        let no_lesson = Some(if machine_plays { NoLesson::NotHost } else { NoLesson::NoMachine });
        let pace_ms = EXHIBITION_PACE_MS;
        let setup = Setup { players, no_lesson, exhibition: true, pace_ms, ..Setup::default() };
        self.exhibition = Some(tables.open(cx, setup, &[], None).id());
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        match fact {
            Fact::TurnBegan(id)
                if self.featured != Some(*id) && cx.members.anyone_follows(Topics::TV) =>
            {
                let appeal_of = |id: TableId| tables.get(id).map(|table| appeal(table, cx.now));
                if appeal_of(*id) > self.featured.and_then(appeal_of) {
                    self.feature(cx, tables, Some(*id));
                }
            }
            Fact::GameFinished { game, .. } => {
                if self.exhibition.take_if(|id| *id == game.table.id).is_some()
                    && wants_exhibition(cx)
                {
                    cx.out.timers.set(Timer::Exhibition, Some(cx.now + PAUSE_BETWEEN_EXHIBITIONS));
                }
                if self.featured == Some(game.table.id) {
                    self.feature_the_best(cx, tables);
                }
            }
            Fact::FollowersChanged { tv_was_off } => {
                if *tv_was_off {
                    self.feature_the_best(cx, tables);
                }
                self.start_or_stop_exhibition(cx, tables);
            }
            Fact::SettingsChanged { before } => {
                if before.exhibition != cx.settings.exhibition {
                    self.stop_exhibition(cx, tables);
                }
                self.start_or_stop_exhibition(cx, tables);
            }
            Fact::Loaded | Fact::Left { .. } => self.start_or_stop_exhibition(cx, tables),
            _ => {}
        }
    }

    fn start_or_stop_exhibition(&mut self, cx: &mut Context, tables: &mut Tables) {
        if !wants_exhibition(cx) {
            self.stop_exhibition(cx, tables);
        } else if self.exhibition.is_none() {
            cx.out.timers.start(Timer::Exhibition, cx.now);
        }
    }

    fn stop_exhibition(&mut self, cx: &mut Context, tables: &mut Tables) {
        if let Some(id) = self.exhibition.take() {
            tables.close(cx, id, None, Ending::Stopped);
        }
        cx.out.timers.set(Timer::Exhibition, None);
    }

    fn feature_the_best(&mut self, cx: &mut Context, tables: &mut Tables) {
        let rank = |table: &&OpenTable| {
            let ratings: i64 = table.ratings().map(|rating| rating.value as i64).sum();
            (appeal(table, cx.now), ratings, table.active_at())
        };
        let is_on = cx.members.anyone_follows(Topics::TV);
        let best = is_on.then(|| tables.all().max_by_key(rank)).flatten().map(OpenTable::id);
        self.feature(cx, tables, best);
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

/// Live tables first, then by how many people play, then matches, then the machine's.
fn appeal(table: &OpenTable, now: Time) -> (bool, usize, bool, bool) {
    let (is_live, setup) = (table.paced_until() + STALE_AFTER > now, table.setup());
    let machine_plays = setup.players.contains(&Player::Machine);
    (is_live, table.visitor_seats().count(), !setup.exhibition, machine_plays)
}
