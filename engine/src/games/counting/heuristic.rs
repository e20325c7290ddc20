use crate::games::{Count, Inverted, Sticks};
use crate::search::{Heuristic, POINT};
use crate::{Game, Move};

/// A hunch, which must count for less than a win that search has seen.
const HUNCH: i32 = POINT / 2;

impl Heuristic for Sticks {
    /// The opponent can answer so that each round removes the least take plus the greatest, so the
    /// remainder decides. That is the truth when the takes are consecutive, and a guess otherwise.
    fn estimate(&self, position: &Count) -> i32 {
        let amount = |take: Option<Move>| take.map_or(1, |take| u16::from(take.index()));
        let (least, greatest) =
            (amount(self.takes.iter().next()), amount(self.takes.iter().last()));
        let spare = if self.misere { position.number + greatest } else { position.number };
        if spare % (least + greatest) < least { -HUNCH } else { HUNCH }
    }

    fn key(&self, position: &Count) -> [u64; 2] {
        [position.number.into(), 0]
    }

    fn stake(&self, _position: &Count) -> i32 {
        1
    }

    fn positions_ahead(&self, position: &Count) -> f64 {
        position.number.into()
    }
}

impl Heuristic for Inverted {
    /// Good with a win in one, and otherwise the worse the more steps hand one to the opponent.
    fn estimate(&self, position: &Count) -> i32 {
        let children =
            |parent: Count| self.moves(&parent).iter().map(move |m| self.play(&parent, m));
        let wins_at_once = |from: &Count| children(*from).any(|child| self.is_over(&child));
        if wins_at_once(position) {
            return HUNCH;
        }
        let losing = children(*position).filter(wins_at_once).count();
        -HUNCH * losing as i32 / self.moves(position).len().max(1) as i32
    }

    fn key(&self, position: &Count) -> [u64; 2] {
        [position.number.into(), 0]
    }

    fn stake(&self, _position: &Count) -> i32 {
        1
    }

    fn positions_ahead(&self, position: &Count) -> f64 {
        self.limit().saturating_sub(position.number).into()
    }
}
