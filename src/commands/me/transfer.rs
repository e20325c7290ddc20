//! Carrying an identity to another device.

use std::io::{self, Write};

use cupmachine_client::{Connection, IdentityLink, Profile};
use cupmachine_protocol::{Request, Welcome};
use serde_json::json;

use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::{Output, note};
use crate::sharing;

pub async fn export(profile: &Profile, output: Output) -> anyhow::Result<()> {
    let (_, Welcome { token, .. }) = Connection::as_visitor(profile).await?;
    if output.json {
        return Ok(output.object(&json!({ "token": token }))?);
    }
    note("Whoever has this token is you. On the other device, run: cupmachine me import TOKEN");
    Ok(output.say(token)?)
}

pub async fn link(profile: &Profile, output: Output) -> anyhow::Result<()> {
    let (connection, Welcome { token, .. }) = Connection::as_visitor(profile).await?;
    let server = connection.link_server().clone();
    let warning = server.link_warning();
    let link = IdentityLink { server, token, host_keys: profile.keyring.host_keys()? }.to_string();
    if output.json {
        return Ok(output.object(&json!({ "link": link }))?);
    }
    note("Whoever has this link is you, and hosts your rooms. Show it to nobody.");
    note("Open it in your other browser, or give it to `cupmachine me import`.");
    if let Some(warning) = warning {
        note(warning);
    }
    if cupmachine_client::screen::is_available() {
        write!(io::stdout(), "{}", sharing::picture(&link))?;
    }
    Ok(output.say(link)?)
}

pub async fn import(typed: &str, remote: &Remote) -> anyhow::Result<(Welcome, Profile)> {
    let (profile, token, host_keys) = match IdentityLink::parse(typed) {
        Some(link) => (remote.profile_at(link.server), link.token, link.host_keys),
        None => (remote.profile()?, typed.to_owned(), Vec::new()),
    };
    let mut connection = Connection::open(&profile).await?;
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
    for (room, key) in host_keys {
        profile.keyring.set_host_key(&room, Some(&key))?;
    }
    Ok((welcome, profile))
}
