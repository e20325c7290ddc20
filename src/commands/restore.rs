use std::path::PathBuf;

use serde_json::json;

use super::check;
use crate::database::{DatabaseArgument, blame_source, require_file};
use crate::output::Output;

/// Check a backup and make it the database
///
/// A database that is there must first be moved away.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A file made by `backup`
    backup: PathBuf,

    #[command(flatten)]
    database: DatabaseArgument,
}

pub fn run(Arguments { backup, database }: Arguments, output: Output) -> anyhow::Result<()> {
    let database = database.file("pg_restore")?;
    require_file(&backup)?;
    let rooms = check::verify(&backup.clone().into(), |_| Ok(())).map_err(blame_source)?;
    cupmachine_server::restore(&backup, &database)?;
    if output.json {
        return Ok(
            output.object(&json!({ "database": database.to_string_lossy(), "rooms": rooms }))?
        );
    }
    Ok(output.say(format!("Restored {rooms} rooms to {}.", database.display()))?)
}
