use cupmachine_client::{ClientError, RoomLink};
use cupmachine_protocol::{BestResult, Reply, Request};

use crate::figures::table;
use crate::online::Remote;
use crate::output::Output;

/// Show a room's best results: fewest pegs, then solved, then unaided, then fewest moves
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    #[arg(default_value = "pegs")]
    room: RoomLink,

    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=500))]
    limit: u32,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    super::problem::parse_game(&snapshot.room.game)?;
    let request = Request::BestResults { limit: Some(arguments.limit) };
    let Reply::BestResults { results } = connection.request(request).await? else {
        return Err(ClientError::Unexpected.into());
    };
    if output.json {
        return Ok(results.iter().try_for_each(|result| output.object(result))?);
    }
    if results.is_empty() {
        return Ok(output.say("Nobody has played to the end here yet.")?);
    }
    let row = |(place, BestResult { pegs, moves, record }): (u32, BestResult)| {
        let [solved, helped] = [record.winner.is_some(), record.assisted]
            .map(|is| if is { "yes" } else { "no" }.to_owned());
        let [place, pegs, moves] = [place, pegs, moves].map(|number| number.to_string());
        [place, record.players.concat(), pegs, moves, solved, helped, record.id.to_string()]
    };
    let rows: Vec<_> = (1..).zip(results).map(row).collect();
    Ok(output.lines(table([">", "name", ">pegs", ">moves", "solved", "helped", ">game"], &rows))?)
}
