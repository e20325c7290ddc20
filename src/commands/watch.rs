use cupmachine_client::RoomLink;
use cupmachine_client::plain::{self, Console};
use cupmachine_protocol::{Follow, TableId, topic};

use crate::online::Remote;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Stop once this many games have finished
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Watch only this game, to its end
    #[arg(long, value_name = "ID", conflicts_with = "games")]
    table: Option<TableId>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    watch(arguments, None, output, remote).await
}

pub async fn run_tv(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    watch(arguments, Some(topic::EXHIBITION), output, remote).await
}

async fn watch(
    Arguments { room, games, table }: Arguments,
    also: Option<&str>,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    let mut topics = if output.json { Vec::new() } else { vec![topic::CHAT] };
    if table.is_none() {
        topics.extend([topic::RESULTS].into_iter().chain(also));
        topics.extend(if output.json { &[][..] } else { &[topic::TV, topic::MACHINE] });
    }
    let (session, snapshot) =
        remote.stay(&room, None, Follow { table, ..Follow::topics(&topics) }).await?;
    if output.json {
        eprintln!("Watching {}.", snapshot.room.name);
    }
    Ok(plain::watch(session, snapshot, table, games, Console::new(output.json)).await?)
}
