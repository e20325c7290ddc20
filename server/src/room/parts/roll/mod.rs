//! The list of the class: everyone but the host who has come to play, with their results and answers.
//!
//! A classroom always keeps one. Any other room begins to when someone first follows it.

mod thrown;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cupmachine_engine::{Playthrough, Seat};
use cupmachine_protocol::code;

pub use thrown::is_suspect;

use super::hosting::short_text;
use super::tables::Tables;
use crate::audience::Topics;
use crate::common::{ConnectionId, Refusal, TableId, VisitorId, names};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{Ending, GameRow, Player, PupilResult, PupilRow, Setup, Write};
use thrown::Chance;

pub const MOST_PUPILS: usize = 300;
/// About what each of them holds.
const PUPIL_BYTES: usize = 1 << 10;
/// Changes are gathered for this long, so that a class does not cost its square.
const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub struct Roll {
    pupils: BTreeMap<VisitorId, PupilRow>,
    /// Those who have yet to be told of a change to their own line.
    changed: BTreeSet<VisitorId>,
    /// Those who were present when the list began are on it.
    has_begun: bool,
    newest_table: TableId,
}

impl Roll {
    pub fn restore(rows: Vec<PupilRow>) -> Roll {
        let has_begun = !rows.is_empty();
        let pupils = rows.into_iter().map(|row| (row.visitor, row)).collect();
        Roll { pupils, changed: BTreeSet::new(), has_begun, newest_table: TableId(0) }
    }

    pub fn all(&self) -> impl Iterator<Item = &PupilRow> {
        self.pupils.values()
    }

    pub fn get(&self, visitor: VisitorId) -> Option<&PupilRow> {
        self.pupils.get(&visitor)
    }

    pub fn bytes(&self) -> usize {
        self.pupils.len() * PUPIL_BYTES
    }

    pub fn take_changed(&mut self) -> BTreeSet<VisitorId> {
        std::mem::take(&mut self.changed)
    }

