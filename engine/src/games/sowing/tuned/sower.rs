use std::hint::select_unpredictable;

use super::layout::{Layout, Rows, Sowing, total};
use crate::games::Kalah;
use crate::games::sowing::pits::ONE_IN_EACH_PIT;
use crate::tuned::gains::{Step, UNIT};

/// Plays Kalah's moves. A finished game has empty rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sower {
    pub layout: &'static Layout,
    /// All ones if an empty pit can be captured, so that every pit looks full.
    decoys: u64,
}

/// What a move does to the other row, whatever that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Effect {
    pub spilled: u64,
    /// The byte of the pit that it can capture, if any.
    pub threatened: u64,
    moves_again: bool,
}

impl Sower {
    #[inline]
    pub fn of(game: &Kalah) -> Sower {
        let decoys = if game.captures_empty { u64::MAX } else { 0 };
        Sower { layout: Layout::of(game.pits, true), decoys }
    }

    #[inline(always)]
    pub fn play(self, rows: Rows, pit: u8) -> Step<Rows> {
        let step = self.sow(rows, pit);
        if step.board.own == 0 || step.board.far == 0 {
            return Step {
                board: Rows::EMPTY,
                gain: step.worth(UNIT * step.board.surplus()),
                ..step
            };
        }
        step
    }

    pub fn effect(self, own: u64, pit: u8) -> Effect {
        let (sown, sowing) = self.layout.sow(Rows { own, far: 0 }, pit);
        let threatened = if lands_alone(sown, sowing) { sowing.opposite } else { 0 };
        Effect { spilled: sown.far, threatened, moves_again: sowing.last == self.layout.pits }
    }

    /// A move without the final sweep. Captures and extra moves cannot be predicted, so they take
    /// no branch.
    #[inline(always)]
    pub fn sow(self, rows: Rows, pit: u8) -> Step<Rows> {
        let (sown, sowing) = self.layout.sow(rows, pit);
        let captures =
            lands_alone(sown, sowing) & ((sown.far | self.decoys) & sowing.opposite != 0);
        let own = select_unpredictable(captures, sown.own & !sowing.landing, sown.own);
        let far = select_unpredictable(captures, sown.far & !sowing.opposite, sown.far);
        let gain = i32::from(sowing.stored) + total(sown.own - own + (sown.far - far));
        let moves_again = sowing.last == self.layout.pits;
        let board = Rows {
            own: select_unpredictable(moves_again, own, far),
            far: select_unpredictable(moves_again, far, own),
        };
        Step { board, gain: UNIT * gain, moves_again }
    }
}

#[inline(always)]
fn lands_alone(sown: Rows, sowing: &Sowing) -> bool {
    sown.own & sowing.landing == ONE_IN_EACH_PIT & sowing.landing
}
