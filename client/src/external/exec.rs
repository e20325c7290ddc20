//! The line protocol of `exec:` agents.

use std::time::Duration;

use cupmachine_engine::agents::{Forfeit, Question};
use cupmachine_engine::{AnyGame, Game, Move};

use super::process::Process;

/// Each question is whole, so a bot needs no memory. Lines that do not answer it are passed over.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    question: Question<'_>,
    time: Duration,
) -> Result<String, Forfeit> {
    let (turn, position) = (process.begin_turn(time), question.position);
    let played = question.moves.map(|moves| line("played", game, moves.iter().copied()));
    process.send(format!(
        "game {}\nposition {}\nseat {}\n{}{}go {turn} {}",
        game.spec(),
        game.position_text(position),
        game.mover(position),
        line("legal", game, game.moves(position).iter()),
        played.unwrap_or_default(),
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

fn line(word: &str, game: &AnyGame, moves: impl Iterator<Item = Move>) -> String {
    moves.fold(word.to_owned(), |line, next| line + " " + &game.move_text(next)) + "\n"
}
