use cupmachine_client::picture::{self, View};
use cupmachine_engine::{AnyGame, Game, Seat};
use serde_json::json;

use crate::output::Output;

/// Explain a game
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, such as sticks:13
    game: String,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game: AnyGame = arguments.game.parse()?;
    if output.json {
        return Ok(output.object(&json!({ "game": game.spec(), "rules": game.rules() }))?);
    }
    output.say(format!("{}\n", game.rules()))?;
    let view = View { seat: Seat::First, last_move: None, show_moves: true, look: output.look };
    Ok(output.lines(picture::draw(&game, &game.start(), view))?)
}
