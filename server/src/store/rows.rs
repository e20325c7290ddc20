//! The stored types. Those with serde derives are kept as JSON, so their field names are a format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cupmachine_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{
    AnnotationRow, FaultRow, Fixture, InvitationRow, Loan, PupilRow, ScoreRow, Stage,
    StoredTournament,
};

pub use crate::common::secrets::SecretHash;
pub use crate::common::{MatchId, RoomId, TableId, VisitorId};

/// The settings that a host has changed, by name.
pub type SettingsRow = BTreeMap<String, String>;

/// How a game ended. The names are those of the wire's [`ending`](cupmachine_protocol::ending).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    Played,
    Resigned,
    Timeout,
    Abandoned,
    Agreed,
    Stopped,
    Illegal,
}

/// Why a game teaches nothing. The names are those of the wire's [`no_lesson`](cupmachine_protocol::no_lesson).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum NoLesson {
    NoMachine,
    NotHost,
    Budget,
    NeverMoved,
    Unfinished,
    Pending,
    Frozen,
    Undone,
    Tournament,
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisitorRow {
    pub id: VisitorId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomDefinition {
    pub name: String,
    pub game: String,
    pub rule: String,
    /// Without one, the operator is the host.
    pub host_hash: Option<SecretHash>,
    pub unlisted: bool,
    pub settings: SettingsRow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomRow {
    pub id: RoomId,
    pub definition: RoomDefinition,
    pub state: RoomState,
    /// The room whose earlier machine this one keeps.
    pub archive_of: Option<RoomId>,
    /// About how much its games and snapshots take.
    pub stored_bytes: u64,
}

/// What the host's actions have left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomState {
    /// Resets, rewinds and undone visitors so far.
    pub revisions: u32,
    pub round: u32,
    /// Tables with a higher id belong to this round.
    pub round_began_after: TableId,
    /// While the room is locked: those who may still enter.
    pub admitted: Option<BTreeSet<VisitorId>>,
    pub removed: BTreeSet<VisitorId>,
    /// Free play or steps came after the round, so it cannot be gone back to.
    pub round_is_over: bool,
    pub stage: Stage,
    /// In a copy or an archive: the room whose nicknames it keeps.
    pub nicknames_of: Option<RoomId>,
}

impl RoomRow {
    /// The room that its visitors' nicknames are drawn for.
    pub fn namer(&self) -> RoomId {
        self.state.nicknames_of.unwrap_or(self.id)
    }

    /// Has a copy, which the same batch adds, call everyone as this room does.
    pub fn pass_on_nicknames(&self, copy: &str) -> super::Write {
        let state = RoomState { nicknames_of: Some(self.namer()), ..RoomState::default() };
        super::Write::SeedRoomState { room_name: copy.to_owned(), state: Box::new(state) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// `key` came with the request that took the seat.
    Visitor {
        id: VisitorId,
        name: String,
        key: String,
    },
    Agent(String),
    Machine,
    Borrowed(Box<Loan>),
    Forgotten,
}

impl Player {
    pub fn visitor(&self) -> Option<VisitorId> {
        match self {
            Player::Visitor { id, .. } => Some(*id),
            _ => None,
        }
    }

    pub fn loan(&self) -> Option<&Loan> {
        match self {
            Player::Borrowed(loan) => Some(loan),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockRow {
    pub start_ms: u32,
    /// Without one, every move has `start_ms` afresh.
    pub increment_ms: Option<u32>,
}

impl ClockRow {
    pub fn is_slow(self) -> bool {
        super::wire::time_control(self).is_slow()
    }
}

/// A rating as players see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownRating {
    pub value: f64,
    pub deviation: f64,
    pub games: u32,
}

/// By seat, each player's rating before a game and after it.
pub type RatingChanges = [[ShownRating; 2]; 2];

/// Something that a player said to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatRow {
    pub seat: u8,
    pub text: String,
    pub at_ms: u64,
}

/// The names are those of the wire's [`offer`](cupmachine_protocol::offer).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferState {
    Open,
    Refused,
    Withdrawn,
}

/// A table's last offer. One that came to nothing is kept until the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferRow {
    pub kind: OfferKind,
    pub seat: u8,
    pub state: OfferState,
}

/// The match that a game is part of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub id: MatchId,
    pub visitor: Option<VisitorId>,
    pub key: String,
}

/// Leaving such fields out fits more tables in a page, and a commit writes whole pages.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What is settled when a table opens, and all else that names its visitors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockRow>,
    #[serde(skip_serializing_if = "is_default")]
    pub rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_lesson: Option<NoLesson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    #[serde(skip_serializing_if = "is_default")]
    pub exhibition: bool,
    /// The host has ordered it to teach the machine. The lesson is nobody's.
    #[serde(skip_serializing_if = "is_default")]
    pub training: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pace_ms: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixture: Option<Fixture>,
    /// Those of two paired visitors, to show while one is away.
    #[serde(skip_serializing_if = "is_default")]
    pub ratings: [Option<ShownRating>; 2],
    /// The seat that asked for a rated game, when the other did not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted_rated: Option<u8>,
    /// It was to be rated, but ended before both had moved. A rematch is rated again.
    #[serde(skip_serializing_if = "is_default")]
    pub was_rated: bool,
    /// The seat whose invitation or challenge was accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inviter: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch_of: Option<TableId>,
    /// One connection holds both seats.
    #[serde(skip_serializing_if = "is_default")]
    pub one_screen: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatRow>,
}

