use std::collections::{BTreeSet, VecDeque};

use crate::games::Reversi;
use crate::{AnyGame, AnyPosition, Game, Move, MoveError, MoveSet, Outcome, Seat};

/// A game from its start to the present position. Every move in it is legal.
#[derive(Clone, Debug)]
pub struct Playthrough {
    game: AnyGame,
    turns: Vec<Turn>,
    position: AnyPosition,
}

/// One move of a [`Playthrough`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The position that the move answered.
    pub before: AnyPosition,
    /// Who made it.
    pub mover: Seat,
    /// The move.
    pub chosen: Move,
}

/// The first move of a list that could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct ReplayError {
    /// Its place in the list, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: MoveError,
}

impl Playthrough {
    /// A game in which nobody has moved yet.
    pub fn new(game: AnyGame) -> Playthrough {
        Playthrough { position: game.start(), turns: Vec::new(), game }
    }

    /// A game that begins at a position of one's own.
    pub fn starting_at(game: AnyGame, position: AnyPosition) -> Playthrough {
        Playthrough { position, turns: Vec::new(), game }
    }

    /// Plays written moves from the start.
    pub fn replay(
        game: AnyGame,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Playthrough, ReplayError> {
        let mut playthrough = Playthrough::new(game);
        playthrough.play_all(moves).map(|()| playthrough)
    }

    /// Plays written moves, up to the first that is wrong. A forced pass may be left out.
    pub fn play_all(
        &mut self,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), ReplayError> {
        for (number, typed) in (1..).zip(moves) {
            let mut parsed = self.game.parse_moves(&self.position, typed.as_ref());
            let is_reversi = matches!(self.game, AnyGame::Reversi(_));
            if parsed.is_err() && is_reversi && self.legal_moves().contains(Reversi::PASS) {
                self.play(Reversi::PASS);
                parsed = self.game.parse_moves(&self.position, typed.as_ref());
            }
            for chosen in parsed.map_err(|cause| ReplayError { number, cause })? {
                self.play(chosen);
            }
        }
        Ok(())
    }

    /// The fewest moves that lead to a position, with either seat to move there. `None` if it is not
    /// among the first `most_positions` that the game can reach.
    pub fn shortest_to(
        game: &AnyGame,
        position: &AnyPosition,
        most_positions: usize,
    ) -> Option<Playthrough> {
        let wanted = game.with_first_to_move(position);
        let (mut queue, mut seen) =
            (VecDeque::from([Playthrough::new(game.clone())]), BTreeSet::new());
        while let Some(played) = queue.pop_front().filter(|_| seen.len() < most_positions) {
            let reached = game.with_first_to_move(&played.position);
            if reached == wanted {
                return Some(played);
            }
            if seen.insert(reached) {
                queue.extend(played.legal_moves().iter().map(|chosen| {
                    let mut next = played.clone();
                    next.play(chosen);
                    next
                }));
            }
        }
        None
    }

    /// The game being played.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The position before the first move.
    pub fn start(&self) -> &AnyPosition {
        self.turns.first().map_or(&self.position, |first| &first.before)
    }

    /// The present position.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The moves so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The moves so far, as written in a record.
    pub fn move_texts(&self) -> Vec<String> {
        self.turns.iter().map(|turn| self.game.move_text(turn.chosen)).collect()
    }

    /// How many moves `seat` has made.
    pub fn moves_by(&self, seat: Seat) -> usize {
        self.turns.iter().filter(|turn| turn.mover == seat).count()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn mover(&self) -> Option<Seat> {
        (!self.game.is_over(&self.position)).then(|| self.game.mover(&self.position))
    }

    /// The moves that are legal now.
    pub fn legal_moves(&self) -> MoveSet {
        self.game.moves(&self.position)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.position)
    }

    /// The legal move that `typed` names.
    pub fn parse_move(&self, typed: &str) -> Result<Move, MoveError> {
        self.game.parse_move(&self.position, typed)
    }

    /// Makes a move.
    ///
    /// # Panics
    /// If the move is not legal.
    pub fn play(&mut self, chosen: Move) -> Turn {
        assert!(
            self.legal_moves().contains(chosen),
            "{chosen:?} is illegal in {:?}",
            self.position
        );
        let turn = Turn { before: self.position, mover: self.game.mover(&self.position), chosen };
        self.position = self.game.play(&self.position, chosen);
        self.turns.push(turn);
        turn
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.position = turn.before;
        Some(turn)
    }
}
