//! What every game with one seat has: a coach, and a measure of an attempt.

use std::time::Instant;

use super::{Coach, Proof, Verdict, WayBack};
use crate::agents::Limits;
use crate::games::{Holes, Jump, Pegs};
use crate::registry::Registered;
use crate::solve::solve;
use crate::{AnyGame, AnyPosition, Game, GameInfo, Move, Playthrough, Seat};

/// The coach of any game with one seat. A game without its own gets one that asks the general solver.
#[derive(Clone, Debug)]
pub struct AnyCoach(Option<Coach>);

impl AnyCoach {
    /// A coach that knows nothing yet.
    pub fn new(game: &AnyGame) -> AnyCoach {
        AnyCoach(Pegs::within(game).map(Coach::new))
    }

    /// The verdict on the present position of a playthrough of this coach's game.
    pub fn judge(&mut self, played: &Playthrough, limits: &Limits) -> Verdict {
        if let Some(own) = &mut self.0 {
            return own.judge(played, limits);
        }
        let (game, deadline) = (played.game(), limits.time.map(|time| Instant::now() + time));
        let is_winnable = |position: &AnyPosition| {
            let time = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            solve(game, position, &Limits { time, ..limits.clone() })
                .ok()
                .map(|solved| solved.value > 0)
        };
        let proof = match (is_winnable(played.position()), game.is_over(played.position())) {
            (None, _) => return Verdict::Thinking,
            (Some(true), true) => return Verdict::Won,
            (Some(true), false) => return Verdict::Winnable,
            (Some(false), true) => Proof::Stuck,
            (Some(false), false) => Proof::Search,
        };
        let mut earlier = played.turns().iter().enumerate().rev();
        let way_back = earlier.find_map(|(moves, turn)| match is_winnable(&turn.before) {
            Some(winnable) => winnable.then_some(WayBack::After(moves)),
            None => Some(WayBack::Thinking),
        });
        Verdict::Lost { proof, way_back: way_back.unwrap_or(WayBack::Never) }
    }

    /// A move after which the game can still be won. `None` if there is none, or time ran out.
    pub fn hint(&mut self, played: &Playthrough, limits: &Limits) -> Option<Move> {
        if let Some(own) = &mut self.0 {
            return own.hint(played, limits).ok()?;
        }
        let solved = solve(played.game(), played.position(), limits).ok()?;
        solved.best.iter().next().filter(|_| solved.value > 0)
    }
}

/// How well a lone player did. Less is better, and the pieces count first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt {
    /// The pieces left on the board.
    pub pieces: u32,
    /// In peg solitaire, jumps in a row by one peg are one move.
    pub moves: u32,
}

impl Attempt {
    /// `None` unless one seat has played to the end, and has won or at least cleared some pieces.
    pub fn of(played: &Playthrough) -> Option<Attempt> {
        let (game, end) = (played.game(), played.position());
        if game.seats().len() > 1 || !game.is_over(end) {
            return None;
        }
        let pieces = game.pieces(end);
        let moves: Vec<Move> = played.turns().iter().map(|turn| turn.chosen).collect();
        let (counts, moves) = match Pegs::within(game) {
            // Jumping on past a goal of several pegs is no way to win.
            Some(pegs) => (pieces as usize >= pegs.goal().len(), Jump::chains(&moves).len()),
            None => (
                game.margin(end, Seat::First) > 0 || pieces < game.pieces(&game.start()),
                moves.len(),
            ),
        };
        counts.then_some(Attempt { pieces, moves: moves as u32 })
    }
}

/// The numbers of the places that are still filled, in a game that numbers them.
pub fn places_left(position: &AnyPosition) -> Option<Vec<u8>> {
    position.pegs().map(Holes::numbers)
}
