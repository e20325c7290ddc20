//! Games on a small board, read from a rules file.
//!
//! `parse` and `clause` read the file into a `rulebook`. `placing` lays its patterns on the `grid` as
//! `masks`, which make up the `move_table` and the `goals`. All else is derived from those two.

mod clause;
mod direction;
mod features;
mod goals;
mod grid;
mod heuristic;
mod info;
mod length;
mod masks;
mod move_table;
mod notation;
mod parse;
mod patterns;
mod piece;
mod placing;
mod rulebook;
mod shipped;
mod size;
mod symmetry;
mod view;
mod words;

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

pub use grid::Square;
pub use piece::{Look, Piece};
pub use view::Route;

use self::goals::{Goal, Goals};
use self::grid::Grid;
use self::masks::{Planes, Rewrite};
use self::move_table::{MoveTable, SeatMoves};
use self::rulebook::{Mark, Rulebook, Stuck};
use self::size::Growth;
use self::symmetry::Mirror;
use super::problem::{Problem, RulesError, problem};
use super::written::{self};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat, Symmetry};

/// No game lasts longer. A search can follow this many moves.
const MAX_LENGTH: u16 = 1000;
/// The limit of a game that states none and is not proven to end.
const USUAL_LIMIT: u16 = 100;

/// A game written in a rules file, such as noughts and crosses.
#[derive(Clone)]
pub struct BoardGame(Arc<Rules>);

struct Rules {
    spec: String,
    is_shipped: bool,
    book: Rulebook,
    grid: Grid,
    start: Planes,
    moves: MoveTable,
    goals: Goals,
    mirrors: Vec<Mirror>,
    growth: Growth,
    /// Both seats have the same moves and goals, so it does not matter whose turn it is.
    is_impartial: bool,
}

/// A position of a [`BoardGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pieces {
    planes: Planes,
    mover: Seat,
    /// Counted only in a game with a limit.
    moves_made: u16,
    /// The mover's result, if a goal or the limit has ended the game.
    result: Option<Ordering>,
}

impl BoardGame {
    pub(super) fn read(text: &str, misere: bool) -> Result<BoardGame, RulesError> {
        let mut book = parse::rulebook(text)?;
        book.misere |= misere;
        Ok(BoardGame::new(book, None)?)
    }

    fn new(mut book: Rulebook, shipped_as: Option<String>) -> Result<BoardGame, Problem> {
        let grid = book.grid();
        let mut start =
            Piece::ALL.map(|piece| book.squares_where(|mark| mark == Mark::Piece(piece)));
        start[Piece::Stone as usize] |= book.squares_where(|mark| mark == Mark::Poison);
        let moves = MoveTable::new(&book)?;
        let goals = Goals::new(&book, &moves)?;
        // The limit goes into the spec, so that a better proof can never change a stored game.
        if book.limit.is_none()
            && !length::is_proven_to_end(&grid, start, &moves, book.seats().len())
        {
            book.limit = Some(USUAL_LIMIT);
        }
        let game = BoardGame(Arc::new(Rules {
            is_shipped: shipped_as.is_some(),
            spec: shipped_as.unwrap_or_else(|| written::spec_of(written::RULES, &book.to_string())),
            is_impartial: is_impartial(&book, &moves, &goals),
            mirrors: Mirror::all(&grid, &moves, &goals),
            growth: Growth::of(&moves),
            book,
            grid,
            start,
            moves,
            goals,
        }));
        game.check_start().map(|()| game)
    }

    fn check_start(&self) -> Result<(), Problem> {
        if let Some(goal) = self.0.goals.met(self.0.start, Seat::First) {
            let problem = problem!(
                true_at_start,
                "this is true before the first move; change it, or change the board. \
                 X starts at the bottom, and its forward is up"
            );
            return Err(Problem { line: goal.line, ..problem });
        }
        if self.is_over(&self.start()) {
            return Err(problem!(
                no_first_move,
                "X has no first move; check that the left side of a move is on the board. \
                 X starts, and forward is up for X"
            ));
        }
        Ok(())
    }

    #[inline]
    fn moves_of(&self, seat: Seat) -> &SeatMoves {
        &self.0.moves.seats[seat.index()]
    }

    /// The seat that moves after `seat`, and so also the one that moved before it.
    #[inline]
    fn next(&self, seat: Seat) -> Seat {
        if self.0.book.is_solitaire { seat } else { seat.other() }
    }

    #[inline]
    fn after(&self, position: &Pieces, rewrite: &Rewrite) -> Pieces {
        let planes = rewrite.apply(position.planes);
        let moves_made = position.moves_made + u16::from(self.0.book.limit.is_some());
        let goal = self.0.goals.met_by_move(planes, position.mover);
        self.position(planes, self.next(position.mover), moves_made, goal)
    }

