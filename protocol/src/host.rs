use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::VisitorId;

/// What only a room's host may do. None but `copy` is safe to repeat.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum HostAction {
    /// Lets every visitor start one more game. It sets the pace to `rounds`.
    NextRound {},
    /// Lets the machine draw one ball, while the pace is `steps`.
    Step {},
    /// Archives the machine and starts a new one.
    Reset {},
    /// Archives the machine and takes it back to how it was after a lesson.
    Rewind { lesson: u64 },
    /// Archives the machine and rebuilds it from everyone else's lessons.
    UndoVisitor { visitor: VisitorId },
    /// Resigns a visitor's games and keeps it out.
    RemoveVisitor { visitor: VisitorId },
    /// Lets a removed visitor in again.
    ReadmitVisitor { visitor: VisitorId },
    /// Makes a new room with the same settings, machine and lessons.
    Copy { key: String, name: String },
    /// Deletes the room with its games, lessons and archives.
    Delete {},
    /// A page of the lessons as CSV. The first page has the header.
    ExportLessons { after: Option<u64> },
}
