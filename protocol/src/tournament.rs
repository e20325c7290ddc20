use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Record, VisitorId};

/// A tournament to be made. Whatever is left out, the server chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct NewTournament {
    pub key: String,
    /// One of [`tournament_format`].
    pub format: Option<String>,
    /// Agents' specs, and frozen machines as `machine[:ROOM][@LESSON]`. Visitors join by themselves.
    #[serde(default)]
    pub players: Vec<String>,
    pub games_each: Option<u32>,
    pub move_ms: Option<u32>,
    pub first_move_ms: Option<u32>,
    pub wait_ms: Option<u32>,
    /// One of [`on_fault`].
    pub on_fault: Option<String>,
    pub opening: Option<u32>,
    pub seed: Option<u64>,
}

/// How a tournament is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentRules {
    /// One of [`tournament_format`].
    pub format: String,
    /// Games in each pairing. It is even, since each opening is played from both seats.
    pub games_each: u32,
    pub move_ms: u32,
    /// The limit on each player's first move in a game.
    pub first_move_ms: u32,
    /// How long a visitor may be away before it forfeits its games.
    pub wait_ms: u32,
    /// One of [`on_fault`].
    pub on_fault: String,
    /// How many random moves start each pair of games.
    pub opening: u32,
    /// Decides the openings. It is secret until the tournament is over.
    pub seed: Option<u64>,
}

/// A tournament and its standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tournament {
    /// Its number in its room, from 1.
    pub id: u64,
    /// One of [`tournament_state`].
    pub state: String,
    pub rules: TournamentRules,
    pub games_finished: u32,
    /// Until it starts, this grows with each entrant.
    pub games_planned: u32,
    /// How many of the finished games differ in their moves.
    pub distinct_games: u32,
    /// Best first.
    pub entrants: Vec<Entrant>,
}

impl Tournament {
    /// Whether it is finished or cancelled.
    pub fn is_over(&self) -> bool {
        [tournament_state::FINISHED, tournament_state::CANCELLED].contains(&&*self.state)
    }
}

/// One line of the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entrant {
    /// In the order of entry, from 0.
    pub number: u32,
    /// From 1. Those who are level share it.
    pub rank: u32,
    /// One of [`player`](crate::player).
    pub kind: String,
    pub name: String,
    pub visitor: Option<VisitorId>,
    /// Wins, draws and losses.
    pub total: [u32; 3],
    /// The same against each entrant, in the order of the standings: its row of the cross table.
    pub against: Vec<[u32; 3]>,
    /// Games lost by a late or illegal move, or by absence.
    pub forfeits: u32,
    /// Late or illegal moves that were replaced by random ones.
    pub replaced_moves: u32,
    /// Absent until it has played an opening from both seats.
    pub elo: Option<Elo>,
}

/// Elo points above the tournament's average, with the ends of a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Elo {
    pub value: i32,
    pub low: i32,
    pub high: i32,
}

/// A tournament's line in its room's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentListing {
    pub id: u64,
    /// One of [`tournament_state`].
    pub state: String,
    pub rules: TournamentRules,
    pub entrants: u32,
}

/// A finished game of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentGame {
    pub record: Record,
    /// The entrants' numbers, by seat.
    pub entrants: [u32; 2],
    /// Which of their pairing's openings it has, from 0.
    pub pair: u32,
    /// How many of its moves are the opening.
    pub opening: u32,
    pub faults: Vec<Fault>,
}

/// An answer that was late or illegal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fault {
    /// How many moves came before it.
    pub ply: u32,
    pub seat: u8,
    /// One of [`fault`].
    pub kind: String,
}

/// Who meets whom.
pub mod tournament_format {
    /// Everyone meets everyone.
    pub const ROUND_ROBIN: &str = "round_robin";
    /// One entrant meets all the others.
    pub const GAUNTLET: &str = "gauntlet";
}

/// The stages of a tournament.
pub mod tournament_state {
    /// Visitors may join.
    pub const OPEN: &str = "open";
    pub const RUNNING: &str = "running";
    pub const FINISHED: &str = "finished";
    pub const CANCELLED: &str = "cancelled";
}

/// What can be wrong with an answer.
pub mod fault {
    pub const LATE: &str = "late";
    pub const ILLEGAL: &str = "illegal";
}

/// What a fault costs.
pub mod on_fault {
    /// The game.
    pub const FORFEIT: &str = "forfeit";
    /// The turn: a random move is played.
    pub const RANDOM: &str = "random";
}
