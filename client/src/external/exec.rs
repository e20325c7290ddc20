//! The line protocol of `exec:` agents.

use std::time::Duration;

use cupmachine_engine::agents::Forfeit;
use cupmachine_engine::{AnyGame, AnyPosition, Game};

use super::process::Process;

/// Each question is whole, so a bot needs no memory. Lines that do not answer it are passed over.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    position: &AnyPosition,
    time: Duration,
) -> Result<String, Forfeit> {
    let turn = process.begin_turn(time);
    let legal: Vec<_> = game.moves(position).iter().map(|legal| game.move_text(legal)).collect();
    process.send(format!(
        "game {}\nposition {}\nseat {}\nlegal {}\ngo {turn} {}",
        game.spec(),
        game.position_text(position),
        game.mover(position),
        legal.join(" "),
        time.as_millis(),
    ));
    loop {
        let line = process.receive()?;
        if let [word, number, chosen @ ..] = &line.split_whitespace().collect::<Vec<_>>()[..]
            && word.eq_ignore_ascii_case("move")
            && number.parse() == Ok(turn)
        {
            return Ok(chosen.join(" "));
        }
    }
}
