use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Follow, GameQuestion, HostAction, NewTournament, SeatId, TableId, TimeControl, VisitorId,
};

/// What a client can ask. A `key` is any text of the client's own that makes a retry harmless.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// A heartbeat.
    Ping {},
    /// Says who is calling. Without a token, the server issues one.
    Hello { token: Option<String>, name: Option<String> },
    /// Changes the visitor's name.
    Rename { name: String },
    /// Deletes the visitor. Its games and lessons stay, without its name.
    Forget {},
    /// Lists rooms by name. With `live`, the page is sent again whenever it changes.
    ListRooms {
        after: Option<String>,
        limit: Option<u32>,
        #[serde(default)]
        live: bool,
    },
    /// Makes a room.
    CreateRoom(NewRoom),
    /// The best-rated players of a game.
    Leaderboard { game: String, offset: Option<u32>, limit: Option<u32> },
    /// Goes into a room, and out of any other.
    Enter(Enter),
    /// Goes out of the room. Seats are kept for the grace period.
    Leave {},
    /// Changes which of the room's events are sent.
    Follow(Follow),
    /// Changes one of the room's settings. Only the host may.
    Configure { setting: String, value: String },
    /// Starts a game against `machine`, `human`, `local` or an agent's spec.
    Sit {
        key: String,
        opponent: String,
        #[serde(default)]
        terms: Terms,
    },
    /// Challenges a visitor or, without one, makes an invitation.
    Challenge {
        key: String,
        visitor: Option<VisitorId>,
        #[serde(default)]
        terms: Terms,
    },
    /// Takes up a seek, a challenge or an invitation.
    Accept {
        key: String,
        seek: String,
        #[serde(default)]
        rated: bool,
    },
    /// Withdraws one's own seek, or declines a challenge.
    Decline { seek: String },
    /// Asks for a finished game again, with the seats swapped.
    Rematch { key: String, table: TableId },
    /// Returns to a seat. Without `take_over`, only if no other connection has it.
    Resume {
        table: TableId,
        seat: u8,
        #[serde(default)]
        take_over: bool,
    },
    /// Plays a move, in answer to that version of the table.
    Move {
        table: TableId,
        version: u32,
        #[serde(rename = "move")]
        chosen: String,
    },
    /// Gives up.
    Resign { table: TableId },
    /// Makes one of the [`offer`](crate::offer)s, or accepts the same one from the opponent.
    Offer { table: TableId, version: u32, kind: String },
    /// Turns down the opponent's offer, or withdraws one's own.
    RefuseOffer { table: TableId },
    /// Has the server play games between agents or the machine.
    StartMatch(NewMatch),
    /// Says something to the room.
    Say { text: String },
    /// Lists the games in progress, by id.
    ListTables { after: Option<TableId>, limit: Option<u32> },
    /// Lists finished games by number: rising from `after`, or else falling from `before`.
    ListGames {
        after: Option<u64>,
        before: Option<u64>,
        limit: Option<u32>,
        #[serde(default)]
        mine: bool,
    },
    /// One finished game.
    GetGame { id: TableId },
    /// The room's machine, with a page of its cups.
    GetMachine { offset: Option<u32>, limit: Option<u32> },
    /// Asks whether one's game with one seat can still be won. A hint marks it as assisted.
    Coach {
        table: TableId,
        version: u32,
        #[serde(default)]
        hint: bool,
    },
    /// Takes back all but the first `moves` moves of a game with one seat, and marks it as assisted.
    TakeBackTo { table: TableId, version: u32, moves: u32 },
    /// The room's best results, if its game has one seat, best first.
    BestResults { limit: Option<u32> },
    /// Another spelling of `get_machine` with a `lesson`, which servers of every release know.
    GetPastMachine { lesson: u64, offset: Option<u32>, limit: Option<u32> },
    /// Each move's share of the machine's draw in a position, now or after a lesson.
    GetChoices { position: String, lesson: Option<u64> },
    /// The milestones of the machine's life, and those who trained it most.
    GetHistory {},
    /// A page of the machine's file, as it was after a lesson.
    ExportMachine { lesson: u64, offset: Option<u32> },
    /// A part of a machine file, to make a room from. `offset` counts the bytes sent before it.
    UploadMachine { offset: u32, text: String },
    /// Starts an assisted game with one seat, from before the last move of one's finished game.
    Reopen { key: String, table: TableId },
    /// Something that only the room's host may do.
    Host(HostAction),
    /// Starts no further game of this connection's match.
    StopMatch {},
    /// Gives a room a new host key, in place of one that was lost.
    RecoverHostKey { room: String, operator_key: String },
    /// One finished game, with every position of it.
    GetReplay { id: TableId },
    /// A short code that leads to a room for the next hour, at `/j/CODE`.
    GetJoinCode { room: String },
    /// Opens a tournament for visitors to join. Only the host may.
    CreateTournament(NewTournament),
    /// Enters the room's tournament, or returns to it. Its games then come to this connection.
    JoinTournament { id: Option<u64> },
    /// Withdraws from a tournament that has not started.
    LeaveTournament { id: u64 },
    /// Closes the list of entrants and starts the games. In a gauntlet, `champion` meets all others.
    StartTournament { id: u64, champion: Option<u32> },
    /// Ends a tournament, keeping its results so far.
    CancelTournament { id: u64 },
    /// The standings of a tournament or, without an id, of the room's latest.
    GetTournament { id: Option<u64> },
    /// Lists the room's tournaments, newest first.
    ListTournaments { before: Option<u64>, limit: Option<u32> },
    /// Lists a tournament's finished games by number.
    ListTournamentGames { id: u64, after: Option<u64>, limit: Option<u32> },
    /// A tournament's standings as CSV or, with `games`, a page of its games.
    ExportTournament {
        id: u64,
        #[serde(default)]
        games: bool,
        after: Option<u64>,
    },
    /// Describes a game or checks its file, and plays some moves of it. It needs no room and no hello.
    DescribeGame(GameQuestion),
    /// One thing that a visitor's game has just taught pattern cups. It waits for the lesson's practice.
    GetInsight { lesson: u64 },
    /// A game in progress, with every position and annotation so far.
    GetLiveGame { table: TableId },
    /// The running score of a match or, without an id, of the exhibition.
    GetSeries { id: Option<u64> },
    /// The server's view of a game's moves, a few at a time, after the `first` of them.
    Review { played: crate::Played, first: Option<u32> },
    /// What each legal move is worth after these moves.
    Analyse { played: crate::Played },
    /// How the listed rooms' machines compare at a game or, without one, at the room's.
    GetLeague { game: Option<String> },
    /// Ends a game with no result, before both players have moved.
    Abort { table: TableId },
    /// Says something to the opponent at one's table, or at one's last game.
    SayAtTable { table: TableId, text: String },
    /// The terms of an invitation or a challenge, which stays open. It needs no room and no hello.
    GetInvitation { room: String, seek: String },
    /// The visitor's games in progress and stored offers, in all rooms.
    GetAgenda {},
    /// The QR code of a text that must stay out of addresses and logs.
    GetQrCode { text: String },
    /// Reads the games after the `first` of a file, whose bytes were sent in hexadecimal by `upload_machine`.
    /// `game` is what the file holds if it does not say.
    ReadRecords { game: Option<String>, first: Option<u32> },
    /// Chooses an option of an open guess, by its number from 0. The first answer stands.
    AnswerGuess { question: String, option: u32 },
    /// Tells the host, and nobody else, one's first name.
    GiveFirstName { name: String },
    /// Hands the host a line of text, in place of the last.
    HandIn { text: String },
}

