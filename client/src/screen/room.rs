//! What the screen knows of the room that it is in. Entering another starts afresh.

use std::collections::VecDeque;

use cupmachine_engine::Game;
use cupmachine_protocol::{
    BestResult, ChatLine, Presence, Record, Request, RoomInfo, Seek, Snapshot, Standing,
};

use super::Channel;
use super::app::Time;
use super::coaching::Coach;
use super::cues::Cues;
use super::shelf::Shelf;
use super::stage::Stage;
use crate::coach::Coaching;
use crate::narration::Narrator;
use crate::text::{Line, Look};
use crate::{ClientError, plain};

const LINES_KEPT: usize = 200;

#[derive(Debug)]
pub struct Room {
    pub info: RoomInfo,
    pub narrator: Narrator,
    pub presence: Presence,
    pub shelf: Shelf,
    /// The table on show.
    pub stage: Option<Stage>,
    pub cues: Cues,
    pub coach: Option<Coach>,
    pub channel: Option<Channel>,
    /// The visitor's own seek, and since when it waits.
    pub seek: Option<(Seek, Time)>,
    /// That seek is an invitation.
    pub invites: bool,
    pub challenges: Vec<Seek>,
    /// The last request for a game, while it is unanswered or held back by the host.
    pub wish: Option<Request>,
    pub log: Log,
    /// Finished games, newest first, and where the older ones go on.
    pub games: Option<(Vec<Record>, Option<u64>)>,
    pub standings: Option<Vec<Standing>>,
    /// What takes the place of ratings in peg solitaire.
    pub best_results: Option<Vec<BestResult>>,
}

impl Room {
    pub fn new(snapshot: &Snapshot, look: Look) -> Result<Room, ClientError> {
        let narrator = plain::narrator(snapshot, look)?;
        Ok(Room {
            info: snapshot.room.clone(),
            coach: Coaching::for_game(&narrator.game, look).map(Coach::new),
            narrator,
            presence: Presence::default(),
            shelf: Shelf::new(snapshot.machine.clone()),
            stage: None,
            cues: Cues::default(),
            channel: None,
            seek: None,
            invites: false,
            challenges: Vec::new(),
            wish: None,
            log: Log::default(),
            games: None,
            standings: None,
            best_results: None,
        })
    }

    /// The visitor's own game, while it goes on.
    pub fn own_game(&self) -> Option<&Stage> {
        self.stage.as_ref().filter(|stage| stage.seat.is_some() && stage.record.is_none())
    }

    pub fn is_played_alone(&self) -> bool {
        self.narrator.game.seats().len() == 1
    }

    /// Whether the host has set this pace.
    pub fn has_pace(&self, pace: &str) -> bool {
        self.info.settings.get("pace").is_some_and(|set| set == pace)
    }

    pub fn is_paused(&self) -> bool {
        self.has_pace("paused")
    }

    pub fn has_chat(&self) -> bool {
        self.info.settings.get("chat").is_none_or(|switch| switch != "off")
    }

    /// The narrator of games that the visitor has no part in.
    pub fn onlooker(&self) -> Narrator {
        Narrator { seat: None, ..self.narrator.clone() }
    }

    pub fn clear_stage(&mut self) {
        (self.stage, self.narrator.seat) = (None, None);
        self.shelf.put_balls_back();
    }
}

/// The story of the games, and the chat, in the order they were heard.
#[derive(Debug, Default)]
pub struct Log {
    lines: VecDeque<(Voice, Line)>,
    /// The chat that is already among the lines, since each snapshot repeats it.
    said: VecDeque<ChatLine>,
    /// How many rows the reader has gone back.
    pub scrolled: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Narrator,
    Visitor,
}

impl Log {
    pub fn narrate(&mut self, lines: impl IntoIterator<Item = Line>) {
        lines.into_iter().for_each(|line| self.push(Voice::Narrator, line));
    }

    pub fn chat(&mut self, line: ChatLine) {
        if !self.said.contains(&line) {
            self.push(Voice::Visitor, plain::chat_line(&line));
            self.said.truncate(LINES_KEPT);
            self.said.push_front(line);
        }
    }

    /// Newest first.
    pub fn lines_of(&self, voices: &[Voice]) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|(voice, _)| voices.contains(voice)).map(|(_, line)| line)
    }

    /// Each voice has its own allowance, so that a fast match does not wipe out the chat.
    fn push(&mut self, voice: Voice, line: Line) {
        if self.lines_of(&[voice]).count() >= LINES_KEPT
            && let Some(oldest) = self.lines.iter().rposition(|(other, _)| *other == voice)
        {
            self.lines.remove(oldest);
        }
        self.lines.push_front((voice, line));
    }
}
