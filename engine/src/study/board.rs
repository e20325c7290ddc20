//! A small game laid out as flat tables, so that a simulated move is two array reads.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::StudyOpponent;
use crate::machine::{CupRule, Machine, Rule};
use crate::solve::GameGraph;
use crate::{AnyGame, AnyPosition, Game, Move, MoveSet, Seat, SpecError};

/// Where a game stands when the opponent has answered: the number of a cup, or one of these three.
pub(super) type Place = u16;
pub(super) const LOST: Place = Place::MAX - 2;
pub(super) const DRAWN: Place = Place::MAX - 1;
pub(super) const WON: Place = Place::MAX;

/// Why no number of games can make the machine perfect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Never {
    /// Its seat loses.
    #[error("from this start a perfect opponent wins, whatever the machine does")]
    LostStart,
    /// Its rule removes nothing.
    #[error("this rule never takes a ball away, so the bad ones stay")]
    NoPunishment,
    /// Its opponent keeps it out of a cup that needs cleaning.
    #[error("this opponent never leads it to a cup that holds a bad ball, which another would")]
    UnvisitedCup,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CupPlan {
    pub balls: Range<usize>,
    /// The fewest moves that the machine makes before winning play brings it here, if that ever does.
    pub winning_depth: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Ball {
    /// After this move, perfect play does not lose.
    pub good: bool,
    /// What the opponent has to answer, unless the game is over or the machine moves again.
    pub faced: Option<AnyPosition>,
    /// Where the listed opponent's answers lead, each as likely as the next.
    pub listed: Box<[Place]>,
    /// Where any legal answer leads.
    pub possible: Box<[Place]>,
}

#[derive(Debug)]
pub(super) struct Board {
    pub game: AnyGame,
    /// By canonical position.
    numbers: FxHashMap<AnyPosition, Place>,
    /// Each comes after all that it leads to.
    pub cups: Vec<CupPlan>,
    pub balls: Vec<Ball>,
    /// The way to the machine's first cup, as if a ball led there.
    pub opening: Ball,
}

impl Board {
    pub fn new(game: &AnyGame, seat: Seat, opponent: &StudyOpponent) -> Result<Board, SpecError> {
        let graph = GameGraph::solve(game, &game.start(), usize::from(LOST)).ok_or_else(|| {
            SpecError(format!(
                "the study is of games with at most {LOST} positions; for {game} use 'cupmachine train'"
            ))
        })?;
        let positions = machines_positions(game, &graph, seat)?;
        let numbers = positions.iter().copied().zip(0..).collect();
        let opening = Ball::straight_to(LOST, false);
        let mut board =
            Board { game: game.clone(), numbers, cups: Vec::new(), balls: Vec::new(), opening };
        let ball_to = |board: &Board, position: AnyPosition, machine: Seat| {
            let is_own_turn = game.mover(&position) == machine;
            let value = graph.value(&position).unwrap_or_default();
            let good = if is_own_turn { value >= 0 } else { value <= 0 };
            if is_own_turn || game.is_over(&position) {
                return Ball::straight_to(board.place(&position, machine), good);
            }
            let place = |answer: Move| board.place(&game.play(&position, answer), machine);
            let places = |answers: MoveSet| answers.iter().map(place).collect();
            let listed = places(opponent.answers(game, &graph, &position));
            Ball { good, faced: Some(position), listed, possible: places(game.moves(&position)) }
        };
        board.opening = ball_to(&board, game.start(), seat);
        let new_machine = Machine::new(game.clone(), Rule::classic());
        for position in &positions {
            let first_ball = board.balls.len();
            for (colour, _) in new_machine.cup(position).balls {
                board.balls.push(ball_to(
                    &board,
                    game.play(position, colour),
                    game.mover(position),
                ));
            }
            board.cups.push(CupPlan { balls: first_ball..board.balls.len(), winning_depth: None });
        }
        board.mark_winning_play();
        Ok(board)
    }

    /// The place of a position that is over, or in which it is the turn of `machine`.
    pub fn place(&self, position: &AnyPosition, machine: Seat) -> Place {
        if !self.game.is_over(position) {
            return self.numbers[&self.game.canonical(position).0];
        }
        match self.game.margin(position, machine) {
            1.. => WON,
            0 => DRAWN,
            _ => LOST,
        }
    }

    pub fn has_draws(&self) -> bool {
        self.balls.iter().any(|ball| ball.possible.contains(&DRAWN))
    }

    pub fn never(&self, rule: &CupRule) -> Option<Never> {
        if !self.opening.good {
            return Some(Never::LostStart);
        }
        if rule.win.min(rule.loss) >= 0 {
            let untouched = vec![None; self.cups.len()];
            return (!self.can_be_cleaned(&untouched)).then_some(Never::NoPunishment);
        }
        let visited = self.depths(|ball| &ball.listed);
        (!self.can_be_cleaned(&visited)).then_some(Never::UnvisitedCup)
    }

    fn mark_winning_play(&mut self) {
        let depths = self.depths(|ball| if ball.good { &ball.possible } else { &[] });
        self.cups.iter_mut().zip(depths).for_each(|(cup, depth)| cup.winning_depth = depth);
    }

    /// For each cup, the fewest moves of the machine that reach it along the given answers.
    fn depths(&self, answers: impl Fn(&Ball) -> &[Place]) -> Vec<Option<usize>> {
        let mut depths = vec![None; self.cups.len()];
        let mut queue = std::collections::VecDeque::from([(&self.opening, 0)]);
        while let Some((ball, depth)) = queue.pop_front() {
            for cup in cups_among(answers(ball)) {
                if depths[cup].is_none() {
                    depths[cup] = Some(depth);
                    queue.extend(self.balls_of(cup).iter().map(|next| (next, depth + 1)));
                }
            }
        }
        depths
    }

    /// Whether some winning strategy has bad balls only in cups that lessons can change.
    fn can_be_cleaned(&self, visited: &[Option<usize>]) -> bool {
        let mut hopeful = vec![false; self.cups.len()];
        let safe = |ball: &Ball, hopeful: &[bool]| {
            ball.good && cups_among(&ball.possible).all(|cup| hopeful[cup])
        };
        for cup in 0..self.cups.len() {
            let mut balls = self.balls_of(cup).iter();
            hopeful[cup] = match visited[cup] {
                Some(_) => balls.any(|ball| safe(ball, &hopeful)),
                None => balls.all(|ball| safe(ball, &hopeful)),
            };
        }
        safe(&self.opening, &hopeful)
    }

    fn balls_of(&self, cup: usize) -> &[Ball] {
        &self.balls[self.cups[cup].balls.clone()]
    }
}

impl Ball {
    fn straight_to(place: Place, good: bool) -> Ball {
        Ball { good, faced: None, listed: [place].into(), possible: [place].into() }
    }
}

pub(super) fn cups_among(places: &[Place]) -> impl Iterator<Item = usize> {
    places.iter().filter(|place| **place < LOST).map(|place| usize::from(*place))
}

/// The canonical positions in which the machine can come to move, in the graph's order.
fn machines_positions(
    game: &AnyGame,
    graph: &GameGraph<AnyGame>,
    seat: Seat,
) -> Result<Vec<AnyPosition>, SpecError> {
    let (mut seen, mut open) = (FxHashSet::default(), vec![(game.start(), seat == Seat::First)]);
    while let Some((position, is_own_turn)) = open.pop() {
        if game.is_over(&position) || !seen.insert((game.canonical(&position).0, is_own_turn)) {
            continue;
        }
        for child in game.moves(&position).iter().map(|chosen| game.play(&position, chosen)) {
            let moves_again = game.mover(&child) == game.mover(&position);
            if moves_again && !is_own_turn && !game.is_over(&child) {
                return Err(SpecError(format!(
                    "the study needs an opponent who moves once a turn; for {game} use 'cupmachine train'"
                )));
            }
            open.push((child, is_own_turn == moves_again));
        }
    }
    Ok(graph
        .positions()
        .iter()
        .copied()
        .filter(|position| seen.contains(&(*position, true)))
        .collect())
}
