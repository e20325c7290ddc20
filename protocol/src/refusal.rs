use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why the server did not do something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// One of [`code`], for programs. More may come.
    pub code: String,
    /// The cause and the remedy, for people.
    pub message: String,
}

impl Refusal {
    /// A refusal with one of the [`code`]s.
    pub fn new(code: &str, message: impl ToString) -> Refusal {
        Refusal { code: code.to_owned(), message: message.to_string() }
    }
}

/// The error codes. `docs/protocol.md` says when each is sent.
pub mod code {
    pub const MALFORMED: &str = "malformed";
    pub const TOO_LARGE: &str = "too_large";
    pub const UNSUPPORTED: &str = "unsupported";
    pub const UNSUPPORTED_VERSION: &str = "unsupported_version";
    pub const OUT_OF_ORDER: &str = "out_of_order";
    pub const BAD_NAME: &str = "bad_name";
    pub const BAD_SPEC: &str = "bad_spec";
    pub const BAD_VALUE: &str = "bad_value";
    pub const NAME_TAKEN: &str = "name_taken";
    pub const UNKNOWN_ROOM: &str = "unknown_room";
    pub const UNKNOWN_TABLE: &str = "unknown_table";
    pub const UNKNOWN_GAME: &str = "unknown_game";
    pub const UNKNOWN_SEEK: &str = "unknown_seek";
    pub const UNKNOWN_VISITOR: &str = "unknown_visitor";
    pub const NOT_SEATED: &str = "not_seated";
    pub const SEAT_IN_USE: &str = "seat_in_use";
    pub const NOT_YOUR_TURN: &str = "not_your_turn";
    pub const STALE_VERSION: &str = "stale_version";
    pub const ILLEGAL_MOVE: &str = "illegal_move";
    pub const GAME_OVER: &str = "game_over";
    pub const NOT_HOST: &str = "not_host";
    pub const NOT_ALLOWED: &str = "not_allowed";
    pub const LIMIT_REACHED: &str = "limit_reached";
    pub const STORAGE_FAILED: &str = "storage_failed";
    pub const RESTARTING: &str = "restarting";
    pub const SUPERSEDED: &str = "superseded";
    pub const FORGOTTEN: &str = "forgotten";
    pub const PAUSED: &str = "paused";
    pub const LOCKED: &str = "locked";
    pub const REMOVED: &str = "removed";
    pub const ROOM_DELETED: &str = "room_deleted";
    pub const UNKNOWN_TOURNAMENT: &str = "unknown_tournament";
}