    #[inline]
    fn position(
        &self,
        planes: Planes,
        mover: Seat,
        moves_made: u16,
        goal: Option<&Goal>,
    ) -> Pieces {
        let by_goal = goal
            .map(|goal| if goal.winner() == mover { Ordering::Greater } else { Ordering::Less });
        let result = by_goal.or((self.0.book.limit == Some(moves_made)).then_some(Ordering::Equal));
        Pieces { planes, mover, moves_made, result }
    }

    /// The margin of `seat` in a position that is known to be over.
    #[inline]
    fn final_margin(&self, position: &Pieces, seat: Seat) -> i32 {
        let count = |seat: Seat| position.planes[seat.index()].count_ones();
        let result = position.result.unwrap_or_else(|| match self.0.book.stuck {
            Stuck::Lose => Ordering::Less,
            Stuck::Win => Ordering::Greater,
            Stuck::Draw => Ordering::Equal,
            Stuck::Count => count(position.mover).cmp(&count(position.mover.other())),
        });
        result as i32 * if (seat == position.mover) != self.0.book.misere { 1 } else { -1 }
    }
}

fn is_impartial(book: &Rulebook, moves: &MoveTable, goals: &Goals) -> bool {
    let goals_of =
        |seat| goals.all().iter().filter(move |goal| goal.seat == seat).map(Goal::meaning);
    book.stuck != Stuck::Count
        && moves.seats[0].rewrites == moves.seats[1].rewrites
        && goals_of(Seat::First).eq(goals_of(Seat::Second))
}

impl PartialEq for BoardGame {
    fn eq(&self, other: &BoardGame) -> bool {
        self.0.spec == other.0.spec
    }
}

impl Eq for BoardGame {}

impl fmt::Debug for BoardGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("BoardGame").field(&self.label()).finish()
    }
}

impl Game for BoardGame {
    type Position = Pieces;

    fn spec(&self) -> String {
        self.0.spec.clone()
    }

    fn label(&self) -> String {
        if self.0.is_shipped { &self.0.spec } else { &self.0.book.name }.clone()
    }

    fn rules(&self) -> String {
        words::rules(self)
    }

    fn seats(&self) -> &'static [Seat] {
        self.0.book.seats()
    }

    fn start(&self) -> Pieces {
        self.position(self.0.start, Seat::First, 0, None)
    }

    #[inline]
    fn mover(&self, position: &Pieces) -> Seat {
        position.mover
    }

    #[inline]
    fn moves(&self, position: &Pieces) -> MoveSet {
        match position.result {
            Some(_) => MoveSet::EMPTY,
            None => self.moves_of(position.mover).legal(position.planes),
        }
    }

    #[inline]
    fn play(&self, position: &Pieces, chosen: Move) -> Pieces {
        self.after(position, self.moves_of(position.mover).rewrite(chosen, position.planes))
    }

    fn score(&self, position: &Pieces) -> [i32; 2] {
        Seat::BOTH
            .map(|seat| i32::from(self.seats().contains(&seat) && self.margin(position, seat) > 0))
    }

    #[inline]
    fn is_over(&self, position: &Pieces) -> bool {
        position.result.is_some()
            || self.moves_of(position.mover).mobility(&masks::sets_of(position.planes)) == 0
    }

    #[inline]
    fn margin(&self, position: &Pieces, seat: Seat) -> i32 {
        if self.is_over(position) { self.final_margin(position, seat) } else { 0 }
    }

    fn move_text(&self, chosen: Move) -> String {
        self.0.moves.names[usize::from(chosen.index())].text()
    }

    fn parse_move(&self, position: &Pieces, typed: &str) -> Result<Move, MoveError> {
        notation::parse_move(self, position, typed)
    }

    fn narrate(&self, position: &Pieces, chosen: Move) -> String {
        words::narrate(self, position, chosen)
    }

    fn position_text(&self, position: &Pieces) -> String {
        notation::position_text(self, position)
    }

    fn parse_position(&self, text: &str) -> Result<Pieces, PositionError> {
        notation::parse_position(self, text)
    }

    fn with_first_to_move(&self, position: &Pieces) -> Pieces {
        if self.0.is_impartial { Pieces { mover: Seat::First, ..*position } } else { *position }
    }

    fn symmetry_count(&self) -> u8 {
        self.0.mirrors.len() as u8
    }

    fn transform(&self, position: &Pieces, symmetry: Symmetry) -> Pieces {
        let mirror = &self.0.mirrors[usize::from(symmetry.0)];
        Pieces { planes: position.planes.map(|squares| mirror.set(squares)), ..*position }
    }

    fn transform_move(&self, chosen: Move, symmetry: Symmetry) -> Move {
        self.0.mirrors[usize::from(symmetry.0)].moves[usize::from(chosen.index())]
    }
}
