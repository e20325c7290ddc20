use super::masks::sets_of;
use super::rulebook::Stuck;
use super::{BoardGame, Pieces, size};
use crate::search::{Heuristic, POINT};
use crate::{Game, Move, Seat};

// What each feature is worth, in hundredths of a win.
const PIECE: i32 = 12;
const LEGAL_MOVE: i32 = 2;
/// A goal that lacks one piece, and one that lacks two.
const NEAR_GOAL: [i32; 2] = [7, 2];

impl Heuristic for BoardGame {
    fn estimate(&self, position: &Pieces) -> i32 {
        if self.0.is_impartial || self.0.book.is_solitaire {
            return 0;
        }
        let (sets, mover) = (sets_of(position.planes), position.mover);
        let freedom = |seat: Seat| {
            let pieces = PIECE * sets[seat.index()].count_ones() as i32;
            let moves = LEGAL_MOVE * self.moves_of(seat).mobility(&sets) as i32;
            match self.0.book.stuck {
                Stuck::Lose | Stuck::Count => pieces + moves,
                Stuck::Draw => pieces,
                Stuck::Win => -moves,
            }
        };
        let mut lead = freedom(mover) - freedom(mover.other());
        for goal in self.0.goals.all() {
            let near = goal
                .shapes
                .iter()
                .flat_map(|shape| shape.near_matches(&sets).into_iter().zip(NEAR_GOAL));
            let worth: i32 = near.map(|(anchors, worth)| worth * anchors.count_ones() as i32).sum();
            lead += if goal.winner() == mover { worth } else { -worth };
        }
        (if self.0.book.misere { -lead } else { lead }).clamp(1 - POINT, POINT - 1)
    }

    /// The board alone fills both words, so the turn is mixed in. Two positions could share a key only
    /// if their boards differed by exactly one arbitrary pattern of 128 bits.
    #[inline]
    fn key(&self, position: &Pieces) -> [u64; 2] {
        let Pieces { planes: [x, o, stones], mover, moves_made, .. } =
            self.with_first_to_move(position);
        let turn = 2 * u64::from(moves_made) + u64::from(mover.number());
        [
            (x | stones) ^ turn.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            (o | stones) ^ turn.wrapping_mul(0xd1b5_4a32_d192_ed03),
        ]
    }

    #[inline]
    fn stake(&self, _position: &Pieces) -> i32 {
        1
    }

    fn positions_ahead(&self, position: &Pieces) -> f64 {
        size::positions_ahead(self, position)
    }

    #[inline]
    fn banked(&self, _position: &Pieces) -> i32 {
        0
    }

    fn promise(&self, position: &Pieces, chosen: Move) -> i32 {
        let child = self.play(position, chosen);
        match child.result {
            Some(_) => POINT * self.final_margin(&child, position.mover),
            None => -self.estimate(&child),
        }
    }
}
