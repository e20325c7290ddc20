//! Alpha-beta with a null window: every search asks only whether a value reaches beta.

use super::crowd::Crowd;
use super::entry::{Bound, Entry};
use super::table::GainsTable;
use super::{Rules, Step};
use crate::search::{FULL_DEPTH, Meter, Stopped};
use crate::tuned::memory::prefetch;

/// One thread's search.
#[derive(Debug)]
pub(super) struct Prover<'a, R: Rules> {
    pub rules: &'a R,
    pub table: &'a GainsTable,
    pub meter: &'a mut Meter,
    crowd: Option<&'a Crowd>,
    /// The unsettled moves of all open nodes, kept here so that a stack frame stays small.
    children: Vec<Child<R::Board>>,
}

#[derive(Clone, Copy, Debug)]
struct Child<Board> {
    step: Step<Board>,
    key: u64,
    chosen: u8,
    /// The highest is searched next.
    priority: i32,
}

/// The priority of a move that another thread is searching.
const PUT_OFF: i32 = i32::MIN + 1;
/// The key of a board that is searched without the table.
const NO_KEY: u64 = u64::MAX;
/// Boards this near the root always enter the table, since the best line is read from it.
const PLIES_ALWAYS_TABLED: u32 = 6;
const SEARCHED: i32 = i32::MIN;

/// Is the value at least `beta`, looking `depth` moves ahead from a board `ply` moves from the root?
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub beta: i32,
    pub depth: u32,
    pub ply: u32,
}

impl Test {
    /// The same question, put to the board after `step`.
    #[inline]
    fn after<Board>(self, step: &Step<Board>) -> Test {
        let rest = self.beta - step.gain;
        Test { beta: if step.moves_again { rest } else { 1 - rest }, ..self }
    }
}

/// The best of a board's moves so far.
#[derive(Clone, Copy, Debug)]
struct Tally {
    beta: i32,
    bound: Bound,
    /// The move that reached beta.
    cutoff: Option<u8>,
}

impl Tally {
    /// Says whether this move settles the test.
    #[inline]
    fn add(&mut self, chosen: u8, found: Bound) -> bool {
        if found.value >= self.beta {
            (self.bound, self.cutoff) = (found, Some(chosen));
            return true;
        }
        self.bound.value = self.bound.value.max(found.value);
        self.bound.proven &= found.proven;
        false
    }
}

impl<'a, R: Rules> Prover<'a, R> {
    pub fn new(
        rules: &'a R,
        table: &'a GainsTable,
        crowd: Option<&'a Crowd>,
        meter: &'a mut Meter,
    ) -> Self {
        Prover { rules, table, meter, crowd, children: Vec::with_capacity(256) }
    }

    /// Tests a move of the root. `test.depth` counts from the board after it.
    pub fn test_move(&mut self, step: &Step<R::Board>, test: Test) -> Result<Bound, Stopped> {
        self.children.clear();
        self.meter.visit(test.ply)?;
        if let Some(found) = self.at_a_glance(step, test, true) {
            return Ok(found);
        }
        let child = Child { step: *step, key: self.rules.key(&step.board), chosen: 0, priority: 0 };
        self.look_up(&child, test).map_or_else(|| self.search(&child, test), Ok)
    }

    /// Settles a move by the points at stake, or at the horizon by an estimate.
    #[inline(always)]
    fn at_a_glance(&self, step: &Step<R::Board>, test: Test, must: bool) -> Option<Bound> {
        let stake = R::stake(&step.board);
        if step.gain - stake >= test.beta {
            Some(Bound::proven(step.gain - stake))
        } else if step.gain + stake < test.beta {
            Some(Bound::proven(step.gain + stake))
        } else if test.depth == 0 && (must || !R::is_forcing(&step.board)) {
            Some(Bound { value: step.worth(self.rules.estimate(&step.board)), proven: false })
        } else {
            None
        }
    }

    #[inline(always)]
    fn look_up(&self, child: &Child<R::Board>, test: Test) -> Option<Bound> {
        let found = match self.rules.endgame(child.key) {
            Some(endgame) => Bound::proven(endgame.gain()),
            None => self.known(child.key).answer(test.after(&child.step).beta, test.depth)?,
        };
        Some(Bound { value: child.step.worth(found.value), ..found })
    }

    #[inline(always)]
    fn known(&self, key: u64) -> Entry {
        if key == NO_KEY { Entry::UNKNOWN } else { self.table.find(key) }
    }

