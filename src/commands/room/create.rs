use cupmachine_client::{ClientError, Session, new_key};
use cupmachine_protocol::{NewRoom, Reply, Request};
use serde_json::json;

use crate::online::Remote;
use crate::output::Output;

/// Make a room with a new machine, and become its host
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Letters, digits, - and _
    name: String,

    /// The game, such as sticks:13 or kalah:4x3
    #[arg(long, value_name = "SPEC")]
    game: String,

    /// How the machine learns, such as classic [default: what suits the game]
    #[arg(long)]
    rule: Option<String>,

    /// Keep it out of every list, behind a link that nobody can guess
    #[arg(long)]
    unlisted: bool,

    /// A setting to start with, such as machine_seat=second; see `room set --help`
    #[arg(long = "set", value_name = "SETTING=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let Arguments { name, game, rule, unlisted, settings } = arguments;
    let wanted = NewRoom {
        key: new_key(),
        name,
        game,
        rule,
        unlisted,
        settings: settings.into_iter().collect(),
    };
    // A session repeats the request if the answer is lost, so the host key is not lost with it.
    let mut session = Session::connect(remote.profile()?).await?;
    let Reply::RoomCreated { room, host_key } =
        session.request(Request::CreateRoom(wanted)).await?
    else {
        return Err(ClientError::Unexpected.into());
    };
    let profile = session.profile();
    let kept = profile.keyring.set_host_key(&room.name, Some(&host_key));
    let link = profile.server.room_link(&room.name);
    if output.json {
        let mut object = json!(room);
        (object["link"], object["host_key"]) = (json!(link), json!(host_key));
        output.object(&object)?;
    } else {
        output
            .say(format!("Room {} is open: game {}, rule {}.", room.name, room.game, room.rule))?;
        output.say(format!("Link:     {link}\nHost key: {host_key}"))?;
        output.say("The key is kept on this device. Elsewhere, give it with --host-key.")?;
        output.say(format!("To play:  cupmachine play {link}"))?;
    }
    Ok(kept?)
}

fn setting(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        typed.split_once('=').ok_or("write a setting and its value, such as capacity=100")?;
    Ok((name.to_owned(), value.to_owned()))
}
