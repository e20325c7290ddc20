use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hash;

use crate::{Move, MoveSet, Seat};

/// The rules of one game, with its size and options chosen.
///
/// Seats need not alternate: [`Game::mover`] alone says whose turn it is. A pass is a move like any
/// other, so a game is over exactly when there is no legal move.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// All that decides how the game goes on, the mover included.
    type Position: Copy + Debug + Ord + Hash + Send + Sync + 'static;

    /// The one spec that names this game, such as `sticks:13`.
    fn spec(&self) -> String;

    /// The spec for people. It differs only where the spec holds a whole file, and is then a name.
    fn label(&self) -> String {
        self.spec()
    }

    /// The rules in words, for a player who has never met the game.
    fn rules(&self) -> String;

    /// The seats in use: both, or the first alone.
    fn seats(&self) -> &'static [Seat] {
        &Seat::BOTH
    }

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Whose turn it is, or would be if the game were not over.
    fn mover(&self, position: &Self::Position) -> Seat;

    /// The legal moves.
    fn moves(&self, position: &Self::Position) -> MoveSet;

    /// The position after a move, which must be legal. [`Game::parse_move`] gives such moves.
    fn play(&self, position: &Self::Position, chosen: Move) -> Self::Position;

    /// Each seat's points so far. A game without points gives its winner 1 at the end.
    fn score(&self, position: &Self::Position) -> [i32; 2];

    /// Whether the game has ended.
    fn is_over(&self, position: &Self::Position) -> bool {
        self.moves(position).is_empty()
    }

    /// By how much `seat` has won a finished game: negative if it lost, 0 for a draw.
    fn margin(&self, position: &Self::Position, seat: Seat) -> i32 {
        let score = self.score(position);
        score[seat.index()] - score[seat.other().index()]
    }

    /// The result, once the game is over. A lone player who fails leaves no winner.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.is_over(position).then(|| Outcome {
            score: self.score(position),
            winner: match self.margin(position, Seat::First).cmp(&0) {
                Ordering::Greater => Some(Seat::First),
                Ordering::Less => self.seats().get(1).copied(),
                Ordering::Equal => None,
            },
        })
    }

    /// A move as it is written in records and on the wire.
    fn move_text(&self, chosen: Move) -> String;

    /// The legal move that `typed` names, whatever its letter case and surrounding space.
    fn parse_move(&self, position: &Self::Position, typed: &str) -> Result<Move, MoveError> {
        legal_move_named(self, position, typed, |_| "is not a legal move here")
    }

    /// The legal moves in a row that `typed` names: one, or in peg solitaire a chain like `32-24-26`.
    fn parse_moves(&self, position: &Self::Position, typed: &str) -> Result<Vec<Move>, MoveError> {
        self.parse_move(position, typed).map(|only| vec![only])
    }

    /// What a move does, in the past tense and without a subject: `took 2 sticks`.
    fn narrate(&self, position: &Self::Position, chosen: Move) -> String;

    /// A position as one line, which [`Game::parse_position`] reads back.
    fn position_text(&self, position: &Self::Position) -> String;

    /// Reads a position.
    fn parse_position(&self, text: &str) -> Result<Self::Position, PositionError>;

    /// The same position with the seats renamed so that the first is to move. Moves keep their names.
    ///
    /// Where that is impossible, because each seat has pieces of its own, it is the position itself.
    fn with_first_to_move(&self, position: &Self::Position) -> Self::Position;

    /// How many symmetries the board has, the identity included.
    fn symmetry_count(&self) -> u8 {
        1
    }

    /// The image of a position under a symmetry.
    fn transform(&self, position: &Self::Position, _symmetry: Symmetry) -> Self::Position {
        *position
    }

    /// The image of a move under a symmetry.
    fn transform_move(&self, chosen: Move, _symmetry: Symmetry) -> Move {
        chosen
    }

    /// The one position that stands for all which play alike, and the symmetry that leads to it.
    fn canonical(&self, position: &Self::Position) -> (Self::Position, Symmetry) {
        let renamed = self.with_first_to_move(position);
        (1..self.symmetry_count())
            .map(|number| (self.transform(&renamed, Symmetry(number)), Symmetry(number)))
            .fold((renamed, Symmetry::IDENTITY), Ord::min)
    }
}

/// A turn or reflection of the board, numbered from 0 to below [`Game::symmetry_count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry(pub u8);

impl Symmetry {
    /// The symmetry that changes nothing.
    pub(crate) const IDENTITY: Symmetry = Symmetry(0);
}

/// How a game that was played to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Each seat's points.
    pub score: [i32; 2],
    /// `None` for a draw, or for a lone player who failed.
    pub winner: Option<Seat>,
}

/// Why a move was refused, and which would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(String);

impl MoveError {
    /// `reason` continues a sentence that starts with the move.
    pub(crate) fn new<G: Game>(
        game: &G,
        position: &G::Position,
        typed: &str,
        reason: &str,
    ) -> Self {
        const MOST_LISTED: usize = 16;
        let mut legal: Vec<_> = game.moves(position).iter().map(|m| game.move_text(m)).collect();
        if legal.len() > MOST_LISTED {
            let unlisted = legal.drain(MOST_LISTED / 2..).count();
            legal.push(format!("one of {unlisted} more"));
        }
        let typed = quoted(typed);
        MoveError(if legal.is_empty() {
            format!("{typed} cannot be played: the game is over")
        } else {
            format!("{typed} {reason}; play {}", one_of(&legal))
        })
    }
}

/// The legal move written as `typed`. If there is none, `reason` says why from the trimmed text.
pub(crate) fn legal_move_named<G: Game>(
    game: &G,
    position: &G::Position,
    typed: &str,
    reason: impl FnOnce(&str) -> &'static str,
) -> Result<Move, MoveError> {
    let wanted = typed.trim();
    let names_it = |legal: &Move| game.move_text(*legal).eq_ignore_ascii_case(wanted);
    let found = game.moves(position).iter().find(names_it);
    found.ok_or_else(|| MoveError::new(game, position, wanted, reason(wanted)))
}

/// Why a text is not a position, and what one looks like.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(crate) String);

/// A user's text made safe and short enough to repeat in an error.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN_CHARS: usize = 70;
    let shown: String = text.chars().take(SHOWN_CHARS).flat_map(char::escape_debug).collect();
    let cut = if text.chars().nth(SHOWN_CHARS).is_some() { "..." } else { "" };
    format!("'{shown}{cut}'")
}

/// `1, 2 or 5`.
pub(crate) fn one_of(choices: &[impl ToString]) -> String {
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    match choices.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => choices.concat(),
    }
}
