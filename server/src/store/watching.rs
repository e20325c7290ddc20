//! The stored types of what spectators see. Their field names are a format.

use cupmachine_engine::arena::Report;
use cupmachine_protocol::{Annotation, MoveValue, Series, SeriesGame};
use serde::{Deserialize, Serialize};

use super::rows::is_default;
use super::{MatchRow, PairingRow, Player, RoomId, TableId, wire};

const RECENT_GAMES_OF_A_SERIES: usize = 20;

/// A machine that plays away from its room or its time, and learns nothing by it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loan {
    /// As spectators see it, which for an unlisted room is not that room's name.
    pub name: String,
    pub room: String,
    /// Without one, the latest when it is fetched.
    pub lesson: Option<u64>,
    /// The room's id and count of revisions when a visitor was allowed to borrow from it.
    /// Without them, it is lent only while anyone may enter that room.
    pub granted: Option<(RoomId, u32)>,
}

/// A value in hundredths of a point, so that rows stay short and compare exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hundredths(i32);

impl Hundredths {
    pub fn of(value: f64) -> Option<Hundredths> {
        value.is_finite().then(|| Hundredths((value * 100.0).round() as i32))
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

/// As the wire's [`Annotation`]. Lines of moves are separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnnotationRow {
    pub ply: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub seat: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<Hundredths>,
    #[serde(skip_serializing_if = "is_default")]
    pub exact: bool,
    pub depth: u32,
    pub nodes: u64,
    pub line: String,
    pub movers: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub remark: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub better: Option<MoveValueRow>,
    #[serde(skip_serializing_if = "is_default")]
    pub mark: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveValueRow {
    pub chosen: String,
    pub value: Option<Hundredths>,
    pub exact: bool,
    pub line: String,
    pub movers: Vec<u8>,
}

impl AnnotationRow {
    /// About what it adds to its game's row.
    pub fn bytes(&self) -> u64 {
        let better = self.better.as_ref().map_or(0, |better| 80 + 2 * better.line.len());
        (90 + 2 * self.line.len() + self.remark.as_ref().map_or(0, String::len) + better) as u64
    }

    pub fn view(&self) -> Annotation {
        Annotation {
            ply: self.ply,
            seat: self.seat,
            value: self.value.map(Hundredths::points),
            exact: self.exact,
            depth: self.depth,
            nodes: self.nodes,
            line: moves_of(&self.line),
            movers: self.movers.clone(),
            remark: self.remark.clone(),
            better: self.better.as_ref().map(MoveValueRow::view),
            mark: self.mark.clone(),
        }
    }
}

impl MoveValueRow {
    pub fn view(&self) -> MoveValue {
        MoveValue {
            chosen: self.chosen.clone(),
            value: self.value.map(Hundredths::points),
            exact: self.exact,
            line: moves_of(&self.line),
            movers: self.movers.clone(),
        }
    }
}

fn moves_of(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

/// The results of a match or an exhibition, by player and not by seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreRow {
    wins: [u32; 2],
    draws: u32,
    /// Each with its winner, oldest first.
    recent: Vec<(TableId, Option<u8>)>,
}

impl ScoreRow {
    /// Adds a game that the seat `winner` won.
    pub fn count(&mut self, game: TableId, winner: Option<u8>, seats_were_swapped: bool) {
        let winner = winner.map(|seat| u8::from((seat == 1) != seats_were_swapped));
        *winner.map_or(&mut self.draws, |player| &mut self.wins[usize::from(player)]) += 1;
        if self.recent.len() == RECENT_GAMES_OF_A_SERIES {
            self.recent.remove(0);
        }
        self.recent.push((game, winner));
    }

    pub fn games(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// As a series that has no end.
    pub fn view(&self, players: &[Player], pace_ms: u32) -> Series {
        let report = Report::of_single_games(self.wins[0], self.draws, self.wins[1]);
        let recent =
            self.recent.iter().map(|(id, winner)| SeriesGame { id: id.0, winner: *winner });
        Series {
            id: None,
            players: players.iter().map(|player| wire::name(player).to_owned()).collect(),
            games: None,
            pace_ms,
            running: true,
            wins: self.wins,
            draws: self.draws,
            score: report.score(),
            ci95: report.ci95(),
            recent: recent.collect(),
        }
    }
}

impl MatchRow {
    pub fn view(&self, running: bool) -> Box<Series> {
        let (id, games) = (Some(self.order.id.0), Some(self.games));
        Box::new(Series { id, games, running, ..self.score.view(&self.players, self.pace_ms) })
    }
}

/// The games between two rooms' machines. Every array is in the order of `rooms`, the lower id first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeetingRow {
    pub rooms: [RoomId; 2],
    pub revisions: [u32; 2],
    pub lessons: [u64; 2],
    pub results: PairingRow,
}
