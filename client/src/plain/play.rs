//! The loop of `cupmachine play`.

use cupmachine_engine::agents::Agent;
use cupmachine_engine::tidy_spec;
use cupmachine_protocol::{Request, Seated, Snapshot, Terms, VisitorId, player};
use futures::future::OptionFuture;

use super::keyboard::Keyboard;
use super::player::{Phase, Player};
use super::{Console, narrator};
use crate::{ClientError, Session, new_key};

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

/// Plays in the room that the session has entered, whose snapshot is given.
pub async fn play(
    session: Session,
    snapshot: Snapshot,
    options: PlayOptions,
    mut console: Console,
) -> Result<(), ClientError> {
    let mut keyboard = options.agent.is_none().then(Keyboard::of_stdin);
    let is_live = keyboard.as_ref().is_some_and(|keyboard| keyboard.is_live);
    if is_live {
        console.narrate_anyway();
    }
    let narrator = narrator(&snapshot, console.look())?;
    let mut player = Player::new(session, console, narrator, options, is_live);
    player.arrive(&snapshot)?;
    while !matches!(player.phase, Phase::Done) {
        if player.move_unprompted().await? {
            continue;
        }
        let prompt = player.prompt().filter(|_| keyboard.is_some());
        if let Some(prompt) = &prompt {
            player.console.prompt(prompt)?;
        }
        // A person who types ahead of the server's answer must not lose the line.
        let listens = prompt.is_some() || is_live && player.takes_commands();
        let typing = OptionFuture::from(keyboard.as_mut().filter(|_| listens).map(Keyboard::line));
        tokio::select! {
            biased;
            update = player.session.next() => match player.options.tournament {
                Some(_) => player.hear_as_entrant(update?)?,
                None => player.hear(update?)?,
            },
            Some(line) = typing => match line {
                Some(line) => player.read(&line).await?,
                None => player.quit()?,
            },
        }
    }
    Ok(player.console.end_prompt()?)
}