    /// Tests a move by searching the board after it.
    fn search(&mut self, child: &Child<R::Board>, test: Test) -> Result<Bound, Stopped> {
        let (Child { step, key, .. }, test) = (child, test.after(&child.step));
        let known = self.known(*key);
        let found = match known.answer(test.beta, test.depth) {
            Some(found) => found,
            None => {
                let (base, nodes) = (self.children.len(), self.meter.nodes);
                let Tally { bound, cutoff, .. } = self.try_moves(&step.board, known, test)?;
                self.children.truncate(base);
                self.meter.cutoffs += u64::from(cutoff.is_some());
                if *key != NO_KEY {
                    let best = cutoff.map(|chosen| self.rules.move_name(&step.board, chosen));
                    let work = 1 + (self.meter.nodes - nodes).ilog2();
                    self.table.store(*key, known.updated(bound, best, test.depth, work));
                }
                bound
            }
        };
        Ok(Bound { value: step.worth(found.value), ..found })
    }

    /// Goes over the moves three times, the cheapest way of settling them first.
    #[inline(always)]
    fn try_moves(&mut self, board: &R::Board, known: Entry, test: Test) -> Result<Tally, Stopped> {
        let is_free = test.depth == FULL_DEPTH || R::is_forcing(board);
        let test = Test { depth: test.depth - u32::from(!is_free), ply: test.ply + 1, ..test };
        let mut tally = Tally { beta: test.beta, bound: Bound::proven(i32::MIN), cutoff: None };
        let base = self.children.len();

        let mut moves = self.rules.moves(board);
        while moves != 0 {
            let chosen = moves.ilog2() as u8;
            moves ^= 1 << chosen;
            self.meter.visit(test.ply)?;
            let step = self.rules.play(board, chosen);
            match self.at_a_glance(&step, test, false) {
                Some(found) if tally.add(chosen, found) => return Ok(tally),
                Some(_) => {}
                None => self.queue(board, chosen, step, known, test),
            }
        }

        // Enhanced transposition cut-offs. The entries were all sent for at once, above.
        let mut unsettled = 0;
        for place in base..self.children.len() {
            let child = self.children[place];
            match self.look_up(&child, test) {
                Some(found) if tally.add(child.chosen, found) => return Ok(tally),
                Some(_) => self.children[place].priority = SEARCHED,
                None => unsettled += 1,
            }
        }

        let crowd = self.crowd.filter(|crowd| crowd.heeds(R::stake(board), test.depth));
        for tried in 0..unsettled {
            let child = self.take_next(base, crowd.filter(|_| tried > 0));
            crowd.inspect(|crowd| crowd.enter(child.key));
            let found = self.search(&child, test);
            crowd.inspect(|crowd| crowd.leave(child.key));
            if tally.add(child.chosen, found?) {
                break;
            }
        }
        Ok(tally)
    }

    #[inline(always)]
    fn queue(
        &mut self,
        board: &R::Board,
        chosen: u8,
        step: Step<R::Board>,
        known: Entry,
        test: Test,
    ) {
        let is_tabled = test.depth >= R::LEAST_TABLED_DEPTH || test.ply <= PLIES_ALWAYS_TABLED;
        let key = if is_tabled { self.rules.key(&step.board) } else { NO_KEY };
        match self.rules.endgame(key) {
            Some(endgame) => prefetch(endgame.0),
            None if is_tabled => self.table.prefetch(key),
            None => {}
        }
        let was_best = self.rules.move_name(board, chosen) == known.best_move();
        let priority = if was_best { i32::MAX } else { self.rules.promise(board, chosen, &step) };
        self.children.push(Child { step, key, chosen, priority });
    }

    /// The most promising move that is left. One that the crowd is at goes to the back, once.
    #[inline(always)]
    fn take_next(&mut self, base: usize, crowd: Option<&Crowd>) -> Child<R::Board> {
        let children = &mut self.children[base..];
        loop {
            let ranks =
                children.iter().zip(0..).map(|(child, n)| i64::from(child.priority) << 8 | n);
            let child = &mut children[usize::from(ranks.max().unwrap_or(0) as u8)];
            if child.priority != PUT_OFF && crowd.is_some_and(|crowd| crowd.is_at(child.key)) {
                child.priority = PUT_OFF;
            } else {
                child.priority = SEARCHED;
                return *child;
            }
        }
    }
}
