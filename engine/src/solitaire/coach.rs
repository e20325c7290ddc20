//! Says whether a game in progress can still be won.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, Unfinished};
use super::sieve::Sieve;
use super::winnable::Winnable;
use super::{Diagonals, Pagoda, Pruning, Solver};
use crate::agents::Limits;
use crate::games::{Holes, Pegs};
use crate::registry::Registered;
use crate::{AnyGame, Game, Move, Playthrough};

/// In the central game, a search that needs more nodes than this gives way to the table.
const QUICK_SEARCH_NODES: u64 = 100_000;
const MOST_HINTS_KEPT: usize = 10_000;

/// The winnable positions of the central game. Coaches build it together, once, when one needs it.
static CENTRAL_TABLE: OnceLock<Winnable> = OnceLock::new();
static CENTRAL_SIEVE: Mutex<Option<Sieve>> = Mutex::new(None);

/// What the coach knows about a game in progress. It never guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The goal has been reached.
    Won,
    /// The goal can still be reached.
    Winnable,
    /// The goal is out of reach.
    Lost {
        /// Why.
        proof: Proof,
        /// Where it was last within reach.
        way_back: WayBack,
    },
    /// The limits ran out first. Asking again goes on with the work.
    Thinking,
}

impl Verdict {
    /// The word for it in JSON: `won`, `winnable`, `lost` or `thinking`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Won => "won",
            Verdict::Winnable => "winnable",
            Verdict::Lost { .. } => "lost",
            Verdict::Thinking => "thinking",
        }
    }
}

/// Why a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// No jump is left.
    Stuck,
    /// This colouring puts the goal in another class.
    Class(Diagonals),
    /// The pegs are worth less than the goal under this pagoda.
    Pagoda(Pagoda),
    /// There is no short proof, but every way has been tried.
    Search,
}

impl Proof {
    /// The simplest proof for pegs that are known to be lost.
    pub fn of_loss(game: &Pegs, pegs: Holes) -> Proof {
        (game.is_over(&pegs).then_some(Proof::Stuck))
            .or_else(|| Diagonals::separating(pegs, game.goal()).map(Proof::Class))
            .or_else(|| Pagoda::refuting(pegs, game.goal()).map(Proof::Pagoda))
            .unwrap_or(Proof::Search)
    }

    /// The word for its kind in JSON: `stuck`, `class`, `pagoda` or `search`.
    pub fn name(&self) -> &'static str {
        match self {
            Proof::Stuck => "stuck",
            Proof::Class(_) => "class",
            Proof::Pagoda(_) => "pagoda",
            Proof::Search => "search",
        }
    }
}

/// The last position of a lost game that could be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayBack {
    /// The one after this many jumps.
    After(usize),
    /// There is none: not even the start can be won.
    Never,
    /// The limits ran out before it was found.
    Thinking,
}

/// Judges attempts at one game, and keeps what it learns from one to the next.
#[derive(Clone, Debug)]
pub struct Coach {
    game: Pegs,
    solver: Solver,
    /// The next jump from positions on the solutions found so far.
    hints: FxHashMap<Holes, Move>,
}

impl Coach {
    /// A coach that knows nothing yet. Making one costs next to nothing.
    pub fn new(game: &Pegs) -> Coach {
        Coach { game: *game, solver: Solver::new(game, Pruning::ALL), hints: FxHashMap::default() }
    }

    /// Builds the table that makes every verdict on the central game instant, for the whole process.
    ///
    /// If the time runs out, the next call goes on. The table has its own memory, under 64 MiB.
    pub fn warm_up(limits: &Limits) -> Result<(), Unfinished> {
        central_table(Allowance::new(limits)).map(|_| ())
    }

    /// The verdict on the present position.
    ///
    /// # Panics
    /// If `played` is not a playthrough of this coach's game.
    pub fn judge(&mut self, played: &Playthrough, limits: &Limits) -> Verdict {
        let (pegs, allowance) = (self.pegs_of(played), Allowance::new(limits));
        if pegs == self.game.goal() {
            return Verdict::Won;
        }
        let proof = match self.winning_jump(pegs, allowance) {
            Ok(Some(_)) => return Verdict::Winnable,
            Ok(None) => Proof::of_loss(&self.game, pegs),
            Err(_) => return Verdict::Thinking,
        };
        Verdict::Lost { proof, way_back: self.way_back(played, allowance) }
    }

    /// A jump after which the game can still be won, if there is one. Panics as [`Coach::judge`] does.
    pub fn hint(
        &mut self,
        played: &Playthrough,
        limits: &Limits,
    ) -> Result<Option<Move>, Unfinished> {
        self.winning_jump(self.pegs_of(played), Allowance::new(limits))
    }

    fn pegs_of(&self, played: &Playthrough) -> Holes {
        assert_eq!(*played.game(), AnyGame::Pegs(self.game), "the coach is for another game");
        *Pegs::own(played.position())
    }

    fn way_back(&mut self, played: &Playthrough, allowance: Allowance<'_>) -> WayBack {
        for (jumps, turn) in played.turns().iter().enumerate().rev() {
            match self.winning_jump(*Pegs::own(&turn.before), allowance) {
                Ok(Some(_)) => return WayBack::After(jumps),
                Ok(None) => {}
                Err(_) => return WayBack::Thinking,
            }
        }
        WayBack::Never
    }

    /// A winning jump from a position that was reached from the start, or `None` if it is lost.
    fn winning_jump(
        &mut self,
        pegs: Holes,
        allowance: Allowance<'_>,
    ) -> Result<Option<Move>, Unfinished> {
        if self.game != Pegs::central() {
            return self.search(pegs, u64::MAX, allowance);
        }
        if CENTRAL_TABLE.get().is_none()
            && let Ok(found) = self.search(pegs, QUICK_SEARCH_NODES, allowance)
        {
            return Ok(found);
        }
        Ok(central_table(allowance)?.good_jumps(pegs).next().map(|good| good.jump))
    }

    fn search(
        &mut self,
        pegs: Holes,
        max_nodes: u64,
        allowance: Allowance<'_>,
    ) -> Result<Option<Move>, Unfinished> {
        if !self.hints.contains_key(&pegs) {
            if self.hints.len() > MOST_HINTS_KEPT {
                self.hints.clear();
            }
            let mut on_the_way = pegs;
            for jump in self.solver.solve_within(pegs, max_nodes, allowance)?.unwrap_or_default() {
                self.hints.insert(on_the_way, jump);
                on_the_way = on_the_way.after(jump);
            }
        }
        Ok(self.hints.get(&pegs).copied())
    }
}

fn central_table(allowance: Allowance<'_>) -> Result<&'static Winnable, Unfinished> {
    loop {
        if let Some(table) = CENTRAL_TABLE.get() {
            return Ok(table);
        }
        allowance.check_time()?;
        // Whoever finds another at work waits, but goes on minding its own limits.
        let Ok(mut sieve) = CENTRAL_SIEVE.try_lock() else {
            std::thread::sleep(Duration::from_millis(5));
            continue;
        };
        if CENTRAL_TABLE.get().is_none()
            && let Some(table) = sieve.get_or_insert_with(|| Sieve::new(&Pegs::central())).step()
        {
            CENTRAL_TABLE.get_or_init(|| table);
            *sieve = None;
        }
    }
}