impl Setup {
    /// A tournament has its own rules for absence, whatever its clock.
    pub fn is_slow(&self) -> bool {
        self.fixture.is_none() && self.clock.is_some_and(ClockRow::is_slow)
    }

    /// The first seat that a visitor has.
    pub fn seat_of(&self, visitor: VisitorId) -> Option<usize> {
        self.players.iter().position(|player| player.visitor() == Some(visitor))
    }

    /// Those who play the game or ordered it. One visitor may come twice.
    pub fn visitors(&self) -> impl Iterator<Item = VisitorId> {
        let orderer = self.order.as_ref().and_then(|order| order.visitor);
        self.players.iter().filter_map(Player::visitor).chain(orderer)
    }

    pub fn visitor_seats(&self) -> impl Iterator<Item = Seat> {
        let seats = Seat::BOTH.into_iter().zip(&self.players);
        seats.filter(|(_, player)| player.visitor().is_some()).map(|(seat, _)| seat)
    }

    /// The seat that a visitor took with this key.
    pub fn seat_taken_with(&self, visitor: VisitorId, key: &str) -> Option<u8> {
        let seat = self.players.iter().position(|player| match player {
            Player::Visitor { id, key: used, .. } => *id == visitor && used == key,
            _ => false,
        });
        seat.map(|seat| seat as u8)
    }

    pub fn forget(&mut self, visitor: VisitorId) {
        if let Some(seat) = self.seat_of(visitor) {
            self.ratings[seat] = None;
            self.chat.clear();
        }
        for player in self.players.iter_mut().filter(|player| player.visitor() == Some(visitor)) {
            *player = Player::Forgotten;
        }
        if let Some(order) = self.order.as_mut().filter(|order| order.visitor == Some(visitor)) {
            order.visitor = None;
        }
    }
}

