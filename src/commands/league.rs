use cupmachine_client::narration::league;
use cupmachine_client::{ClientError, screen};
use cupmachine_protocol::{Reply, Request};
use serde_json::json;

use super::leaderboard::connect_for;
use crate::online::Remote;
use crate::output::Output;

const USUAL_WIDTH: usize = 100;

/// Rank the listed rooms' machines by their games against each other
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, or a room that plays it
    game: String,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, game) = connect_for(&arguments.game, remote).await?;
    let Reply::League(table) = connection.request(Request::GetLeague { game: Some(game) }).await?
    else {
        return Err(ClientError::Unexpected.into());
    };
    if !output.json {
        return Ok(
            output.lines(league(&table, screen::size().map_or(USUAL_WIDTH, |(width, _)| width)))?
        );
    }
    for (entrant, lessons) in table.entrants.iter().zip(&table.lessons) {
        let [wins, draws, losses] = entrant.total;
        output.object(&json!({
            "rank": entrant.rank,
            "room": entrant.name,
            "lessons": lessons,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "elo": entrant.elo,
        }))?;
    }
    Ok(())
}
