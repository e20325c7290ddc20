use cupmachine_client::{ClientError, RoomLink};
use cupmachine_protocol::{Reply, Request};

use crate::figures::table;
use crate::online::Remote;
use crate::output::Output;

const SETTINGS: &str = "\
Settings:
  machine_seat   first, second or alternate
  capacity       the balls a cup holds before every colour is halved, or none
  lesson_budget  the lessons that one visitor may give in an hour, or none
  matches_teach  host or anyone: whose matches the machine learns from
  chat           on or off
  pace           free, paused, rounds (one game each a round) or steps (a draw when you say)
  learning       on or off
  locked         on or off: whether newcomers are kept out
  nicknames      own or generated
  first_names    on or off: whether pupils are asked for a first name, which only you see
  title          what the page calls the room
  tables_each    the games that one visitor may have going, or none
  exhibition     who plays on the TV when nobody else does, such as 'medium vs hard', or off";

/// Show a room's settings, or change one as its host
#[derive(Debug, clap::Args)]
#[command(after_help = SETTINGS)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// The setting to change
    #[arg(requires = "value")]
    setting: Option<String>,

    /// Its new value
    value: Vec<String>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    let room = match arguments.setting {
        None => snapshot.room,
        Some(setting) => match connection
            .request(Request::Configure { setting, value: arguments.value.join(" ") })
            .await?
        {
            Reply::Room(room) => room,
            _ => return Err(ClientError::Unexpected.into()),
        },
    };
    if output.json {
        return Ok(output.object(&room)?);
    }
    let rows: Vec<[String; 2]> = room.settings.into_iter().map(Into::into).collect();
    Ok(output.lines(table(["setting", "value"], &rows))?)
}
