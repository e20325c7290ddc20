use cupmachine_client::{ClientError, Connection};
use cupmachine_protocol::{Reply, Request, RoomListing};

use crate::figures::{grouped, table};
use crate::online::Remote;
use crate::output::Output;

/// List the rooms
#[derive(Debug, clap::Args)]
pub struct Arguments {}

pub async fn run(_: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let mut connection = Connection::open(&remote.profile()?).await?;
    let (mut all, mut after) = (Vec::new(), None);
    loop {
        let Reply::Rooms { rooms, next } =
            connection.request(Request::ListRooms { after, limit: Some(500), live: false }).await?
        else {
            return Err(ClientError::Unexpected.into());
        };
        all.extend(rooms);
        after = next;
        if after.is_none() {
            break;
        }
    }
    if output.json {
        return Ok(all.iter().try_for_each(|room| output.object(room))?);
    }
    let row = |RoomListing { name, game, rule, lessons, visitors, tables, seeks }| {
        [name, game, rule, grouped(lessons), grouped(visitors), grouped(tables), grouped(seeks)]
    };
    let rows: Vec<_> = all.into_iter().map(row).collect();
    Ok(output.lines(table(
        ["room", "game", "rule", ">lessons", ">visitors", ">tables", ">waiting"],
        &rows,
    ))?)
}
