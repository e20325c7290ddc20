//! Chat, seeks, and what becomes of a visitor's seat.

use cupmachine_protocol::{ChatLine, Seek, Table, Terms};

use super::clock_in_words;
use crate::room::Room;
use crate::text::{Ink, Line};

pub(crate) const SEAT_LOST: &str = "This game has moved to another of your windows.";

pub(crate) fn chat_line(line: &ChatLine) -> Line {
    Line::of(format!("<{}> ", line.name), Ink::Strong).with(&line.text, Ink::Plain)
}

pub(crate) fn whisper_line(line: &ChatLine) -> Line {
    Line::of(format!("<{} whispers> ", line.name), Ink::Strong).with(&line.text, Ink::Plain)
}

/// `3+2, rated`.
pub(crate) fn terms_in_words(terms: Terms) -> String {
    clock_in_words(terms.clock) + if terms.rated { ", rated" } else { "" }
}

/// Why the visitor's own seek came to nothing.
pub(crate) fn why_closed(own: &Seek, declined: bool) -> &'static str {
    match (own.to, declined) {
        (Some(_), true) => "your opponent declined",
        (Some(_), false) if own.rematch_of.is_some() => "your opponent has left",
        (Some(_), false) => "your challenge is no longer open",
        (None, _) => "the server no longer holds your request for a game",
    }
}

pub(crate) fn waiting_for(own: &Seek) -> &'static str {
    if own.to.is_some() { "Waiting for your opponent to accept" } else { "Waiting for an opponent" }
}

/// What follows the challenger's name.
pub(crate) fn challenge_in_words(seek: &Seek) -> &'static str {
    if seek.rematch_of.is_some() { "offers a rematch" } else { "challenges you" }
}

pub(crate) fn missed_moves(before: &Table, after: &Table) -> Option<String> {
    let missed = after.moves.get(before.moves.len()..).filter(|missed| !missed.is_empty())?;
    Some(format!("Played meanwhile: {}", missed.join(" ")))
}

/// For a visitor who waits for an opponent in an empty room.
pub(crate) fn nobody_else(room: &Room) -> Option<&'static str> {
    (room.presence().visitor_count == 1).then_some("Nobody else is in this room just now.")
}
