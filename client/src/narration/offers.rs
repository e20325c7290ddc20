//! Offers that are stored, and games that go on while their player is away.

use std::time::{SystemTime, UNIX_EPOCH};

use cupmachine_protocol::{Invitation, Seek, Table, TableNote, Terms, invitation};

use super::{challenge_in_words, terms_in_words, time_in_words};
use crate::room::{Room, Time};

/// `3+2, rated, you move first`, for an offer's maker or for whoever is given it.
pub fn offered_terms(terms: Terms, is_maker: bool) -> String {
    let order = order(terms, is_maker).map(|order| format!(", you move {order}"));
    terms_in_words(terms) + &order.unwrap_or_default()
}

/// `ada challenges you (3+2). You move first.`
pub(crate) fn challenge_with_terms(seek: &Seek) -> String {
    let (what, terms) = (challenge_in_words(seek), terms_in_words(seek.terms));
    let order = order(seek.terms, false).map(|order| format!(" You move {order}."));
    format!("{} {what} ({terms}).{}", seek.from.name, order.unwrap_or_default())
}

fn order(terms: Terms, is_maker: bool) -> Option<&'static str> {
    terms.seat.map(|seat| if (seat == 0) == is_maker { "first" } else { "second" })
}

/// `your challenge to bo`.
pub(crate) fn own_offer(offer: &Invitation) -> String {
    match &offer.to {
        Some(to) if offer.kind == invitation::REMATCH => {
            format!("your offer of a rematch to {}", to.name)
        }
        Some(to) => format!("your challenge to {}", to.name),
        None => "your invitation".to_owned(),
    }
}

pub(crate) fn declined(offer: &Invitation) -> String {
    let name = offer.to.as_ref().map_or("Your opponent", |to| &to.name);
    format!("{name} declined your {}.", offer.kind)
}

/// For a slow game that began while the visitor was playing another.
pub(crate) fn begun_elsewhere(table: &Table) -> String {
    let names: Vec<&str> = table.players.iter().map(|player| player.name.as_str()).collect();
    format!("Game {} has begun, {}. It will wait for you.", table.id, names.join(" against "))
}

/// What has changed in the note of the visitor's game.
pub(crate) fn note_changes(before: &TableNote, room: &Room) -> Vec<String> {
    let Some(table) = room.own_game() else { return Vec::new() };
    let (note, name) = (table.note(), table.opponent().map_or("", |other| &other.name));
    let mut news = Vec::new();
    match (before.waiting, note.waiting) {
        (false, true) => {
            news.push(format!("{name} is away. No clock runs until you are both here."))
        }
        (true, false) => news.push(format!("{name} is here.")),
        _ => {}
    }
    if before.wanted_rated.is_none() && note.wanted_rated.is_some() {
        news.push(match note.wanted_rated == table.seat() {
            true => format!("This game is not rated, since {name} did not ask for that."),
            false => format!("{name} asked for a rated game. You did not, so it is unrated."),
        });
    }
    news
}

/// For a visitor who quits: how long its game and its offers will wait.
pub(crate) fn parting_words(room: &Room, now: Time) -> Vec<String> {
    let name = &room.info().name;
    let game = deadline(room, now).map(|words| format!("{words} Play in {name} again to go on."));
    let date_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let offers = room.standing_offers().filter_map(|offer| {
        let left_ms = offer.lapses_at_ms?.saturating_sub(date_ms as u64);
        let left = time_in_words(left_ms.try_into().ok()?);
        Some(super::sentence(&format!("{} stays open for {left}", own_offer(offer))))
    });
    let mut words: Vec<String> = game.into_iter().chain(offers).collect();
    let is_in_a_slow_game = room.own_game().is_some_and(|table| table.is_slow());
    if is_in_a_slow_game || room.standing_offers().next().is_some() {
        words.push("`cupmachine me games` shows what waits for you.".to_owned());
    }
    words
}

fn deadline(room: &Room, now: Time) -> Option<String> {
    let table = room.own_game()?;
    let (id, mover) = (table.id, table.mover()?);
    let left_ms = table.left_ms(mover, room.clock_time(now));
    let is_own_turn = table.seat() == Some(mover);
    let Some(grace_ms) = room.own().map(|own| own.grace_ms) else {
        return Some(format!("Game {id} is kept for a short while."));
    };
    Some(match left_ms.filter(|_| !room.is_paused()) {
        Some(left_ms) if table.is_slow() => {
            let who = match table.player(mover).filter(|_| !is_own_turn) {
                Some(other) => format!("{} has", other.name),
                None => "you have".to_owned(),
            };
            format!("Game {id} goes on: {who} {} to move.", time_in_words(left_ms))
        }
        _ if table.note().waiting => format!("Game {id} waits until you are both here."),
        Some(left_ms) if is_own_turn && left_ms < grace_ms => {
            format!("Your clock runs on: game {id} is lost in {}.", time_in_words(left_ms))
        }
        _ => format!("Game {id} is kept for {}, and then lost.", time_in_words(grace_ms)),
    })
}
