use std::io;

use cupmachine_client::text::counted;
use cupmachine_server::{Database, RoomCheck};
use serde_json::json;

use crate::database::DatabaseArgument;
use crate::output::Output;

/// Rebuild every room's machine from its lessons and compare it with what is stored
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    database: DatabaseArgument,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let mut lessons = 0;
    let rooms = verify(&arguments.database.read()?, |found| {
        lessons += found.lessons;
        match &found.fault {
            _ if output.json => output.object(
                &json!({ "room": found.room, "lessons": found.lessons, "fault": found.fault }),
            ),
            Some(fault) => output.say(format!("{}: {fault}", found.room)),
            None => Ok(()),
        }
    })?;
    if !output.json {
        output.say(format!(
            "All is well: {} and {}.",
            counted(rooms, "room"),
            counted(lessons, "lesson")
        ))?;
    }
    Ok(())
}

/// Gives the number of rooms, or fails if any has a fault.
pub fn verify(
    database: &Database,
    mut show: impl FnMut(&RoomCheck) -> io::Result<()>,
) -> anyhow::Result<u64> {
    let (mut rooms, mut faulty, mut shown) = (0, 0_u64, Ok(()));
    cupmachine_server::check(database, |found| {
        rooms += 1;
        faulty += u64::from(found.fault.is_some());
        if shown.is_ok() {
            shown = show(&found);
        }
    })?;
    anyhow::ensure!(
        faulty == 0,
        "{database} has faults in {}; `cupmachine check --db` lists them, and an older backup may be sound",
        counted(faulty, "room")
    );
    Ok(shown.map(|()| rooms)?)
}
