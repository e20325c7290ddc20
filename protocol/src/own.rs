//! What a room holds for one visitor. It is always sent whole, so no client has to piece it together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChatLine, Record, SeatId, Summary, TableId, Terms, Visitor};

/// A visitor's own affairs in a room, for those who follow [`topic::OWN`](crate::topic::OWN).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Own {
    /// Those that it has made, and those made to it, oldest first.
    pub offers: Vec<Invitation>,
    /// Its seats in games in progress, whichever connection holds them.
    pub seats: Vec<SeatId>,
    /// What was said at its tables, and at its last game.
    pub chats: Vec<TableChat>,
    /// Its latest finished game in this room.
    pub last: Option<LastGame>,
    /// How long its seat is kept when it leaves a game that is neither slow nor waiting.
    pub grace_ms: u32,
}

/// An offer of a game, with its terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Invitation {
    /// What to accept or decline it by.
    pub id: String,
    /// One of [`invitation`].
    pub kind: String,
    pub room: String,
    /// A spec or, for a game from a file, `file:` and the game's name.
    pub game: String,
    pub from: Visitor,
    /// The one visitor who may accept, if it is a challenge or a rematch.
    pub to: Option<Visitor>,
    /// The seat in them is its maker's.
    pub terms: Terms,
    pub rematch_of: Option<TableId>,
    /// It was turned down. Only its maker still sees it, until it sends `decline` too.
    pub declined: bool,
    /// The game that it has become, if it is a link that someone has already followed.
    pub table: Option<TableId>,
    /// Milliseconds since 1970, UTC. A seek has none, as it lasts as long as its connection.
    pub lapses_at_ms: Option<u64>,
}

/// The kinds of [`Invitation`].
pub mod invitation {
    /// Open to anyone in the room.
    pub const SEEK: &str = "seek";
    /// Open to whoever is given its id.
    pub const LINK: &str = "invitation";
    pub const CHALLENGE: &str = "challenge";
    pub const REMATCH: &str = "rematch";
}

/// What the two players of one game have said to each other, oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableChat {
    pub table: TableId,
    pub lines: Vec<ChatLine>,
}

/// A finished game, with its clocks and ratings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LastGame {
    pub record: Record,
    pub summary: Summary,
}
