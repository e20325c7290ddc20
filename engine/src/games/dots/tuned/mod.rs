//! Dots and Boxes, searched without the moves that the theory of chains shows to be needless.

mod board;
mod images;

use std::hint::select_unpredictable;
use std::sync::Arc;

use self::board::{Board, Sides};
use self::images::Images;
use crate::games::dots::grid::{Grid, members};
use crate::games::{Boxes, Dots};
use crate::tuned::gains::{Gains, Rules, Step, UNIT};
use crate::tuned::{Engine, Tuned};
use crate::{Game, Random, Seat};

/// By how much each open line multiplies the nodes of a proof.
const GROWTH_A_LINE: f64 = 1.72;
/// On a larger board, keys leave out the lines drawn at the root, which keeps them short.
const MOST_LINES_ALL_KEYED: u32 = 40;
const STIR: u64 = 0xbf58_476d_1ce4_e5b9;

impl Tuned for Dots {
    fn engine(&self) -> Box<dyn Engine<Dots>> {
        Gains::<DotRules>::boxed()
    }

    fn playout(&self, position: &Boxes, random: &mut Random) -> i32 {
        let (mut open, mut count, mut sides) = ([0; 64], 0, Sides::default());
        for (line, beside) in self.grid.beside.iter().enumerate() {
            let is_drawn = position.drawn >> line & 1 == 1;
            sides.draw(select_unpredictable(is_drawn, *beside, 0));
            open[count % 64] = *beside;
            count += usize::from(!is_drawn);
        }
        let mut sign = if position.mover == Seat::First { 1 } else { -1 };
        let mut margin = self.margin(position, Seat::First);
        for last in (0..count).rev() {
            let place = random.below(last as u64 + 1) as usize % 64;
            let taken = sides.draw(open[place]);
            open[place] = open[last % 64];
            margin += sign * taken;
            sign = select_unpredictable(taken > 0, sign, -sign);
        }
        margin
    }
}

#[derive(Debug)]
struct DotRules {
    grid: Arc<Grid>,
    /// The lines that keys take note of.
    keyed: u64,
    images: Images,
}

impl Rules for DotRules {
    type Game = Dots;
    type Board = Board;

    const LEAST_TABLED_DEPTH: u32 = 0;

    fn new(game: &Dots, root: &Board, _bytes: usize) -> DotRules {
        let is_small = game.grid.all_lines.count_ones() <= MOST_LINES_ALL_KEYED;
        let keyed = if is_small { game.grid.all_lines } else { root.open };
        DotRules { grid: game.grid.clone(), keyed, images: Images::new(&game.grid, keyed) }
    }

    fn board(game: &Dots, position: &Boxes) -> Board {
        let (grid, mut sides) = (&game.grid, Sides::default());
        let taken: i32 =
            members(position.drawn).map(|line| sides.draw(grid.beside[usize::from(line)])).sum();
        let boxes_left = grid.sides.len() as i32 - taken;
        Board { open: grid.all_lines & !position.drawn, sides, boxes_left }
    }

    #[inline]
    fn moves(&self, board: &Board) -> u64 {
        if DotRules::is_forcing(board) {
            return board.answers_to_offer(&self.grid);
        }
        self.images.without_twins(board.quiet_moves(&self.grid))
    }

    #[inline]
    fn play(&self, board: &Board, line: u8) -> Step<Board> {
        let mut sides = board.sides;
        let taken = sides.draw(self.grid.beside[usize::from(line)]);
        let board =
            Board { open: board.open ^ 1 << line, sides, boxes_left: board.boxes_left - taken };
        Step { board, gain: UNIT * taken, moves_again: taken > 0 }
    }

    #[inline]
    fn stake(board: &Board) -> i32 {
        UNIT * board.boxes_left
    }

    #[inline]
    fn estimate(&self, board: &Board) -> i32 {
        let is_safe =
            |line: u8| self.grid.beside[usize::from(line)] & board.sides.two_or_three == 0;
        if !DotRules::is_forcing(board) && members(board.open).any(is_safe) {
            return 0;
        }
        UNIT * self.grid.outlook(self.grid.all_lines ^ board.open)
    }

    /// Taking, then safe lines, then the smallest gifts. Inner lines go before the edge.
    #[inline]
    fn promise(&self, board: &Board, line: u8, step: &Step<Board>) -> i32 {
        let beside = self.grid.beside[usize::from(line)];
        let is_inner = !beside.is_power_of_two();
        let offered = (beside & board.sides.two()).count_ones() as i32;
        8 * step.gain - 2 * offered + i32::from(is_inner)
    }

    /// A small table compares only the low half of a key, which many boards of one search would
    /// share. So the high half is stirred into it, in a way that keeps keys distinct and no longer.
    #[inline]
    fn key(&self, board: &Board) -> u64 {
        let lines = self.images.least(board.open).0;
        lines ^ (lines >> 32).wrapping_mul(STIR) >> 32
    }

    fn key_bits(&self, board: &Board) -> u32 {
        if board.open & !self.keyed == 0 { self.keyed.count_ones() } else { u32::MAX }
    }

    fn is_solved_within(board: &Board, nodes: u64) -> bool {
        GROWTH_A_LINE.powi(board.open.count_ones() as i32) <= nodes as f64
    }

    #[inline]
    fn move_name(&self, board: &Board, line: u8) -> u8 {
        self.images.of_line(line, self.images.least(board.open).1)
    }

    #[inline]
    fn is_forcing(board: &Board) -> bool {
        board.sides.three() != 0
    }
}
