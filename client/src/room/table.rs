//! The table that the visitor plays at or watches.

use std::ops::Deref;

use cupmachine_protocol::{
    ChatLine, Moved, Offer, Player, RatingChange, Record, Summary, Table, TableNote, Thought,
    TimeControl, player,
};

use super::Time;

/// A [`Table`], with the visitor's part in it and its clocks running.
#[derive(Debug)]
pub struct CurrentTable {
    table: Table,
    seat: Option<u8>,
    note: TableNote,
    last_whisper: Option<ChatLine>,
    record: Option<Record>,
    thoughts: [Option<Thought>; 2],
    /// The version that the moves sent will lead to.
    expected_version: u32,
    clocks_read_at: Time,
    absences_read_at: Time,
}

impl Deref for CurrentTable {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl CurrentTable {
    pub(super) fn new(table: Table, seat: Option<u8>, now: Time) -> CurrentTable {
        CurrentTable {
            table,
            seat,
            note: TableNote::default(),
            last_whisper: None,
            record: None,
            thoughts: [None, None],
            expected_version: 0,
            clocks_read_at: now,
            absences_read_at: now,
        }
    }

    /// Gives the table as it was before.
    pub(super) fn replace(&mut self, table: Table, now: Time) -> Table {
        if table.version != self.version {
            self.expected_version = self.expected_version.min(table.version);
        }
        (self.clocks_read_at, self.absences_read_at) = (now, now);
        std::mem::replace(&mut self.table, table)
    }

    /// False if the move is not this table's next.
    pub(super) fn apply(&mut self, moved: &Moved, now: Time) -> bool {
        let is_next = self.table.apply(moved);
        if is_next {
            self.clocks_read_at = now;
            self.thoughts[usize::from(moved.seat == 1)].clone_from(&moved.thought);
        }
        is_next
    }

    pub(super) fn finish(&mut self, record: &Record, summary: Option<&Summary>, now: Time) {
        let counted = [0, 1].map(|seat| self.left_ms(seat, now));
        self.table.left_ms = summary.map_or(counted, |summary| summary.left_ms);
        self.table.players.iter_mut().for_each(|player| player.away_ms = None);
        // After a gap in the connection, the last moves are known only from the record.
        self.table.moves.clone_from(&record.moves);
        self.table.position.clone_from(&record.position);
        (self.table.score, self.table.turn, self.table.offer) = (record.score, None, None);
        self.record = Some(record.clone());
    }

    pub(super) fn rate(&mut self, changes: &[RatingChange]) {
        for (player, change) in self.table.players.iter_mut().zip(changes) {
            player.rating = Some(change.after);
        }
    }

    /// Gives the note as it was before.
    pub(super) fn replace_note(&mut self, note: TableNote) -> TableNote {
        std::mem::replace(&mut self.note, note)
    }

    /// The lines of the table's chat that came since the last call.
    pub(super) fn unheard<'a>(&mut self, chat: &'a [ChatLine]) -> &'a [ChatLine] {
        let last = std::mem::replace(&mut self.last_whisper, chat.last().cloned());
        &chat[chat.iter().rposition(|line| Some(line) == last.as_ref()).map_or(0, |at| at + 1)..]
    }

    pub(super) fn expect_version(&mut self, version: u32) {
        self.expected_version = version;
    }

    /// The visitor's seat, unless it only watches. At one screen it is the mover's.
    pub fn seat(&self) -> Option<u8> {
        self.seat.map(|seat| self.mover().filter(|_| self.note.one_screen).unwrap_or(seat))
    }

    pub fn note(&self) -> &TableNote {
        &self.note
    }

    pub fn is_slow(&self) -> bool {
        self.table.clock.is_some_and(TimeControl::is_slow)
    }

    /// Whether the visitor plays another who is at a screen of their own.
    pub fn has_rival(&self) -> bool {
        self.is_against(player::VISITOR) && !self.note.one_screen
    }

    pub fn is_own_turn(&self) -> bool {
        self.seat.is_some() && self.mover() == self.seat()
    }

    /// Once the game is over.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// By seat, what each agent saw at its last move.
    pub fn thoughts(&self) -> &[Option<Thought>; 2] {
        &self.thoughts
    }

    pub fn mover(&self) -> Option<u8> {
        self.table.turn.as_ref().map(|turn| turn.seat)
    }

    /// Whether a move has been sent that the table does not show yet.
    pub fn is_sending(&self) -> bool {
        self.record.is_none() && self.table.version < self.expected_version
    }

    pub fn awaits_own_move(&self) -> bool {
        self.is_own_turn() && !self.is_sending()
    }

    pub fn player(&self, seat: u8) -> Option<&Player> {
        self.table.players.get(usize::from(seat))
    }

    pub fn opponent(&self) -> Option<&Player> {
        self.player(self.seat()? ^ 1)
    }

    /// Whether the visitor plays one of this [`player`] kind.
    pub fn is_against(&self, kind: &str) -> bool {
        self.opponent().is_some_and(|opponent| opponent.kind == kind)
    }

    pub fn has_machine(&self) -> bool {
        self.table.players.iter().any(|player| player.kind == player::MACHINE)
    }

    /// The offer that waits for the visitor's answer.
    pub fn their_offer(&self) -> Option<&Offer> {
        self.table.offer.as_ref().filter(|made| self.seat.is_some_and(|seat| seat != made.seat))
    }

    pub fn left_ms(&self, seat: u8, now: Time) -> Option<u32> {
        let left = (*self.table.left_ms.get(usize::from(seat))?)?;
        Some(if self.mover() == Some(seat) && !self.note.clock_stopped {
            run_down(left, self.clocks_read_at, now)
        } else {
            left
        })
    }

    /// How long an absent player has to come back.
    pub fn away_ms(&self, seat: u8, now: Time) -> Option<u32> {
        Some(run_down(self.player(seat)?.away_ms?, self.absences_read_at, now))
    }

    pub fn is_counting_down(&self) -> bool {
        let someone_is_away = self.table.players.iter().any(|player| player.away_ms.is_some());
        self.mover().is_some() && (self.table.clock.is_some() || someone_is_away)
    }
}

fn run_down(left_ms: u32, since: Time, now: Time) -> u32 {
    left_ms.saturating_sub(now.saturating_sub(since).as_millis().try_into().unwrap_or(u32::MAX))
}
