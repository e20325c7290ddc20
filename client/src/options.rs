//! Whom a visitor wants to play, and on what terms.

use cupmachine_engine::agents::Agent;
use cupmachine_engine::tidy_spec;
use cupmachine_protocol::{Request, Seated, Snapshot, Terms, VisitorId, player};

use crate::new_key;

/// Whom to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// Whoever a game that was left open is against, and otherwise the machine.
    #[default]
    Any,
    /// `machine`, `human` or an agent's spec.
    Named(String),
    /// This visitor, by a challenge.
    Visitor(VisitorId),
    /// Whoever follows the link that is printed.
    Invited,
    /// The maker of this seek or invitation.
    Seek(String),
}

impl Opponent {
    /// The request that starts a game against this opponent.
    pub fn request(&self, terms: Terms) -> Request {
        let key = new_key();
        match self {
            Opponent::Any => Request::Sit { key, opponent: player::MACHINE.to_owned(), terms },
            Opponent::Named(opponent) => Request::Sit { key, opponent: opponent.clone(), terms },
            Opponent::Visitor(visitor) => {
                Request::Challenge { key, visitor: Some(*visitor), terms }
            }
            Opponent::Invited => Request::Challenge { key, visitor: None, terms },
            Opponent::Seek(seek) => Request::Accept { key, seek: seek.clone(), rated: terms.rated },
        }
    }

    /// The visitor's game against this opponent that no connection is at or, with `take_over`, any.
    pub fn open_game<'a>(&self, snapshot: &'a Snapshot, take_over: bool) -> Option<&'a Seated> {
        snapshot.seats.iter().find(|seated| {
            let at = |seat: u8| seated.table.players.get(usize::from(seat));
            let is_free = take_over || at(seated.seat).is_some_and(|own| own.away_ms.is_some());
            is_free && at(seated.seat ^ 1).is_none_or(|other| self.describes(other))
        })
    }

    fn describes(&self, other: &cupmachine_protocol::Player) -> bool {
        match self {
            Opponent::Any => true,
            Opponent::Named(name) if tidy_spec(name) == player::HUMAN => {
                other.kind == player::VISITOR
            }
            Opponent::Named(name) => {
                let spelt = name
                    .parse::<cupmachine_engine::agents::AgentSpec>()
                    .map(|agent| agent.to_string());
                other.kind != player::VISITOR
                    && other.name == spelt.unwrap_or_else(|_| tidy_spec(name))
            }
            Opponent::Visitor(visitor) => other.visitor == Some(*visitor),
            Opponent::Invited | Opponent::Seek(_) => other.kind == player::VISITOR,
        }
    }
}

/// How to play.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Whom to play.
    pub opponent: Opponent,
    /// The seat, the clock, and whether it is rated.
    pub terms: Terms,
    /// Plays this side in place of the keyboard.
    pub agent: Option<Box<dyn Agent>>,
    /// Stops after this many games. Without it an agent plays one, and a person until they quit.
    pub games: Option<u32>,
    /// Resumes an open game even if another connection is at it.
    pub take_over: bool,
    /// Plays the games of this tournament, and no others, until it is over.
    pub tournament: Option<u64>,
}

impl PlayOptions {
    /// Resumes an open game against the opponent, or else asks for a new one.
    pub(crate) fn first_request(&self, snapshot: &Snapshot) -> Request {
        match self.opponent.open_game(snapshot, self.take_over) {
            Some(seated) => Request::resume(seated.id(), self.take_over),
            None => self.opponent.request(self.terms),
        }
    }
}
