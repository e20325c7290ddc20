use std::ops::BitOr;

use cupmachine_protocol::{Follow, code, topic};

use crate::common::names::quoted;
use crate::common::{Refusal, TableId};

const NAMES: [&str; 14] = [
    topic::TABLES,
    topic::RESULTS,
    topic::MACHINE,
    topic::TV,
    topic::EXHIBITION,
    topic::CHAT,
    topic::PRESENCE,
    topic::MISSED,
    topic::TOURNAMENT,
    topic::OWN,
    topic::COMMENTARY,
    topic::PREVIEW,
    topic::GUIDE,
    topic::CLASS,
];

/// A set of topics, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics(u16);

impl Topics {
    pub const NONE: Topics = Topics(0);
    pub const TABLES: Topics = Topics(1);
    pub const RESULTS: Topics = Topics(1 << 1);
    pub const MACHINE: Topics = Topics(1 << 2);
    pub const TV: Topics = Topics(1 << 3);
    pub const EXHIBITION: Topics = Topics(1 << 4);
    pub const CHAT: Topics = Topics(1 << 5);
    pub const PRESENCE: Topics = Topics(1 << 6);
    pub const MISSED: Topics = Topics(1 << 7);
    pub const TOURNAMENT: Topics = Topics(1 << 8);
    pub const OWN: Topics = Topics(1 << 9);
    pub const COMMENTARY: Topics = Topics(1 << 10);
    pub const PREVIEW: Topics = Topics(1 << 11);
    pub const GUIDE: Topics = Topics(1 << 12);
    pub const CLASS: Topics = Topics(1 << 13);
    /// Everyone in the room follows this one.
    pub const ROOM: Topics = Topics(1 << NAMES.len());
    pub const COUNT: usize = NAMES.len() + 1;

    pub fn meets(self, other: Topics) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of each topic in the set, below [`Topics::COUNT`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..Topics::COUNT).filter(move |index| self.0 >> index & 1 == 1)
    }
}

impl BitOr for Topics {
    type Output = Topics;

    fn bitor(self, other: Topics) -> Topics {
        Topics(self.0 | other.0)
    }
}

/// What a connection follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    pub topics: Topics,
    /// Or a match, which takes its id from the same count.
    pub table: Option<TableId>,
}

/// Whom an event concerns: those who follow one of its topics, its table or that table's match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub topics: Topics,
    pub tables: [Option<TableId>; 2],
}

impl From<Topics> for About {
    fn from(topics: Topics) -> About {
        About { topics, tables: [None; 2] }
    }
}

impl Interest {
    pub fn meets(self, about: About) -> bool {
        self.topics.meets(about.topics)
            || self.table.is_some() && about.tables.contains(&self.table)
    }

    /// Whether it is only that of a page which shows the TV in passing.
    pub fn is_preview(self) -> bool {
        let of_tv = Topics::ROOM | Topics::TV | Topics::EXHIBITION | Topics::COMMENTARY;
        self.topics.meets(Topics::PREVIEW) && self.topics | of_tv == of_tv | Topics::PREVIEW
    }

    pub fn parse(follow: &Follow) -> Result<Interest, Refusal> {
        let mut topics = Topics::ROOM;
        for name in &follow.topics {
            let index = NAMES.iter().position(|known| known == name).ok_or_else(|| {
                Refusal::new(
                    code::BAD_VALUE,
                    format!("there is no topic {}; choose from {}", quoted(name), NAMES.join(", ")),
                )
            })?;
            topics = topics | Topics(1 << index);
        }
        Ok(Interest { topics, table: follow.table.map(TableId) })
    }
}