    pub fn give_first_name(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        typed: &str,
    ) -> Result<(), Refusal> {
        if !cx.settings.asks_first_names {
            let why = "the host has not asked for first names; keep yours to yourself";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("no_first_names"));
        }
        let (visitor, name) = (self.pupil_at(cx, from)?, names::of_fair_length(typed)?);
        self.update(cx, visitor, |pupil| pupil.first_name = Some(name));
        Ok(())
    }

    pub fn hand_in(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        typed: &str,
    ) -> Result<(), Refusal> {
        let (visitor, text) = (self.pupil_at(cx, from)?, short_text(typed)?);
        self.update(cx, visitor, |pupil| pupil.handed_in = Some(text));
        Ok(())
    }

    pub fn clear_work(&mut self, cx: &mut Context) {
        self.update_all(cx, |pupil| (pupil.answers, pupil.handed_in) = Default::default());
    }

    /// The first answer stands, so a repeat changes nothing.
    pub fn answer(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        question: &str,
        option: u32,
    ) -> Result<(), Refusal> {
        let visitor = self.pupil_at(cx, from)?;
        if self.pupils[&visitor].answers.contains_key(question) {
            return Ok(());
        }
        let guesses = &cx.hosting.stage().guesses;
        let Some(guess) = guesses.iter().find(|guess| guess.open && guess.question == question)
        else {
            let why = "that question is not open; wait for the next";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("guess_closed"));
        };
        if option as usize >= guess.options.len() {
            let why = format!("choose one of the question's {} options", guess.options.len());
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        // An answer goes when its question does, or they would gather without end.
        let kept: BTreeSet<String> = guesses.iter().map(|guess| guess.question.clone()).collect();
        self.update(cx, visitor, |pupil| {
            pupil.answers.retain(|question, _| kept.contains(question));
            pupil.answers.insert(question.to_owned(), option);
        });
        Ok(())
    }

    pub fn on(&mut self, cx: &mut Context, tables: &Tables, fact: &Fact) {
        let is_wanted = |cx: &Context| {
            cx.settings.generates_names
                || cx.settings.asks_first_names
                || cx.members.anyone_follows(Topics::CLASS)
        };
        match fact {
            Fact::FollowersChanged { .. } | Fact::SettingsChanged { .. }
                if !self.has_begun && is_wanted(cx) =>
            {
                self.has_begun = true;
                let members = cx.members;
                for visitor in members.present() {
                    members
                        .connections_of(visitor)
                        .iter()
                        .for_each(|one| self.enrol(cx, *one, false));
                }
                tables.all().for_each(|table| self.enrol_players(cx, table.setup()));
            }
            _ if !self.has_begun => {}
            Fact::Entered { connection, .. } | Fact::Renamed(connection) => {
                self.enrol(cx, *connection, false);
                tell_soon(cx);
            }
            Fact::SettingsChanged { before }
                if before.asks_first_names && !cx.settings.asks_first_names =>
            {
                self.update_all(cx, |pupil| pupil.first_name = None)
            }
            Fact::TurnBegan(id) if *id > self.newest_table => {
                self.newest_table = *id;
                tables.get(*id).into_iter().for_each(|table| self.enrol_players(cx, table.setup()));
            }
            Fact::GameFinished { game, played } => {
                self.enrol_players(cx, &game.table.setup);
                game.table.setup.visitor_seats().for_each(|seat| self.count(cx, game, played, seat))
            }
            Fact::Forgotten(visitor) => self.strike_off(cx, *visitor),
            Fact::Left { .. } => tell_soon(cx),
            _ => {}
        }
    }

    fn pupil_at(&self, cx: &Context, from: ConnectionId) -> Result<VisitorId, Refusal> {
        Some(cx.members.get(from)?.id).filter(|id| self.pupils.contains_key(id)).ok_or_else(|| {
            let why =
                "only a pupil on the list of the class may do that; enter without the host key";
            Refusal::new(code::NOT_ALLOWED, why).because("not_a_pupil")
        })
    }

    fn enrol_players(&mut self, cx: &mut Context, setup: &Setup) {
        for visitor in setup.players.iter().filter_map(Player::visitor) {
            if let Some(&connection) = cx.members.connections_of(visitor).last() {
                self.enrol(cx, connection, true);
            }
            tell_soon(cx);
        }
    }

    /// A projector, a spectator or a command that only looks is no pupil.
    fn enrol(&mut self, cx: &mut Context, connection: ConnectionId, is_playing: bool) {
        let members = cx.members;
        let Ok(member) = members.get(connection) else { return };
        let (visitor, name) = (member.id, member.name.clone());
        if member.is_host {
            return self.strike_off(cx, visitor);
        }
        let is_new = !self.pupils.contains_key(&visitor);
        if is_new {
            let takes_part =
                is_playing || member.interest.topics.meets(Topics::GUIDE | Topics::OWN);
            if !takes_part || !self.make_room(cx) {
                return;
            }
            let number = self.all().map(|pupil| pupil.number + 1).max().unwrap_or(0);
            self.pupils.insert(visitor, PupilRow { visitor, number, ..PupilRow::default() });
        }
        if is_new || self.pupils[&visitor].name != name {
            self.update(cx, visitor, |pupil| pupil.name = name);
        }
    }

    /// A full list loses whoever of the absent joined first. False if everyone is present.
    fn make_room(&mut self, cx: &mut Context) -> bool {
        if self.pupils.len() >= MOST_PUPILS {
            let absent = self.all().filter(|row| cx.members.connections_of(row.visitor).is_empty());
            let Some(first) = absent.min_by_key(|row| row.number).map(|row| row.visitor) else {
                return false;
            };
            self.strike_off(cx, first);
        }
        true
    }

    fn strike_off(&mut self, cx: &mut Context, visitor: VisitorId) {
        if self.pupils.remove(&visitor).is_some() {
            cx.out.write(Write::RemovePupil { room: cx.out.room, visitor });
            tell_soon(cx);
        }
    }

    fn count(&mut self, cx: &mut Context, game: &GameRow, played: &Playthrough, seat: Seat) {
        let setup = &game.table.setup;
        let visitor = setup.players[seat.index()].visitor();
        let Some(visitor) = visitor.filter(|id| self.pupils.contains_key(id)) else { return };
        let was_removed = cx.hosting.row().state.removed.contains(&visitor);
        if setup.one_screen || game.result.ending == Ending::Stopped || was_removed {
            return tell_soon(cx);
        }
        let result = match game.result.winner {
            Some(winner) if winner == seat.number() => PupilResult::Won,
            None if !cx.is_played_alone() => PupilResult::Drew,
            _ => PupilResult::Lost,
        };
        // A phone that fell asleep has thrown nothing.
        let is_judged = result == PupilResult::Lost
            && setup.players.contains(&Player::Machine)
            && [Ending::Played, Ending::Resigned].contains(&game.result.ending);
        let missed = is_judged.then(|| thrown::chance_missed(played, seat)).flatten();
        self.update(cx, visitor, |pupil| {
            match result {
                PupilResult::Won => pupil.wins += 1,
                PupilResult::Drew => pupil.draws += 1,
                PupilResult::Lost => pupil.losses += 1,
            }
            pupil.last = Some((game.table.id, result));
            pupil.thrown += u32::from(missed.is_some());
            pupil.gifts += u32::from(missed == Some(Chance::WinAtOnce));
        });
    }

    fn update_all(&mut self, cx: &mut Context, change: impl Fn(&mut PupilRow)) {
        for visitor in Vec::from_iter(self.pupils.keys().copied()) {
            self.update(cx, visitor, &change);
        }
    }

    fn update(&mut self, cx: &mut Context, visitor: VisitorId, change: impl FnOnce(&mut PupilRow)) {
        let Some(pupil) = self.pupils.get_mut(&visitor) else { return };
        change(pupil);
        cx.out.write(Write::SavePupil { room: cx.out.room, pupil: Box::new(pupil.clone()) });
        self.changed.insert(visitor);
        tell_soon(cx);
    }
}

fn tell_soon(cx: &mut Context) {
    if cx.members.anyone_follows(Topics::CLASS | Topics::GUIDE) {
        cx.out.timers.start(Timer::Class, cx.now + INTERVAL);
    }
}
