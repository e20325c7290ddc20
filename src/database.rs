//! The flag that names a server's database.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use cupmachine_server::{Database, MaintenanceError, OpenError};

use crate::failure::bad_input;
use crate::hosting;

#[derive(Debug, clap::Args)]
pub struct DatabaseArgument {
    /// A SQLite file, or postgres://USER:PASSWORD@HOST/NAME [default: cupmachine.db in CUPMACHINE_HOME]
    #[arg(long, env = "CUPMACHINE_DB", hide_env_values = true, value_name = "PATH or URL")]
    db: Option<PathBuf>,
}

impl DatabaseArgument {
    pub fn read(self) -> anyhow::Result<Database> {
        let given = self.db.unwrap_or_else(hosting::default_database);
        match given.to_string_lossy().trim() {
            url if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                Ok(Database::Postgres(url.parse().map_err(bad_input)?))
            }
            _ if is_not_a_file(&given) => Err(bad_input(
                "--db takes the path of a SQLite file, or a URL that starts with postgres://",
            )),
            _ => Ok(given.into()),
        }
    }

    /// For a command whose work on PostgreSQL is done by that `tool`.
    pub fn file(self, tool: &str) -> anyhow::Result<PathBuf> {
        match self.read()? {
            Database::Sqlite(path) => Ok(path),
            other => Err(bad_input(format!(
                "this command is for SQLite files; for {other} use {tool}, then `cupmachine check`"
            ))),
        }
    }
}

/// Refuses a database's address where a file is meant, without repeating it, as it may hold a password.
pub fn require_file(path: &Path) -> anyhow::Result<()> {
    if is_not_a_file(path) {
        return Err(bad_input("that must be the path of a file; name the database with --db"));
    }
    Ok(())
}

/// The usual advice is to change `--db`, which does not name the file that is being copied there.
pub fn blame_source(error: anyhow::Error) -> anyhow::Error {
    let Some(MaintenanceError::Database(refusal)) = error.downcast_ref() else { return error };
    match refusal {
        OpenError::Foreign(file @ Database::Sqlite(_)) => bad_input(format!(
            "{file} is not a cupmachine database; name a file that `serve` or `backup` made"
        )),
        OpenError::Unusable(file @ Database::Sqlite(_), cause) => {
            anyhow!("cannot read {file} ({cause}); check the path and its permissions")
        }
        OpenError::InUse(file) => anyhow!("{file} is in use by a server; stop that first"),
        _ => error,
    }
}

fn is_not_a_file(path: &Path) -> bool {
    let text = path.to_string_lossy();
    // A URL that has lost a slash or its scheme would be served as a new file, and logged.
    let first = text.trim().split(['/', '\\']).next().unwrap_or_default();
    ["://", "password="].iter().any(|sign| text.contains(sign))
        || ["postgres:", "postgresql:"].iter().any(|scheme| first.starts_with(scheme))
        || first.split_once('@').is_some_and(|(credentials, _)| credentials.contains(':'))
}
