use std::io::{self, Write};

use cupmachine_client::text::Line;
use cupmachine_client::{ClientError, RoomLink};
use cupmachine_protocol::{HostAction, Reply, Request};

use crate::online::Remote;
use crate::output::Output;

/// Print every lesson of the room's machine as CSV
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Begin with a byte order mark, without which Excel garbles accents
    #[arg(long, conflicts_with = "json")]
    excel: bool,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, _) = remote.visit(&arguments.room, &[]).await?;
    let mut after = None;
    loop {
        let Reply::Csv { text, next } =
            connection.request(Request::Host(HostAction::ExportLessons { after })).await?
        else {
            return Err(ClientError::Unexpected.into());
        };
        if output.json {
            output.object(&serde_json::json!({ "csv": text }))
        } else {
            if arguments.excel && after.is_none() {
                write!(io::stdout(), "\u{feff}")?;
            }
            output.lines(text.lines().map(Line::plain))
        }?;
        after = next;
        if after.is_none() {
            return Ok(());
        }
    }
}
