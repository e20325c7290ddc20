//! Reads machine files, and names the file in every refusal.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use cupmachine_engine::AnyGame;
use cupmachine_engine::machine::Machine;

use crate::failure::bad_input;

/// Above the file of ten million cups, the most that a rule allows.
const MAX_BYTES: u64 = 4 << 30;

/// The machine in a file. With a `game`, a machine for another is refused.
pub fn read(path: &Path, game: Option<&AnyGame>) -> anyhow::Result<Machine> {
    let name = path.display();
    let bytes =
        contents(path).map_err(|error| bad_input(format!("cannot read {name}: {error}")))?;
    let loaded = match game {
        Some(game) => Machine::load_for(game, &bytes),
        None => Machine::load(&bytes),
    };
    loaded.map_err(|error| bad_input(format!("{name} {error}")))
}

fn contents(path: &Path) -> std::io::Result<Vec<u8>> {
    const OPENING_BYTES: u64 = 4096;
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes)?;
    // What does not open like JSON is refused anyway, however long it goes on.
    if bytes.contains(&b'{') {
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
