use std::cmp::Ordering;

use crate::{AnyPosition, Move, Random};

/// A cup and what it holds. Pattern cups fill one afresh for each draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cup {
    /// The position that it serves, with the first seat to move. A position cup may show it turned.
    pub position: AnyPosition,
    /// How many balls it holds of each colour. In a position cup, moves that mirror each other are one.
    pub balls: Vec<(Move, u32)>,
}

impl Cup {
    /// How many balls it holds in all.
    pub fn total(&self) -> u64 {
        self.balls.iter().map(|(_, count)| u64::from(*count)).sum()
    }

    /// The chance of drawing each colour. From an empty cup all are as likely.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (Move, f64)> {
        let (total, colours) = (self.total(), self.balls.len());
        self.balls.iter().map(move |(ball, count)| match total {
            0 => (*ball, 1.0 / colours as f64),
            _ => (*ball, f64::from(*count) / total as f64),
        })
    }

    /// A choice for each colour, with nothing known of it but its balls.
    pub(super) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.shares().zip(&self.balls).map(|((chosen, share), (_, balls))| Choice {
            chosen,
            share,
            balls: *balls,
            value: None,
            proven: false,
            line: vec![chosen],
            patterns: Vec::new(),
        })
    }

    pub(super) fn draw(&self, random: &mut Random) -> Option<Move> {
        if self.total() == 0 {
            return random.pick(self.balls.iter().map(|(ball, _)| *ball).collect());
        }
        let drawn = random.below(self.total());
        let mut passed = 0;
        let found = self.balls.iter().find(|(_, count)| {
            passed += u64::from(*count);
            drawn < passed
        });
        found.map(|(ball, _)| *ball)
    }
}

/// A ball drawn from a cup.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    /// The move to play on the board.
    pub chosen: Move,
    /// The cup that it came from.
    pub cup: Cup,
    /// The ball as the cup knows it, which differs from `chosen` if the cup shows the board turned.
    pub ball: Move,
}

impl Draw {
    /// A draw from a cup that shows the board as it lies.
    pub(super) fn out_of(cup: Cup, random: &mut Random) -> Option<Draw> {
        cup.draw(random).map(|ball| Draw { chosen: ball, cup, ball })
    }
}

/// What a lesson did to the position cup of one drawn ball.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupChange {
    /// The cup afterwards.
    pub cup: Cup,
    /// The ball that had been drawn.
    pub ball: Move,
    /// Balls of that colour added, or removed if negative.
    pub added: i32,
    /// The cup was empty and was filled again first.
    pub refilled: bool,
    /// The cup went over its capacity, so every colour was halved.
    pub halved: bool,
}

/// One legal move as the machine sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move, on the board as it lies.
    pub chosen: Move,
    /// The chance that the machine plays it.
    pub share: f64,
    /// The balls of its colour.
    pub balls: u32,
    /// With pattern cups, the final margin that the machine expects after it. Without points it runs
    /// from -1 to 1. In peg solitaire it is minus the pegs left, or 1 for a solution.
    pub value: Option<f64>,
    /// Whether the sign of `value` is certain: the move wins, draws or loses against any play.
    pub proven: bool,
    /// The play that the machine foresees, starting with this move.
    pub line: Vec<Move>,
    /// With pattern cups, those that most set it apart from the other moves, heaviest first.
    pub patterns: Vec<Weight>,
}

impl Choice {
    pub(super) fn likeliest_first(&self, other: &Choice) -> Ordering {
        let merit = |choice: &Choice| (choice.share, choice.value);
        merit(other).partial_cmp(&merit(self)).unwrap_or(Ordering::Equal)
    }
}

/// A pattern on the board that a move leads to, and what it says of the move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weight {
    /// The pattern in words, as the mover sees it.
    pub pattern: String,
    /// Points for the move, or against it if negative, over what this place gives the average move.
    pub points: f64,
    /// Where it lies on the board: squares (`f3`), holes (`17`), pits by seat and number (`0:3`), or
    /// boxes by their upper left dot (`a1`). Empty for a count over the whole board.
    pub cells: Vec<String>,
}
