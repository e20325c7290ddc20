mod features;
mod heuristic;
mod holes;
mod info;
mod jump;
mod jumper;
mod layout;
mod notation;
mod turns;

pub use holes::{Hole, Holes};
pub use jump::Jump;
pub(crate) use turns::{Turn, Turns};

use crate::{AnyPosition, Game, Move, MoveError, MoveSet, PositionError, Seat, Symmetry};

/// Peg solitaire on the English board: one player jumps from a start to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pegs {
    start: Holes,
    goal: Holes,
    /// Positions play alike under whatever keeps the goal, however the game began.
    turns: Turns,
}

impl Pegs {
    pub(crate) fn new(start: Holes, goal: Holes) -> Pegs {
        Pegs { start, goal, turns: Turns::keeping(&[goal]) }
    }

    /// The holes that must hold the last pegs.
    pub fn goal(&self) -> Holes {
        self.goal
    }

    /// The goal in words: `one peg, in hole 17`.
    pub fn goal_in_words(&self) -> String {
        let pegs = if self.goal.len() == 1 { "one peg," } else { "pegs only" };
        format!("{pegs} in {}", notation::in_words(self.goal))
    }

    fn turn(&self, symmetry: Symmetry) -> Turn {
        self.turns.iter().nth(symmetry.0.into()).expect("a symmetry of this game")
    }
}

impl AnyPosition {
    /// The holes that hold a peg, if this is a position of peg solitaire.
    pub fn pegs(&self) -> Option<Holes> {
        if let AnyPosition::Pegs(pegs) = self { Some(*pegs) } else { None }
    }
}

impl Game for Pegs {
    type Position = Holes;

    fn spec(&self) -> String {
        self.write_spec()
    }

    fn rules(&self) -> String {
        format!(
            "You play alone. A peg jumps over its neighbour in a row or column, into the empty hole \
             beyond, and the neighbour is taken off. Finish with {}. Type a jump as its two holes, \
             like 15-17, or several by one peg, like 32-24-26.",
            self.goal_in_words()
        )
    }

    fn seats(&self) -> &'static [Seat] {
        &[Seat::First]
    }

    fn start(&self) -> Holes {
        self.start
    }

    fn mover(&self, _position: &Holes) -> Seat {
        Seat::First
    }

    #[inline]
    fn moves(&self, position: &Holes) -> MoveSet {
        if *position == self.goal { MoveSet::EMPTY } else { position.jumps() }
    }

    #[inline]
    fn play(&self, position: &Holes, chosen: Move) -> Holes {
        position.after(chosen)
    }

    fn score(&self, position: &Holes) -> [i32; 2] {
        [i32::from(*position == self.goal), 0]
    }

    fn margin(&self, position: &Holes, seat: Seat) -> i32 {
        if (*position == self.goal) == (seat == Seat::First) { 1 } else { -1 }
    }

    fn move_text(&self, chosen: Move) -> String {
        Jump::of(chosen).to_string()
    }

    fn parse_move(&self, position: &Holes, typed: &str) -> Result<Move, MoveError> {
        match self.parse_moves(position, typed)?[..] {
            [only] => Ok(only),
            _ => Err(MoveError::new(self, position, typed.trim(), "is more than one jump")),
        }
    }

    fn parse_moves(&self, position: &Holes, typed: &str) -> Result<Vec<Move>, MoveError> {
        let refuse = |reason: String| MoveError::new(self, position, typed.trim(), &reason);
        let route = notation::route(typed).map_err(refuse)?;
        let mut pegs = *position;
        let mut jumps = Vec::new();
        for step in route.windows(2) {
            if pegs == self.goal {
                return Err(refuse("goes on past the goal".to_owned()));
            }
            let jump = notation::jump(pegs, step[0], step[1])
                .map_err(|cause| refuse(format!("cannot be played: {cause}")))?;
            pegs = pegs.after(jump);
            jumps.push(jump);
        }
        Ok(jumps)
    }

    fn narrate(&self, _position: &Holes, chosen: Move) -> String {
        let jump = Jump::of(chosen);
        format!("jumped {jump}, taking {}", jump.over)
    }

    fn position_text(&self, position: &Holes) -> String {
        notation::position_text(*position)
    }

    fn parse_position(&self, text: &str) -> Result<Holes, PositionError> {
        notation::position(text)
    }

    fn with_first_to_move(&self, position: &Holes) -> Holes {
        *position
    }

    fn symmetry_count(&self) -> u8 {
        self.turns.iter().count() as u8
    }

    fn transform(&self, position: &Holes, symmetry: Symmetry) -> Holes {
        self.turn(symmetry).holes(*position)
    }

    fn transform_move(&self, chosen: Move, symmetry: Symmetry) -> Move {
        self.turn(symmetry).jump(chosen)
    }
}
