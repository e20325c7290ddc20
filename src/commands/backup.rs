use std::path::PathBuf;

use serde_json::json;

use crate::database::Database;
use crate::output::Output;

/// Copy the database to a new file, even while its server runs
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The file to make
    target: PathBuf,

    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { target, database }: Arguments, output: Output) -> anyhow::Result<()> {
    let database = database.path()?;
    cupmachine_server::back_up(&database, &target)?;
    if output.json {
        return Ok(output.object(
            &json!({ "backup": target.to_string_lossy(), "bytes": target.metadata()?.len() }),
        )?);
    }
    Ok(output.say(format!("Backed up {} to {}.", database.display(), target.display()))?)
}
