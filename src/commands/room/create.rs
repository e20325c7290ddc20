use std::path::PathBuf;

use cupmachine_client::{ClientError, Connection, Profile, ServerAddress, Session, new_key};
use cupmachine_engine::machine::Machine;
use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{NewRoom, Reply, Request};
use serde_json::json;

use crate::game_spec;
use crate::machine_file;
use crate::online::Remote;
use crate::output::Output;

/// Make a room with a new machine, and become its host
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Such as "6e B (groupe 1)"; its link has a plainer form
    name: String,

    /// The game, such as sticks:13 or kalah:4x3, or file:PATH for a game of your own
    #[arg(long, value_name = "SPEC", required_unless_present = "from")]
    game: Option<String>,

    /// How the machine learns: classic, menace, gardner, patterns or thinker [default: what suits
    /// the game]
    #[arg(long)]
    rule: Option<String>,

    /// Start from the machine in this file, written by `train --save` or `machine --export`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Keep it out of every list, behind a link that nobody can guess
    #[arg(long)]
    unlisted: bool,

    /// For a class: unlisted, with no chat, generated nicknames and one table each
    #[arg(long)]
    classroom: bool,

    /// A setting to start with, such as machine_seat=second; see `room set --help`
    #[arg(long = "set", value_name = "SETTING=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let Arguments { name, game, rule, from, unlisted, classroom, mut settings } = arguments;
    settings.extend(classroom.then(|| ("preset".to_owned(), "classroom".to_owned())));
    let game = game.as_deref().map(game_spec::for_server).transpose()?;
    let given: Option<AnyGame> =
        game.as_deref().filter(|_| from.is_some()).map(str::parse).transpose()?;
    let machine = from.map(|path| machine_file::read(&path, given.as_ref())).transpose()?;
    let wanted = NewRoom {
        key: new_key(),
        name,
        game: game.or_else(|| Some(machine.as_ref()?.game().spec())).unwrap_or_default(),
        rule,
        unlisted: unlisted || classroom,
        settings: settings.into_iter().collect(),
        from_upload: machine.is_some(),
    };
    let profile = remote.profile()?;
    let (reply, server) = create(&profile, wanted, machine).await?;
    hand_over(reply, &profile, &server, output)
}

/// Keeps and shows the host key that a reply brings, with a link on `link_server`.
pub fn hand_over(
    reply: Reply,
    profile: &Profile,
    link_server: &ServerAddress,
    output: Output,
) -> anyhow::Result<()> {
    let Reply::RoomCreated { room, host_key } = reply else {
        return Err(ClientError::Unexpected.into());
    };
    let kept = profile.keyring.set_host_key(&room.name, Some(&host_key));
    let link = link_server.room_link(&room.name);
    if output.json {
        let mut object = json!(room);
        (object["link"], object["host_key"]) = (json!(link), json!(host_key));
        output.object(&object)?;
    } else {
        output.say(format!(
            "Room {} is open: game {}, rule {}.",
            room.name,
            AnyGame::short_spec(&room.game),
            room.rule
        ))?;
        output.say(format!("Link:     {link}\nHost key: {host_key}"))?;
        output.say("The key is kept on this device. Elsewhere, give it with --host-key.")?;
        // The key is kept for the address that this device calls.
        output
            .say(format!("To play:  cupmachine play {}", profile.server.room_link(&room.name)))?;
        link_server.link_warning().map(|warning| output.say(warning)).transpose()?;
    }
    Ok(kept?)
}

async fn create(
    profile: &Profile,
    wanted: NewRoom,
    machine: Option<Machine>,
) -> Result<(Reply, ServerAddress), ClientError> {
    let Some(machine) = machine else {
        // A session repeats the request if the answer is lost, so the host key is not lost with it.
        let mut session = Session::connect(profile.clone()).await?;
        let reply = session.request(Request::CreateRoom(wanted)).await?;
        return Ok((reply, session.link_server().clone()));
    };
    let (mut connection, _) = Connection::as_visitor(profile).await?;
    connection.upload_machine(&String::from_utf8_lossy(&machine.save())).await?;
    Ok((connection.request(Request::CreateRoom(wanted)).await?, connection.link_server().clone()))
}

fn setting(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        typed.split_once('=').ok_or("write a setting and its value, such as capacity=100")?;
    Ok((name.to_owned(), value.to_owned()))
}
