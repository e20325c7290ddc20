use std::time::Duration;

use cupmachine_client::{RoomLink, new_key};
use cupmachine_protocol::{Extended, NewTournament, Request, tournament_format};

use super::{standings, tournament_in};
use crate::online::Remote;
use crate::output::Output;

/// Open a tournament in a room that you host, for visitors to join
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Enter an agent such as hard, or a frozen machine: machine[@LESSON] or room:NAME[@LESSON]. Repeat it for more
    #[arg(long = "player", value_name = "SPEC")]
    players: Vec<String>,

    /// Have one entrant meet all the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,

    /// Games in each pairing, an even number [default: 10]
    #[arg(long, value_name = "N")]
    games: Option<u32>,

    /// The limit on a move, such as 700ms [default: 1s]
    #[arg(long = "move", value_name = "TIME", value_parser = milliseconds)]
    move_ms: Option<u32>,

    /// The limit on each player's first move [default: 5s more]
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    first_move: Option<u32>,

    /// How long an entrant may be away from a game. At the end it has four times as long to return [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    wait: Option<u32>,

    /// What follows a late or illegal move: forfeit, or random to play one in its place [default: forfeit]
    #[arg(long, value_name = "WHAT")]
    on_fault: Option<String>,

    /// Random moves that start each pair of games [default: up to 4, by the game]
    #[arg(long, value_name = "N")]
    opening: Option<u32>,

    /// The pause before each move of an agent or a machine; 500ms suits watching
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    pace: Option<u32>,

    /// Make the openings, and the chance of agents and machines, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn milliseconds(typed: &str) -> Result<u32, humantime::DurationError> {
    let whole = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
    humantime::parse_duration(typed).map(whole)
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let wanted = NewTournament {
        key: new_key(),
        format: arguments.gauntlet.then(|| tournament_format::GAUNTLET.to_owned()),
        players: arguments.players,
        games_each: arguments.games,
        move_ms: arguments.move_ms,
        first_move_ms: arguments.first_move,
        wait_ms: arguments.wait,
        on_fault: arguments.on_fault,
        opening: arguments.opening,
        seed: arguments.seed,
    };
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    let request =
        Extended::with(Request::CreateTournament(wanted), |extras| extras.pace_ms = arguments.pace);
    let tournament = tournament_in(connection.request_extended(request).await?.message)?;
    standings::show(&tournament, output)?;
    if !output.json {
        let room = snapshot.room.name;
        output.say(format!("\nTo join it:   cupmachine tournament join {room}"))?;
        output.say(format!("To start it:  cupmachine tournament start {room}"))?;
    }
    Ok(())
}
