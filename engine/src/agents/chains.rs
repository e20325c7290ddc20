use rustc_hash::FxHashMap;

use super::greedy::best_by;
use super::{Decision, Strategy};
use crate::games::dots::grid::{Grid, members};
use crate::games::{Boxes, Dots};
use crate::{MoveSet, Random};

/// With more safe lines than this, the chains have not taken shape and any safe line will do.
const SAFE_LINES_FORESEEN: u32 = 10;
/// Far more than play ever needs. It keeps a contrived position from taking long.
const MOST_POSITIONS: usize = 5_000;

/// Plays Dots and Boxes for control of the long chains.
///
/// It spends the last safe lines so that the opponent must open the first long chain, gives away
/// the short ones, and declines the last boxes of a chain when control is worth more.
#[derive(Debug)]
pub(super) struct Chains;

impl Strategy<Dots> for Chains {
    fn decide(&mut self, game: &Dots, position: &Boxes, random: &mut Random) -> Option<Decision> {
        let (grid, drawn) = (&*game.grid, position.drawn);
        let choices =
            [grid.answers_to_offer(drawn), grid.safe_lines(drawn), grid.all_lines & !drawn];
        let lines = choices.into_iter().find(|lines| *lines != 0)?;
        let mut plan = Plan { grid, values: FxHashMap::default() };
        let best = best_by(MoveSet::from_bits(lines.into()), |line| plan.gain(drawn, line.index()));
        random.pick(best).map(Decision::of)
    }
}

struct Plan<'a> {
    grid: &'a Grid,
    values: FxHashMap<u64, i32>,
}

impl Plan<'_> {
    /// How many more of the boxes left the mover gets than the opponent, by drawing `line`.
    fn gain(&mut self, drawn: u64, line: u8) -> i32 {
        let drawn = drawn | 1 << line;
        match self.grid.closed(drawn, self.grid.beside[usize::from(line)]).count_ones() {
            0 => -self.value(drawn),
            taken => taken as i32 + self.value(drawn),
        }
    }

    fn value(&mut self, drawn: u64) -> i32 {
        if let Some(known) = self.values.get(&drawn) {
            return *known;
        }
        if self.values.len() >= MOST_POSITIONS {
            return self.grid.take_all(drawn, self.grid.all_boxes()).boxes;
        }
        let lines = match (self.grid.answers_to_offer(drawn), self.grid.safe_lines(drawn)) {
            (0, safe) if safe.count_ones() > SAFE_LINES_FORESEEN => return 0,
            (0, safe) => safe,
            (answers, _) => answers,
        };
        let best = members(lines).map(|line| self.gain(drawn, line)).max();
        let value = best.unwrap_or_else(|| self.grid.endgame_value(drawn));
        self.values.insert(drawn, value);
        value
    }
}
