//! The Go Text Protocol, as Reversi engines speak it.

use cupmachine_engine::agents::{Forfeit, Question};
use cupmachine_engine::{AnyGame, Game, Move, Seat};

use super::bot::Answer;
use super::process::Process;
use super::time::{Time, USUAL_TIME};

const PASS: &str = "pass";

/// How an engine reads the commands about time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// As the specification says.
    Standard,
    /// Edax takes the main time as that of each move if there are stones, and forgets its `-level`
    /// at `time_left`. What suits it makes no other engine late, so it also serves for a nameless one.
    #[default]
    Edax,
}

/// The side of the board, if the game is Reversi.
pub fn board_size(game: &AnyGame) -> Option<u8> {
    if let AnyGame::Reversi(reversi) = game { Some(reversi.size()) } else { None }
}

/// Waits until the engine is ready, and finds out whether it knows this board.
pub fn greet(process: &mut Process, game: &AnyGame) -> Result<Dialect, Forfeit> {
    process.begin_turn(USUAL_TIME);
    require(process, &format!("boardsize {}", board_size(game).unwrap_or_default()))?;
    let name = request(process, "name")?.unwrap_or_default().to_lowercase();
    Ok(if name.is_empty() || name.contains("edax") { Dialect::Edax } else { Dialect::Standard })
}

/// GTP cannot set up a position, so the game is replayed from its start. That also covers takebacks.
pub fn ask(
    process: &mut Process,
    game: &AnyGame,
    question: Question<'_>,
    time: Time,
    dialect: Dialect,
) -> Result<Answer, Forfeit> {
    let is_start = *question.position == game.start();
    let Some(moves) = question.moves.or(is_start.then_some(&[])) else {
        let why = "needs the moves from the start; give --moves in place of --position";
        return Err(Forfeit::Failed(why.to_owned()));
    };
    process.begin_turn(time.limit);
    replay(process, game, moves)?;
    let colour = colour(game.mover(question.position));
    for command in time_commands(dialect, colour, time.share.as_secs()) {
        // An engine need not know about time.
        let _ = request(process, &command)?;
    }
    Ok(Answer { chosen: require(process, &format!("genmove {colour}"))?, ..Answer::default() })
}

/// GTP has no increments, so every clock is told as the seconds for this one move.
fn time_commands(dialect: Dialect, colour: &str, seconds: u64) -> Vec<String> {
    match (dialect, seconds.max(1)) {
        // Given 0, Edax thinks for a tenth of a second.
        (Dialect::Edax, _) => vec![format!("time_settings {seconds} 0 1")],
        (Dialect::Standard, seconds) => {
            vec![format!("time_settings 0 {seconds} 1"), format!("time_left {colour} {seconds} 1")]
        }
    }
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
