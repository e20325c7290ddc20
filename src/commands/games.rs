use std::io;

use cupmachine_client::{ClientError, RoomLink, plain};
use cupmachine_engine::records;
use cupmachine_protocol::{Record, Reply, Request, TableId};
use serde_json::json;

use crate::online::Remote;
use crate::output::Output;
use crate::record_format::RecordFormat;

/// List a room's finished games, newest first
///
/// With --json or --export they are records that `replay` reads.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Only this game
    #[arg(conflicts_with_all = ["mine", "all"])]
    id: Option<TableId>,

    /// Only the games that you played or ordered
    #[arg(long)]
    mine: bool,

    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    /// List them all
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// Print them in this format
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    export: Option<RecordFormat>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    let narrator = plain::narrator(&snapshot, output.look)?;
    let show = |record: &Record| match arguments.export {
        Some(format) => {
            let checked = records::Record::check(json!(record)).map_err(io::Error::other)?;
            format.print(&checked, output)
        }
        None if output.json => output.object(record),
        None => output.lines([narrator.record(record)]),
    };
    if let Some(id) = arguments.id {
        let Reply::Game(record) = connection.request(Request::GetGame { id }).await? else {
            return Err(ClientError::Unexpected.into());
        };
        return Ok(show(&record)?);
    }
    let (mut wanted, mut before) = (if arguments.all { u32::MAX } else { arguments.limit }, None);
    loop {
        let request =
            Request::ListGames { after: None, before, limit: Some(wanted), mine: arguments.mine };
        let Reply::Games { games, next } = connection.request(request).await? else {
            return Err(ClientError::Unexpected.into());
        };
        if games.is_empty() && !output.json && arguments.export.is_none() {
            output.say(if arguments.mine {
                "You have finished no game here yet."
            } else {
                "No game has finished here yet."
            })?;
        }
        games.iter().try_for_each(show)?;
        (wanted, before) = (wanted.saturating_sub(games.len() as u32), next);
        if wanted == 0 || before.is_none() {
            return Ok(());
        }
    }
}
