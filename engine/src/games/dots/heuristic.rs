use crate::MoveSet;
use crate::games::{Boxes, Dots};
use crate::search::{Heuristic, POINT};

impl Heuristic for Dots {
    fn estimate(&self, position: &Boxes) -> i32 {
        POINT * (self.banked(position) + self.grid.outlook(position.drawn))
    }

    #[inline]
    fn key(&self, position: &Boxes) -> [u64; 2] {
        [position.drawn, 0]
    }

    #[inline]
    fn stake(&self, position: &Boxes) -> i32 {
        (self.grid.all_boxes() ^ position.owned[0] ^ position.owned[1]).count_ones() as i32
    }

    fn positions_ahead(&self, position: &Boxes) -> f64 {
        2f64.powi((self.grid.all_lines ^ position.drawn).count_ones() as i32)
    }

    fn worthwhile(&self, position: &Boxes, legal: MoveSet) -> MoveSet {
        match self.grid.answers_to_offer(position.drawn) {
            0 => legal,
            answers => MoveSet::from_bits(answers.into()),
        }
    }
}
