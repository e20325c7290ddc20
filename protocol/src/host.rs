use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::VisitorId;

/// What only a room's host may do. Only `copy`, and `guide` and those after it, are safe to repeat.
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
    /// Takes the class to a step of a guided lesson or, without a lesson, out of it.
    /// Beginning one, at step 0, clears the guesses and what was handed in.
    Guide { lesson: Option<String>, step: u32 },
    /// Puts a question to the class. One that was put before is shown again, with its answers.
    AskGuess { question: String, options: Vec<String> },
    /// Takes no more answers, and shows everyone the tally and the number of the right option.
    CloseGuess { question: String, right: Option<u32> },
    /// Has the TV show only this visitor's games. In steps, nobody else may start one.
    Spotlight { visitor: Option<VisitorId> },
    /// Starts a countdown or, with 0, takes it down.
    Countdown { seconds: u32 },
    /// Takes down the guess, and names what the projector shows in place of the cups.
    Show { scene: Option<String> },
}
