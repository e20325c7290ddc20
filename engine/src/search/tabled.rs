use super::order::promising_first;
use super::table::Entry;
use super::{
    Budget, FULL_DEPTH, Heuristic, INFINITY, Meter, POINT, Ranking, Scope, Search, Stopped,
    TranspositionTable,
};
use crate::agents::Limits;
use crate::{Move, MoveSet, Seat};

/// The depth of an entry that rests on no estimate, and so holds at any depth.
const PROVEN: u16 = u16::MAX;
/// A short search before solving. It orders the root, and is the answer if time runs out.
const WARM_UP: Budget = Budget { depth: None, time: None, nodes: Some(20_000) };

/// Alpha-beta with a transposition table, move ordering and null windows.
#[derive(Debug)]
pub(crate) struct Tabled<'a, G: Heuristic> {
    game: &'a G,
    root: G::Position,
    table: &'a mut TranspositionTable,
    meter: Meter,
    /// The untried moves of all open nodes, kept here so that a stack frame stays small.
    untried: Vec<(i32, Move)>,
}

/// A position to be valued, and how.
#[derive(Clone, Copy, Debug)]
struct Task {
    ply: u32,
    depth_left: u32,
    alpha: i32,
    beta: i32,
}

impl<'a, G: Heuristic> Tabled<'a, G> {
    pub fn new(
        game: &'a G,
        root: &G::Position,
        table: &'a mut TranspositionTable,
        meter: Meter,
    ) -> Self {
        Tabled { game, root: *root, table, meter, untried: Vec::new() }
    }

    /// Searches to the end of the game. If `limits` stop it first, the ranking is not exact.
    pub fn solve(&mut self, scope: Scope, limits: &Limits) -> Ranking {
        let mut moves: Vec<Move> = self.game.moves(&self.root).iter().collect();
        self.meter.allow(WARM_UP, limits);
        let rough = self.deepen(&mut moves, FULL_DEPTH, scope);
        if rough.exact {
            return rough;
        }
        self.meter.allow(Budget::default(), limits);
        self.meter.announce(String::new);
        self.rank(&moves, FULL_DEPTH, scope).unwrap_or(rough)
    }

    #[inline]
    fn value_for(
        &mut self,
        seat: Seat,
        position: &G::Position,
        task: Task,
    ) -> Result<i32, Stopped> {
        if self.game.mover(position) == seat {
            return self.value(position, task);
        }
        self.value(position, Task { alpha: -task.beta, beta: -task.alpha, ..task })
            .map(|value| -value)
    }

    fn value(&mut self, position: &G::Position, task: Task) -> Result<i32, Stopped> {
        self.meter.visit(task.ply)?;
        let moves = self.game.moves(position);
        if moves.is_empty() {
            return Ok(POINT * self.game.margin(position, self.game.mover(position)));
        }
        let (banked, stake) =
            (POINT * self.game.banked(position), POINT * self.game.stake(position));
        if let Some(value) = settled(banked - stake, banked + stake, task) {
            return Ok(value);
        }
        if task.depth_left == 0 || task.ply == FULL_DEPTH {
            self.meter.estimates += 1;
            return Ok(self.game.estimate(position));
        }

        let key = self.game.key(position);
        let known = self.table.find(key);
        if let Some(entry) = known.filter(|entry| u32::from(entry.depth) >= task.depth_left) {
            let [lower, upper] = [entry.lower, entry.upper].map(|gain| banked + i32::from(gain));
            if let Some(value) = settled(lower, upper, task) {
                self.meter.estimates += u64::from(entry.depth != PROVEN);
                return Ok(value);
            }
        }

        let (nodes, estimates) = (self.meter.nodes, self.meter.estimates);
        let moves = self.game.worthwhile(position, moves);
        let task = Task { beta: task.beta.min(banked + stake), ..task };
        let (value, best) = self.best_of(position, moves, known.map(|entry| entry.best), task)?;
        let mut entry = Entry {
            key,
            lower: if value > task.alpha { value - banked } else { -stake } as i16,
            upper: if value < task.beta { value - banked } else { stake } as i16,
            depth: if self.meter.estimates == estimates { PROVEN } else { task.depth_left as u16 },
            best: known.filter(|_| value <= task.alpha).map_or(best, |entry| entry.best),
            work: 1 + (self.meter.nodes - nodes).ilog2() as u8,
        };
        if let Some(old) = known.filter(|old| old.depth == PROVEN && entry.depth == PROVEN) {
            (entry.lower, entry.upper) = (entry.lower.max(old.lower), entry.upper.min(old.upper));
        }
        self.table.store(entry, || self.meter.has_time_to_spare());
        Ok(value)
    }

