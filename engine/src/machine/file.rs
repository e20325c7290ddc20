//! The machine file, which `docs/machine.md` describes. Rooms keep their snapshots in it too.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::cups::{self, PositionCups};
use super::patterns::StoredPatterns;
use super::{Machine, Memory, Rule};
use crate::game::quoted;
use crate::{AnyGame, Game};

const FORMAT: &str = "cupmachine-machine";
const VERSION: u32 = 1;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCup {
    position: String,
    balls: BTreeMap<String, u32>,
}

impl Machine {
    /// The whole machine as a machine file, which [`Machine::load`] reads.
    pub fn save(&self) -> Vec<u8> {
        let game = &self.game;
        let cups = self.cups().map(|cup| StoredCup {
            position: game.position_text(&cup.position),
            balls: cup.balls.iter().map(|(ball, count)| (game.move_text(*ball), *count)).collect(),
        });
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: game.spec(),
            rule: self.rule.to_string(),
            lessons: self.lessons,
            cups: cups.collect(),
            patterns: match &self.memory {
                Memory::Positions(_) => BTreeMap::new(),
                Memory::Patterns(cups) => cups.stored(),
            },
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
        let file = read(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes))?;
        let game: AnyGame = file.game.parse().map_err(damaged)?;
        let rule: Rule = file.rule.parse().map_err(damaged)?;
        rule.check(&game).map_err(damaged)?;
        let mut machine = Machine { lessons: file.lessons, ..Machine::new(game, rule) };
        let restored = match &mut machine.memory {
            Memory::Positions(cups) if file.patterns.is_empty() => {
                file.cups.iter().try_for_each(|stored| restore(&machine.game, cups, stored))
            }
            Memory::Patterns(cups) if file.cups.is_empty() => cups.restore(&file.patterns),
            _ => Err(format!("its cups are not of the kind that {} uses", machine.rule)),
        };
        restored.map(|()| machine).map_err(damaged)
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

fn restore(game: &AnyGame, cups: &mut PositionCups, stored: &StoredCup) -> Result<(), String> {
    let problem = |what: &str| format!("cup {} {what}", quoted(&stored.position));
    let position = game.parse_position(&stored.position).map_err(|error| error.to_string())?;
    let canonical = game.canonical(&position).0;
    if canonical != position {
        return Err(problem(&format!("must be written '{}'", game.position_text(&canonical))));
    }
    let colours = cups::colours(game, &position);
    let counts: Option<Box<[u32]>> =
        colours.iter().map(|ball| stored.balls.get(&game.move_text(ball)).copied()).collect();
    let counts = counts
        .filter(|counts| !counts.is_empty() && counts.len() == stored.balls.len())
        .ok_or_else(|| problem("does not have one colour for each move"))?;
    if cups.len() == cups.max_len() {
        return Err(format!("it has more than the {} cups that its rule allows", cups.max_len()));
    }
    cups.insert(position, counts).then_some(()).ok_or_else(|| problem("is there twice"))
}

fn compact(file: &File) -> Vec<u8> {
    serde_json::to_vec(file).expect("strings and numbers always serialise")
}

fn damaged(cause: impl Display) -> LoadError {
    const SHOWN_CHARS: usize = 300;
    let cause: String = cause.to_string().chars().take(SHOWN_CHARS).collect();
    LoadError(format!("is damaged: {cause}"))
}
