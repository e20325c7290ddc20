use super::dice::Dice;
use super::layout::{Layout, Rows, bits_for, total};
use crate::games::sowing::pits::Row;
use crate::games::{Beans, Bohnenspiel};
use crate::tuned::gains::{Gains, Rules, Step, UNIT};
use crate::tuned::{Engine, Tuned};
use crate::{Game, Random, Seat};

const PITS: u8 = Bohnenspiel::PITS;
const SKIP: u8 = Bohnenspiel::SKIP.index();
/// In quarters of a bean, which is what a bean on one's own side is worth. Having moves counts for
/// more, since whoever runs out of them loses all that is left.
const FILLED_PIT: i32 = 11;
const SPARE_SKIP: i32 = 12;

impl Tuned for Bohnenspiel {
    fn engine(&self) -> Box<dyn Engine<Bohnenspiel>> {
        Gains::<BeanRules>::boxed()
    }

    fn playout(&self, position: &Beans, random: &mut Random) -> i32 {
        let (rules, mut board) = (BeanRules::of(self), BeanRules::board(self, position));
        let mut sign = if self.mover(position) == Seat::First { 1 } else { -1 };
        let (dice, mut gains) = (Dice::among(SKIP + 1), 0);
        while BeanRules::stake(&board) > 0 {
            let step = rules.play(&board, dice.pick(rules.moves(&board) as u8, random));
            (board, gains, sign) = (step.board, gains + sign * step.gain, -sign);
        }
        self.margin(position, Seat::First) + gains / UNIT
    }
}

/// When the last move has been made, the rows are cleared.
#[derive(Clone, Copy, Debug)]
struct Board {
    rows: Rows,
    plies_left: u16,
    /// The mover's, then the opponent's.
    skips: [u8; 2],
    may_skip: bool,
}

#[derive(Debug)]
struct BeanRules {
    layout: &'static Layout,
    /// How many different counts of skips a player can have left.
    skip_counts: u64,
}

impl BeanRules {
    #[inline]
    fn of(game: &Bohnenspiel) -> BeanRules {
        BeanRules { layout: Layout::of(PITS, false), skip_counts: u64::from(game.skips()) + 1 }
    }

    /// How many boards share their rows.
    #[inline]
    fn variants(&self) -> u64 {
        2 * self.skip_counts * self.skip_counts * u64::from(Bohnenspiel::LAST_PLY + 1)
    }
}

/// Takes pits of 2, 4 or 6 from `last` backwards, and returns the beans taken.
#[inline(always)]
fn capture(rows: &mut Rows, mut last: u8) -> i32 {
    let mut taken = 0;
    loop {
        let is_own = last < PITS;
        let shift = 8 * if is_own { last } else { last - PITS };
        let beans = if is_own { rows.own } else { rows.far } >> shift & 0xff;
        if beans & !6 != 0 || beans == 0 {
            return taken;
        }
        rows.own -= (beans * u64::from(is_own)) << shift;
        rows.far -= (beans * u64::from(!is_own)) << shift;
        taken += beans as i32;
        last = last.checked_sub(1).unwrap_or(2 * PITS - 1);
    }
}

impl Rules for BeanRules {
    type Game = Bohnenspiel;
    type Board = Board;

    const LEAST_TABLED_DEPTH: u32 = 3;

    fn new(game: &Bohnenspiel, _root: &Board, _bytes: usize) -> BeanRules {
        BeanRules::of(game)
    }

    #[inline]
    fn board(game: &Bohnenspiel, position: &Beans) -> Board {
        Board {
            rows: if game.is_over(position) { Rows::EMPTY } else { Rows::of(&position.pits) },
            plies_left: Bohnenspiel::LAST_PLY - position.plies,
            skips: game.with_first_to_move(position).skips,
            may_skip: game.moves(position).contains(Bohnenspiel::SKIP),
        }
    }

    #[inline]
    fn moves(&self, board: &Board) -> u64 {
        u64::from(board.rows.filled()) | u64::from(board.may_skip) << SKIP
    }

    #[inline(always)]
    fn play(&self, board: &Board, chosen: u8) -> Step<Board> {
        let (mut rows, mut gain, skips) = (board.rows, 0, chosen == SKIP);
        if !skips {
            let (sown, sowing) = self.layout.sow(rows, chosen);
            rows = sown;
            gain = capture(&mut rows, sowing.last);
        }
        let mut board = Board {
            rows: rows.swapped(),
            plies_left: board.plies_left - 1,
            skips: [board.skips[1], board.skips[0] - u8::from(skips)],
            may_skip: !skips && board.skips[1] > 0,
        };
        if board.plies_left == 0 {
            board.rows = Rows::EMPTY;
        } else if board.rows.own == 0 && !board.may_skip {
            gain += std::mem::replace(&mut board.rows, Rows::EMPTY).seeds();
        }
        Step { board, gain: UNIT * gain, moves_again: false }
    }

    #[inline]
    fn stake(board: &Board) -> i32 {
        UNIT * board.rows.seeds()
    }

    #[inline]
    fn estimate(&self, board: &Board) -> i32 {
        let filled = |row: u64| total(Row::from_packed(row).flags());
        let choice = filled(board.rows.own) - filled(board.rows.far);
        let skips = i32::from(board.skips[0]) - i32::from(board.skips[1]);
        let stake = BeanRules::stake(board);
        (board.rows.surplus() + FILLED_PIT * choice + SPARE_SKIP * skips).max(-stake).min(stake)
    }

    #[inline]
    fn promise(&self, _board: &Board, _chosen: u8, step: &Step<Board>) -> i32 {
        step.worth(self.estimate(&step.board))
    }

    #[inline(always)]
    fn key(&self, board: &Board) -> u64 {
        let [own, other] = board.skips.map(u64::from);
        let skips =
            (u64::from(board.plies_left) * self.skip_counts + own) * self.skip_counts + other;
        let rows = self.layout.rank(board.rows).wrapping_mul(self.variants());
        rows.wrapping_add(2 * skips + u64::from(board.may_skip))
    }

    fn key_bits(&self, board: &Board) -> u32 {
        let rows = self.layout.positions_up_to(board.rows.seeds());
        bits_for(rows * u128::from(self.variants()))
    }
}
