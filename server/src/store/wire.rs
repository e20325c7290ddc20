//! Stored types as the wire shows them, and back.

use cupmachine_engine::{AnyGame, Game, GameInfo, Playthrough, Turn};
use cupmachine_protocol::{
    Annotation, Balls, Cup, Extended, Invitation, Level, MoveEffect, Ply, Rating, RatingChange,
    Record, RoomLevel, Seek, Standing, Summary, Terms, TestResult, TimeControl, Visitor, code,
    invitation, player,
};

use crate::common::Refusal;
use crate::common::names::FORGOTTEN_NAME;
use crate::store::*;

const DEFAULT_PAGE: u32 = 100;
const LARGEST_PAGE: u32 = 500;

/// How many entries a page holds, given what the client asked for.
pub fn page_size(limit: Option<u32>) -> u32 {
    limit.unwrap_or(DEFAULT_PAGE).clamp(1, LARGEST_PAGE)
}

/// Cuts a list that was read one entry past the page, and says where the next page starts.
pub fn cut_page<T, C>(entries: &mut Vec<T>, size: u32, cursor: impl FnOnce(&T) -> C) -> Option<C> {
    let has_more = entries.len() > size as usize;
    entries.truncate(size as usize);
    entries.last().filter(|_| has_more).map(cursor)
}

pub fn record(game_spec: &str, game: &GameRow) -> Record {
    let setup = &game.table.setup;
    Record {
        id: game.table.id.0,
        number: game.number,
        game: game_spec.to_owned(),
        players: setup.players.iter().map(|player| name(player).to_owned()).collect(),
        visitors: setup.players.iter().map(|player| player.visitor().map(|id| id.0)).collect(),
        moves: game.table.progress.moves.split_whitespace().map(str::to_owned).collect(),
        movers: game.result.movers.clone(),
        position: game.result.position.clone(),
        left: game.result.left.clone(),
        score: game.result.score,
        winner: game.result.winner,
        ending: game.result.ending.to_string(),
        lesson: game.lesson,
        no_lesson: game.no_lesson.map(|reason| reason.to_string()),
        rated: setup.rated,
        assisted: game.table.progress.assisted,
        match_id: setup.order.as_ref().map(|order| order.id.0),
        finished_at_ms: game.finished_at_ms,
    }
}

pub fn summary(game: &GameRow) -> Summary {
    let (TableRow { setup, progress, .. }, result) = (&game.table, &game.result);
    let left_ms = |seat: u8| {
        let is_timed = kind(setup.players.get(usize::from(seat))?) == player::VISITOR;
        let ran_out = result.ending == Ending::Timeout && result.winner != Some(seat);
        let left_ms = if ran_out { 0 } else { progress.left_ms[usize::from(seat)] };
        (is_timed && setup.clock.is_some()).then_some(left_ms)
    };
    Summary {
        clock: setup.clock.map(time_control),
        left_ms: [0, 1].map(left_ms),
        ratings: game.ratings.map(rating_changes).unwrap_or_default(),
        one_screen: setup.one_screen,
    }
}

/// A message about a finished game, with its summary unless that is empty.
pub fn with_summary<M>(message: M, game: &GameRow) -> Extended<M> {
    match summary(game) {
        empty if empty == Summary::default() => message.into(),
        summary => Extended::with(message, |extras| extras.summary = Some(summary)),
    }
}

pub fn seek(row: &InvitationRow) -> Seek {
    Seek {
        id: row.id.to_string(),
        from: visitor(&row.from),
        to: row.invitee().map(|to| to.0),
        terms: Terms { seat: row.seat, clock: row.clock.map(time_control), rated: row.rated },
        rematch_of: row.rematch_of.map(|table| table.0),
    }
}

pub fn invitation(room: &RoomDefinition, row: &InvitationRow) -> Invitation {
    let Seek { id, from, terms, rematch_of, .. } = seek(row);
    let kind = match (row.rematch_of, &row.to, row.lapses_at_ms) {
        (Some(_), ..) => invitation::REMATCH,
        (_, Some(_), _) => invitation::CHALLENGE,
        (.., Some(_)) => invitation::LINK,
        _ => invitation::SEEK,
    };
    Invitation {
        id,
        kind: kind.to_owned(),
        room: room.name.clone(),
        game: AnyGame::short_spec(&room.game),
        from,
        to: row.to.as_ref().map(visitor),
        terms,
        rematch_of,
        declined: row.state == InvitationState::Declined,
        table: if let InvitationState::Taken(table) = row.state { Some(table.0) } else { None },
        lapses_at_ms: row.lapses_at_ms,
    }
}

pub fn closed_invitation() -> Refusal {
    Refusal::new(
        code::UNKNOWN_SEEK,
        "that invitation is not open: it was taken or withdrawn, or has lapsed; ask for a new one",
    )
}

fn visitor(party: &Party) -> Visitor {
    Visitor { id: party.id.0, name: party.name.clone(), rating: party.rating.map(shown_rating) }
}

