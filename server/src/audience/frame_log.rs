//! Lets a debug build copy every frame, as JSON, into the folder `CUPMACHINE_FRAME_LOG`.
//!
//! The tests' traffic is checked against the schema that way. Frames hold secrets, so a release
//! build never does this.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use cupmachine_protocol::{Codec, Subprotocol};

static LOG: LazyLock<Option<File>> = LazyLock::new(|| {
    let folder = PathBuf::from(std::env::var_os("CUPMACHINE_FRAME_LOG")?);
    let path = folder.join(format!("{}.jsonl", std::process::id()));
    File::options().append(true).create(true).open(path).ok()
});

/// Notes a frame: as it was if it is JSON, and otherwise translated.
pub fn note(subprotocol: Subprotocol, frame: &[u8], translate: impl FnOnce() -> Vec<u8>) {
    if cfg!(debug_assertions)
        && let Some(mut file) = LOG.as_ref()
    {
        let json = if subprotocol.codec() == Codec::Json { frame.to_vec() } else { translate() };
        let line = String::from_utf8_lossy(&json).replace('\n', " ") + "\n";
        let _ = file.write_all(line.as_bytes());
    }
}
