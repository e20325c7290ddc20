use std::path::PathBuf;

use cupmachine_client::text::counted;
use cupmachine_server::Database;
use serde_json::json;

use super::check;
use crate::database::{DatabaseArgument, blame_source, require_file};
use crate::failure::bad_input;
use crate::output::Output;

/// Check a SQLite database and copy it into the empty PostgreSQL one that --db names
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The SQLite file, whose server must be stopped. It is left as it is
    file: PathBuf,

    #[command(flatten)]
    database: DatabaseArgument,
}

pub fn run(Arguments { file, database }: Arguments, output: Output) -> anyhow::Result<()> {
    require_file(&file)?;
    let Database::Postgres(target) = database.read()? else {
        return Err(bad_input(
            "name the database to fill with --db postgres://USER:PASSWORD@HOST/NAME",
        ));
    };
    let rooms = check::verify(&file.clone().into(), |_| Ok(())).map_err(blame_source)?;
    let rows =
        cupmachine_server::migrate(&file, &target).map_err(|error| blame_source(error.into()))?;
    if output.json {
        let database = target.to_string();
        return Ok(output.object(&json!({ "database": database, "rooms": rooms, "rows": rows }))?);
    }
    let (rooms, rows) = (counted(rooms, "room"), counted(rows, "row"));
    Ok(output.say(format!("Copied {rooms} to {target}, and all {rows} read back the same."))?)
}
