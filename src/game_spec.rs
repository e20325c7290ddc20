//! A game as it is named on the command line, where `file:PATH` reads a rules file or a graph.

use std::path::Path;

use cupmachine_engine::{AnyGame, Game, tidy_spec};

use crate::failure::{bad_input, bad_lines};
use crate::input_file;

/// Above the matrix of the largest graph, even in UTF-16.
const MAX_FILE_BYTES: u64 = 32 << 20;

pub fn read(typed: &str) -> anyhow::Result<AnyGame> {
    check_not_a_bare_path(typed)?;
    let Some((path, options)) = file_named(typed) else { return Ok(typed.parse()?) };
    let text = input_file::text(Path::new(path), MAX_FILE_BYTES)
        .map_err(|error| bad_input(format!("cannot read {path}: {error}")))?;
    AnyGame::from_rules(&text, options).map_err(|error| {
        let on_line =
            |line: Option<usize>| line.map(|line| format!(", line {line}")).unwrap_or_default();
        bad_lines(
            error
                .problems()
                .iter()
                .map(|each| format!("{path}{}: {}", on_line(each.line), each.message)),
        )
    })
}

/// The spec to send to a server. Any but a file goes as typed, since the server may know newer games.
pub fn for_server(typed: &str) -> anyhow::Result<String> {
    check_not_a_bare_path(typed)?;
    Ok(if is_file(typed) { read(typed)?.spec() } else { typed.to_owned() })
}

pub fn is_file(typed: &str) -> bool {
    file_named(typed).is_some()
}

fn check_not_a_bare_path(typed: &str) -> anyhow::Result<()> {
    if Path::new(typed).is_file() && typed.parse::<AnyGame>().is_err() {
        return Err(bad_input(format!(
            "{typed} is a file; for the game in it, write file:{typed}"
        )));
    }
    Ok(())
}

/// The path and the options. A path may hold commas, so it is the longest start that exists.
fn file_named(typed: &str) -> Option<(&str, &str)> {
    let (_, rest) = typed.split_once(':').filter(|(kind, _)| tidy_spec(kind) == "file")?;
    let rest = rest.trim();
    let at_commas = rest.rmatch_indices(',').map(|(place, _)| (&rest[..place], &rest[place + 1..]));
    let mut splits = [(rest, "")].into_iter().chain(at_commas);
    splits.clone().find(|(path, _)| Path::new(path).exists()).or(splits.by_ref().last())
}
