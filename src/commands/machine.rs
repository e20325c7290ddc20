use cupmachine_client::text::{Ink, Line};
use cupmachine_client::{ClientError, Connection, RoomLink, plain};
use cupmachine_protocol::{Cup, MachineSummary, Reply, Request};
use serde_json::{Map, Value, json};

use crate::online::Remote;
use crate::output::Output;

const CUPS_IN_A_PAGE: usize = 500;
const CUPS_FOR_READING: usize = 50;

/// Show a room's machine: its record, its strength and its cups
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Show at most this many cups [default: 50, or all with --json]
    #[arg(long, value_name = "N")]
    cups: Option<usize>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    let most = arguments.cups.unwrap_or(if output.json { usize::MAX } else { CUPS_FOR_READING });
    let (machine, cups) = fetch(&mut connection, most).await?;
    let room = &snapshot.room;
    if output.json {
        let mut object = json!(machine);
        let chances: Vec<f64> = machine.strength.iter().map(|seat| seat.win_chance).collect();
        object["seats"] = object["strength"].take();
        object["strength"] = json!(
            (!chances.is_empty()).then(|| chances.iter().sum::<f64>() / chances.len() as f64)
        );
        object["cups"] = cups.iter().map(cup_object).collect();
        (object["room"], object["game"]) = (json!(room.name), json!(room.game));
        return Ok(output.object(&object)?);
    }
    let narrator = plain::narrator(&snapshot, output.look)?;
    let heading =
        format!("The machine of room {} (game {}, rule {})", room.name, room.game, machine.rule);
    output.lines([Line::of(heading, Ink::Strong), narrator.tally(&machine)])?;
    output.lines(narrator.strength(&machine))?;
    Ok(output.lines(narrator.shelf(&machine, &cups))?)
}

async fn fetch(
    connection: &mut Connection,
    most: usize,
) -> Result<(MachineSummary, Vec<Cup>), ClientError> {
    let (mut all, mut offset) = (Vec::new(), None);
    loop {
        let limit = Some(CUPS_IN_A_PAGE.min(most - all.len()) as u32);
        let Reply::Machine { machine, cups, next } =
            connection.request(Request::GetMachine { offset, limit }).await?
        else {
            return Err(ClientError::Unexpected);
        };
        all.extend(cups);
        all.truncate(most);
        if next.is_none() || all.len() == most {
            return Ok((machine, all));
        }
        offset = next;
    }
}

fn cup_object(cup: &Cup) -> Value {
    let balls: Map<String, Value> =
        cup.balls.iter().map(|balls| (balls.chosen.clone(), balls.count.into())).collect();
    json!({ "position": cup.position, "balls": balls })
}
