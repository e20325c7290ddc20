//! What anyone may read of a listed room without entering it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use cupmachine_protocol::{
    ClientMessage, Extended, Reply, Request, ServerMessage, Subprotocol, code,
};
use tokio::sync::oneshot;
use tokio::time::timeout_at;

use crate::cluster::{Cluster, Introduction, Link};
use crate::common::Refusal;
use crate::common::names;
use crate::runner::{self, Mail, Services, directory};
use crate::store::RoomRow;

/// A page of a machine's cups, as they are now or were after a lesson.
#[derive(Clone, Copy, Debug)]
pub struct CupsWanted {
    pub lesson: Option<u64>,
    pub offset: Option<u32>,
    pub limit: Option<u32>,
}

/// An unlisted room is answered exactly like one that does not exist.
pub async fn find(services: &Services, typed: &str) -> Result<RoomRow, Refusal> {
    let name = names::tidy_room_name(typed);
    let found = services.read(move |store| store.room(&name)).await?;
    let row = found.filter(|row| !row.definition.unlisted).ok_or_else(|| {
        Refusal::new(code::UNKNOWN_ROOM, "no listed room has that name; /api/v1/rooms lists them")
    })?;
    if row.state.admitted.is_some() {
        return Err(Refusal::new(code::LOCKED, "that room is locked; ask its host to unlock it"));
    }
    Ok(row)
}

/// A machine that is learning is in memory on some node, and is read there. Rebuilding it from the
/// store would replay thousands of lessons after each new one.
pub async fn machine(
    services: &Arc<Services>,
    room: &str,
    wanted: CupsWanted,
    may_forward: bool,
) -> Result<Extended<Reply>, Refusal> {
    let row = find(services, room).await?;
    let (id, name) = (row.id, &row.definition.name);
    let live = match &services.cluster {
        _ if wanted.lesson.is_some() => None,
        _ if services.directory.has(name) => ask_room(services, name, wanted).await,
        Some(cluster) if may_forward => ask_owner(cluster, name, wanted).await,
        _ => None,
    };
    if let Some(page) = live {
        return Ok(page);
    }
    let lesson = match wanted.lesson {
        Some(lesson) => lesson,
        None => services.read(move |store| store.last_lesson(id)).await?,
    };
    Ok(services
        .past_machines
        .after(services, row, lesson)
        .await?
        .view()
        .page(wanted.offset, wanted.limit))
}

async fn ask_room(
    services: &Arc<Services>,
    room: &str,
    CupsWanted { offset, limit, .. }: CupsWanted,
) -> Option<Extended<Reply>> {
    let (inbox, (page, answered)) = (directory::open(services, room), oneshot::channel());
    inbox.send(Mail::Machine { offset, limit, page }).await.ok()?;
    runner::sync(&inbox).await.ok()?;
    answered.await.ok()
}

/// `None` if no other node has the room, or if that node is too old for the request.
async fn ask_owner(
    cluster: &Cluster,
    room: &str,
    CupsWanted { offset, limit, .. }: CupsWanted,
) -> Option<Extended<Reply>> {
    let (own, name) = (cluster.term().ok()?.node, room.to_owned());
    let owner = cluster.ask(move |store| store.owner(&name)).await.ok()?;
    let owner = owner.filter(|owner| owner.id != own)?;
    let request = ClientMessage { id: 0, request: Request::GetMachine { offset, limit } };
    let request = Extended::with(request, |extras| extras.room = Some(room.to_owned()));
    let nobody = Introduction { address: Ipv4Addr::UNSPECIFIED.into(), operator_hash: None };
    let asking = Link::ask(cluster, &owner, (nobody, None), Subprotocol::JsonV1_1, request);
    let (.., Extended { message, extras }) =
        timeout_at(cluster.attempts().deadline, asking).await.ok()??;
    let ServerMessage::Reply { body, .. } = message else { return None };
    Some(Extended { message: body, extras })
}
