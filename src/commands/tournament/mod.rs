mod control;
mod create;
mod export;
mod join;
mod list;
mod standings;

use cupmachine_client::{ClientError, Connection, RoomLink};
use cupmachine_protocol::{Reply, Request, Tournament};

use crate::online::Remote;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  cupmachine tournament create class --move 700ms --player medium
  cupmachine tournament join class --name Ana --agent 'exec:./my-bot'
  cupmachine tournament start class
  cupmachine tournament standings class --live";

/// Hold or join a tournament of bots, people, agents and machines
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    Create(create::Arguments),
    Join(join::Arguments),
    #[command(flatten)]
    Control(control::Control),
    Standings(standings::Arguments),
    Export(export::Arguments),
    List(list::Arguments),
}

/// One tournament of a room.
#[derive(Debug, clap::Args)]
struct Which {
    /// The room's name or link
    room: RoomLink,

    /// The tournament's number in its room [default: the latest]
    #[arg(long, value_name = "N")]
    id: Option<u64>,
}

impl Which {
    fn request(&self) -> Request {
        Request::GetTournament { id: self.id }
    }

    async fn visit(&self, remote: &Remote) -> anyhow::Result<(Connection, Tournament)> {
        let (mut connection, _) = remote.visit(&self.room, &[]).await?;
        let tournament = tournament_in(connection.request(self.request()).await?)?;
        Ok((connection, tournament))
    }
}

fn tournament_in(reply: Reply) -> Result<Tournament, ClientError> {
    match reply {
        Reply::Tournament(tournament) => Ok(*tournament),
        _ => Err(ClientError::Unexpected),
    }
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    match arguments.action {
        Action::Create(arguments) => create::run(arguments, output, remote).await,
        Action::Join(arguments) => join::run(arguments, output, remote).await,
        Action::Control(control) => control::run(control, output, remote).await,
        Action::Standings(arguments) => standings::run(arguments, output, remote).await,
        Action::Export(arguments) => export::run(arguments, output, remote).await,
        Action::List(arguments) => list::run(arguments, output, remote).await,
    }
}
