use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Advice, Agenda, Annotation, BestResult, Choice, Cup, GameDescription, Insight, Invitation,
    League, LiveGame, MachineSummary, Milestone, MoveValue, Record, RoomInfo, RoomListing, Seated,
    Seek, Series, Snapshot, Standing, Table, TableId, Tournament, TournamentGame,
    TournamentListing, Trainer, VisitorId,
};

/// The answer to a request that succeeded. A `next` is what to ask from for the following page.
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
pub enum Reply {
    /// There is nothing more to say.
    Done {},
    /// To `hello` and `rename`.
    Welcome(Welcome),
    /// To `list_rooms`.
    Rooms { rooms: Vec<RoomListing>, next: Option<String> },
    /// To `create_room`, `copy` and `recover_host_key`. The server keeps only a hash of the key.
    RoomCreated { room: RoomInfo, host_key: String },
    /// To `leaderboard`.
    Leaderboard { game: String, standings: Vec<Standing>, next: Option<u32> },
    /// To `enter` and `follow`.
    Snapshot(Box<Snapshot>),
    /// To `configure`.
    Room(RoomInfo),
    /// The game has begun, or goes on.
    Seated(Box<Seated>),
    /// There is no opponent yet. A `seated` event will follow.
    Waiting(Seek),
    /// The game that this key started is already over.
    Ended { table: TableId },
    /// To `start_match`.
    MatchStarted(MatchStarted),
    /// To `list_tables`.
    Tables { tables: Vec<Table>, next: Option<TableId> },
    /// To `list_games`.
    Games { games: Vec<Record>, next: Option<u64> },
    /// To `get_game`.
    Game(Box<Record>),
    /// To `get_machine` and `get_past_machine`.
    Machine { machine: MachineSummary, cups: Vec<Cup>, next: Option<u32> },
    /// To `coach`.
    Advice(Box<Advice>),
    /// To `best_results`.
    BestResults { results: Vec<BestResult> },
    /// To `get_choices`, likeliest first.
    Choices { choices: Vec<Choice> },
    /// To `get_history`.
    History { milestones: Vec<Milestone>, trainers: Vec<Trainer> },
    /// To `export_machine`.
    MachineFile { text: String, next: Option<u32> },
    /// To `reset`, `rewind` and `undo_visitor`: the room that keeps the old machine, and the new one.
    Archived { archive: String, machine: MachineSummary },
    /// To `export_lessons` and `export_tournament`.
    Csv { text: String, next: Option<u64> },
    /// To `get_replay`. The positions and scores are those of the start, then after each move.
    Replay { record: Box<Record>, positions: Vec<String>, scores: Vec<[i32; 2]> },
    /// To `get_join_code`.
    JoinCode { code: String },
    /// To `get_tournament`, and to each request that changes one.
    Tournament(Box<Tournament>),
    /// To `list_tournaments`.
    Tournaments { tournaments: Vec<TournamentListing>, next: Option<u64> },
    /// To `list_tournament_games`.
    TournamentGames { games: Vec<TournamentGame>, next: Option<u64> },
    /// To `describe_game`.
    GameDescription(Box<GameDescription>),
    /// To `get_insight`. There is none if nothing changed, the lesson is old, or the room is busy.
    Insight { lesson: u64, insight: Option<Box<Insight>> },
    /// To `get_live_game`.
    LiveGame(Box<LiveGame>),
    /// To `get_series`.
    Series(Box<Series>),
    /// To `review`. `withheld` counts moves left out because the asker is playing from their positions.
    Review { annotations: Vec<Annotation>, withheld: u32, next: Option<u32> },
    /// To `analyse`, best first.
    Analysis { moves: Vec<MoveValue> },
    /// To `get_league`.
    League(Box<League>),
    /// To `get_invitation`.
    Invitation(Box<Invitation>),
    /// To `get_agenda`.
    Agenda(Agenda),
    /// To `get_qr_code`. In each row, `1` is a dark square and `0` a light one.
    QrCode { rows: Vec<String> },
    /// To `read_records`. Each of the `problems` tells of a game that could not be read.
    Records { records: Vec<crate::ReadRecord>, problems: Vec<String>, next: Option<u32> },
}

/// Who the server takes the caller to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Welcome {
    pub visitor: VisitorId,
    pub name: String,
    /// The secret to present next time.
    pub token: String,
    /// The server had not met this token before.
    pub first_visit: bool,
}

/// A match that was ordered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MatchStarted {
    pub id: u64,
    /// False if a retry finds it over.
    pub running: bool,
}
