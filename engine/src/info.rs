//! What is known about a game beyond its rules. Nothing here has a default, so a new game must say.

use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::training::Seating;
use crate::tuned::Tuned;
use crate::{Game, Move};

/// What rooms, clients and commands need to know about a game.
pub trait GameInfo: Game {
    /// Its name for people, without its size or options: `Four in a row`.
    fn title(&self) -> String;

    /// Whether [`Game::score`] counts points, and does not merely mark the winner.
    fn has_points(&self) -> bool;

    /// How its machine learns offline unless told otherwise. Rooms ask [`Rule::for_new_room`].
    fn default_rule(&self) -> Rule;

    /// Where its machine sits unless told otherwise.
    fn default_seating(&self) -> Seating;

    /// The spec of the agent that tests a trained machine unless another is named.
    fn default_examiner(&self) -> &'static str;

    /// The heap or the total, in a game whose positions are just a number.
    fn count(&self, position: &Self::Position) -> Option<u16>;

    /// How many sticks, seeds, discs or lines are out, seeds in stores included. Only the
    /// [effects](GameInfo::effects) of a move change it.
    fn pieces(&self, position: &Self::Position) -> u32;

    /// What a legal move does, in the order in which it happens. [`Game::narrate`] says it in English.
    fn effects(&self, position: &Self::Position, chosen: Move) -> Vec<Effect>;
}

/// What only the engine needs to know about a game. The registry demands it.
pub(crate) trait Module: GameInfo + Tuned {
    /// How the machine of a new room learns.
    fn room_rule(&self) -> Rule;

    /// `None` if the rule `patterns` cannot learn it.
    fn patterns(&self) -> Option<&dyn Patterns<Self::Position>>;

    /// Whether it has the rules of `other`, and is no smaller in any respect.
    fn contains(&self, other: &Self) -> bool;
}

/// One thing that a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// It removed this many pieces that were not the opponent's.
    Took(u32),
    /// It put this many new pieces or lines on the board.
    Placed(u32),
    /// It added this much to the total.
    Added(u32),
    /// It sowed this many seeds.
    Sowed(u32),
    /// It captured this many seeds or pieces.
    Captured(u32),
    /// It turned this many of the opponent's pieces into the mover's.
    Turned(u32),
    /// It closed this many boxes.
    Closed(u32),
    /// It ended the game, and this many seeds went from the board to a store.
    Swept(u32),
    /// The player had no move.
    Passed,
    /// The player used a skip.
    Skipped,
    /// The same player is to move.
    MovesAgain,
}

impl Effect {
    /// Its name on the wire, such as `captured` or `moves_again`.
    pub fn name(self) -> &'static str {
        self.parts().0
    }

    /// How many, if it has a number.
    pub fn count(self) -> Option<u32> {
        self.parts().1
    }

    fn parts(self) -> (&'static str, Option<u32>) {
        match self {
            Effect::Took(count) => ("took", Some(count)),
            Effect::Placed(count) => ("placed", Some(count)),
            Effect::Added(count) => ("added", Some(count)),
            Effect::Sowed(count) => ("sowed", Some(count)),
            Effect::Captured(count) => ("captured", Some(count)),
            Effect::Turned(count) => ("turned", Some(count)),
            Effect::Closed(count) => ("closed", Some(count)),
            Effect::Swept(count) => ("swept", Some(count)),
            Effect::Passed => ("passed", None),
            Effect::Skipped => ("skipped", None),
            Effect::MovesAgain => ("moves_again", None),
        }
    }

    /// Those of `effects` that count more than nothing, then the extra move if `chosen` earns one.
    pub(crate) fn list<G: Game>(
        game: &G,
        position: &G::Position,
        chosen: Move,
        effects: impl IntoIterator<Item = Effect>,
    ) -> Vec<Effect> {
        let after = game.play(position, chosen);
        let again = game.seats().len() > 1
            && game.mover(&after) == game.mover(position)
            && !game.is_over(&after);
        let happened = effects.into_iter().filter(|effect| effect.count() != Some(0));
        happened.chain(again.then_some(Effect::MovesAgain)).collect()
    }
}
