//! Which jump to try first.

use crate::games::{Hole, Holes, Jump};

/// What a peg gains by standing where it could end on the goal: it is worth keeping for last.
const FINISHER_BONUS: i8 = 4;

/// How promising each jump is. The best ones clear pegs from the rim, where they get stranded.
pub(super) fn promise_of_jumps(goal: Holes) -> Vec<i8> {
    let lattice = |hole: Hole| (hole.place().0 % 2, hole.place().1 % 2);
    let burden = |hole: Hole| {
        let (down, right) = (hole.place().0 - 3, hole.place().1 - 3);
        let can_finish = goal.iter().any(|last| lattice(last) == lattice(hole));
        down * down + right * right - if can_finish { FINISHER_BONUS } else { 0 }
    };
    Jump::all().map(|jump| burden(jump.from) + burden(jump.over) - burden(jump.to)).collect()
}
