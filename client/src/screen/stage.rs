//! The table on show, whether the visitor plays at it or watches.

use cupmachine_protocol::{Moved, Offer, Player, Record, Table, Thought, player};

use super::app::Time;
use super::pointer::Pointer;

#[derive(Debug)]
pub struct Stage {
    pub table: Table,
    pub seat: Option<u8>,
    /// Once the game is over.
    pub record: Option<Record>,
    /// The last that each agent saw, by seat.
    pub thoughts: [Option<Thought>; 2],
    pub pointer: Pointer,
    /// The version that the moves sent will lead to.
    pub awaited_version: u32,
    clocks_read_at: Time,
    absences_read_at: Time,
}

impl Stage {
    pub fn new(table: Table, seat: Option<u8>, now: Time) -> Stage {
        Stage {
            table,
            seat,
            record: None,
            thoughts: [None, None],
            pointer: Pointer::default(),
            awaited_version: 0,
            clocks_read_at: now,
            absences_read_at: now,
        }
    }

    pub fn replace(&mut self, table: Table, now: Time) {
        if table.version != self.table.version {
            self.pointer.put_down();
        }
        (self.table, self.clocks_read_at, self.absences_read_at) = (table, now, now);
    }

    /// False if the move is not this table's next.
    pub fn apply(&mut self, moved: &Moved, now: Time) -> bool {
        let is_next = self.table.apply(moved);
        if is_next {
            self.clocks_read_at = now;
            self.pointer.put_down();
            self.thoughts[usize::from(moved.seat == 1)].clone_from(&moved.thought);
        }
        is_next
    }

    pub fn finish(&mut self, record: &Record, now: Time) {
        self.table.left_ms = [0, 1].map(|seat| self.left_ms(seat, now));
        self.table.players.iter_mut().for_each(|player| player.away_ms = None);
        // After a gap in the connection, the last moves are known only from the record.
        self.table.moves.clone_from(&record.moves);
        self.table.position.clone_from(&record.position);
        (self.table.score, self.table.turn, self.table.offer) = (record.score, None, None);
        self.record = Some(record.clone());
    }

    pub fn mover(&self) -> Option<u8> {
        self.table.turn.as_ref().map(|turn| turn.seat)
    }

    pub fn is_sending(&self) -> bool {
        self.record.is_none() && self.table.version < self.awaited_version
    }

    pub fn awaits_own_move(&self) -> bool {
        self.seat.is_some() && self.mover() == self.seat && !self.is_sending()
    }

    pub fn player(&self, seat: u8) -> Option<&Player> {
        self.table.players.get(usize::from(seat))
    }

    pub fn opponent(&self) -> Option<&Player> {
        self.player(self.seat? ^ 1)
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
        Some(if self.mover() == Some(seat) {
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
