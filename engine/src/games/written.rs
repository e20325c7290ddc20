//! Games that are written in a file, and the specs that carry such a game whole.

use std::fmt;

use data_encoding::BASE32_NOPAD;
use unicode_normalization::UnicodeNormalization;

use super::{BoardGame, GraphGame, Problem, RulesError, graph};
use crate::game::quoted;
use crate::spec::Spec;
use crate::{AnyGame, Game, SpecError, tidy_spec};

/// A spec travels in every record of its game, so it must stay small.
const MAX_SPEC_BYTES: usize = 16 << 10;
pub(super) const MAX_NAME_CHARS: usize = 40;
pub(super) const RULES: &str = "rules";
pub(super) const GRAPH: &str = "graph";

/// Reads a rules file, a Graphviz digraph or an adjacency matrix, whichever `text` is.
pub(crate) fn read(text: &str, options: &str) -> Result<AnyGame, RulesError> {
    // Text that was copied from a web page often keeps the marks around its code.
    let lines = numbered_lines(text.trim_start_matches('\u{feff}'));
    let lines: Vec<&str> =
        lines.map(|(_, line)| if line.starts_with("```") { "" } else { line }).collect();
    let text = &lines.join("\n");
    // A vertex's name keeps its capitals and spaces, which a spec would drop.
    let start = options.split(',').find_map(|option| {
        let (key, name) = option.split_once('=')?;
        (tidy_spec(key) == "start").then_some(name.trim())
    });
    let mut spec = Spec::parse(&format!("file,{options}"))?;
    let misere = spec.take_flag("misere")?;
    let game = match graph::read(text) {
        Some(drawing) => {
            spec.take_text("start")?;
            AnyGame::GraphGame(GraphGame::new(drawing?, start, misere)?)
        }
        None => AnyGame::BoardGame(BoardGame::read(text, misere)?),
    };
    spec.finish()?;
    if game.spec().len() > MAX_SPEC_BYTES {
        let message = format!(
            "the game is too large to keep with its records, which allow {} KiB; \
             make it smaller, or shorten its names",
            MAX_SPEC_BYTES >> 10
        );
        return Err(Problem::overall(message).into());
    }
    Ok(game)
}

/// The spec that holds `text`. Base 32 survives a change of letter case, as every spec must.
pub(super) fn spec_of(kind: &str, text: &str) -> String {
    format!("{kind}:{}", BASE32_NOPAD.encode(text.as_bytes()).to_ascii_lowercase())
}

/// The name in a spec that [`spec_of`] wrote. It is on the first line, so the rest is not read.
pub(crate) fn name_in(spec: &str) -> Option<String> {
    /// Whole groups of base 32, for the longest name and its key.
    const OPENING_BYTES: usize = 8 * (4 * MAX_NAME_CHARS + 10) / 5;
    let (kind, encoded) = spec.split_once(':').filter(|(kind, _)| [RULES, GRAPH].contains(kind))?;
    let opening = encoded.get(..OPENING_BYTES).unwrap_or(encoded).to_ascii_uppercase();
    let bytes = BASE32_NOPAD.decode(opening.as_bytes()).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let line = text.lines().next()?;
    Some(if kind == RULES { line.strip_prefix("name: ")? } else { line }.to_owned())
}

/// The game in a spec that [`spec_of`] wrote. `None` for any other kind of spec.
pub(crate) fn from_spec(typed: &str) -> Result<Option<AnyGame>, SpecError> {
    let Some((kind, encoded)) = typed.split_once(':') else { return Ok(None) };
    let kind = tidy_spec(kind);
    if kind == "file" {
        return Err(SpecError(format!(
            "{} names a file, which only the command line reads; \
             use cupmachine room create --game file:PATH",
            quoted(typed)
        )));
    }
    if kind != RULES && kind != GRAPH {
        return Ok(None);
    }
    let damaged = |cause: &dyn fmt::Display| {
        SpecError(format!(
            "this {kind}: spec is damaged ({cause}); copy it whole, or use file:PATH"
        ))
    };
    let encoded = encoded.trim();
    if kind.len() + 1 + encoded.len() > MAX_SPEC_BYTES {
        return Err(damaged(&"it is too long"));
    }
    let bytes = BASE32_NOPAD.decode(encoded.to_ascii_uppercase().as_bytes());
    let text = String::from_utf8(bytes.map_err(|e| damaged(&e))?).map_err(|e| damaged(&e))?;
    let game = match kind.as_str() {
        RULES => BoardGame::read(&text, false).map(AnyGame::BoardGame),
        _ => GraphGame::unpack(&text).map(AnyGame::GraphGame).map_err(RulesError::from),
    };
    game.map(Some).map_err(|error| damaged(&error.0[0]))
}

/// A person's words on one line, without the quotes around them or anything that cannot be shown.
pub(super) fn plain_text(typed: &str) -> String {
    let is_invisible = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let shown: String =
        typed.chars().filter(|c| c.is_whitespace() || !is_invisible(*c)).nfc().collect();
    let line = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut text = line.as_str();
    while let Some(inside) = text.strip_prefix(is_quote).and_then(|t| t.strip_suffix(is_quote)) {
        text = inside.trim();
    }
    text.to_owned()
}

pub(super) fn is_quote(mark: char) -> bool {
    "\"'“”„‘’«»".contains(mark)
}

/// The lines of a file with their numbers, however its lines end.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}
