use cupmachine_client::narration::rules_in_words;
use cupmachine_client::{ClientError, RoomLink};
use cupmachine_protocol::{Reply, Request, TournamentListing};

use crate::figures::table;
use crate::online::Remote;
use crate::output::Output;

/// List a room's tournaments, newest first
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, _) = remote.visit(&arguments.room, &[]).await?;
    let (mut all, mut before) = (Vec::new(), Some(u64::from(u32::MAX)));
    while before.is_some() {
        let page = connection.request(Request::ListTournaments { before, limit: None }).await?;
        let Reply::Tournaments { tournaments, next } = page else {
            return Err(ClientError::Unexpected.into());
        };
        all.extend(tournaments);
        before = next;
    }
    if output.json {
        all.iter().try_for_each(|listing| output.object(listing))?;
    } else if all.is_empty() {
        output.say("This room has had no tournament. Its host can create one.")?;
    } else {
        let rows: Vec<_> = all.into_iter().map(row).collect();
        output.lines(table([">Id", "State", ">Entrants", "Rules"], &rows))?;
    }
    Ok(())
}

fn row(TournamentListing { id, state, rules, entrants }: TournamentListing) -> [String; 4] {
    [id.to_string(), state, entrants.to_string(), rules_in_words(&rules)]
}