impl Request {
    /// The seat that a [`Request::Resume`] would ask for.
    pub fn resume(seat: SeatId, take_over: bool) -> Request {
        Request::Resume { table: seat.table, seat: seat.seat, take_over }
    }
}

/// A room to be made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NewRoom {
    pub key: String,
    pub name: String,
    pub game: String,
    /// The machine's rule. Without one, the server chooses.
    pub rule: Option<String>,
    /// Keeps it out of every list, and adds a secret part to its name.
    #[serde(default)]
    pub unlisted: bool,
    /// Settings that differ from the defaults, as names and values.
    #[serde(default)]
    pub settings: std::collections::BTreeMap<String, String>,
    /// Starts from the machine file that this connection has uploaded.
    #[serde(default)]
    pub from_upload: bool,
}

/// The way into a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Enter {
    pub room: String,
    /// The room's host key, or the operator's key.
    pub host_key: Option<String>,
    #[serde(default)]
    pub follow: Follow,
    /// Seats to take over in the same step, so that no event falls between.
    #[serde(default)]
    pub resume_seats: Vec<SeatId>,
    /// A match to go on with.
    pub resume_match: Option<u64>,
}

/// What a visitor asks of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// The seat wanted. Without one, the room chooses.
    pub seat: Option<u8>,
    /// Untimed without one.
    pub clock: Option<TimeControl>,
    #[serde(default)]
    pub rated: bool,
}

/// A run of games for the server to play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NewMatch {
    pub key: String,
    /// For each seat: an agent's spec, `machine`, `machine@LESSON` or `room:NAME[@LESSON]`.
    pub players: Vec<String>,
    pub games: u32,
    /// The pause before each move.
    #[serde(default)]
    pub pace_ms: u32,
    /// Swaps the seats after each game.
    #[serde(default)]
    pub swap: bool,
    #[serde(default)]
    pub rated: bool,
}
