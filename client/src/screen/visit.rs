//! What the screen keeps for one room besides the [`Room`] itself. Entering another starts afresh.

use std::collections::VecDeque;

use cupmachine_protocol::{BestResult, ChatLine, Record, Request, RoomLevel, Standing, Tournament};

use super::coaching::Coach;
use super::playback::Playback;
use super::pointer::Pointer;
use crate::coach::Coaching;
use crate::narration::{chat_line, whisper_line};
use crate::room::{MachineMove, Room};
use crate::text::Line;

const LINES_KEPT: usize = 200;

#[derive(Debug, Default)]
pub struct Visit {
    pub playback: Playback,
    pub pointer: Pointer,
    pub coach: Option<Coach>,
    /// The visitor's own seek is an invitation.
    pub invites: bool,
    /// The last request for a game, while it is unanswered or the room is paused.
    pub game_request: Option<Request>,
    pub log: Log,
    /// Finished games, newest first, and where the older ones go on.
    pub games: Option<(Vec<Record>, Option<u64>)>,
    pub standings: Option<Vec<Standing>>,
    /// The game's strongest machines, which go under the standings.
    pub machines: Vec<RoomLevel>,
    /// The room's latest.
    pub tournament: Option<Tournament>,
    /// The move whose explanation is on its way.
    pub why: Option<MachineMove>,
    /// What takes the place of ratings in peg solitaire.
    pub best_results: Option<Vec<BestResult>>,
}

impl Visit {
    pub fn to(room: &Room) -> Visit {
        let coaching = Coaching::for_game(&room.narrator().game, room.narrator().look);
        Visit { coach: coaching.map(Coach::new), ..Visit::default() }
    }
}

/// The story of the games, and the chat, in the order they arrived.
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
        self.hear(line, chat_line)
    }

    pub fn whisper(&mut self, line: ChatLine) {
        self.hear(line, whisper_line)
    }

    fn hear(&mut self, line: ChatLine, show: fn(&ChatLine) -> Line) {
        if !self.said.contains(&line) {
            self.push(Voice::Visitor, show(&line));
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
