use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChatLine, MachineSummary, Presence, Record, Seated, Table, TableId};

/// What a room is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomInfo {
    pub name: String,
    pub game: String,
    pub rule: String,
    pub unlisted: bool,
    /// Every setting, by name.
    pub settings: BTreeMap<String, String>,
    /// How many rounds the host has started.
    pub round: u32,
}

/// A room's line in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomListing {
    pub name: String,
    /// A spec or, for a game from a file, `file:` and the game's name.
    pub game: String,
    pub rule: String,
    /// Lessons that its machine has had.
    pub lessons: u64,
    /// Visitors in it now.
    pub visitors: u32,
    /// Games in progress.
    pub tables: u32,
    /// Visitors waiting for an opponent.
    pub seeks: u32,
}

/// The events that a connection wants, besides those of its own seats and match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Follow {
    /// Any of the [`topic`]s.
    #[serde(default)]
    pub topics: Vec<String>,
    /// One table to watch or, given the id of a match, each of its tables.
    pub table: Option<TableId>,
}

impl Follow {
    /// Follows these topics and no single table.
    pub fn topics(topics: &[&str]) -> Follow {
        Follow { topics: topics.iter().map(ToString::to_string).collect(), table: None }
    }

    /// Whether it has this topic.
    pub fn has(&self, topic: &str) -> bool {
        self.topics.iter().any(|followed| followed == topic)
    }
}

/// What can be followed in a room.
pub mod topic {
    /// Every table: its opening, moves and result.
    pub const TABLES: &str = "tables";
    /// Every game's result.
    pub const RESULTS: &str = "results";
    /// Every lesson.
    pub const MACHINE: &str = "machine";
    /// The most interesting table, from one game to the next.
    pub const TV: &str = "tv";
    /// Keeps two agents playing, for the TV to show when nobody else does.
    pub const EXHIBITION: &str = "exhibition";
    /// What visitors say.
    pub const CHAT: &str = "chat";
    /// Who is there, who waits, and which tables are open.
    pub const PRESENCE: &str = "presence";
    /// The visitor's games that ended while it was away. Each is told once, on entering.
    pub const MISSED: &str = "missed";
    /// Annotations of the followed tables, and the running score of their match or exhibition.
    pub const COMMENTARY: &str = "commentary";
    /// The connection only shows the TV on another page, and is not counted among the people.
    pub const PREVIEW: &str = "preview";
    /// The standings of the room's tournament.
    pub const TOURNAMENT: &str = "tournament";
    /// The visitor's offers, seats, chats at tables and last result.
    pub const OWN: &str = "own";
    /// What the host has put before the class, and the visitor's own line of the list.
    /// Entering with it or with `own` puts the visitor on that list, as playing does.
    pub const GUIDE: &str = "guide";
    /// The same with the whole list of the class.
    pub const CLASS: &str = "class";
}

/// A room as one connection sees it. The events that follow it start from here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    pub room: RoomInfo,
    /// What the visitor is called in this room.
    pub name: String,
    /// This connection gave the host's key.
    pub host: bool,
    pub machine: MachineSummary,
    /// The `number` of the last finished game.
    pub games_finished: u64,
    /// The visitor's seats in games in progress.
    pub seats: Vec<Seated>,
    /// The match that this connection has ordered, while it runs.
    pub running_match: Option<u64>,
    /// The first page of the followed tables.
    pub tables: Vec<Table>,
    /// The table on the TV, for those who follow it.
    pub featured: Option<TableId>,
    pub missed: Vec<Record>,
    pub chat: Vec<ChatLine>,
    pub presence: Option<Presence>,
}
