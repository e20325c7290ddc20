//! A type for each kind of id, so that one cannot be passed for another.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// One WebSocket of this process.
    ConnectionId;
    /// Never used again, even after the room is deleted.
    RoomId;
    /// A table of a room, and later its game.
    TableId;
    /// A match of a room. It takes its number from the same count as the tables.
    MatchId;
    /// A visitor's public number. The secret is the token.
    VisitorId;
}
