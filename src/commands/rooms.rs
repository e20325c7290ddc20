use std::collections::BTreeMap;

use cupmachine_client::{ClientError, Connection};
use cupmachine_protocol::{Extended, Reply, Request, RoomListing};
use serde_json::json;

use crate::figures::{grouped, table};
use crate::online::Remote;
use crate::output::Output;

/// List the rooms
#[derive(Debug, clap::Args)]
pub struct Arguments {}

pub async fn run(_: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let mut connection = Connection::open(&remote.profile()?).await?;
    let (mut all, mut levels, mut after) = (Vec::new(), BTreeMap::new(), None);
    loop {
        let request = Request::ListRooms { after, limit: Some(500), live: false };
        let Extended { message: Reply::Rooms { rooms, next }, mut extras } =
            connection.request_extended(request.into()).await?
        else {
            return Err(ClientError::Unexpected.into());
        };
        all.extend(rooms);
        levels
            .extend(extras.machines.take().into_iter().flatten().map(|own| (own.room, own.level)));
        after = next;
        if after.is_none() {
            break;
        }
    }
    if output.json {
        return Ok(all.iter().try_for_each(|room| {
            let mut object = json!(room);
            object["level"] = json!(levels.get(&room.name));
            output.object(&object)
        })?);
    }
    let row = |RoomListing { name, game, rule, lessons, visitors, tables, seeks }| {
        let rating = levels.get(&name).and_then(|level| level.rating).filter(|_| lessons > 0);
        let level = rating.map(|rating| format!("{rating:.0}")).unwrap_or_default();
        [
            name,
            game,
            rule,
            grouped(lessons),
            level,
            grouped(visitors),
            grouped(tables),
            grouped(seeks),
        ]
    };
    let rows: Vec<_> = all.into_iter().map(row).collect();
    Ok(output.lines(table(
        ["room", "game", "rule", ">lessons", ">level", ">visitors", ">tables", ">waiting"],
        &rows,
    ))?)
}
