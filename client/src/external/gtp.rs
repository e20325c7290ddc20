//! The Go Text Protocol, as Reversi engines speak it.

use std::time::Duration;

use cupmachine_engine::agents::{Forfeit, Question};
use cupmachine_engine::{AnyGame, Game, Move, Seat};

use super::USUAL_TIME;
use super::process::Process;

const PASS: &str = "pass";

/// The side of the board, if the game is Reversi.
pub fn board_size(game: &AnyGame) -> Option<u8> {
    if let AnyGame::Reversi(reversi) = game { Some(reversi.size()) } else { None }
}

/// Waits until the engine is ready, and finds out whether it knows this board.
pub fn greet(process: &mut Process, game: &AnyGame) -> Result<(), Forfeit> {
    process.begin_turn(USUAL_TIME);
    require(process, &format!("boardsize {}", board_size(game).unwrap_or_default())).map(drop)
}

/// GTP cannot set up a position, so the game is replayed from its start. That also covers takebacks.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    question: Question<'_>,
    time: Duration,
) -> Result<String, Forfeit> {
    let is_start = *question.position == game.start();
    let Some(moves) = question.moves.or(is_start.then_some(&[])) else {
        let why = "needs the moves from the start; give --moves in place of --position";
        return Err(Forfeit::Failed(why.to_owned()));
    };
    process.begin_turn(time);
    replay(process, game, moves)?;
    let (colour, seconds) = (colour(game.mover(question.position)), time.as_secs().max(1));
    // An engine need not know about time.
    let _ = request(process, &format!("time_settings 0 {seconds} 1"))?;
    let _ = request(process, &format!("time_left {colour} {seconds} 1"))?;
    require(process, &format!("genmove {colour}"))
}

fn replay(process: &mut Process, game: &AnyGame, moves: &[Move]) -> Result<(), Forfeit> {
    require(process, "clear_board")?;
    let mut position = game.start();
    for &chosen in moves {
        let text = game.move_text(chosen);
        let command = format!("play {} {text}", colour(game.mover(&position)));
        // Some engines must be told of a pass. Others pass by themselves, and refuse to be told.
        if text == PASS {
            let _ = request(process, &command)?;
        } else {
            require(process, &command)?;
        }
        position = game.play(&position, chosen);
    }
    Ok(())
}

fn colour(seat: Seat) -> &'static str {
    if seat == Seat::First { "black" } else { "white" }
}

fn require(process: &mut Process, command: &str) -> Result<String, Forfeit> {
    request(process, command)?
        .map_err(|why| Forfeit::Failed(format!("refused '{command}': {why:.200}")))
}

/// The engine's answer or refusal. Any other line is passed over.
fn request(process: &mut Process, command: &str) -> Result<Result<String, String>, Forfeit> {
    process.send(command.to_owned());
    loop {
        match process.receive()?.split_at_checked(1) {
            Some(("=", answer)) => return Ok(Ok(answer.trim().to_owned())),
            Some(("?", refusal)) => return Ok(Err(refusal.trim().to_owned())),
            _ => {}
        }
    }
}
