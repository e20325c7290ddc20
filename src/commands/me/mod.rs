mod agenda;
mod transfer;

use cupmachine_client::{ClientError, Connection, Profile};
use cupmachine_protocol::{Reply, Request, Welcome};
use serde_json::json;

use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::Output;
use agenda::Part;

/// Show who you are and your games, change your name, move to another device, or leave
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List your games in progress in all rooms, and whose turn it is
    Games,
    /// List the invitations and challenges that you have made or been sent
    Offers,
    /// Change the name that others see
    Rename { name: String },
    /// Print your secret token, for `me import` on another device
    Export,
    /// Print a secret link and its QR code, which make another device you, with the rooms that you host
    Link,
    /// Become the visitor whose token or link this is
    Import { token: String },
    /// Delete your name and ratings, and resign your games. Finished games and lessons stay, without your name
    Delete {
        /// Confirm it: this cannot be undone
        #[arg(long)]
        yes: bool,
    },
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let profile = remote.profile()?;
    match arguments.action {
        None => introduce(&Connection::as_visitor(&profile).await?.1, &profile, output),
        Some(Action::Rename { name }) => match Connection::as_visitor(&profile)
            .await?
            .0
            .request(Request::Rename { name })
            .await?
        {
            Reply::Welcome(welcome) => introduce(&welcome, &profile, output),
            _ => Err(ClientError::Unexpected.into()),
        },
        Some(Action::Games) => agenda::run(Part::Games, &profile, output).await,
        Some(Action::Offers) => agenda::run(Part::Offers, &profile, output).await,
        Some(Action::Export) => transfer::export(&profile, output).await,
        Some(Action::Link) => transfer::link(&profile, output).await,
        Some(Action::Import { token }) => {
            let (welcome, profile) = transfer::import(&token, remote).await?;
            introduce(&welcome, &profile, output)
        }
        Some(Action::Delete { yes: false }) => {
            Err(bad_input("this deletes your name and ratings for good; add --yes to go ahead"))
        }
        Some(Action::Delete { yes: true }) => {
            Connection::as_visitor(&profile).await?.0.request(Request::Forget {}).await?;
            profile.keyring.set_token(None)?;
            Ok(if output.json {
                output.object(&json!({ "deleted": true }))
            } else {
                output.say("Your data is deleted.")
            }?)
        }
    }
}

fn introduce(welcome: &Welcome, profile: &Profile, output: Output) -> anyhow::Result<()> {
    if output.json {
        return Ok(output.object(&json!({ "name": welcome.name, "visitor": welcome.visitor }))?);
    }
    Ok(output.say(format!(
        "You are {}, visitor {} on {}.",
        welcome.name, welcome.visitor, profile.server
    ))?)
}
