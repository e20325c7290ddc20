use crate::games::sowing::pits::Row;
use crate::games::{Beans, Bohnenspiel, Kalah, Pits};
use crate::search::{Heuristic, POINT};
use crate::{Game, Move};

/// The lead, and a quarter of a point for each seed more on the mover's side.
#[inline]
fn material(board: &Pits) -> i32 {
    let (own, far) = board.sides();
    POINT * board.lead() + POINT / 4 * (i32::from(own.total()) - i32::from(far.total()))
}

#[inline]
fn in_play(board: &Pits) -> i32 {
    i32::from(board.rows[0].total() + board.rows[1].total())
}

/// The ways to spread the seeds in play over all the pits.
fn arrangements(board: &Pits, pits_a_side: u8) -> f64 {
    let seeds = f64::from(in_play(board));
    (1..2 * pits_a_side).map(f64::from).map(|walls| (seeds + walls) / walls).product()
}

impl Heuristic for Kalah {
    #[inline]
    fn estimate(&self, position: &Pits) -> i32 {
        material(position)
    }

    #[inline]
    fn key(&self, position: &Pits) -> [u64; 2] {
        let (own, far) = position.sides();
        [own.packed(), far.packed()]
    }

    #[inline]
    fn stake(&self, position: &Pits) -> i32 {
        in_play(position)
    }

    fn positions_ahead(&self, position: &Pits) -> f64 {
        arrangements(position, self.pits)
    }

    /// Extra moves first, from the store outwards so that one does not spoil the next.
    #[inline]
    fn promise(&self, position: &Pits, chosen: Move) -> i32 {
        let (child, nearness) = (self.play(position, chosen), i32::from(chosen.index()));
        if child.mover == position.mover {
            1000 * POINT + nearness
        } else {
            nearness - material(&child)
        }
    }
}

impl Heuristic for Bohnenspiel {
    #[inline]
    fn estimate(&self, position: &Beans) -> i32 {
        material(&position.pits)
    }

    #[inline]
    fn key(&self, position: &Beans) -> [u64; 2] {
        let Beans { pits, skips, just_skipped, plies } = self.with_first_to_move(position);
        let skips = u64::from(skips[0]) << 8 | u64::from(skips[1]) << 1 | u64::from(just_skipped);
        // Six pits leave the top 16 bits of each row free.
        [pits.rows[0].packed() | skips << 48, pits.rows[1].packed() | u64::from(plies) << 48]
    }

    #[inline]
    fn stake(&self, position: &Beans) -> i32 {
        in_play(&position.pits)
    }

    /// Beans can go round and round, so an arrangement comes back at many different plies.
    /// Near the last ply, few can be reached however many beans there are.
    fn positions_ahead(&self, position: &Beans) -> f64 {
        let plies_left = Bohnenspiel::LAST_PLY - position.plies;
        let lines = f64::from(Bohnenspiel::PITS + 1).powi(plies_left.into());
        lines.min(100.0 * arrangements(&position.pits, Bohnenspiel::PITS))
    }

    #[inline]
    fn contest_estimate(&self, position: &Beans) -> i32 {
        let even_pits = |row: Row| {
            (0..Bohnenspiel::PITS).filter(|pit| matches!(row.seeds(*pit), 2 | 4 | 6)).count() as i32
        };
        let (own, far) = position.pits.sides();
        material(&position.pits) + 4 * POINT * (even_pits(own) - even_pits(far))
    }
}
