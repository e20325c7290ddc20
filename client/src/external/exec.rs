//! The line protocol of `exec:` agents.

use std::time::Duration;

use cupmachine_engine::agents::{Forfeit, GameOver, Question};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, Seat};

use super::bot::Answer;
use super::process::Process;

const READY: &str = "ready";

/// Each question is whole, so a bot needs no memory. Lines that do not answer it are passed over.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    question: Question<'_>,
    time: Duration,
) -> Result<Answer, Forfeit> {
    let (turn, position) = (process.begin_turn(time), question.position);
    let mut lines = situation(game, position, game.mover(position));
    lines.push(move_list("legal", game, game.moves(position).iter()));
    lines.extend(question.moves.map(|moves| move_list("played", game, moves.iter().copied())));
    lines.extend(question.increment.map(|gain| format!("increment {}", gain.as_millis())));
    lines.extend(question.is_test.then(|| "testing".to_owned()));
    lines.push(format!("go {turn} {}", time.as_millis()));
    process.send(lines.join("\n"));

    let mut answer = Answer::default();
    loop {
        let line = process.receive()?;
        let (word, rest) = first_word(&line);
        let (number, text) = first_word(rest);
        match word.to_ascii_lowercase().as_str() {
            READY => process.has_loaded(),
            _ if number.parse() != Ok(turn) => {}
            "move" => return Ok(Answer { chosen: text.to_owned(), ..answer }),
            "value" => answer.value = text.parse().ok().filter(|value: &f64| value.is_finite()),
            "line" => answer.line = text.to_owned(),
            "remark" => answer.remark = Some(text.to_owned()),
            "depth" => answer.depth = text.parse().unwrap_or(0),
            "nodes" => answer.nodes = text.parse().unwrap_or(0),
            "cutoffs" => answer.cutoffs = text.parse().unwrap_or(0),
            _ => {}
        }
    }
}

pub fn tell_result(process: &mut Process, GameOver { played, seat, winner }: GameOver<'_>) {
    let (game, position) = (played.game(), played.position());
    let result = match winner {
        Some(winner) if winner == seat => "win",
        None if game.seats().len() > 1 => "draw",
        _ => "loss",
    };
    let [own, other] = [seat, seat.other()].map(|seat| game.score(position)[seat.index()]);
    let mut lines = situation(game, position, seat);
    lines.push(move_list("played", game, played.turns().iter().map(|turn| turn.chosen)));
    lines.push(format!("result {result} {own} {other}"));
    process.send(lines.join("\n"));
}

/// Waits for the kit to load a file, and gives the names of the players in it.
pub fn players(process: &mut Process, time: Duration) -> Result<Vec<String>, Forfeit> {
    process.begin_turn(time);
    loop {
        if let (READY, names) = first_word(&process.receive()?) {
            return Ok(names.split_whitespace().map(str::to_owned).collect());
        }
    }
}

fn situation(game: &AnyGame, position: &AnyPosition, seat: Seat) -> Vec<String> {
    vec![
        format!("game {}", game.spec()),
        format!("position {}", game.position_text(position)),
        format!("seat {seat}"),
    ]
}

fn move_list(word: &str, game: &AnyGame, moves: impl Iterator<Item = Move>) -> String {
    moves.fold(word.to_owned(), |line, next| line + " " + &game.move_text(next))
}

pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
