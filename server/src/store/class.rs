//! The stored list of a class, and what its teacher has put before it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{TableId, VisitorId};

/// From the pupil's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PupilResult {
    Won,
    Drew,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PupilRow {
    pub visitor: VisitorId,
    /// Its place in the order of joining.
    pub number: u64,
    pub name: String,
    pub first_name: Option<String>,
    pub handed_in: Option<String>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub last: Option<(TableId, PupilResult)>,
    /// Games that it lost to the machine from a won position.
    pub thrown: u32,
    /// Those of them in which it passed up a move that won at once.
    pub gifts: u32,
    pub answers: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GuessRow {
    pub question: String,
    pub options: Vec<String>,
    pub open: bool,
    pub right: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stage {
    /// A guided lesson, and a step of it.
    pub guide: Option<(String, u32)>,
    pub guesses: Vec<GuessRow>,
    pub asking: Option<String>,
    pub spotlight: Option<VisitorId>,
    pub scene: Option<String>,
    pub countdown_ends_at_ms: Option<u64>,
    pub round_began_at: u64,
}
