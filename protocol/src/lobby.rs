use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Table, TableId, Terms, VisitorId};

/// A visitor as others see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Visitor {
    pub id: VisitorId,
    pub name: String,
    /// In this room's game, once it has played a rated one.
    pub rating: Option<Rating>,
}

/// A visitor waiting for an opponent. One that is open to anyone lasts as long as its connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seek {
    /// What to accept it by. For an invitation this is the secret.
    pub id: String,
    pub from: Visitor,
    /// The one visitor who may accept, if it is a challenge.
    pub to: Option<VisitorId>,
    pub terms: Terms,
    pub rematch_of: Option<TableId>,
}

/// A room's own lobby. Each list is cut to its first entries; the counts are whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Presence {
    pub visitor_count: u32,
    pub visitors: Vec<Visitor>,
    pub table_count: u32,
    /// As they stood when the list last changed. Follow a table to see its moves.
    pub tables: Vec<Table>,
    /// The seeks that anyone may accept.
    pub seeks: Vec<Seek>,
}

/// Something that a visitor said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChatLine {
    pub visitor: VisitorId,
    pub name: String,
    pub text: String,
    /// Milliseconds since 1970, UTC.
    pub at_ms: u64,
}

/// A Glicko-2 rating in one game spec.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    /// Rated games played.
    pub games: u32,
}

/// What one rated game did to one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RatingChange {
    pub before: Rating,
    pub after: Rating,
}

/// A line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    /// One of [`player`](crate::player).
    pub kind: String,
    /// For a machine, the name of its room.
    pub name: String,
    pub visitor: Option<VisitorId>,
    pub rating: Rating,
}
