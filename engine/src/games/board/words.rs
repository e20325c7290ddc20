//! A game's rules and moves in English.

use super::rulebook::{Clause, Mark, Stuck};
use super::{BoardGame, Piece, Pieces};
use crate::games::notation::{all_of, counted};
use crate::{Effect, Game, GameInfo, Move};

/// The author's words or else the file's patterns, and then whatever options may have changed.
pub(super) fn rules(game: &BoardGame) -> String {
    let book = &game.0.book;
    let mut sentences =
        if book.about.is_empty() { from_patterns(game) } else { book.about.clone() };
    if let Some(last) = sentences.last_mut().filter(|last| last.ends_with(char::is_alphanumeric)) {
        last.push('.');
    }
    if book.misere {
        sentences.push(
            "But this is misère: whoever would win loses, and whoever would lose wins.".into(),
        );
    }
    sentences.extend(
        game.0.book.limit.map(|limit| format!("After {} it is a draw.", counted(limit, "move"))),
    );
    let firsts = game.moves(&game.start());
    let example = firsts.iter().nth(firsts.len() / 2).map(|middle| game.move_text(middle));
    sentences.push(match example {
        Some(example) if !game.pieces_fall() => format!("A move is written like {example}."),
        _ => "A move is written as its column, like a.".to_owned(),
    });
    sentences.join(" ")
}

fn from_patterns(game: &BoardGame) -> Vec<String> {
    fn who<T>(clause: &Clause<T>) -> String {
        clause.seat.map_or("You".to_owned(), |seat| format!("As {} you", Piece::of(seat).symbol()))
    }
    let book = &game.0.book;
    let opening = match book.is_solitaire {
        true => "You play alone.",
        false => "X moves first. For O, X and O change places in these rules, and forward is down.",
    };
    let moves = book.moves.iter().map(|each| format!("{} may play “{}”.", who(each), each.says));
    let goals = book.goals.iter().map(|each| {
        let verb = if each.says.wins { "win" } else { "lose" };
        format!("{} {verb} with “{}”.", who(each), each.says.target)
    });
    let has_poison = book.squares_where(|mark| mark == Mark::Poison) != 0;
    let stuck = match book.stuck {
        Stuck::Lose => "If you cannot move, you lose.",
        Stuck::Win => "If you cannot move, you win.",
        Stuck::Draw => "If you cannot move, it is a draw.",
        Stuck::Count => "When a player cannot move, whoever has more pieces wins.",
    };
    let endings =
        has_poison.then_some("Whoever takes a poisoned stone loses.").into_iter().chain([stuck]);
    [opening.to_owned()]
        .into_iter()
        .chain(moves)
        .chain(goals)
        .chain(endings.map(str::to_owned))
        .collect()
}

pub(super) fn narrate(game: &BoardGame, position: &Pieces, chosen: Move) -> String {
    let (text, effects) = (game.move_text(chosen), game.effects(position, chosen));
    let travels = game.route(chosen).travels;
    if let ([Effect::Took(count)], false) = (&effects[..], travels) {
        return format!("took {} at {text}", counted(*count, "piece"));
    }
    let deeds = effects.iter().filter_map(|effect| match effect {
        Effect::Captured(count) => Some(format!("capturing {count}")),
        Effect::Turned(count) => Some(format!("turning {count}")),
        Effect::Took(count) => Some(format!("taking {count}")),
        _ => None,
    });
    let deeds = all_of(&deeds.collect::<Vec<_>>());
    let comma = if deeds.is_empty() { "" } else { ", " };
    format!("{} {text}{comma}{deeds}", if travels { "moved" } else { "played" })
}
