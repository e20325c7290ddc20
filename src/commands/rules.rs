use cupmachine_client::text::paragraph;
use cupmachine_engine::{AnyGame, Game};
use serde_json::json;

use crate::failure::bad_input;
use crate::figures::move_texts;
use crate::game_spec;
use crate::output::Output;
use crate::seed::NeedlessSeed;
use crate::start::board;

/// Explain a game, or list the games
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, such as kalah or sticks:13, or file:PATH for a game of your own
    game: Option<String>,

    /// Print the game's rules file, to start a game of your own from
    #[arg(long, requires = "game", conflicts_with = "json")]
    source: bool,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    match arguments.game {
        Some(spec) if arguments.source => source(&game_spec::read(&spec)?, output),
        Some(spec) => explain(&game_spec::read(&spec)?, output),
        None if output.json => {
            AnyGame::NAMES.iter().try_for_each(|name| explain(&name.parse()?, output))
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

fn explain(game: &AnyGame, output: Output) -> anyhow::Result<()> {
    let (rules, start) = (game.rules(), game.position_text(&game.start()));
    if output.json {
        return Ok(output.object(&json!({ "game": game.spec(), "rules": rules, "start": start }))?);
    }
    for part in rules.lines() {
        output.lines(paragraph(part))?;
        output.say("")?;
    }
    output.lines(board(game, &game.start(), output.look))?;
    let legal = move_texts(game, game.moves(&game.start())).join(" ");
    output.lines(paragraph(&format!("First moves: {legal}")))?;
    Ok(output.say(format!("This position as text: {start}"))?)
}