    fn best_of(
        &mut self,
        position: &G::Position,
        moves: MoveSet,
        favourite: Option<Move>,
        task: Task,
    ) -> Result<(i32, Move), Stopped> {
        let (mover, base) = (self.game.mover(position), self.untried.len());
        self.queue(position, moves, favourite, task.depth_left > 1);
        // A search to the end stays one at every ply, so only proven entries can answer it.
        let depth_left = task.depth_left - u32::from(task.depth_left != FULL_DEPTH);
        let mut best = (-INFINITY, self.untried[base].1);
        for place in base..self.untried.len() {
            if best.0 >= task.beta {
                self.meter.cutoffs += 1;
                break;
            }
            let chosen = self.untried[place].1;
            let child = self.game.play(position, chosen);
            let alpha = task.alpha.max(best.0);
            let task = Task { ply: task.ply + 1, depth_left, alpha, beta: task.beta };
            let value = self.scout(mover, &child, task, place > base)?;
            if value > best.0 {
                best = (value, chosen);
            }
        }
        self.untried.truncate(base);
        Ok(best)
    }

    /// Values a child. If it is `unlikely` to beat alpha, a cheap null window tries to show that first.
    #[inline]
    fn scout(
        &mut self,
        seat: Seat,
        child: &G::Position,
        task: Task,
        unlikely: bool,
    ) -> Result<i32, Stopped> {
        if unlikely && task.depth_left > 0 && task.beta > task.alpha + 1 {
            let bound = self.value_for(seat, child, Task { beta: task.alpha + 1, ..task })?;
            if bound <= task.alpha || bound >= task.beta {
                return Ok(bound);
            }
        }
        self.value_for(seat, child, task)
    }

    /// Appends `moves` to the untried ones, the most promising first.
    fn queue(&mut self, position: &G::Position, moves: MoveSet, first: Option<Move>, sort: bool) {
        let (game, base) = (self.game, self.untried.len());
        self.untried.extend(moves.iter().map(|chosen| match first {
            Some(first) if first == chosen => (i32::MAX, chosen),
            _ if sort && moves.len() > 1 => (game.promise(position, chosen), chosen),
            _ => (0, chosen),
        }));
        promising_first(&mut self.untried[base..]);
    }

    /// Closes in on an exact value with null windows, which cut far more than one wide window.
    fn converge(&mut self, seat: Seat, child: &G::Position, floor: i32) -> Result<i32, Stopped> {
        let (mut lower, mut upper) = (-INFINITY, INFINITY);
        let mut beta = if floor == -INFINITY { 0 } else { floor + 1 };
        while lower < upper && upper > floor {
            let task = Task { ply: 1, depth_left: FULL_DEPTH, alpha: beta - 1, beta };
            match self.value_for(seat, child, task)? {
                bound if bound >= beta => (lower, beta) = (bound, bound + 1),
                bound => (upper, beta) = (bound, bound),
            }
        }
        Ok(upper)
    }
}

/// The value to return without search, if these bounds leave nothing inside the window.
#[inline]
fn settled(lower: i32, upper: i32, task: Task) -> Option<i32> {
    if lower >= task.beta || lower == upper {
        Some(lower)
    } else {
        (upper <= task.alpha).then_some(upper)
    }
}

impl<G: Heuristic> Search for Tabled<'_, G> {
    const REORDERS: bool = true;

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn value_of(&mut self, chosen: Move, depth: u32, floor: i32) -> Result<i32, Stopped> {
        let (mover, child) = (self.game.mover(&self.root), self.game.play(&self.root, chosen));
        self.untried.clear();
        if depth == FULL_DEPTH {
            return self.converge(mover, &child, floor);
        }
        let task = Task { ply: 1, depth_left: depth - 1, alpha: floor, beta: INFINITY };
        self.scout(mover, &child, task, floor > -INFINITY)
    }

    /// The line is read from the table, so it ends early where an entry was overwritten.
    fn line_of(&self, chosen: Move, depth: u32) -> Vec<Move> {
        let mut position = self.root;
        let line = std::iter::successors(Some(chosen), |last| {
            position = self.game.play(&position, *last);
            let next = self.table.find(self.game.key(&position))?.best;
            self.game.moves(&position).contains(next).then_some(next)
        });
        line.take(depth as usize).collect()
    }
}
