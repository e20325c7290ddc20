use cupmachine_client::text::paragraph;
use cupmachine_engine::{AnyGame, Game};
use serde_json::json;

use crate::failure::bad_input;
use crate::figures::move_texts;
use crate::game_spec;
use crate::output::Output;
use crate::seed::NeedlessSeed;
use crate::start::{board, position_after};

/// Explain a game, or list the games
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, such as kalah or sticks:13, or file:PATH for a game of your own
    game: Option<String>,

    /// Print the game's rules file, to start a game of your own from
    #[arg(long, requires = "game", conflicts_with = "json")]
    source: bool,

    /// Picture this position in place of the start
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "game", conflicts_with_all = ["json", "source"])]
    position: Option<String>,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    match arguments.game {
        Some(spec) if arguments.source => source(&game_spec::read(&spec)?, output),
        Some(spec) => explain(&game_spec::read(&spec)?, arguments.position.as_deref(), output),
        None if output.json => {
            AnyGame::NAMES.iter().try_for_each(|name| explain(&name.parse()?, None, output))
        }
        None => {
            output.lines(paragraph(&AnyGame::NAMES.join(", ")))?;
            Ok(output.say(
                "
For the rules of one:  cupmachine rules GAME
\
                To invent a game:      cupmachine rules hexapawn --source > mine.txt
\
                And to check it:       cupmachine rules file:mine.txt",
            )?)
        }
    }
}

fn source(game: &AnyGame, output: Output) -> anyhow::Result<()> {
    let AnyGame::BoardGame(game) = game else {
        return Err(bad_input(format!("{game} has no rules file; try tictactoe, hexapawn or nim")));
    };
    Ok(output.say(game.source().trim_end())?)
}

fn explain(game: &AnyGame, typed: Option<&str>, output: Output) -> anyhow::Result<()> {
    let position = position_after(game, typed, None)?;
    let (rules, text) = (game.rules(), game.position_text(&position));
    if output.json {
        return Ok(output.object(&json!({ "game": game.spec(), "rules": rules, "start": text }))?);
    }
    for part in rules.lines() {
        output.lines(paragraph(part))?;
        output.say("")?;
    }
    output.lines(board(game, &position, output.look))?;
    let legal = move_texts(game, game.moves(&position)).join(" ");
    let which = if typed.is_some() { "Legal" } else { "First" };
    output.lines(paragraph(&format!("{which} moves: {legal}")))?;
    Ok(output.say(format!("This position as text: {text}"))?)
}
