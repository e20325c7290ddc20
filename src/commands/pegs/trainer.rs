use clap::builder::PossibleValuesParser;
use cupmachine_client::text::{Ink, Line, paragraph};
use cupmachine_engine::solitaire::{EXERCISES, Exercise};
use serde_json::json;

use super::play::{Ending, attempt, tell};
use super::problem::parse_game;
use crate::output::Output;
use crate::seed::NeedlessSeed;

const INTRODUCTION: &str = "A peg jumps over its neighbour into the empty hole beyond, and the \
    neighbour is taken off. Type a jump as its two holes, like 9-23. Type hint when stuck, help \
    for more, skip for the next exercise and quit to stop.";

/// Learn peg solitaire, from three in a row to the full board
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The exercise to begin with
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(EXERCISES.iter().map(|e| e.name)))]
    exercise: Option<String>,

    /// List the exercises
    #[arg(long, conflicts_with = "exercise")]
    list: bool,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    if arguments.list {
        return Ok(EXERCISES.iter().try_for_each(|exercise| list(exercise, output))?);
    }
    let comes_earlier = |(_, exercise): &(usize, &Exercise)| {
        arguments.exercise.as_ref().is_some_and(|first| !first.eq_ignore_ascii_case(exercise.name))
    };
    tell(output, paragraph(INTRODUCTION))?;
    for (number, exercise) in (1..).zip(EXERCISES).skip_while(comes_earlier) {
        let game = parse_game(exercise.game)?;
        let heading = format!("Exercise {number} of {}: {}", EXERCISES.len(), exercise.title);
        tell(output, [Line::default(), Line::of(heading, Ink::Strong)])?;
        tell(output, paragraph(exercise.advice))?;
        tell(output, [Line::plain(format!("Finish with {}.", game.goal_in_words()))])?;
        if attempt(game, output)? == Ending::Quit {
            let resume = format!("Go on later with: cupmachine pegs trainer {}", exercise.name);
            return Ok(tell(output, [Line::plain(resume)])?);
        }
    }
    let next = "That is the whole course. Next, try: cupmachine pegs dead-ends";
    Ok(tell(output, [Line::default(), Line::plain(next)])?)
}

fn list(exercise: &Exercise, output: Output) -> std::io::Result<()> {
    let Exercise { name, title, game, advice, .. } = exercise;
    if output.json {
        output.object(&json!({ "name": name, "title": title, "game": game, "advice": advice }))
    } else {
        output.say(format!("{name:<12}{title:<18}{game}"))
    }
}
