//! Reads a file that the user named, or standard input for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use cupmachine_engine::records::RecordFile;
use cupmachine_engine::{AnyGame, decode_text};

const MAX_RECORDS_BYTES: u64 = 1 << 30;

pub fn text(path: &Path, max_bytes: u64) -> io::Result<String> {
    bytes(path, max_bytes).map(|bytes| decode_text(&bytes))
}

/// `game` is what the file holds if it does not say.
pub fn records(path: &Path, game: Option<AnyGame>) -> io::Result<RecordFile> {
    bytes(path, MAX_RECORDS_BYTES).map(|bytes| RecordFile::new(bytes, game))
}

fn bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        let most = max_bytes >> 20;
        return Err(io::Error::other(format!("it is larger than {most} MiB; split it")));
    }
    Ok(bytes)
}
