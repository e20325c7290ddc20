//! The class as each connection may see it, gathered from the parts.

use std::collections::BTreeMap;

use cupmachine_protocol::{Class, Event, Guess, GuideStep, Pupil};

use super::Room;
use super::parts::members::Member;
use super::parts::roll::is_suspect;
use crate::audience::Topics;
use crate::common::ConnectionId;
use crate::store::{GuessRow, PupilRow};

impl Room {
    /// `None` for a connection that does not follow it.
    pub(super) fn class_for(&self, connection: ConnectionId) -> Option<Class> {
        let reader = self.base.members.get(connection).ok()?;
        if !reader.interest.topics.meets(Topics::CLASS | Topics::GUIDE) {
            return None;
        }
        let (stage, has_list) =
            (self.base.hosting.stage(), reader.interest.topics.meets(Topics::CLASS));
        let mut rows = if has_list { Vec::from_iter(self.roll.all()) } else { Vec::new() };
        rows.sort_by_key(|row| row.number);
        let date_ms = self.base.calendar.date_ms(self.base.out.now);
        Some(Class {
            pupils: rows.into_iter().map(|row| self.pupil(row, reader)).collect(),
            me: self.roll.get(reader.id).map(|row| self.pupil(row, reader)),
            guide: stage.guide.clone().map(|(lesson, step)| GuideStep { lesson, step }),
            guesses: stage.guesses.iter().map(|row| self.guess(row, has_list)).collect(),
            asking: stage.asking.clone(),
            spotlight: stage.spotlight.map(|visitor| visitor.0),
            scene: stage.scene.clone(),
            countdown_ms: stage.countdown_ends_at_ms.map(|end| end.saturating_sub(date_ms) as u32),
            round_began_at: stage.round_began_at,
        })
    }

    /// Tells everyone, after the host has changed something.
    pub(super) fn publish_class(&mut self) {
        self.tell_class(|_| true);
    }

    /// Tells those who follow the list, and the pupils whose own lines have changed.
    pub(super) fn publish_roll(&mut self) {
        let changed = self.roll.take_changed();
        self.tell_class(|member| {
            member.interest.topics.meets(Topics::CLASS) || changed.contains(&member.id)
        });
    }

    pub(super) fn tell_class_to(&mut self, connection: ConnectionId) {
        if let Some(class) = self.class_for(connection) {
            self.base.out.publish_to(connection, Event::Class(Box::new(class)));
        }
    }

    fn tell_class(&mut self, is_concerned: impl Fn(&Member) -> bool) {
        let concerned = self.base.members.all().filter(|(_, member)| is_concerned(member));
        for connection in Vec::from_iter(concerned.map(|(connection, _)| connection)) {
            self.tell_class_to(connection);
        }
    }

    fn pupil(&self, row: &PupilRow, reader: &Member) -> Pupil {
        let (visitor, state) = (row.visitor, &self.base.hosting.row().state);
        let is_confided = reader.is_host || reader.id == visitor;
        let of_this_round = row.last.filter(|(table, _)| *table > state.round_began_after);
        Pupil {
            visitor: visitor.0,
            name: row.name.clone(),
            present: !self.base.members.connections_of(visitor).is_empty(),
            playing: self.tables.of_visitor(visitor).next().is_some(),
            removed: state.removed.contains(&visitor),
            wins: row.wins,
            draws: row.draws,
            losses: row.losses,
            result: of_this_round.map(|(_, result)| result.to_string()),
            first_name: row.first_name.clone().filter(|_| is_confided),
            handed_in: row.handed_in.clone().filter(|_| is_confided),
            answers: if is_confided { row.answers.clone() } else { BTreeMap::new() },
            thrown: if reader.is_host { row.thrown } else { 0 },
            suspect: reader.is_host && is_suspect(row),
        }
    }

    /// A phone is not shown the tally while it could still follow the crowd.
    fn guess(&self, row: &GuessRow, has_list: bool) -> Guess {
        let GuessRow { question, options, open, right } = row.clone();
        let mut tally = Vec::new();
        if has_list || !open {
            tally.resize(options.len(), 0);
            for option in self.roll.all().filter_map(|pupil| pupil.answers.get(&question)) {
                tally.get_mut(*option as usize).into_iter().for_each(|count| *count += 1);
            }
        }
        Guess { question, options, tally, open, right }
    }
}
