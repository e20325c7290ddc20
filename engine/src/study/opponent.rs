use std::fmt;
use std::str::FromStr;

use super::board::{Ball, Board, Place};
use crate::agents::{Agent, AgentSpec};
use crate::solve::GameGraph;
use crate::{AnyGame, AnyPosition, Game, GameInfo, Move, MoveSet, Random, SpecError, tidy_spec};

/// Who a study's machines play: any agent, or `paper`, which is perfect but always takes 1 from 3.
#[derive(Clone, Debug, PartialEq)]
pub struct StudyOpponent(Kind);

/// The first three choose evenly among answers that can be listed beforehand, which is much faster.
#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Perfect,
    Paper,
    Random,
    Other(AgentSpec),
}

impl StudyOpponent {
    pub(super) fn perfect() -> StudyOpponent {
        StudyOpponent(Kind::Perfect)
    }

    pub(super) fn agent_to_ask(&self) -> Option<&AgentSpec> {
        match &self.0 {
            Kind::Other(spec) => Some(spec),
            _ => None,
        }
    }

    /// The answers that it may give.
    pub(super) fn answers(
        &self,
        game: &AnyGame,
        graph: &GameGraph<AnyGame>,
        faced: &AnyPosition,
    ) -> MoveSet {
        let (best, one) = (graph.best_moves(faced), Move::new(1));
        let three = game.count(faced) == Some(3);
        match self.0 {
            Kind::Paper if three && best.contains(one) => [one].into_iter().collect(),
            Kind::Perfect | Kind::Paper => best,
            Kind::Random | Kind::Other(_) => game.moves(faced),
        }
    }
}

impl FromStr for StudyOpponent {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<StudyOpponent, SpecError> {
        Ok(StudyOpponent(match tidy_spec(text).as_str() {
            "perfect" => Kind::Perfect,
            "paper" => Kind::Paper,
            "random" => Kind::Random,
            _ => Kind::Other(text.parse()?),
        }))
    }
}

impl fmt::Display for StudyOpponent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Perfect => formatter.pad("perfect"),
            Kind::Paper => formatter.pad("paper"),
            Kind::Random => formatter.pad("random"),
            Kind::Other(spec) => spec.fmt(formatter),
        }
    }
}

/// The opponent as the simulation's inner loop sees it.
pub(super) trait Answering {
    /// `luck` is 64 random bits that are free to use.
    fn answer(&mut self, board: &Board, ball: &Ball, luck: u64, random: &mut Random) -> Place;
}

/// Picks from the board's lists.
pub(super) struct Listed;

impl Answering for Listed {
    #[inline]
    fn answer(&mut self, _: &Board, ball: &Ball, luck: u64, _: &mut Random) -> Place {
        ball.listed[(((luck >> 32) * ball.listed.len() as u64) >> 32) as usize]
    }
}

/// Asks an agent for every move.
pub(super) struct Asked(pub Box<dyn Agent>);

impl Answering for Asked {
    fn answer(&mut self, board: &Board, ball: &Ball, _: u64, random: &mut Random) -> Place {
        let answered = ball.faced.and_then(|faced| {
            let answered = board.game.play(&faced, self.0.decide(&faced, random)?.chosen);
            Some(board.place(&answered, board.game.mover(&faced).other()))
        });
        answered.unwrap_or(ball.possible[0])
    }
}
