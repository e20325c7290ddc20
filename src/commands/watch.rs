use cupmachine_client::RoomLink;
use cupmachine_client::plain::{self, Console};
use cupmachine_client::screen::{self, Channel, Opening};
use cupmachine_protocol::{Follow, TableId, topic};

use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::{Output, note};

const EXAMPLES: &str = "\
Examples:
  cupmachine tv reversi                       there is always a game on
  cupmachine watch kalah --table 12           one game, to its end
  cupmachine watch sticks --json --games 5    the next five records";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The room's name or link, or the link of a match
    room: String,

    /// Stop once this many games have finished
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Watch only this game, to its end
    #[arg(long, value_name = "ID", conflicts_with = "games")]
    table: Option<TableId>,

    /// Watch only this match, to its end
    #[arg(long = "match", value_name = "ID", conflicts_with_all = ["games", "table"])]
    series: Option<u64>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    watch(arguments, Channel::Room, output, remote).await
}

pub async fn run_tv(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    watch(arguments, Channel::Tv, output, remote).await
}

async fn watch(
    Arguments { room, games, table, series }: Arguments,
    channel: Channel,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    let (series, room) =
        (series.or(RoomLink::match_in(&room)), room.parse::<RoomLink>().map_err(bad_input)?);
    if output.full_screen {
        let channel = table.map(Channel::Table).or(series.map(Channel::Match)).unwrap_or(channel);
        let (session, snapshot) = remote.stay(&room, None, screen::follow(Some(channel))).await?;
        let opening = Opening::Watch(channel, games);
        return Ok(output.lines(screen::run(session, snapshot, opening).await?)?);
    }
    let mut topics = if output.json { Vec::new() } else { vec![topic::CHAT, topic::COMMENTARY] };
    if let Some(id) = series.filter(|_| table.is_none()) {
        let follow = Follow { table: Some(id), ..Follow::topics(&[topic::COMMENTARY]) };
        let (session, snapshot) = remote.stay(&room, None, follow).await?;
        return Ok(plain::watch_match(session, snapshot, id, Console::new(output.json)).await?);
    }
    if table.is_none() {
        topics.push(topic::RESULTS);
        topics.extend((channel == Channel::Tv).then_some(topic::EXHIBITION));
        topics.extend(if output.json { &[][..] } else { &[topic::TV, topic::MACHINE] });
    }
    let (session, snapshot) =
        remote.stay(&room, None, Follow { table, ..Follow::topics(&topics) }).await?;
    if output.json {
        note(format!("Watching {}.", snapshot.room.name));
    }
    Ok(plain::watch(session, snapshot, table, games, Console::new(output.json)).await?)
}
