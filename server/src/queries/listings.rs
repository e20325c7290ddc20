//! Pages read straight from the store, the same for a socket and for HTTP.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Event, Extended, Record, Reply, RoomLevel, RoomListing, code};

use crate::common::Refusal;
use crate::runner::Services;
use crate::store::{GameFilter, GameRow, RoomDefinition, RoomId, RoomRow, TableId, Usage, wire};

const MACHINES_ON_A_LEADERBOARD: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct RoomPage {
    rooms: Vec<RoomListing>,
    /// The name to go on from.
    next: Option<String>,
    machines: Vec<RoomLevel>,
}

impl RoomPage {
    pub fn into_reply(self) -> Extended<Reply> {
        with_machines(Reply::Rooms { rooms: self.rooms, next: self.next }, self.machines)
    }

    pub fn into_event(self) -> Extended<Event> {
        with_machines(Event::Rooms { rooms: self.rooms, next: self.next }, self.machines)
    }
}

fn with_machines<M>(message: M, machines: Vec<RoomLevel>) -> Extended<M> {
    Extended::with(message, |extras| extras.machines = Some(machines).filter(|all| !all.is_empty()))
}

pub async fn rooms(services: &Services, after: String, size: u32) -> Result<RoomPage, Refusal> {
    let (rows, levels) = services
        .read(move |store| {
            Ok((store.listed_rooms(&after, size + 1)?, store.listed_levels(&after, size)?))
        })
        .await?;
    let mut shared = Vec::new();
    if let Some(cluster) = &services.cluster {
        let names = rows.iter().map(|(row, _)| row.definition.name.clone()).collect();
        shared = cluster.ask(|store| store.usage(names)).await?;
    }
    let listing = |(row, lessons): (RoomRow, u64)| {
        let RoomDefinition { name, game, rule, .. } = row.definition;
        let elsewhere = || shared.iter().find(|usage| usage.room == name).cloned();
        let Usage { visitors, tables, seeks, .. } =
            services.directory.usage_of(&name).or_else(elsewhere).unwrap_or_default();
        RoomListing {
            name,
            game: AnyGame::short_spec(&game),
            rule,
            lessons,
            visitors,
            tables,
            seeks,
        }
    };
    let mut rooms: Vec<RoomListing> = rows.into_iter().map(listing).collect();
    let next = wire::cut_page(&mut rooms, size, |room| room.name.clone());
    Ok(RoomPage { rooms, next, machines: wire::room_levels(levels) })
}

pub async fn leaderboard(
    services: &Services,
    game: &str,
    offset: Option<u32>,
    limit: Option<u32>,
) -> Result<Extended<Reply>, Refusal> {
    let (game, spelling) = AnyGame::with_spelling(game).map_err(wire::bad_spec)?;
    let (game, offset, size) = (game.spec(), offset.unwrap_or(0), wire::page_size(limit));
    let specs = [game.clone(), spelling];
    let (rows, levels) = services
        .read(move |store| {
            let levels = store.best_levels(&specs, MACHINES_ON_A_LEADERBOARD)?;
            Ok((store.leaderboard(&specs[0], offset, size + 1)?, levels))
        })
        .await?;
    let mut standings = rows.into_iter().map(wire::standing).collect();
    let next = wire::cut_page(&mut standings, size, |_| offset.saturating_add(size));
    Ok(with_machines(Reply::Leaderboard { game, standings, next }, wire::room_levels(levels)))
}

/// A page of `filter.limit` games, in a room whose game is `spec`.
pub async fn games(
    services: &Services,
    room: RoomId,
    spec: &str,
    filter: GameFilter,
) -> Result<Reply, Refusal> {
    let one_more = GameFilter { limit: filter.limit + 1, ..filter };
    let rows = services.read(move |store| store.games(room, one_more)).await?;
    let mut games: Vec<_> = rows.iter().map(|game| wire::record(spec, game)).collect();
    let next = wire::cut_page(&mut games, filter.limit, |game| game.number);
    Ok(Reply::Games { games, next })
}

pub async fn record(
    services: &Services,
    room: RoomId,
    spec: &str,
    id: TableId,
) -> Result<Extended<Box<Record>>, Refusal> {
    let game = game(services, room, id).await?;
    Ok(wire::with_summary(Box::new(wire::record(spec, &game)), &game))
}

pub async fn game(services: &Services, room: RoomId, id: TableId) -> Result<GameRow, Refusal> {
    let game = services.read(move |store| store.game(room, id)).await?;
    let unknown = || {
        Refusal::new(
            code::UNKNOWN_GAME,
            format!("this room has no finished game {id}; list its games to find one"),
        )
    };
    game.ok_or_else(unknown)
}
