use cupmachine_protocol::{Entrant, Request, Tournament};

use super::{Which, standings, tournament_in};
use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Control {
    /// Withdraw from a tournament that has not started
    Leave(Which),
    /// Close the list of entrants and start the games
    Start {
        #[command(flatten)]
        which: Which,

        /// In a gauntlet, who meets all the others [default: the first entrant]
        #[arg(long, value_name = "NAME")]
        champion: Option<String>,
    },
    /// End a tournament now, keeping its results so far
    Cancel(Which),
}

pub(super) async fn run(control: Control, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (Control::Leave(which) | Control::Start { which, .. } | Control::Cancel(which)) = &control;
    let (mut connection, tournament) = which.visit(remote).await?;
    let id = tournament.id;
    let request = match control {
        Control::Leave(_) => Request::LeaveTournament { id },
        Control::Start { champion, .. } => {
            let champion = champion.map(|name| entrant_named(&name, &tournament)).transpose()?;
            Request::StartTournament { id, champion }
        }
        Control::Cancel(_) => Request::CancelTournament { id },
    };
    Ok(standings::show(&tournament_in(connection.request(request).await?)?, output)?)
}

/// The first to have entered under that name.
fn entrant_named(typed: &str, tournament: &Tournament) -> anyhow::Result<u32> {
    let is_it = |entrant: &&Entrant| entrant.name.to_lowercase() == typed.trim().to_lowercase();
    tournament.entrants.iter().find(is_it).map(|entrant| entrant.number).ok_or_else(|| {
        let names: Vec<&str> = tournament.entrants.iter().map(|entrant| &*entrant.name).collect();
        bad_input(format!("no entrant is called '{typed}'; choose from {}", names.join(", ")))
    })
}
