//! What a client knows of the room that it is in.
//!
//! Both terminal interfaces give every [`Update`](crate::Update) to [`Room::apply`], and show the [`Change`]s that
//! it reports. Nothing here sends, prints or reads a clock.

mod commentary;
mod machine;
mod own;
mod table;
#[cfg(test)]
mod tests;
mod updates;
mod why;

use std::time::Duration;

use cupmachine_engine::{Game, SpecError};
use cupmachine_protocol::{
    Annotation, ChatLine, Choice, CupChange, CupKind, Event, Invitation, Lesson, Moved, Own,
    Presence, Reasons, Record, Refusal, Reply, RoomInfo, SeatId, Seek, Series, Snapshot, Table,
    TableId, TableNote, VisitorId, code,
};

pub use machine::MachineState;
pub use table::CurrentTable;
pub use why::MachineMove;

use crate::ClientError;
use crate::narration::Narrator;
use crate::text::{Line, Look};

/// How long the interface has been running.
pub type Time = Duration;

/// Which games a spectator is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// The room's most interesting table.
    Room,
    /// The same, with an exhibition when nobody plays.
    Tv,
    /// One table, to its end.
    Table(TableId),
    /// Each game of one match.
    Match(u64),
}

/// Which tables of other people can become the current table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watching {
    Nothing,
    Channel(Channel),
    /// Whichever the server sends, such as the games of a match.
    AnyTable,
}

/// What an update did. The room has already changed when it is reported.
#[derive(Debug, PartialEq)]
pub enum Change {
    /// The visitor sat down at a table, which is now the current one.
    Seated,
    /// A table of other people became the current one.
    Watched,
    Moved(Box<Moved>),
    Annotated(Box<Annotation>),
    /// The running score of a match or of the exhibition.
    Score(Box<Series>),
    /// The current table changed other than by a move, or missed some moves.
    Table {
        before: Box<Table>,
    },
    /// The current table's note changed.
    Noted {
        before: TableNote,
    },
    /// One of the two players said this to the other.
    Whispered(ChatLine),
    /// Another of the visitor's connections took over the current game.
    SeatLost,
    Finished {
        record: Box<Record>,
        lesson: Option<Box<Lesson>>,
        was_current: bool,
    },
    /// A game of the visitor's ended while it was not in the room.
    Missed(Box<Record>),
    Learned(Box<Lesson>),
    CupsFetched,
    HistoryFetched,
    /// The server has said what the current table's game taught, or that it has nothing to tell.
    InsightFetched,
    Choices(Vec<Choice>, Vec<Reasons>),
    /// The host reset the machine or took lessons back.
    MachineReplaced,
    /// The visitor's own seek waits for an opponent.
    Seeking(Seek),
    SeekClosed {
        seek: Seek,
        declined: bool,
    },
    /// A stored offer was turned down. It has a seek if the visitor was waiting on it.
    Declined {
        offer: Box<Invitation>,
        awaited: Option<Seek>,
    },
    /// The offer that the visitor waited on has become a game, at which it must still sit down.
    OfferTaken(SeatId),
    Challenged(Seek),
    ChallengeClosed(Seek),
    Settings,
    /// The last change that a snapshot reports.
    Synced(Box<Snapshot>),
    Offline(String),
    Online,
    Refused(Refusal),
    /// A reply of which the room keeps nothing.
    Reply(Reply),
    /// An event of which the room keeps nothing.
    Event(Event),
}

/// A spectator's narrator for the room of a snapshot.
pub fn narrator(snapshot: &Snapshot, look: Look) -> Result<Narrator, ClientError> {
    let unknown = |cause: SpecError| {
        let message = format!("this client is too old for the room's game ({cause})");
        Refusal::new(code::UNSUPPORTED, message)
    };
    Ok(Narrator { game: snapshot.room.game.parse().map_err(unknown)?, look, seat: None })
}

#[derive(Debug)]
pub struct Room {
    info: RoomInfo,
    narrator: Narrator,
    presence: Presence,
    machine: MachineState,
    table: Option<CurrentTable>,
    commentary: commentary::Commentary,
    watching: Watching,
    seek: Option<(Seek, Time)>,
    /// A seek that stays open while the visitor plays the machine.
    shelved_seek: Option<Seek>,
    challenges: Vec<Seek>,
    own: Option<Own>,
    visitor: Option<VisitorId>,
    outage: Option<(String, Time)>,
}

