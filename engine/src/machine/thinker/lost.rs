//! The games that the machine has lost, so that it never loses one twice while it has a choice.
//!
//! As in Gardner's machine, a loss strikes out the last move, and the one before while that leaves
//! none. A move is struck out only after the very same moves, so this holds in a lost position too.

use super::recent::Recent;
use crate::machine::Lesson;
use crate::{Game, Move, MoveSet, Turn};

type Lines = Recent<u64, (), 100_000>;

/// The fingerprints of the lines of play that end in a move which is struck out.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct LostGames(Lines);

impl LostGames {
    pub const MAX_BYTES: usize = Lines::MAX_BYTES;

    pub fn new() -> LostGames {
        LostGames(Lines::new())
    }

    /// Those of `moves` that are not struck out after `turns`.
    pub fn untried(&self, turns: &[Turn], moves: MoveSet) -> MoveSet {
        let line = fingerprint(turns);
        moves.iter().filter(|next| self.0.get(&extended(line, *next)).is_none()).collect()
    }

    pub fn learn(&mut self, Lesson { played, seats, .. }: Lesson<'_>, number: u64) {
        let (game, turns) = (played.game(), played.turns());
        let lost = |turn: &Turn| {
            seats.contains(&turn.mover) && game.margin(played.position(), turn.mover) < 0
        };
        for (before, turn) in turns.iter().enumerate().rev().filter(|(_, turn)| lost(turn)) {
            self.0.insert(fingerprint(&turns[..=before]), (), number);
            if !self.untried(&turns[..before], game.moves(&turn.before)).is_empty() {
                break;
            }
        }
    }

    pub fn stored(&self) -> Vec<(u64, u64)> {
        let mut lines: Vec<_> =
            self.0.iter().map(|(line, ((), lesson))| (*line, *lesson)).collect();
        lines.sort_unstable();
        lines
    }

    pub fn restore(&mut self, stored: Vec<(u64, u64)>) {
        stored.into_iter().for_each(|(line, lesson)| self.0.insert(line, (), lesson));
    }
}

/// A hash of a game's moves. It has 53 bits, which any reader of JSON keeps whole.
pub(super) fn fingerprint(turns: &[Turn]) -> u64 {
    turns.iter().fold(0, |line, turn| extended(line, turn.chosen))
}

fn extended(line: u64, next: Move) -> u64 {
    crate::random::mixed(line << 8 | u64::from(next.index())) >> 11
}
