//! Who is in the room and what they do. Changes are gathered, so a crowd does not cost its square.

use std::time::Duration;

use cupmachine_protocol::{Event, Presence};

use super::pairing::{Audience, Seeker};
use super::timers::Timer;
use super::{Room, Topics};

const GATHERING_TIME: Duration = Duration::from_millis(250);
const MOST_LISTED: usize = 50;

/// What the lobby shows of a room that is in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub visitors: u32,
    pub tables: u32,
    pub seeks: u32,
    pub games_finished: u64,
}

impl Room {
    pub fn activity(&self) -> Activity {
        Activity {
            visitors: self.members.by_visitor.len() as u32,
            tables: self.tables.len() as u32,
            seeks: self.public_seekers().count() as u32,
            games_finished: self.games_finished(),
        }
    }

    pub(super) fn presence_changed(&mut self) {
        if self.members.anyone_follows(Topics::PRESENCE) {
            self.timers.start(Timer::Presence, self.now + GATHERING_TIME);
        }
    }

    pub(super) fn publish_presence(&mut self) {
        self.publish(Topics::PRESENCE, Event::Presence(Box::new(self.presence())));
    }

    pub(super) fn presence(&self) -> Presence {
        let attending = self.members.by_visitor.values().take(MOST_LISTED);
        let members =
            attending.filter_map(|connections| self.members.get(*connections.last()?).ok());
        let mut visitors: Vec<_> = members.map(|member| member.visitor.clone()).collect();
        visitors.sort_by(|one, other| (&one.name, one.id).cmp(&(&other.name, other.id)));
        Presence {
            visitor_count: self.members.by_visitor.len() as u32,
            visitors,
            table_count: self.tables.len() as u32,
            tables: self.tables.values().take(MOST_LISTED).map(|table| self.view(table)).collect(),
            seeks: self
                .public_seekers()
                .take(MOST_LISTED)
                .map(|seeker| seeker.seek.clone())
                .collect(),
        }
    }

    fn public_seekers(&self) -> impl Iterator<Item = &Seeker> {
        self.seekers.iter().filter(|seeker| seeker.audience == Audience::Anyone)
    }
}
