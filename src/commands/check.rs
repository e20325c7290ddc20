use std::io;
use std::path::Path;

use cupmachine_client::text::counted;
use cupmachine_server::RoomCheck;
use serde_json::json;

use crate::database::Database;
use crate::output::Output;

/// Rebuild every room's machine from its lessons and compare it with what is stored
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    database: Database,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let mut lessons = 0;
    let rooms = verify(&arguments.database.path()?, |found| {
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
    database: &Path,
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
        "{} has faults in {}; `cupmachine check --db` lists them, and an older backup may be sound",
        database.display(),
        counted(faulty, "room")
    );
    Ok(shown.map(|()| rooms)?)
}
