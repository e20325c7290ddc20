//! A visitor's games and offers in all rooms, read from the store so that no room is woken.

use cupmachine_engine::{AnyGame, Playthrough};
use cupmachine_protocol::{Agenda, GameInProgress, Reply};

use crate::common::Refusal;
use crate::common::time::system_time_ms;
use crate::runner::Services;
use crate::store::*;

pub async fn of_visitor(services: &Services, visitor: VisitorId) -> Result<Reply, Refusal> {
    let read = move |store: &Store| {
        let (mut agenda, date_ms) = (Agenda::default(), system_time_ms());
        for RoomAgenda { room, tables, invitations } in store.agenda(visitor, date_ms)? {
            let room = room.definition;
            agenda.offers.extend(invitations.iter().map(|row| wire::invitation(&room, row)));
            let game: AnyGame =
                room.game.parse().map_err(|cause| StoreError::damaged("room", cause))?;
            for table in &tables {
                agenda.games.push(in_progress(&room, &game, table, visitor, date_ms)?);
            }
        }
        let urgency = |game: &GameInProgress| game.away_ms.or(game.left_ms).unwrap_or(0);
        agenda.games.sort_by_key(|game| (!game.your_turn, urgency(game)));
        Ok(Reply::Agenda(agenda))
    };
    services.read(read).await
}

/// The terms of a stored offer, for whoever has its id.
pub async fn invitation(services: &Services, room: RoomRow, typed: &str) -> Result<Reply, Refusal> {
    let id = SeekId::parse(typed).ok_or_else(wire::closed_invitation)?;
    let row = services.read(move |store| store.invitation(room.id, id, system_time_ms())).await?;
    let row = row.filter(|row| row.state != InvitationState::Declined);
    let invitation = wire::invitation(&room.definition, &row.ok_or_else(wire::closed_invitation)?);
    Ok(Reply::Invitation(Box::new(invitation)))
}

fn in_progress(
    room: &RoomDefinition,
    game: &AnyGame,
    TableRow { id, setup, progress }: &TableRow,
    visitor: VisitorId,
    date_ms: u64,
) -> StoreResult<GameInProgress> {
    let played = Playthrough::replay(game.clone(), progress.moves.split_whitespace())
        .map_err(|cause| StoreError::damaged("game", cause))?;
    let is_own = |seat: &usize| setup.players.get(*seat).and_then(Player::visitor) == Some(visitor);
    let to_move = played.mover().map(|seat| seat.index()).filter(is_own);
    let seat = to_move.or(setup.seat_of(visitor)).unwrap_or_default();
    let until = |date: u64| u32::try_from(date.saturating_sub(date_ms)).unwrap_or(u32::MAX);
    Ok(GameInProgress {
        room: room.name.clone(),
        game: AnyGame::short_spec(&room.game),
        table: id.0,
        seat: seat as u8,
        opponent: setup.players.get(1 - seat).map(|player| wire::name(player).to_owned()),
        your_turn: to_move.is_some(),
        moves: played.turns().len() as u32,
        rated: setup.rated,
        clock: setup.clock.map(wire::time_control),
        left_ms: progress.due_ms.filter(|_| setup.is_slow()).map(until),
        // A date that has passed was put off by a restart or a pause.
        away_ms: progress.back_by_ms[seat].map(until).filter(|left_ms| *left_ms > 0),
        waiting: progress.waiting,
    })
}
