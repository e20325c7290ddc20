//! The full-screen interface.
//!
//! Its state is a plain struct: updates, input and the time go in, and requests come out. Only
//! `driver` and `terminal` touch the outside world.

mod action;
mod app;
mod changes;
mod coaching;
mod driver;
mod input;
mod keys;
mod lobby;
mod menus;
mod moving;
mod playback;
mod pointer;
mod reviewer;
mod terminal;
#[cfg(test)]
mod tests;
mod tournament;
mod view;
mod visit;

use std::io::IsTerminal;

use cupmachine_protocol::{Follow, topic};

pub use driver::{review, run};

use crate::options::PlayOptions;
pub use crate::room::Channel;

/// The columns and rows of the terminal, if standard output is one.
pub fn size() -> Option<(usize, usize)> {
    let (columns, rows) =
        crossterm::terminal::size().ok().filter(|_| std::io::stdout().is_terminal())?;
    Some((columns.into(), rows.into()))
}

/// Whether a person is at a terminal that can show the full screen.
pub fn is_available() -> bool {
    crate::text::is_at_a_terminal()
}

/// What the screen shows first. Everything else can be reached from there.
#[derive(Debug)]
#[non_exhaustive]
pub enum Opening {
    /// The lobby.
    Lobby,
    /// A game. The options' agent is not used.
    Play(PlayOptions),
    /// Other people's games, until this many have finished.
    Watch(Channel, Option<u32>),
}

/// What a session must follow as it enters a room, for the screen to show it.
pub fn follow(channel: Option<Channel>) -> Follow {
    let mut topics = vec![
        topic::MISSED,
        topic::CHAT,
        topic::PRESENCE,
        topic::OWN,
        topic::MACHINE,
        topic::TOURNAMENT,
    ];
    topics.extend(channel.map(|_| topic::COMMENTARY));
    let mut table = None;
    match channel {
        Some(Channel::Room) => topics.extend([topic::RESULTS, topic::TV]),
        Some(Channel::Tv) => topics.extend([topic::RESULTS, topic::TV, topic::EXHIBITION]),
        Some(Channel::Table(id) | Channel::Match(id)) => table = Some(id),
        None => {}
    }
    Follow { table, ..Follow::topics(&topics) }
}
