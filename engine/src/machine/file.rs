//! The machine file, which `docs/machine.md` describes. Rooms keep their snapshots in it too.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::patterns::StoredPatterns;
use super::{Machine, Rule};
use crate::game::quoted;
use crate::{AnyGame, AnyPosition, Game};

const FORMAT: &str = "cupmachine-machine";
const VERSION: u32 = 1;

/// Why bytes do not give a machine. It continues a sentence that starts with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

/// Read first, so that a foreign or newer file is not called damaged.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    game: String,
    rule: String,
    #[serde(default)]
    lessons: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cups: Vec<StoredCup>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    patterns: StoredPatterns,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    proofs: BTreeMap<String, (i8, u64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lost: Vec<(u64, u64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredCup {
    pub position: String,
    pub balls: BTreeMap<String, u32>,
}

/// The fields of a file that belong to its learner. Each kind uses some of them.
#[derive(Default)]
pub(super) struct StoredCups {
    pub cups: Vec<StoredCup>,
    pub patterns: StoredPatterns,
    /// By position, the sign of its mover's result, and the lesson that last proved it.
    pub proofs: BTreeMap<String, (i8, u64)>,
    /// The fingerprint of each line of play that is not to be repeated, and its lesson.
    pub lost: Vec<(u64, u64)>,
}

impl StoredCups {
    fn is_empty(&self) -> bool {
        let StoredCups { cups, patterns, proofs, lost } = self;
        cups.is_empty() && patterns.is_empty() && proofs.is_empty() && lost.is_empty()
    }
}

impl Machine {
    /// The whole machine as a machine file, which [`Machine::load`] reads.
    pub fn save(&self) -> Vec<u8> {
        let StoredCups { cups, patterns, proofs, lost } = self.learner().store(&self.game);
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: self.game.spec(),
            rule: self.rule.to_string(),
            lessons: self.lessons,
            cups,
            patterns,
            proofs,
            lost,
            checksum: None,
        };
        let mut bytes = compact(&file);
        let checksum = crc32fast::hash(&bytes);
        // The checksum goes inside the closing brace, which spares writing everything twice.
        bytes.pop();
        bytes.extend(format!(",\"checksum\":{checksum}}}\n").as_bytes());
        bytes
    }

    /// Reads a machine file, and refuses one that is damaged, foreign or from a newer release.
    pub fn load(bytes: &[u8]) -> Result<Machine, LoadError> {
        let file = read(encoding_rs::UTF_8.decode(bytes).0.as_bytes())?;
        let game: AnyGame = file.game.parse().map_err(damaged)?;
        let rule: Rule = file.rule.parse().map_err(damaged)?;
        rule.check(&game).map_err(damaged)?;
        let mut machine = Machine { lessons: file.lessons, ..Machine::new(game, rule) };
        let File { cups, patterns, proofs, lost, .. } = file;
        let mut stored = StoredCups { cups, patterns, proofs, lost };
        machine.memory.learner_mut().restore(&machine.game, &mut stored).map_err(damaged)?;
        if !stored.is_empty() {
            let rule = machine.rule;
            return Err(damaged(format!("its cups are not of the kind that {rule} uses")));
        }
        Ok(machine)
    }

    /// Reads a machine file, and also refuses one for any game but `game`.
    pub fn load_for(game: &AnyGame, bytes: &[u8]) -> Result<Machine, LoadError> {
        let machine = Machine::load(bytes)?;
        if machine.game != *game {
            return Err(LoadError(format!("is a machine for {}, not for {game}", machine.game)));
        }
        Ok(machine)
    }
}

fn read(bytes: &[u8]) -> Result<File, LoadError> {
    let foreign = || {
        LoadError("is not a machine file; 'train --save' and 'machine --export' write those".into())
    };
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(foreign());
    }
    let header: Header = serde_json::from_slice(bytes).map_err(damaged)?;
    if header.format.as_deref() != Some(FORMAT) {
        return Err(foreign());
    }
    match header.version {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(LoadError(format!(
                "is a machine file of version {newer}, and this release reads {VERSION}; upgrade cupmachine"
            )));
        }
        _ => return Err(damaged("it has no version")),
    }
    let mut file: File = serde_json::from_slice(bytes).map_err(damaged)?;
    match file.checksum.take() {
        Some(stated) if stated != crc32fast::hash(&compact(&file)) => Err(damaged(
            "its checksum does not match (if you edited it on purpose, remove the checksum)",
        )),
        _ => Ok(file),
    }
}

/// Reads the position of a cup or a proof, as `what` says.
pub(super) fn canonical_position(
    game: &AnyGame,
    what: &str,
    text: &str,
) -> Result<AnyPosition, String> {
    let position = game.parse_position(text).map_err(|error| error.to_string())?;
    let canonical = game.canonical(&position).0;
    if canonical != position {
        let proper = game.position_text(&canonical);
        return Err(format!("{what} {} must be written '{proper}'", quoted(text)));
    }
    Ok(position)
}

fn compact(file: &File) -> Vec<u8> {
    serde_json::to_vec(file).expect("strings and numbers always serialise")
}

fn damaged(cause: impl Display) -> LoadError {
    const SHOWN_CHARS: usize = 300;
    let cause: String = cause.to_string().chars().take(SHOWN_CHARS).collect();
    LoadError(format!("is damaged: {cause}"))
}
