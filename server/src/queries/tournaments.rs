//! A room's tournaments, as they are stored.

use cupmachine_protocol::{Reply, Tournament};

use crate::common::{Refusal, RoomId};
use crate::room::standings::{listing, tournament, unknown};
use crate::runner::Services;
use crate::store::wire;

/// A tournament of a room or, without an id, its latest.
pub async fn read(
    services: &Services,
    room: RoomId,
    id: Option<u64>,
) -> Result<Tournament, Refusal> {
    let found = services.read(move |store| {
        Ok(store.tournament(room, id)?.map(|sheet| tournament(&sheet.row, &sheet.pairings)))
    });
    found.await?.ok_or_else(|| unknown(id))
}

/// A page of a room's tournaments, newest first.
pub async fn list(
    services: &Services,
    room: RoomId,
    before: Option<u64>,
    limit: Option<u32>,
) -> Result<Reply, Refusal> {
    let (size, before) = (wire::page_size(limit), before.unwrap_or(u64::MAX));
    let mut rows = services.read(move |store| store.tournaments(room, before, size + 1)).await?;
    let next = wire::cut_page(&mut rows, size, |row| row.id);
    Ok(Reply::Tournaments { tournaments: rows.iter().map(listing).collect(), next })
}
