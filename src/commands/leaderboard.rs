use cupmachine_client::text::Line;
use cupmachine_client::{ClientError, Connection, RoomLink};
use cupmachine_engine::AnyGame;
use cupmachine_protocol::{Extended, Reply, Request, RoomLevel, Standing, player};

use crate::figures::{grouped, table};
use crate::game_spec;
use crate::online::Remote;
use crate::output::Output;

/// Show the best-rated visitors, agents and machines of a game
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, or a room that plays it
    game: String,

    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=500))]
    limit: u32,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, game) = connect_for(&arguments.game, remote).await?;
    let request = Request::Leaderboard { game, offset: None, limit: Some(arguments.limit) };
    let Extended { message: Reply::Leaderboard { game, standings, .. }, extras } =
        connection.request_extended(request.into()).await?
    else {
        return Err(ClientError::Unexpected.into());
    };
    if output.json {
        return Ok(standings.iter().try_for_each(|standing| output.object(standing))?);
    }
    if standings.is_empty() {
        let game = AnyGame::short_spec(&game);
        output.say(format!("Nobody has a rating in {game} yet. Play with --rated to get one."))?;
    } else {
        output.lines(standings_table(standings))?;
    }
    if let Some(machines) = &extras.machines {
        output.lines([Line::default()].into_iter().chain(machines_table(machines)))?;
    }
    Ok(())
}

/// A connection, and the spec of the game that a user has named by its spec or by a room.
pub async fn connect_for(typed: &str, remote: &Remote) -> anyhow::Result<(Connection, String)> {
    Ok(match game_spec::read(typed) {
        Ok(_) => (Connection::open(&remote.profile()?).await?, game_spec::for_server(typed)?),
        Err(error) if typed.contains(':') && !typed.contains("/r/") => {
            return Err(error);
        }
        Err(_) => {
            let (connection, snapshot) = remote.visit(&typed.parse::<RoomLink>()?, &[]).await?;
            (connection, snapshot.room.game)
        }
    })
}

fn machines_table(machines: &[RoomLevel]) -> Vec<Line> {
    let row = |RoomLevel { room, level }: &RoomLevel| {
        let rating = level.rating.map(|rating| format!("{rating:.0}")).unwrap_or_default();
        [room.clone(), grouped(level.lesson), rating, level.words.clone()]
    };
    let rows: Vec<_> = machines.iter().map(row).collect();
    table(["machine of room", ">lessons", ">tested rating", "level"], &rows)
}

fn standings_table(standings: Vec<Standing>) -> Vec<Line> {
    let row = |(place, Standing { kind, name, rating, .. }): (u32, Standing)| {
        let name = if kind == player::MACHINE { format!("of room {name}") } else { name };
        [
            place.to_string(),
            kind,
            name,
            format!("{:.0}", rating.value),
            format!("{:.0}", rating.deviation),
            grouped(rating.games),
        ]
    };
    let rows: Vec<_> = (1..).zip(standings).map(row).collect();
    table([">", "kind", "name", ">rating", ">deviation", ">games"], &rows)
}
