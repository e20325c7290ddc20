use cupmachine_client::narration::clock_in_words;
use cupmachine_client::text::{Line, counted};
use cupmachine_client::{RoomLink, plain};
use cupmachine_protocol::{Visitor, topic};

use crate::figures::table;
use crate::online::Remote;
use crate::output::Output;

/// Show who is in a room, who waits for an opponent, and the games in progress
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (connection, mut snapshot) = remote.visit(&arguments.room, &[topic::PRESENCE]).await?;
    let presence = snapshot.presence.take().unwrap_or_default();
    if output.json {
        return Ok(output.object(&presence)?);
    }
    let room = &snapshot.room.name;
    let (visitors, games) =
        (counted(presence.visitor_count, "visitor"), counted(presence.table_count, "game"));
    output
        .say(format!("Room {room} has {visitors}, you among them, and {games} in progress.\n"))?;
    let row = |visitor: &Visitor| {
        let rating = visitor.rating.map_or("-".to_owned(), |rating| format!("{:.0}", rating.value));
        [visitor.name.clone(), rating, visitor.id.to_string()]
    };
    output.lines(table(
        ["visitor", ">rating", ">number"],
        &presence.visitors.iter().map(row).collect::<Vec<_>>(),
    ))?;

    let server = connection.link_server();
    for seek in &presence.seeks {
        let rated = if seek.terms.rated { ", rated" } else { "" };
        output.say(format!(
            "\n{} waits for an opponent ({}{rated}):",
            seek.from.name,
            clock_in_words(seek.terms.clock)
        ))?;
        output.say(format!("  cupmachine play '{}'", server.invitation_link(room, &seek.id)))?;
    }
    let narrator = plain::narrator(&snapshot, output.look)?;
    let gap = presence.tables.first().map(|_| Line::default());
    Ok(output.lines(
        gap.into_iter().chain(presence.tables.iter().map(|table| narrator.opening(table))),
    )?)
}
