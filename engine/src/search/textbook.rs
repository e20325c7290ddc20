use super::{Evaluation, Heuristic, INFINITY, Meter, POINT, Search, Stopped};
use crate::{Move, MoveSet, Random, Seat};

/// The options of a textbook search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    /// Alpha-beta, as opposed to minimax.
    pub prunes: bool,
    pub evaluation: Evaluation,
    /// The chance that a node follows one random move in place of all.
    pub noise: f64,
}

/// Minimax and alpha-beta as they are taught: moves in their natural order, and no memory.
#[derive(Debug)]
pub(crate) struct Textbook<'a, G: Heuristic> {
    game: &'a G,
    root: G::Position,
    style: Style,
    random: &'a mut Random,
    meter: Meter,
    /// For each ply, the best play from the node now open there, last move first.
    lines: Vec<Vec<Move>>,
}

impl<'a, G: Heuristic> Textbook<'a, G> {
    pub fn new(
        game: &'a G,
        root: &G::Position,
        style: Style,
        meter: Meter,
        random: &'a mut Random,
    ) -> Self {
        Textbook { game, root: *root, style, random, meter, lines: Vec::new() }
    }

    /// The value for `seat` of a position `ply` moves from the root.
    #[inline]
    fn value_for(
        &mut self,
        seat: Seat,
        position: &G::Position,
        (ply, depth): (u32, u32),
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stopped> {
        if self.game.mover(position) == seat {
            self.value(position, (ply, depth), (alpha, beta))
        } else {
            self.value(position, (ply, depth), (-beta, -alpha)).map(|value| -value)
        }
    }

    fn value(
        &mut self,
        position: &G::Position,
        (ply, depth): (u32, u32),
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stopped> {
        self.meter.visit(ply)?;
        let here = ply as usize;
        if self.lines.len() <= here {
            self.lines.resize(here + 1, Vec::new());
        }
        self.lines[here].clear();

        let (mover, moves) = (self.game.mover(position), self.game.moves(position));
        if moves.is_empty() {
            return Ok(POINT * self.game.margin(position, mover));
        }
        if ply == depth {
            self.meter.estimates += 1;
            return Ok(self.game.evaluate(position, self.style.evaluation));
        }
        let mut best = -INFINITY;
        for chosen in self.with_noise(moves) {
            if self.style.prunes && best >= beta {
                self.meter.cutoffs += 1;
                break;
            }
            let child = self.game.play(position, chosen);
            let value = self.value_for(mover, &child, (ply + 1, depth), (alpha.max(best), beta))?;
            if value > best {
                best = value;
                self.lines.swap(here, here + 1);
                self.lines[here].push(chosen);
            }
        }
        Ok(best)
    }

    /// The moves that a node follows.
    #[inline]
    pub fn with_noise(&mut self, moves: MoveSet) -> MoveSet {
        if self.style.noise > 0.0 && self.random.chance(self.style.noise) {
            self.meter.estimates += 1;
            return self.random.pick(moves).into_iter().collect();
        }
        moves
    }
}

impl<G: Heuristic> Search for Textbook<'_, G> {
    const REORDERS: bool = false;

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn value_of(&mut self, chosen: Move, depth: u32, floor: i32) -> Result<i32, Stopped> {
        let child = self.game.play(&self.root, chosen);
        self.value_for(self.game.mover(&self.root), &child, (1, depth), (floor, INFINITY))
    }

    fn line_of(&self, chosen: Move, _depth: u32) -> Vec<Move> {
        [chosen].into_iter().chain(self.lines[1].iter().rev().copied()).collect()
    }
}
