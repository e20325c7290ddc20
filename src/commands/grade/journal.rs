//! What has been played so far, one line for each finished piece, so that a run can be taken up again.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::failure::bad_input;

/// What an entrant showed before the games.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Admission {
    /// Those of a lab's file. The last one plays.
    pub classes: Vec<String>,
    /// If there are any, it does not play.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// The game's place in its match.
    pub game: Option<usize>,
    pub position: Option<String>,
    /// Follows the entrant's name in a sentence.
    pub reason: String,
    /// The end of its standard error.
    pub errors: String,
}

impl Fault {
    /// The last line of a program that ended, which says more than its exit status.
    pub fn last_words(&self) -> Option<&str> {
        let line = self.errors.lines().last().filter(|_| self.reason.contains("ended before"))?;
        Some(line.trim_start_matches("error: "))
    }
}

/// All the games between two entrants, who are its sides 0 and 1.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Match {
    pub games: Vec<Played>,
    pub faults: [Vec<Fault>; 2],
    pub times: [TimeUsed; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Played {
    /// With spaces between them.
    pub moves: String,
    /// The side in seat 0.
    pub first: usize,
    /// The side that won.
    pub winner: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TimeUsed {
    pub turns: u32,
    pub total: Duration,
    pub longest: Duration,
}

#[derive(Debug)]
pub struct Journal {
    /// The JSON of each earlier line, by its key.
    known: HashMap<String, String>,
    file: Mutex<File>,
}

impl Journal {
    /// Holds the file against another run.
    pub fn open(path: &Path) -> anyhow::Result<Journal> {
        let cannot =
            |cause: io::Error| bad_input(format!("cannot write {}: {cause}", path.display()));
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(cannot)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(bad_input(format!(
                "another run is writing {}; wait, or choose another --out",
                path.display()
            )));
        }
        let mut known = HashMap::new();
        for line in BufReader::new(&file).split(b'\n') {
            if let Some((key, json)) =
                String::from_utf8_lossy(&line.map_err(cannot)?).split_once(' ')
            {
                known.insert(key.to_owned(), json.to_owned());
            }
        }
        // The last run may have stopped in the middle of a line.
        file.write_all(b"\n").map_err(cannot)?;
        Ok(Journal { known, file: Mutex::new(file) })
    }

    /// Whoever adds to it from now on waits for ever.
    pub fn close(&self) {
        std::mem::forget(self.file.lock());
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.known.get(key)?).ok()
    }

    /// What an earlier run found, or else what `work` finds now.
    pub fn get_or_add<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        work: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        if let Some(found) = self.get(key) {
            return Ok(found);
        }
        let found = work()?;
        let line = format!("{key} {}\n", serde_json::to_string(&found)?);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes()).context("cannot keep the results so far")?;
        Ok(found)
    }
}
