use std::path::PathBuf;

use serde_json::json;

use crate::database::{DatabaseArgument, require_file};
use crate::output::Output;

/// Copy a SQLite database to a new file, even while its server runs
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The file to make
    target: PathBuf,

    #[command(flatten)]
    database: DatabaseArgument,
}

pub fn run(Arguments { target, database }: Arguments, output: Output) -> anyhow::Result<()> {
    let database = database.file("pg_dump")?;
    require_file(&target)?;
    cupmachine_server::back_up(&database, &target)?;
    if output.json {
        return Ok(output.object(
            &json!({ "backup": target.to_string_lossy(), "bytes": target.metadata()?.len() }),
        )?);
    }
    Ok(output.say(format!("Backed up {} to {}.", database.display(), target.display()))?)
}
