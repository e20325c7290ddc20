//! The promises, checked from the store and the clients' notes alone.

use std::collections::{BTreeMap, BTreeSet};

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Record, TableId};

use super::client::Told;
use crate::store::{GameFilter, GameRow, LessonRow, Player, RoomRow, Store, Subject, wire};

type Games = BTreeMap<TableId, Record>;
type Verdict = Result<(), String>;

pub fn check(store: &Store, room: &RoomRow, told: &Told) -> Verdict {
    let rows =
        store.games(room.id, GameFilter { limit: u32::MAX, ..GameFilter::default() }).unwrap();
    let games: Games =
        rows.iter().map(|row| (row.table.id.0, wire::record(&room.definition.game, row))).collect();
    let lessons: Vec<LessonRow> = store
        .lessons(room.id, 0, u32::MAX)
        .unwrap()
        .into_iter()
        .map(|(lesson, _)| lesson)
        .collect();
    nothing_announced_is_lost(&games, told)?;
    nothing_is_done_twice(&games, &rows, told)?;
    each_teaching_game_is_one_lesson(&games, &lessons)?;
    each_rated_game_is_one_change(store, room, &games, told)
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    holds.then_some(()).ok_or_else(fault)
}

fn nothing_announced_is_lost(games: &Games, told: &Told) -> Verdict {
    for heard @ (table, ply, chosen) in &told.moves {
        let stored = games.get(table).and_then(|game| game.moves.get(*ply));
        require(stored == Some(chosen), || format!("an announced move is lost: {heard:?}"))?;
    }
    told.records.iter().try_for_each(|heard| {
        let as_then = |stored: &Record| match heard.no_lesson.as_deref() {
            Some("pending") => {
                Record { lesson: None, no_lesson: heard.no_lesson.clone(), ..stored.clone() }
            }
            _ => stored.clone(),
        };
        require(games.get(&heard.id).map(as_then).as_ref() == Some(heard), || {
            format!("an announced result is lost: {heard:?}")
        })
    })
}

fn nothing_is_done_twice(games: &Games, rows: &[GameRow], told: &Told) -> Verdict {
    for game in games.values() {
        for (ply, (chosen, mover)) in game.moves.iter().zip(&game.movers).enumerate() {
            let is_meant = game.visitors[usize::from(*mover)].is_none()
                || told.intents.contains(&(game.id, ply, chosen.clone()));
            require(is_meant, || format!("nobody chose move {ply} of game {}", game.id))?;
        }
    }
    let mut keys = BTreeSet::new();
    rows.iter().flat_map(|row| &row.table.setup.players).try_for_each(|player| match player {
        Player::Visitor { id, key, .. } => {
            require(keys.insert((id, key)), || format!("key {key} opened two tables"))
        }
        _ => Ok(()),
    })
}

fn each_teaching_game_is_one_lesson(games: &Games, lessons: &[LessonRow]) -> Verdict {
    require(lessons.iter().map(|lesson| lesson.number).eq(1..=lessons.len() as u64), || {
        "the lessons have a gap".to_owned()
    })?;
    games.values().try_for_each(|game| {
        let visitor_moved =
            game.movers.iter().any(|mover| game.visitors[usize::from(*mover)].is_some());
        let teaches = game.players.iter().any(|name| name == "machine")
            && (game.ending == "played" || visitor_moved);
        let own = lessons.iter().filter(|lesson| {
            lesson.table.0 == game.id && lesson.moves.starts_with(&game.moves.join(" "))
        });
        let numbers: Vec<u64> = own.map(|lesson| lesson.number).collect();
        let is_right =
            numbers.len() == usize::from(teaches) && numbers.first().copied() == game.lesson;
        require(is_right, || format!("game {} gave the lessons {numbers:?}", game.id))
    })
}

fn each_rated_game_is_one_change(
    store: &Store,
    room: &RoomRow,
    games: &Games,
    told: &Told,
) -> Verdict {
    let spec = room.definition.game.parse::<AnyGame>().unwrap().spec();
    told.visitors.iter().try_for_each(|visitor| {
        let played = games
            .values()
            .filter(|game| game.rated && game.visitors.contains(&Some(visitor.0)))
            .count();
        let counted = store
            .rating(&spec, &Subject::Visitor(*visitor))
            .unwrap()
            .map_or(0, |rating| rating.games);
        require(counted as usize == played, || {
            format!("{played} rated games changed a rating {counted} times")
        })
    })
}
