use cupmachine_client::{ClientError, Connection, Profile};
use cupmachine_protocol::{Reply, Request, Welcome};
use serde_json::json;

use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::{Output, note};

/// Show who you are, change your name, move to another device, or leave for good
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Change the name that others see
    Rename { name: String },
    /// Print your secret token, for `me import` on another device
    Export,
    /// Become the visitor whose token this is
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
        Some(Action::Export) => export(&profile, output).await,
        Some(Action::Import { token }) => import(token, &profile, output).await,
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

async fn export(profile: &Profile, output: Output) -> anyhow::Result<()> {
    let (_, Welcome { token, .. }) = Connection::as_visitor(profile).await?;
    if output.json {
        return Ok(output.object(&json!({ "token": token }))?);
    }
    note("Whoever has this token is you. On the other device, run: cupmachine me import TOKEN");
    Ok(output.say(token)?)
}

async fn import(token: String, profile: &Profile, output: Output) -> anyhow::Result<()> {
    let mut connection = Connection::open(profile).await?;
    let welcome = connection.hello(Some(token), None).await?;
    if welcome.first_visit {
        connection.request(Request::Forget {}).await?;
        return Err(bad_input(format!(
            "{} knows no visitor with that token; copy it again, and check --server",
            profile.server
        )));
    }
    if let Ok(Some(former)) =
        profile.keyring.token().map(|token| token.filter(|former| *former != welcome.token))
    {
        note(format!("To be who you were before: cupmachine me import {former}"));
    }
    profile.keyring.set_token(Some(&welcome.token))?;
    introduce(&welcome, profile, output)
}
