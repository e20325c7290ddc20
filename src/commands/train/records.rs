//! Reads the recorded games that a machine is to learn from.

use std::path::Path;

use cupmachine_client::text::{counted, printable};
use cupmachine_engine::records::EXAMPLE;
use cupmachine_engine::{AnyGame, Playthrough};

use crate::failure::bad_input;
use crate::input_file;
use crate::output::note;

/// The games of `game` in a file that were played to their end. It says how many others it leaves out.
pub fn read(path: &Path, game: &AnyGame) -> anyhow::Result<Vec<Playthrough>> {
    let name = path.display();
    let file = input_file::records(path, Some(game.clone()))
        .map_err(|error| bad_input(format!("cannot read {name}: {error}")))?;
    let (mut games, mut unfinished, mut other_games) = (Vec::new(), 0u64, 0u64);
    let mut other_game = None;
    for entry in file.entries() {
        let (place, record) = (entry.place.clone(), entry.check());
        let played =
            record.map_err(|problem| bad_input(format!("{name}, {place}: {problem}")))?.played;
        if played.game() != game {
            other_games += 1;
            other_game.get_or_insert_with(|| played.game().clone());
        } else if played.outcome().is_none() {
            unfinished += 1;
        } else {
            games.push(played);
        }
    }
    let left_out = [
        other_game.map(|other| {
            format!("{} of another game, such as {other}", counted(other_games, "record"))
        }),
        (unfinished > 0).then(|| format!("{} not played to the end", counted(unfinished, "game"))),
    ];
    let left_out = left_out.into_iter().flatten().collect::<Vec<_>>().join(", and ");
    match (games.is_empty(), left_out.is_empty()) {
        (true, true) => Err(bad_input(format!("{name} holds no record; {EXAMPLE}"))),
        (true, false) => {
            Err(bad_input(format!("{name} holds no whole game of {game}, only {left_out}")))
        }
        (false, true) => Ok(games),
        (false, false) => {
            note(printable(&format!("warning: {name}: left out {left_out}")));
            Ok(games)
        }
    }
}
