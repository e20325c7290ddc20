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
    /// With pattern cups, the final margin that the machine expects after it.
    pub value: Option<f64>,
    /// With pattern cups, those that most set it apart from the other moves, heaviest first.
    pub patterns: Vec<Weight>,
}

/// A pattern on the board that a move leads to, and what it says of the move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weight {
    /// The pattern in words, as the mover sees it.
    pub pattern: String,
    /// Points for the move, or against it if negative, over what this place gives the average move.
    pub points: f64,
}
