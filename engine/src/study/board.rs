//! A counting game laid out as flat tables, so that a simulated move is two array reads.

use std::ops::Range;

use super::StudyOpponent;
use crate::games::Count;
use crate::machine::CupRule;
use crate::solve::GameGraph;
use crate::{AnyGame, AnyPosition, Game, MoveSet, Seat, SpecError};

/// Where a game stands when the opponent has answered: the number of a cup, or one of these two.
pub(super) type Place = u16;
pub(super) const LOST: Place = Place::MAX - 1;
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
    /// The move leaves the opponent lost.
    pub good: bool,
    /// What the opponent has to answer, unless the move ends the game.
    pub faced: Option<AnyPosition>,
    /// Where the listed opponent's answers lead, each as likely as the next.
    pub listed: Box<[Place]>,
    /// Where any legal answer leads.
    pub possible: Box<[Place]>,
}

#[derive(Debug)]
pub(super) struct Board {
    pub game: AnyGame,
    /// By number of sticks. A number that never comes up has no balls.
    pub cups: Vec<CupPlan>,
    pub balls: Vec<Ball>,
    /// The way to the machine's first cup, as if a ball led there.
    pub opening: Ball,
}

impl Board {
    pub fn new(game: &AnyGame, seat: Seat, opponent: &StudyOpponent) -> Result<Board, SpecError> {
        let start = game.start();
        let solved = count(&start).and_then(|_| GameGraph::solve(game, &start, usize::from(LOST)));
        let graph = solved.ok_or_else(|| {
            SpecError(format!(
                "the study is of sticks, takeaway and inverted; for {game} use 'cupmachine train'"
            ))
        })?;
        let ball_to = |faced: AnyPosition| {
            let good = graph.value(&faced) < Some(0);
            if game.is_over(&faced) {
                return Ball::straight_to(if good { WON } else { LOST }, good);
            }
            let places = |answers: MoveSet| {
                answers.iter().map(|answer| place(game, &game.play(&faced, answer))).collect()
            };
            let listed = places(opponent.answers(game, &graph, &faced));
            Ball { good, faced: Some(faced), listed, possible: places(game.moves(&faced)) }
        };
        let opening = match seat {
            Seat::First => Ball::straight_to(place(game, &start), graph.value(&start) > Some(0)),
            Seat::Second => ball_to(start),
        };
        let (mut cups, mut balls) = (Vec::new(), Vec::new());
        for position in graph.positions().iter().filter(|position| !game.is_over(position)) {
            let (number, first_ball) = (usize::from(place(game, position)), balls.len());
            balls.extend(game.moves(position).iter().map(|m| ball_to(game.play(position, m))));
            cups.resize(cups.len().max(number + 1), CupPlan::default());
            cups[number].balls = first_ball..balls.len();
        }
        let mut board = Board { game: game.clone(), cups, balls, opening };
        board.mark_winning_play();
        Ok(board)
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
        // Balls were laid out with every cup after those that it leads to.
        let mut order: Vec<usize> = (0..self.cups.len()).collect();
        order.sort_by_key(|cup| self.cups[*cup].balls.start);
        for cup in order {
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

/// The place of a position in which it is the machine's turn.
pub(super) fn place(game: &AnyGame, position: &AnyPosition) -> Place {
    match count(position) {
        Some(count) if !game.is_over(position) => count.number(),
        _ if game.margin(position, game.mover(position)) > 0 => WON,
        _ => LOST,
    }
}

pub(super) fn count(position: &AnyPosition) -> Option<Count> {
    match position {
        AnyPosition::Sticks(count) | AnyPosition::Inverted(count) => Some(*count),
        _ => None,
    }
}
