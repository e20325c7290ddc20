//! Backtracking over the tree of jumps.

use super::Diagonals;
use super::allowance::{Allowance, Unfinished};
use super::dead::DeadPositions;
use super::gauges::Gauges;
use super::order::promise_of_jumps;
use crate::Move;
use crate::agents::Limits;
use crate::games::pegs::Turns;
use crate::games::{Holes, Pegs};

/// Positions expanded between looks at the clock.
const NODES_IN_A_STRIDE: u64 = 1000;

/// The kinds of pruning that a [`Solver`] uses. None of them changes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruning {
    /// Treats a position and its mirror images as one.
    pub symmetry: bool,
    /// Remembers dead positions.
    pub memory: bool,
    /// Gives up at once when the goal is in another class.
    pub classes: bool,
    /// Drops positions that a pagoda shows to be lost.
    pub pagodas: bool,
}

impl Pruning {
    /// Every kind.
    pub const ALL: Pruning = Pruning { symmetry: true, memory: true, classes: true, pagodas: true };
}

/// The positions that a [`Solver`] has expanded, and the branches that each kind of pruning cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Positions expanded.
    pub nodes: u64,
    /// Jumps that mirror another from the same position.
    pub symmetry: u64,
    /// Positions remembered as dead, as they are or mirrored.
    pub memory: u64,
    /// Whole searches. No jump changes the class, so it can only cut at the root.
    pub classes: u64,
    /// Positions worth less than the goal.
    pub pagodas: u64,
}

impl Effort {
    /// The branches cut by all kinds together.
    pub fn cuts(&self) -> u64 {
        self.symmetry + self.memory + self.classes + self.pagodas
    }
}

/// Finds a way to one game's goal, or proves that there is none. It keeps what it learns.
#[derive(Clone, Debug)]
pub struct Solver {
    goal: Holes,
    pruning: Pruning,
    turns: Turns,
    promise: Vec<i8>,
    dead: DeadPositions,
    gauges: Gauges,
    /// The node count at which to look for another pagoda.
    next_study: u64,
    path: Vec<Step>,
    /// The jumps still to try, for every step of the path, with the most promising last.
    untried: Vec<Branch>,
    effort: Effort,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    pegs: Holes,
    canonical: Holes,
    came_by: Option<Move>,
    /// Where its jumps begin in [`Solver::untried`].
    first_branch: usize,
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    jump: Move,
    canonical: Holes,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(game: &Pegs, pruning: Pruning) -> Solver {
        let goal = game.goal();
        Solver {
            goal,
            pruning,
            turns: if pruning.symmetry { Turns::keeping(&[goal]) } else { Turns::NONE },
            promise: promise_of_jumps(goal),
            dead: DeadPositions::new(),
            gauges: Gauges::new(goal),
            next_study: 0,
            path: Vec::new(),
            untried: Vec::new(),
            effort: Effort::default(),
        }
    }

    /// The jumps from `pegs` to the goal, or `None` if there is no way.
    ///
    /// If the time runs out, asking again about the same pegs goes on from where it stopped.
    pub fn solve(&mut self, pegs: Holes, limits: &Limits) -> Result<Option<Vec<Move>>, Unfinished> {
        self.solve_within(pegs, u64::MAX, Allowance::new(limits))
    }

    /// All the work done so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The first jump of the line on which an unfinished search stopped.
    pub(crate) fn leaning(&self) -> Option<Move> {
        self.path.get(1)?.came_by
    }

    pub(crate) fn solve_within(
        &mut self,
        pegs: Holes,
        max_nodes: u64,
        allowance: Allowance<'_>,
    ) -> Result<Option<Vec<Move>>, Unfinished> {
        if self.path.first().is_none_or(|root| root.pegs != pegs) {
            self.begin(pegs);
        }
        let last_node = self.effort.nodes.saturating_add(max_nodes);
        loop {
            self.stride(last_node.min(self.effort.nodes + NODES_IN_A_STRIDE));
            match self.path.last() {
                None => return Ok(None),
                Some(step) if step.pegs == self.goal => {
                    return Ok(Some(self.path.drain(..).filter_map(|step| step.came_by).collect()));
                }
                Some(_) if self.effort.nodes >= last_node => return Err(Unfinished::Time),
                Some(_) => allowance.check_time()?,
            }
            self.dead.make_room(allowance.memory_bytes());
            if self.pruning.pagodas && self.effort.nodes >= self.next_study {
                self.study_the_path();
            }
        }
    }

    fn begin(&mut self, pegs: Holes) {
        self.path.clear();
        self.untried.clear();
        let canonical = self.turns.canonical(pegs);
        if self.pruning.classes && Diagonals::separating(pegs, self.goal).is_some() {
            self.effort.classes += 1;
        } else if self.dead.contains(canonical) {
            self.effort.memory += 1;
        } else if self.pruning.pagodas && self.gauges.learn_to_refute(pegs) {
            self.effort.pagodas += 1;
        } else {
            self.enter(pegs, canonical, None);
        }
    }

    /// Searches on for a while. It stops early with the goal at the end of the path, or no path.
    fn stride(&mut self, last_node: u64) {
        while let Some(&step) = self.path.last()
            && step.pegs != self.goal
            && self.effort.nodes < last_node
        {
            let has_branches = self.untried.len() > step.first_branch;
            match self.untried.pop_if(|_| has_branches) {
                Some(branch) => {
                    self.enter(step.pegs.after(branch.jump), branch.canonical, Some(branch.jump));
                }
                None => self.backtrack(),
            }
        }
    }

    fn enter(&mut self, pegs: Holes, canonical: Holes, came_by: Option<Move>) {
        let first_branch = self.untried.len();
        self.path.push(Step { pegs, canonical, came_by, first_branch });
        if pegs.len() <= self.goal.len() {
            return;
        }
        self.effort.nodes += 1;
        let (images, spare) = (self.turns.images(pegs), self.gauges.spare(pegs));
        for jump in pegs.jumps() {
            if !self.gauges.affords(&spare, jump) {
                self.effort.pagodas += 1;
                continue;
            }
            let canonical = images.after(jump).least();
            if self.dead.contains(canonical) {
                self.effort.memory += 1;
            } else if self.untried[first_branch..].iter().any(|twin| twin.canonical == canonical) {
                self.effort.symmetry += 1;
            } else {
                self.untried.push(Branch { jump, canonical });
            }
        }
        self.untried[first_branch..]
            .sort_by_key(|branch| self.promise[usize::from(branch.jump.index())]);
    }

    fn backtrack(&mut self) {
        let Some(step) = self.path.pop() else { return };
        self.untried.truncate(step.first_branch);
        if self.pruning.memory && step.pegs.len() > self.goal.len() {
            self.dead.insert(step.canonical);
        }
    }

    /// Backs out to before the first position of the path that a pagoda refutes.
    ///
    /// Each study costs as much as some thousand nodes, so they grow rarer as the search goes on.
    fn study_the_path(&mut self) {
        self.next_study = self.effort.nodes + (self.effort.nodes / 8).min(100 * NODES_IN_A_STRIDE);
        let sound = self.path.partition_point(|step| !self.gauges.learn_to_refute(step.pegs));
        self.effort.pagodas += u64::from(sound < self.path.len());
        while self.path.len() > sound {
            self.backtrack();
        }
    }
}
