//! The game of moving a token along the arrows of a graph.

mod dot;
mod drawing;
mod info;
mod matrix;
mod packing;

use std::fmt;
use std::sync::Arc;

use self::drawing::Drawing;
use super::notation::{bad_position, parse_seat};
use super::problem::Problem;
use super::written::{self};
use crate::game::{legal_move_named, quoted};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat};

/// One fewer than a [`MoveSet`] holds, so that the legal moves can be counted in a byte.
const MAX_MOVES: usize = Move::COUNT - 1;

/// A graph without cycles, on which the players take turns to move one token.
#[derive(Clone)]
pub struct GraphGame(Arc<Graph>);

struct Graph {
    spec: String,
    /// Only what the token can reach.
    drawing: Drawing,
    start: u16,
}

/// A position of a [`GraphGame`]. It is written as the vertex, then `1` if seat 1 is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token {
    vertex: u16,
    mover: Seat,
}

impl Token {
    /// Its place among [`GraphGame::vertices`].
    pub fn vertex(self) -> usize {
        self.vertex.into()
    }
}

/// `None` if the text is neither a digraph nor a matrix.
pub(super) fn read(text: &str) -> Option<Result<Drawing, Problem>> {
    dot::read(text).or_else(|| matrix::read(text))
}

impl GraphGame {
    pub(super) fn new(
        drawing: Drawing,
        start: Option<&str>,
        misere: bool,
    ) -> Result<GraphGame, Problem> {
        let (mut drawing, start) = drawing.played_from(start)?;
        drawing.misere |= misere;
        let spec = written::spec_of(written::GRAPH, &packing::pack(&drawing, start));
        Ok(GraphGame(Arc::new(Graph { spec, drawing, start })))
    }

    pub(super) fn unpack(text: &str) -> Result<GraphGame, Problem> {
        let (drawing, start) = packing::unpack(text)?;
        GraphGame::new(drawing, Some(start), false)
    }

    /// The name of each vertex that the token can reach.
    pub fn vertices(&self) -> &[String] {
        &self.0.drawing.names
    }

    /// Each move from a vertex, and the vertex that it leads to.
    pub fn arrows(&self, from: usize) -> impl Iterator<Item = (Move, usize)> {
        (0..=u8::MAX).zip(&self.0.drawing.arrows[from]).map(|(place, to)| {
            (Move::new(if self.names_targets() { *to as u8 } else { place }), usize::from(*to))
        })
    }

    /// Whether a player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.0.drawing.misere
    }

    /// Whether a move is written as the vertex it leads to. A large graph has too many for that, so
    /// the arrows from each vertex are numbered from 1.
    pub fn names_targets(&self) -> bool {
        self.vertices().len() <= MAX_MOVES
    }

    fn target(&self, position: &Token, chosen: Move) -> u16 {
        match self.names_targets() {
            true => chosen.index().into(),
            false => self.0.drawing.arrows[position.vertex()][usize::from(chosen.index())],
        }
    }
}

impl PartialEq for GraphGame {
    fn eq(&self, other: &GraphGame) -> bool {
        self.0.spec == other.0.spec
    }
}

impl Eq for GraphGame {}

impl fmt::Debug for GraphGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("GraphGame").field(&self.label()).finish()
    }
}

impl Game for GraphGame {
    type Position = Token;

    fn spec(&self) -> String {
        self.0.spec.clone()
    }

    fn label(&self) -> String {
        self.0.drawing.title.clone()
    }

    fn rules(&self) -> String {
        format!(
            "A token starts on {}. In turn, each player moves it along one arrow. \
             Whoever cannot move {}. A move is written as {}.",
            self.vertices()[usize::from(self.0.start)],
            if self.is_misere() { "wins" } else { "loses" },
            if self.names_targets() { "the place it goes to" } else { "the arrow's number" },
        )
    }

    fn start(&self) -> Token {
        Token { vertex: self.0.start, mover: Seat::First }
    }

    fn mover(&self, position: &Token) -> Seat {
        position.mover
    }

    fn moves(&self, position: &Token) -> MoveSet {
        self.arrows(position.vertex()).map(|(chosen, _)| chosen).collect()
    }

    fn play(&self, position: &Token, chosen: Move) -> Token {
        Token { vertex: self.target(position, chosen), mover: position.mover.other() }
    }

    fn score(&self, position: &Token) -> [i32; 2] {
        if !self.is_over(position) {
            return [0, 0];
        }
        (if self.is_misere() { position.mover } else { position.mover.other() }).winning_score()
    }

    fn move_text(&self, chosen: Move) -> String {
        match self.names_targets() {
            true => self.vertices()[usize::from(chosen.index())].clone(),
            false => (usize::from(chosen.index()) + 1).to_string(),
        }
    }

    /// Two vertices may differ only in their capitals, so an exact match comes first.
    fn parse_move(&self, position: &Token, typed: &str) -> Result<Move, MoveError> {
        let wanted = drawing::vertex_name(typed);
        let exact = self.moves(position).iter().find(|legal| self.move_text(*legal) == wanted);
        exact.map_or_else(
            || legal_move_named(self, position, &wanted, |_| "is not a legal move here"),
            Ok,
        )
    }

    fn narrate(&self, position: &Token, chosen: Move) -> String {
        format!("moved to {}", self.vertices()[usize::from(self.target(position, chosen))])
    }

    fn position_text(&self, position: &Token) -> String {
        let seat = if position.mover == Seat::Second { " 1" } else { "" };
        format!("{}{seat}", self.vertices()[position.vertex()])
    }

    fn parse_position(&self, text: &str) -> Result<Token, PositionError> {
        let refuse =
            |problem: String| bad_position(self, &problem, "a vertex, then 1 if seat 1 is to move");
        let (name, seat) =
            text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), "0"));
        let vertex = (self.0.drawing.find(name))
            .ok_or_else(|| refuse(format!("the token cannot reach {}", quoted(name))))?;
        Ok(Token { vertex, mover: parse_seat(seat.trim()).map_err(refuse)? })
    }

    fn with_first_to_move(&self, position: &Token) -> Token {
        Token { mover: Seat::First, ..*position }
    }
}
