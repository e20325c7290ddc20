use crate::games::reversi::bitboard::{placements, spread};
use crate::games::{Discs, Reversi};
use crate::search::{Heuristic, POINT};
use crate::{Game, Move};

// What each feature is worth, in hundredths of a disc.
const CORNER: i32 = 800;
const DIAGONAL_TO_OPEN_CORNER: i32 = -400;
const BESIDE_OPEN_CORNER: i32 = -120;
const BESIDE_OWN_CORNER: i32 = 100;
const LEGAL_MOVE: i32 = 100;
const FRONTIER_DISC: i32 = -50;
/// Discs come and go until this few squares are empty. From then on they count more and more.
const LATE_EMPTIES: i32 = 12;

#[inline]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

impl Heuristic for Reversi {
    #[inline]
    fn estimate(&self, position: &Discs) -> i32 {
        let (empty, corners) = (self.empty(position), self.corners());
        let rim = self.squares & !(self.squares << 9 & self.squares >> 9 & 0x7e7e_7e7e_7e7e_7e7e);
        let (risky, frontier) = (spread(corners & empty), spread(empty));
        let disc = POINT * (LATE_EMPTIES - count(empty)).max(0) / LATE_EMPTIES;
        let worth = |own: u64, other: u64| {
            CORNER * count(own & corners)
                + DIAGONAL_TO_OPEN_CORNER * count(own & risky & !rim)
                + BESIDE_OPEN_CORNER * count(own & risky & rim)
                + BESIDE_OWN_CORNER * count(own & spread(own & corners) & !corners)
                + LEGAL_MOVE * count(placements(own, other, empty))
                + FRONTIER_DISC * count(own & frontier)
                + disc * count(own)
        };
        let most = POINT * (self.stake(position) - 1);
        (worth(position.own, position.other) - worth(position.other, position.own))
            .clamp(-most, most)
    }

    #[inline]
    fn key(&self, position: &Discs) -> [u64; 2] {
        [position.own, position.other]
    }

    #[inline]
    fn stake(&self, _position: &Discs) -> i32 {
        i32::from(self.size()).pow(2)
    }

    fn positions_ahead(&self, position: &Discs) -> f64 {
        3f64.powi(count(self.empty(position)))
    }

    #[inline]
    fn banked(&self, _position: &Discs) -> i32 {
        0
    }

    /// A move that leaves few replies is often good, and always quick to search.
    #[inline]
    fn promise(&self, position: &Discs, chosen: Move) -> i32 {
        let child = self.play(position, chosen);
        let (empty, corners) = (self.empty(&child), self.corners());
        let replies = placements(child.own, child.other, empty);
        let placed = self.empty(position) ^ empty;
        3 * count(placed & corners)
            - 2 * count(placed & spread(corners & empty))
            - 2 * count(replies)
            - 2 * count(replies & corners)
    }
}
