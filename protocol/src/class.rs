//! A class: who is in it, and what its teacher has put before it. It is always sent whole.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::VisitorId;

/// For those who follow [`topic::GUIDE`](crate::topic::GUIDE) or [`topic::CLASS`](crate::topic::CLASS).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Class {
    /// In the order of joining. Empty without the topic `class`.
    pub pupils: Vec<Pupil>,
    /// The reader, if it is on the list.
    pub me: Option<Pupil>,
    pub guide: Option<GuideStep>,
    /// Oldest first.
    pub guesses: Vec<Guess>,
    /// The question of the guess that is on show.
    pub asking: Option<String>,
    /// The pupil whose games the TV shows.
    pub spotlight: Option<VisitorId>,
    /// What the projector shows in place of the cups, such as `podium`.
    pub scene: Option<String>,
    /// What is left of the countdown. It stays at 0 until the host clears it.
    pub countdown_ms: Option<u32>,
    /// The machine's lessons when the round began, or when the host last changed the machine.
    pub round_began_at: u64,
}

/// One line of the list of the class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pupil {
    pub visitor: VisitorId,
    /// As the room calls it.
    pub name: String,
    pub present: bool,
    pub playing: bool,
    pub removed: bool,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// `won`, `drew` or `lost`: its latest game of this round.
    pub result: Option<String>,
    /// Only the host and the pupil itself are told this and the next two.
    pub first_name: Option<String>,
    /// What it has handed in during this lesson, such as the name of its own room.
    pub handed_in: Option<String>,
    /// For each question, the number of the option that it chose.
    pub answers: BTreeMap<String, u32>,
    /// Games that it lost to the machine from a won position. Only the host is told this and the next.
    pub thrown: u32,
    /// It throws so many that it seems to mean it.
    pub suspect: bool,
}

/// Where the host is in a guided lesson. The lessons themselves are the clients'.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GuideStep {
    pub lesson: String,
    pub step: u32,
}

/// A question put to the class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Guess {
    /// Its words, or a key that the page has words for.
    pub question: String,
    pub options: Vec<String>,
    /// How many chose each option. While it is open, only with the topic `class`.
    pub tally: Vec<u32>,
    pub open: bool,
    /// The number of the right option, if the host gave one on closing it.
    pub right: Option<u32>,
}