/// The annotations of a game, without those that the visitor's opponent made for the spectators.
pub fn annotations(setup: &Setup, all: &[AnnotationRow], reader: VisitorId) -> Vec<Annotation> {
    let own_seat = setup.players.iter().position(|player| player.visitor() == Some(reader));
    let is_opponents = |row: &&AnnotationRow| {
        row.seat.zip(own_seat).is_some_and(|(seat, own)| usize::from(seat) != own)
    };
    all.iter().filter(|row| !is_opponents(row)).map(AnnotationRow::view).collect()
}

pub fn plies(played: &Playthrough) -> Vec<Ply> {
    let game = played.game();
    let plies = played.turns().iter().map(|turn| Ply {
        seat: turn.mover.number(),
        before: game.position_text(&turn.before),
        score_before: game.score(&turn.before),
        effects: effects(game, turn),
    });
    plies.collect()
}

pub fn name(player: &Player) -> &str {
    match player {
        Player::Visitor { name, .. } | Player::Agent(name) => name,
        Player::Machine => player::MACHINE,
        Player::Borrowed(loan) => &loan.name,
        Player::Forgotten => FORGOTTEN_NAME,
    }
}

pub fn kind(player: &Player) -> &'static str {
    match player {
        Player::Visitor { .. } | Player::Forgotten => player::VISITOR,
        // To clients, a player of the kind `machine` is the one that learns.
        Player::Agent(_) | Player::Borrowed(_) => player::AGENT,
        Player::Machine => player::MACHINE,
    }
}

pub fn standing(row: StandingRow) -> Standing {
    let (kind, visitor) = match row.subject {
        Subject::Visitor(id) => (player::VISITOR, Some(id.0)),
        Subject::Agent(_) => (player::AGENT, None),
        Subject::Machine(_) => (player::MACHINE, None),
    };
    Standing { kind: kind.to_owned(), name: row.name, visitor, rating: rating(row.rating) }
}

pub fn level(LevelRow { lesson, rungs, rating, words, record }: LevelRow) -> Level {
    let result = |(against, [wins, draws, losses]): (String, [u32; 3])| TestResult {
        against,
        wins,
        draws,
        losses,
    };
    Level { lesson, rungs, rating, words, record: record.into_iter().map(result).collect() }
}

pub fn room_levels(rows: Vec<(String, LevelRow)>) -> Vec<RoomLevel> {
    rows.into_iter().map(|(room, row)| RoomLevel { room, level: level(row) }).collect()
}

pub fn rating(row: RatingRow) -> Rating {
    Rating { value: row.value, deviation: row.deviation, games: row.games }
}

pub fn shown_rating(ShownRating { value, deviation, games }: ShownRating) -> Rating {
    Rating { value, deviation, games }
}

pub fn rating_to_store(Rating { value, deviation, games }: Rating) -> ShownRating {
    ShownRating { value, deviation, games }
}

pub fn rating_changes(changes: RatingChanges) -> Vec<RatingChange> {
    let ratings = changes.into_iter().map(|change| change.map(shown_rating));
    ratings.map(|[before, after]| RatingChange { before, after }).collect()
}

pub fn time_control(clock: ClockRow) -> TimeControl {
    match clock.increment_ms {
        Some(increment_ms) => TimeControl::Total { start_ms: clock.start_ms, increment_ms },
        None => TimeControl::EachMove { limit_ms: clock.start_ms },
    }
}

pub fn clock_row(control: TimeControl) -> ClockRow {
    match control {
        TimeControl::Total { start_ms, increment_ms } => {
            ClockRow { start_ms, increment_ms: Some(increment_ms) }
        }
        TimeControl::EachMove { limit_ms } => ClockRow { start_ms: limit_ms, increment_ms: None },
    }
}

/// The cause goes to the log only: it may name the server's own files.
pub fn storage_failed(error: StoreError) -> Refusal {
    tracing::error!(%error, "the store failed");
    no_database()
}

pub fn no_database() -> Refusal {
    Refusal::new(
        code::STORAGE_FAILED,
        "the server cannot use its database just now; try again shortly, and any game will go on where it was",
    )
}

pub fn bad_spec(error: impl ToString) -> Refusal {
    Refusal::new(code::BAD_SPEC, error)
}

pub fn effects(game: &AnyGame, turn: &Turn) -> Vec<MoveEffect> {
    let effects = game.effects(&turn.before, turn.chosen).into_iter();
    effects
        .map(|effect| MoveEffect { kind: effect.name().to_owned(), count: effect.count() })
        .collect()
}

pub fn cup(game: &AnyGame, cup: &cupmachine_engine::machine::Cup) -> Cup {
    let balls = cup
        .balls
        .iter()
        .map(|(ball, count)| Balls { chosen: game.move_text(*ball), count: *count });
    Cup { position: game.position_text(&cup.position), balls: balls.collect() }
}
