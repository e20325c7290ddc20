use cupmachine_client::RoomLink;
use cupmachine_client::screen::{self, Opening};

use super::quick;
use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  cupmachine lobby                                  on this machine, serving if nothing else does
  cupmachine lobby reversi --server example.org --name ada
  cupmachine lobby https://example.org/r/class";

/// Open the full screen on a server's rooms, people, tables, games and ratings
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The room to start in, by name or link
    #[arg(default_value = quick::ROOM)]
    room: RoomLink,

    /// The name that others see, from now on
    #[arg(long)]
    name: Option<String>,
}

pub async fn run(
    Arguments { room, name }: Arguments,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    if !output.full_screen {
        return Err(bad_input(
            "the lobby needs a terminal's full screen; in lines, use the commands rooms, who, games, leaderboard and play",
        ));
    }
    let linked = room.server.clone();
    let visit = |server| async move {
        let room = RoomLink { server: Some(server), ..room };
        let (session, snapshot) = remote.stay(&room, name, screen::follow(None)).await?;
        Ok(output.lines(screen::run(session, snapshot, Opening::Lobby).await?)?)
    };
    match linked {
        Some(server) => visit(server).await,
        None => quick::with_a_server(remote, visit).await,
    }
}
