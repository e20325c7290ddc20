//! The stored types of tournaments. Their field names are a format.

use serde::{Deserialize, Serialize};

use super::{Player, VisitorId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    Open,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesRow {
    pub gauntlet: bool,
    pub games_each: u32,
    pub move_ms: u32,
    pub first_move_ms: u32,
    pub wait_ms: u32,
    /// A fault costs the turn, not the game.
    pub replaces: bool,
    pub opening: u32,
    pub seed: u64,
    #[serde(default)]
    pub pace_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantRow {
    /// A frozen machine sits at its tables as an agent.
    pub player: Player,
    /// Which of the tournament's frozen machines it is.
    pub machine: Option<usize>,
}

/// What changes only as visitors join and as the phase does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentRow {
    pub id: u64,
    pub key: String,
    pub phase: Phase,
    pub rules: RulesRow,
    /// In a gauntlet, the first meets all the others.
    pub entrants: Vec<EntrantRow>,
}

impl TournamentRow {
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Cancelled)
    }

    pub fn entrant(&self, visitor: VisitorId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player.visitor() == Some(visitor))
    }

    /// Who meets whom, the earlier entrant first.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.entrants.len();
        let firsts = if self.rules.gauntlet { 1 } else { count };
        (0..firsts).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub fn games_planned(&self) -> u32 {
        self.pairings().count() as u32 * self.rules.games_each
    }

    /// Once it has started, the entrant's results stay, without its name.
    pub fn forget(&mut self, visitor: VisitorId) {
        match self.entrant(visitor) {
            Some(entrant) if self.phase == Phase::Open => drop(self.entrants.remove(entrant)),
            Some(entrant) => self.entrants[entrant].player = Player::Forgotten,
            None => {}
        }
    }
}

/// The results of two entrants against each other. Every array is in the order of `entrants`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairingRow {
    pub entrants: [usize; 2],
    /// A game that is neither won nor drawn was forfeited by both.
    pub games: u32,
    pub wins: [u32; 2],
    pub draws: u32,
    pub forfeits: [u32; 2],
    pub replaced_moves: [u32; 2],
    /// Games whose moves were new to the tournament.
    pub distinct: u32,
    /// In how many pairs of games the first entrant scored 0, 1/4, 1/2, 3/4 and 1.
    pub pairs: [u32; 5],
    /// Its quarters so far in the pair under way.
    pub quarters: usize,
}

impl PairingRow {
    /// Adds a game that this side won, or else that was drawn or that both forfeited.
    pub fn count(&mut self, winner: Option<usize>, is_forfeit: bool) {
        for side in [0, 1] {
            self.wins[side] += u32::from(winner == Some(side));
            self.forfeits[side] += u32::from(is_forfeit && winner != Some(side));
        }
        self.draws += u32::from(winner.is_none() && !is_forfeit);
        self.games += 1;
        self.quarters += winner.map_or(1, |side| 2 - 2 * side);
        if self.games.is_multiple_of(2) {
            self.pairs[std::mem::take(&mut self.quarters)] += 1;
        }
    }
}

/// A table's place in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: u64,
    /// By seat.
    pub entrants: [usize; 2],
    pub pair: u32,
    pub opening: Vec<String>,
    pub first_move_ms: u32,
    pub wait_ms: u32,
    pub replaces: bool,
    /// Decides all chance at the table after the opening.
    #[serde(default)]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FaultKind {
    Late,
    Illegal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultRow {
    pub ply: u32,
    pub seat: u8,
    pub kind: FaultKind,
}

/// A tournament with the pairings that have a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoresheet {
    pub row: TournamentRow,
    pub pairings: Vec<PairingRow>,
}

/// What a room needs of its latest tournament. The lists are empty once it is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredTournament {
    pub sheet: Scoresheet,
    pub machines: Vec<Vec<u8>>,
    /// Of the moves of each finished game.
    pub fingerprints: Vec<i64>,
}