impl Room {
    /// Takes the settings and the machine from the snapshot. Apply it to get its tables and extra fields too.
    pub fn new(snapshot: &Snapshot, look: Look) -> Result<Room, ClientError> {
        Ok(Room {
            info: snapshot.room.clone(),
            narrator: narrator(snapshot, look)?,
            presence: snapshot.presence.clone().unwrap_or_default(),
            machine: MachineState::new(snapshot.machine.clone(), CupKind::default()),
            table: None,
            commentary: Default::default(),
            watching: Watching::Nothing,
            seek: None,
            shelved_seek: None,
            challenges: Vec::new(),
            own: None,
            visitor: None,
            outage: None,
        })
    }

    pub fn info(&self) -> &RoomInfo {
        &self.info
    }

    /// It calls the visitor's seat at the current table "you".
    pub fn narrator(&self) -> &Narrator {
        &self.narrator
    }

    /// The narrator of games that the visitor has no part in.
    pub fn onlooker(&self) -> Narrator {
        Narrator { seat: None, ..self.narrator.clone() }
    }

    /// What a lesson did, in words.
    pub fn narrate_lesson(&self, lesson: &Lesson) -> Vec<Line> {
        self.narrator.lesson(lesson)
    }

    pub fn presence(&self) -> &Presence {
        &self.presence
    }

    pub fn machine(&self) -> &MachineState {
        &self.machine
    }

    /// The table that the visitor plays at or watches. It stays after its game has ended.
    pub fn table(&self) -> Option<&CurrentTable> {
        self.table.as_ref()
    }

    pub fn is_current(&self, table: TableId) -> bool {
        self.table().is_some_and(|current| current.id == table)
    }

    /// The visitor's own game, while it goes on.
    pub fn own_game(&self) -> Option<&CurrentTable> {
        self.table().filter(|table| table.seat().is_some() && table.record().is_none())
    }

    pub fn is_playing_at(&self, table: TableId) -> bool {
        self.own_game().is_some_and(|own| own.id == table)
    }

    pub fn watching(&self) -> Watching {
        self.watching
    }

    /// The visitor's own seek, and since when it waits.
    pub fn seek(&self) -> Option<&(Seek, Time)> {
        self.seek.as_ref()
    }

    /// Oldest first.
    pub fn challenges(&self) -> &[Seek] {
        &self.challenges
    }

    /// Why the connection is down, and since when.
    pub fn outage(&self) -> Option<&(String, Time)> {
        self.outage.as_ref()
    }

    pub fn is_played_alone(&self) -> bool {
        self.narrator.game.seats().len() == 1
    }

    pub fn has_setting(&self, name: &str, value: &str) -> bool {
        self.info.settings.get(name).is_some_and(|set| set == value)
    }

    pub fn has_chat(&self) -> bool {
        !self.has_setting("chat", "off")
    }

    pub fn is_paused(&self) -> bool {
        self.has_setting("pace", "paused")
    }

    /// The time to read clocks at. While the room is paused they stay as the server last gave them.
    pub fn clock_time(&self, now: Time) -> Time {
        if self.is_paused() { Time::ZERO } else { now }
    }

    pub fn watch(&mut self, watching: Watching) {
        self.watching = watching;
    }

    pub fn leave_table(&mut self) {
        (self.table, self.narrator.seat) = (None, None);
        self.commentary.annotations.clear();
        self.machine.draws.clear();
        self.machine.changes.clear();
        (self.machine.insight, self.machine.lesson) = (None, None);
    }

    /// Notes that what the visitor has sent will bring the table to `version`. With 0, nothing will.
    pub fn expect_version(&mut self, version: u32) {
        self.table.iter_mut().for_each(|table| table.expect_version(version));
    }

    /// Forgets the visitor's own seek, which the caller withdraws.
    pub fn take_seek(&mut self) -> Option<Seek> {
        self.seek.take().map(|(seek, _)| seek).or(self.shelved_seek.take())
    }

    /// Stops waiting on the visitor's own seek, and leaves it open.
    pub fn shelve_seek(&mut self) {
        self.shelved_seek = self.take_seek();
    }

    pub fn shelved_seek(&self) -> Option<&Seek> {
        self.shelved_seek.as_ref()
    }

    /// Forgets a challenge, which the caller answers.
    pub fn take_challenge(&mut self, id: &str) -> Option<Seek> {
        self.challenges.extract_if(.., |seek| seek.id == id).next()
    }

    /// Applies one cup's change ahead of its lesson, so that a lesson can be shown step by step.
    pub fn change_cup(&mut self, change: CupChange) {
        self.machine.replace_cup(&change.cup);
        self.machine.changes.push(change);
    }
}
