//! What a search finds out about a board, in 32 bits.

/// The greatest depth that an entry can record.
pub(super) const DEEPEST: u32 = 63;
/// A bound of this size stands for infinity.
const EDGE: i32 = 255;

/// The answer to "is the value at least beta?": a lower bound if it is, and else an upper bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub value: i32,
    /// Whether it rests on no estimate, and so holds at any depth.
    pub proven: bool,
}

impl Bound {
    #[inline]
    pub fn proven(value: i32) -> Bound {
        Bound { value, proven: true }
    }

    /// Ten bits. A value beyond the edge becomes a weaker bound, or none.
    #[inline]
    fn packed(self) -> u32 {
        ((self.value.clamp(-EDGE, EDGE) + EDGE) as u32) << 1 | u32::from(self.proven)
    }

    #[inline]
    fn unpacked(bits: u32) -> Bound {
        Bound { value: (bits >> 1 & 0x1ff) as i32 - EDGE, proven: bits & 1 == 1 }
    }
}

/// What is known of a board. From the top: 6 bits of depth, 6 of the move, and the two bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry(pub u32);

impl Entry {
    /// Depth 0, no move, and no bounds.
    pub const UNKNOWN: Entry = Entry(63 << 20 | (2 * EDGE as u32) << 11);

    /// The depth of its search. After a search to the end, the bits in the count of nodes it took.
    #[inline]
    pub fn depth(self) -> u32 {
        self.0 >> 26
    }

    #[inline]
    pub fn best_move(self) -> u8 {
        (self.0 >> 20 & 63) as u8
    }

    #[inline]
    fn bounds(self) -> [Bound; 2] {
        [Bound::unpacked(self.0), Bound::unpacked(self.0 >> 10)]
    }

    /// The answer to a search of this depth, if it is known.
    #[inline]
    pub fn answer(self, beta: i32, depth: u32) -> Option<Bound> {
        let ([lower, upper], is_deep) = (self.bounds(), self.depth() >= depth);
        if lower.value >= beta && lower.value > -EDGE && (lower.proven || is_deep) {
            return Some(lower);
        }
        (upper.value < beta && upper.value < EDGE && (upper.proven || is_deep)).then_some(upper)
    }

    /// With the result of a new search: a lower bound if `best_move` reached beta. The opposite
    /// bound is kept if it still holds at `depth`.
    #[inline]
    pub fn updated(self, found: Bound, best_move: Option<u8>, depth: u32, work: u32) -> Entry {
        let ([lower, upper], [no_lower, no_upper]) = (self.bounds(), Entry::UNKNOWN.bounds());
        let holds = |old: Bound| old.proven || self.depth() >= depth;
        let (lower, upper) = match best_move {
            Some(_) if holds(upper) && upper.value >= found.value => (found, upper),
            Some(_) => (found, no_upper),
            None if holds(lower) && lower.value <= found.value => (lower, found),
            None => (no_lower, found),
        };
        let depth = if depth > DEEPEST { work.max(self.depth()) } else { depth };
        let best_move = u32::from(best_move.unwrap_or(self.best_move()));
        Entry(depth << 26 | best_move << 20 | upper.packed() << 10 | lower.packed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_beyond_the_edge_is_weakened_and_never_made_false() {
        let known = |value, best| Entry::UNKNOWN.updated(Bound::proven(value), best, 1, 1);
        assert_eq!(known(900, Some(0)).answer(200, 1).map(|bound| bound.value), Some(EDGE));
        assert!(known(-900, Some(0)).answer(-800, 1).is_none());
        assert!(known(900, None).answer(800, 1).is_none());
    }
}