/// What changes as a game goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Separated by spaces.
    pub moves: String,
    pub version: u32,
    /// The version that the last takeback made.
    #[serde(skip_serializing_if = "is_default")]
    pub undone_at: u32,
    /// As the turn began or, in a finished game, as it ended.
    #[serde(skip_serializing_if = "is_default")]
    pub left_ms: [u32; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub assisted: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<FaultRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<OfferRow>,
    /// The players have not yet been at the table together.
    #[serde(skip_serializing_if = "is_default")]
    pub waiting: bool,
    /// In a slow or waiting game, the date by which a visitor must move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_ms: Option<u64>,
    /// In any other, the date by which each who has left must be back. A restart gives them longer.
    #[serde(skip_serializing_if = "is_default")]
    pub back_by_ms: [Option<u64>; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<AnnotationRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    pub id: TableId,
    pub setup: Arc<Setup>,
    pub progress: Progress,
}

impl TableRow {
    /// The columns `first_visitor`, `second_visitor` and `due_ms`.
    pub(super) fn index_columns(&self) -> [u64; 3] {
        let visitor = |seat: usize| Some(self.setup.players.get(seat)?.visitor()?.0);
        [visitor(0), visitor(1), self.progress.due_ms].map(Option::unwrap_or_default)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub movers: Vec<u8>,
    pub position: String,
    /// The places still filled, in a game that numbers them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<Vec<u8>>,
    pub score: [i32; 2],
    pub winner: Option<u8>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameRow {
    pub table: TableRow,
    /// In the order that the room's games finished, from 1.
    pub number: u64,
    pub result: GameResult,
    pub lesson: Option<u64>,
    pub no_lesson: Option<NoLesson>,
    pub finished_at_ms: u64,
    /// The store works them out, so a game that is being recorded has none yet.
    pub ratings: Option<RatingChanges>,
}

/// How good an attempt at a game with one seat was. Less is better, in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestRow {
    pub pegs: u32,
    /// It did not reach the game's goal.
    pub missed: bool,
    pub helped: bool,
    pub moves: u32,
}

/// What happened, never what it did to the cups, so that a machine can be rebuilt from any lessons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonRow {
    pub number: u64,
    pub table: TableId,
    pub visitor: Option<VisitorId>,
    /// The whole game, separated by spaces.
    pub moves: String,
    /// Whether each seat's moves count as the machine's draws.
    pub seats: [bool; 2],
    pub capacity: Option<u32>,
    /// How many of the last moves were played after a stand-in took over.
    pub stand_in_moves: u32,
    /// The visitor gave up, so the machine's record has a win however the moves end.
    pub forfeited: bool,
    pub learned_at_ms: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub self_play: u64,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

/// A machine as it was after `tally.games()` lessons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineRow {
    pub tally: Tally,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrengthRow {
    pub value: f64,
    pub exact: bool,
    /// Against each of the fixed agents.
    pub scores: Vec<(String, f64)>,
}

/// A point in a machine's life, after `tally.games()` lessons.
#[derive(Clone, Debug, PartialEq)]
pub struct MilestoneRow {
    pub tally: Tally,
    pub strength: Option<StrengthRow>,
}

/// How a machine did against the ladder of agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelRow {
    pub lesson: u64,
    pub rungs: u8,
    pub rating: Option<f64>,
    pub words: String,
    /// Wins, draws and losses against each agent that it played.
    pub record: Vec<(String, [u32; 3])>,
}

/// What gives a machine as it was after some lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredMachine {
    /// The latest up to that lesson.
    pub snapshot: Option<MachineRow>,
    /// Those from the snapshot to that lesson.
    pub lessons: Vec<LessonRow>,
    /// The latest milestone up to that lesson that has a strength.
    pub measured: Option<MilestoneRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRow {
    pub order: Order,
    pub players: Vec<Player>,
    pub games: u32,
    pub finished: u32,
    pub pace_ms: u32,
    pub swap: bool,
    pub rated: bool,
    pub by_host: bool,
    /// It teaches nothing, whoever ordered it.
    #[serde(default)]
    pub is_for_show: bool,
    #[serde(default)]
    pub score: ScoreRow,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredRoom {
    /// The latest snapshot.
    pub machine: Option<MachineRow>,
    /// The lessons since.
    pub lessons: Vec<LessonRow>,
    /// The latest milestone that has a strength.
    pub measured: Option<MilestoneRow>,
    /// The latest.
    pub level: Option<LevelRow>,
    pub tables: Vec<TableRow>,
    /// The number of the last row in its log of moves, or 0.
    pub logged: u64,
    pub matches: Vec<MatchRow>,
    pub invitations: Vec<InvitationRow>,
    pub pupils: Vec<PupilRow>,
    /// The latest.
    pub tournament: Option<StoredTournament>,
    /// Games whose lesson is pending.
    pub pending: Vec<GameRow>,
    /// The last games, newest first.
    pub recent: Vec<GameRow>,
    /// The highest id of any table, game or match.
    pub last_id: u64,
}

/// Whoever has a rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Visitor(VisitorId),
    Agent(String),
    Machine(RoomId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingRow {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedGame {
    pub room: RoomId,
    pub table: TableId,
    /// The game's one spelling.
    pub game: String,
    pub players: [Subject; 2],
    pub winner: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatingUpdate {
    pub game: RatedGame,
    pub before: [RatingRow; 2],
    pub after: [RatingRow; 2],
}

impl RatingUpdate {
    pub fn changes(&self) -> RatingChanges {
        let shown =
            |RatingRow { value, deviation, games, .. }| ShownRating { value, deviation, games };
        [0, 1].map(|seat| [self.before[seat], self.after[seat]].map(shown))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StandingRow {
    pub subject: Subject,
    pub name: String,
    pub rating: RatingRow,
}
