//! The line-by-line interface. It never moves the cursor, so it suits a pipe and a screen reader.

mod clocks;
mod coaching;
mod commands;
mod console;
mod entrant;
mod hearing;
mod keyboard;
mod play;
mod player;
mod watch;

pub use console::Console;
pub use play::{Opponent, PlayOptions, play};
pub use watch::{run_match, watch};

use cupmachine_engine::SpecError;
use cupmachine_protocol::{ChatLine, Refusal, Seek, Snapshot, Terms, code};

use crate::ClientError;
use crate::narration::{Narrator, clock_in_words};
use crate::text::{Ink, Line, Look};

const MACHINE_CHANGED: &str = "The host has reset the machine, or taken lessons back.";

/// A spectator's narrator for the room of a snapshot.
pub fn narrator(snapshot: &Snapshot, look: Look) -> Result<Narrator, ClientError> {
    let unknown = |cause: SpecError| {
        Refusal::new(
            code::UNSUPPORTED,
            format!("this client is too old for the room's game ({cause})"),
        )
    };
    Ok(Narrator { game: snapshot.room.game.parse().map_err(unknown)?, look, seat: None })
}

pub(crate) fn chat_line(line: &ChatLine) -> Line {
    Line::of(format!("<{}> ", line.name), Ink::Strong).with(&line.text, Ink::Plain)
}

/// `3+2, rated`.
pub(crate) fn terms_in_words(terms: Terms) -> String {
    clock_in_words(terms.clock) + if terms.rated { ", rated" } else { "" }
}

/// Why the visitor's own seek came to nothing.
pub(crate) fn why_closed(own: &Seek, declined: bool) -> &'static str {
    match (own.to, declined) {
        (Some(_), true) => "your opponent declined",
        (Some(_), false) => "your opponent has left",
        (None, _) => "the server no longer holds your request for a game",
    }
}
