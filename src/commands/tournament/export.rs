use cupmachine_client::text::Line;
use cupmachine_client::{ClientError, Connection};
use cupmachine_protocol::{Reply, Request, TournamentGame};
use serde_json::{Value, json};

use super::Which;
use crate::online::Remote;
use crate::output::Output;

/// Print a tournament's standings as CSV, or its games as CSV or records
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    which: Which,

    /// One row a game, in place of the standings
    #[arg(long)]
    games: bool,

    /// One JSON record a game, as `replay` reads them, with the opening and the faults
    #[arg(long, conflicts_with = "games")]
    records: bool,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, tournament) = arguments.which.visit(remote).await?;
    let (id, games) = (tournament.id, arguments.games);
    let mut after = None;
    loop {
        let request = if arguments.records {
            Request::ListTournamentGames { id, after, limit: None }
        } else {
            Request::ExportTournament { id, games, after }
        };
        after = print_page(&mut connection, request, output).await?;
        if after.is_none() {
            return Ok(());
        }
    }
}

/// Answers where the next page starts.
async fn print_page(
    connection: &mut Connection,
    request: Request,
    output: Output,
) -> anyhow::Result<Option<u64>> {
    match connection.request(request).await? {
        Reply::Csv { text, next } if output.json => {
            output.object(&json!({ "csv": text })).map(|()| next)
        }
        Reply::Csv { text, next } => output.lines(text.lines().map(Line::plain)).map(|()| next),
        Reply::TournamentGames { games, next } => {
            games.iter().try_for_each(|game| output.object(&record(game))).map(|()| next)
        }
        _ => return Err(ClientError::Unexpected.into()),
    }
    .map_err(Into::into)
}

/// A room's record, with the tournament's fields beside its own.
fn record(game: &TournamentGame) -> Value {
    let TournamentGame { record, entrants, pair, opening, faults } = game;
    let mut object = json!(record);
    object["entrants"] = json!(entrants);
    object["pair"] = json!(pair);
    object["opening"] = json!(opening);
    object["faults"] = json!(faults);
    object
}
