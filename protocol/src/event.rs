use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Annotation, ChatLine, Lesson, MachineSummary, Moved, Own, Presence, RatingChange, Record,
    RoomInfo, RoomListing, SeatId, Seated, Seek, Series, Snapshot, Table, TableId, Tournament,
};

/// Something that happened. What it tells of a game or a machine is already on disk.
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
pub enum Event {
    /// The whole state, in place of events that the client was too slow for.
    Snapshot(Box<Snapshot>),
    /// An opponent was found for this connection's seek, or its next tournament game has begun.
    Seated(Box<Seated>),
    /// Another connection of the same visitor took over this seat.
    SeatTaken(SeatId),
    /// A table opened, or changed other than by a move.
    Table(Box<Table>),
    /// A move was played.
    Moved(Box<Moved>),
    /// A game ended, with its lesson if it gave one at once.
    Finished { record: Box<Record>, lesson: Option<Box<Lesson>> },
    /// The machine learned from a game.
    Learned(Box<Lesson>),
    /// A rated game changed its players' ratings, listed by seat.
    Rated { table: TableId, changes: Vec<RatingChange> },
    /// This connection's match is over.
    MatchEnded { id: u64, games: u32 },
    /// This visitor is challenged, or offered a rematch.
    Challenged(Seek),
    /// A seek that this connection made or was challenged by is gone without a game.
    SeekClosed { seek: String, declined: bool },
    /// The TV now shows this table.
    Featured(Box<Table>),
    /// Someone spoke.
    Chat(ChatLine),
    /// Who is in the room, and what they are doing.
    Presence(Box<Presence>),
    /// The host changed a setting.
    Room(RoomInfo),
    /// The live page of rooms changed.
    Rooms { rooms: Vec<RoomListing>, next: Option<String> },
    /// The host has reset or rewound the machine, or undone a visitor's lessons.
    MachineChanged(MachineSummary),
    /// The room's tournament has changed.
    Tournament(Box<Tournament>),
    /// The answer to this version of a table had a [`fault`](crate::fault), so a random move follows.
    MoveReplaced { table: TableId, version: u32, seat: u8, fault: String },
    /// A slow request has dealt with `done` of `total` lessons. It comes twice a second at most.
    Progress { request: crate::RequestId, done: u64, total: u64 },
    /// A player or the server has given its view of a move.
    Annotated { table: TableId, annotation: Box<Annotation> },
    /// The running score of a match or of the exhibition has changed.
    Series(Box<Series>),
    /// The visitor's own affairs have changed. It replaces the last.
    Own(Box<Own>),
    /// The class, or what the host has put before it, has changed. It replaces the last.
    Class(Box<crate::Class>),
}
