use std::io::{self, IsTerminal, Read, Write};

use cupmachine_client::coach::Practice;
use cupmachine_client::text::{Line, paragraph};
use cupmachine_engine::Game;
use cupmachine_engine::games::Pegs;
use serde_json::json;

use super::problem::Problem;
use crate::output::Output;
use crate::seed::NeedlessSeed;

/// Far more than the longest chain. A longer line is read in pieces.
const LONGEST_LINE_BYTES: u64 = 4096;

/// Practise with the coach, without a server
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Skipped,
    Quit,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = arguments.problem.game()?;
    tell(output, paragraph(&format!("{} Type help for more, or quit to stop.", game.rules())))?;
    attempt(game, output)?;
    Ok(())
}

/// Lets the player try until the game is solved or left. With `--json` it prints the record.
pub fn attempt(game: Pegs, output: Output) -> io::Result<Ending> {
    let mut practice = Practice::new(game, output.look);
    tell(output, [Line::default()].into_iter().chain(practice.show()))?;
    let ending = loop {
        if practice.is_solved() {
            break Ending::Solved;
        }
        let Some(typed) = read_line("> ")? else { break Ending::Quit };
        match typed.trim_start_matches('/').to_lowercase().as_str() {
            "q" | "quit" | "exit" => break Ending::Quit,
            "skip" => break Ending::Skipped,
            _ => tell(output, practice.respond(&typed))?,
        }
    };
    if output.json {
        output.object(&json!({
            "game": game.spec(),
            "moves": practice.played().move_texts(),
            "left": practice.pegs().numbers(),
            "solved": practice.is_solved(),
            "assisted": practice.is_assisted(),
        }))?;
    }
    Ok(ending)
}

/// Talks to the player, on standard error if standard output is kept for JSON.
pub fn tell(output: Output, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
    if !output.json {
        return output.lines(lines);
    }
    lines.into_iter().try_for_each(|line| writeln!(io::stderr(), "{}", line.render(output.look)))
}

/// The next line typed, trimmed, or `None` at the end of the input.
pub fn read_line(prompt: &str) -> io::Result<Option<String>> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{prompt}")?;
    }
    let mut line = Vec::new();
    for byte in io::stdin().lock().take(LONGEST_LINE_BYTES).bytes() {
        line.push(byte?);
        if matches!(line.last(), Some(b'\n' | b'\r')) {
            break;
        }
    }
    let text = String::from_utf8_lossy(&line);
    Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
