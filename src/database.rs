//! The flag that names a server's database.

use std::path::PathBuf;

use crate::failure::bad_input;
use crate::hosting;

#[derive(Debug, clap::Args)]
pub struct Database {
    /// The SQLite file [default: cupmachine.db in CUPMACHINE_HOME]
    #[arg(long, env = "CUPMACHINE_DB", hide_env_values = true, value_name = "PATH")]
    db: Option<PathBuf>,
}

impl Database {
    pub fn path(self) -> anyhow::Result<PathBuf> {
        let path = self.db.unwrap_or_else(hosting::default_database);
        if path.to_string_lossy().contains("://") {
            return Err(bad_input(
                "--db takes the path of a SQLite file; this release supports no other database",
            ));
        }
        Ok(path)
    }
}
