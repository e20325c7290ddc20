use cupmachine_client::text::paragraph;
use cupmachine_engine::{AnyGame, Game};
use serde_json::json;

use crate::output::Output;
use crate::seed::NeedlessSeed;
use crate::start::board;

/// Explain a game, or list the games
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A game's spec, such as kalah or sticks:13
    game: Option<String>,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    match arguments.game {
        Some(spec) => explain(&spec.parse()?, output),
        None if output.json => {
            AnyGame::NAMES.iter().try_for_each(|name| explain(&name.parse()?, output))
        }
        None => {
            let names = AnyGame::NAMES.join(", ");
            Ok(output.say(format!("{names}\n\nFor the rules of one: cupmachine rules GAME"))?)
        }
    }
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
    Ok(output.say(format!("This position as text: {start}"))?)
}
