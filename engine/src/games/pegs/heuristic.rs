use crate::Game;
use crate::games::{Holes, Pegs};
use crate::search::{Heuristic, POINT};

impl Heuristic for Pegs {
    /// The more jumps there are to choose from, the further off a dead end is.
    fn estimate(&self, position: &Holes) -> i32 {
        (self.moves(position).len() as i32).min(POINT / 2)
    }

    fn key(&self, position: &Holes) -> [u64; 2] {
        [position.0, 0]
    }

    fn stake(&self, _position: &Holes) -> i32 {
        1
    }

    fn positions_ahead(&self, position: &Holes) -> f64 {
        2f64.powi(position.0.count_ones() as i32)
    }
}
