use std::hint::select_unpredictable;

use super::dice::Dice;
use super::endgames::Endgames;
use super::layout::{Rows, bits_for, total};
use super::sower::Sower;
use super::worth::Worth;
use crate::games::sowing::pits::Row;
use crate::games::{Kalah, Pits};
use crate::search::{Heuristic, Meter, Stopped};
use crate::tuned::gains::{Endgame, Gains, Rules, Step, UNIT};
use crate::tuned::{Engine, Tuned};
use crate::{Game, Random, Seat};

/// Enough to admit 6x5.
const MOST_POSITIONS: f64 = 3e12;

impl Tuned for Kalah {
    fn engine(&self) -> Box<dyn Engine<Kalah>> {
        Gains::<KalahRules>::boxed()
    }

    fn is_within_reach(&self, position: &Pits) -> bool {
        self.positions_ahead(position) <= MOST_POSITIONS
    }

    fn playout(&self, position: &Pits, random: &mut Random) -> i32 {
        let (sower, dice, mut rows) = (Sower::of(self), Dice::among(self.pits), Rows::of(position));
        let mut sign = if position.mover == Seat::First { 1 } else { -1 };
        let mut gains = 0;
        while rows.own != 0 {
            let step = sower.play(rows, dice.pick(rows.filled(), random));
            gains += sign * step.gain;
            (rows, sign) = (step.board, select_unpredictable(step.moves_again, sign, -sign));
        }
        self.margin(position, Seat::First) + gains / UNIT
    }
}

#[derive(Debug)]
struct KalahRules {
    sower: Sower,
    worth: Worth,
    endgames: Endgames,
}

impl Rules for KalahRules {
    type Game = Kalah;
    type Board = Rows;

    const LEAST_TABLED_DEPTH: u32 = 3;

    fn new(game: &Kalah, _root: &Rows, bytes: usize) -> KalahRules {
        let sower = Sower::of(game);
        KalahRules { sower, worth: Worth::new(game.pits), endgames: Endgames::new(sower, bytes) }
    }

    fn board(_game: &Kalah, position: &Pits) -> Rows {
        Rows::of(position)
    }

    #[inline]
    fn moves(&self, rows: &Rows) -> u64 {
        rows.filled().into()
    }

    #[inline(always)]
    fn play(&self, rows: &Rows, pit: u8) -> Step<Rows> {
        self.sower.play(*rows, pit)
    }

    #[inline]
    fn stake(rows: &Rows) -> i32 {
        UNIT * rows.seeds()
    }

    #[inline]
    fn estimate(&self, rows: &Rows) -> i32 {
        let stake = KalahRules::stake(rows);
        self.worth.of(*rows).max(-stake).min(stake)
    }

    /// Storing seeds, sowing near the store and leaving few replies count for more than they are
    /// worth, because they make a proof small. The weights gave the fewest nodes on random positions.
    #[inline]
    fn promise(&self, _rows: &Rows, pit: u8, step: &Step<Rows>) -> i32 {
        let replies = total(Row::from_packed(step.board.own).flags());
        let tempo = select_unpredictable(step.moves_again, 30, -4 * replies);
        6 * step.gain + step.worth(self.worth.of(step.board)) + 12 * i32::from(pit) + tempo
    }

    #[inline(always)]
    fn key(&self, rows: &Rows) -> u64 {
        self.sower.layout.rank(*rows)
    }

    fn key_bits(&self, rows: &Rows) -> u32 {
        bits_for(self.sower.layout.positions_up_to(rows.seeds()))
    }

    fn endgame_bytes(&self) -> usize {
        self.endgames.bytes()
    }

    fn study_endgames(
        &mut self,
        root: &Rows,
        positions: u64,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        // With more than this, a search is cheaper than the database that would replace it.
        self.endgames.extend(root.seeds() * 2 / 3, positions, threads, meter)
    }

    #[inline]
    fn endgame(&self, rank: u64) -> Option<Endgame<'_>> {
        self.endgames.find(rank)
    }
}
