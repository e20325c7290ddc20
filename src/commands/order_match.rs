use std::time::Duration;

use cupmachine_client::plain::{self, Console};
use cupmachine_client::{RoomLink, new_key};
use cupmachine_protocol::{Follow, NewMatch, topic};

use crate::online::Remote;
use crate::output::Output;

/// Have the server play two agents or machines, for all to watch
///
/// The machine learns from a match only if the room's host orders it, and from one against a
/// borrowed machine only with --teach.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Who moves first: an agent such as hard, machine, its past self machine@200, or room:NAME[@200]
    #[arg(value_name = "A")]
    first: String,

    /// Who moves second. Leave it out in a one-player game
    #[arg(value_name = "B")]
    second: Option<String>,

    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u32,

    /// The pause before each move; 500ms suits watching
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "0")]
    pace: Duration,

    /// Swap the seats after each game
    #[arg(long)]
    swap: bool,

    /// Count the games towards both players' ratings
    #[arg(long)]
    rated: bool,

    /// As the host, have the machine learn even from a borrowed machine
    #[arg(long)]
    teach: bool,

    /// Have the machine learn nothing from it
    #[arg(long, conflicts_with = "teach")]
    no_teach: bool,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let order = NewMatch {
        key: new_key(),
        players: [arguments.first].into_iter().chain(arguments.second).collect(),
        games: arguments.games,
        pace_ms: arguments.pace.as_millis().try_into().unwrap_or(u32::MAX),
        swap: arguments.swap,
        rated: arguments.rated,
    };
    let teach = (arguments.teach || arguments.no_teach).then_some(arguments.teach);
    let follow = Follow::topics(if output.json { &[] } else { &[topic::COMMENTARY] });
    let (session, snapshot) = remote.stay(&arguments.room, None, follow).await?;
    Ok(plain::run_teaching_match(
        session,
        snapshot,
        order,
        teach,
        Console::new(output.json),
        crate::interrupt::awaited()?,
    )
    .await?)
}
