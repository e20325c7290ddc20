use std::path::Path;

use cupmachine_client::review::{Critic, Judgement, Review};
use cupmachine_client::text::{Ink, Line, counted};
use cupmachine_client::{ClientError, RoomLink, plain, screen};
use cupmachine_engine::{AnyGame, Game, records};
use cupmachine_protocol::{Reply, Request, TableId};
use serde_json::{Value, json};

use crate::ceilings::Ceilings;
use crate::failure::bad_input;
use crate::figures::json_number;
use crate::online::Remote;
use crate::output::Output;
use crate::{game_spec, input_file};

const EXAMPLES: &str = "\
Examples:
  cupmachine review kalah 12                   game 12 of the room kalah
  cupmachine review games.jsonl --record 3
  cupmachine review reversi 7 --plain --agent alphabeta:depth=8";

/// Step through a finished game, with the engine's view of each move
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A room's name or link or, without an ID, a file of games that `replay` reads (- for standard input)
    #[arg(value_name = "ROOM|FILE")]
    source: String,

    /// The game, as `games ROOM` lists it
    id: Option<TableId>,

    /// Which record of the file, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "id", value_parser = clap::value_parser!(u32).range(1..))]
    record: u32,

    /// The game, if the file does not name it [default: reversi]
    #[arg(long, value_name = "SPEC", conflicts_with = "id")]
    game: Option<String>,

    /// The agent whose view is given. It runs on this machine
    #[arg(long, default_value = Critic::USUAL_AGENT)]
    agent: String,

    /// In plain lines, draw the board after every move
    #[arg(long)]
    boards: bool,

    /// The seed of the agent's chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let review = match arguments.id {
        Some(id) => fetch(&arguments.source.parse()?, id, output, remote).await?,
        None => {
            let game = arguments.game.as_deref().map(game_spec::read).transpose()?;
            read(Path::new(&arguments.source), game, arguments.record)?
        }
    };
    let (game, turns) = (review.played.game(), review.played.turns());
    let critic =
        Critic::new(game, &arguments.agent, arguments.ceilings.limits())?.seeded(arguments.seed);
    if output.full_screen {
        return Ok(screen::review(review, critic).await?);
    }
    for (number, turn) in (1..).zip(turns) {
        let judgement = critic.judge(*turn);
        if output.json {
            output.object(&object(game, number, &judgement))?;
            continue;
        }
        let played = Line::plain(format!("{number:>3}. {}: ", review.move_in_words(*turn)));
        output.lines([Line([played.0, judgement.in_words(game).0].concat())])?;
        if arguments.boards {
            output.lines(review.board(number, output.look).into_iter().chain([Line::default()]))?;
        }
    }
    Ok(output.lines((!output.json).then_some(review.result))?)
}

async fn fetch(
    room: &RoomLink,
    id: TableId,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<Review> {
    let (mut connection, snapshot) = remote.visit(room, &[]).await?;
    match connection.request(Request::GetGame { id }).await? {
        Reply::Game(record) => {
            Ok(Review::of_record(&record, &plain::narrator(&snapshot, output.look)?)?)
        }
        _ => Err(ClientError::Unexpected.into()),
    }
}

fn read(path: &Path, game: Option<AnyGame>, wanted: u32) -> anyhow::Result<Review> {
    let name = path.display();
    let file = input_file::records(path, game).map_err(|error| {
        bad_input(format!(
            "cannot read {name}: {error}; for a game on a server, give its room and its id"
        ))
    })?;
    let Some(entry) = file.entries().nth(wanted as usize - 1) else {
        return Err(bad_input(match file.entries().count() {
            0 => format!("{name} holds no record; {}", records::EXAMPLE),
            total => format!("{name} holds only {}", counted(total as u64, "record")),
        }));
    };
    let place = entry.place.clone();
    let record =
        entry.check().map_err(|problem| bad_input(format!("{name}, {place}: {problem}")))?;
    let names = record.played.game().seats().iter().map(|seat| record.name(*seat)).collect();
    let result = Line::of(format!("Result: {}.", record.result()), Ink::Strong);
    Ok(Review::new(record.played, names, result))
}

fn object(game: &AnyGame, number: usize, judgement: &Judgement) -> Value {
    let best = judgement.better().or(judgement.played()).or(judgement.views.first());
    json!({
        "number": number,
        "seat": judgement.turn.mover.number(),
        "move": game.move_text(judgement.turn.chosen),
        "value": json_number(judgement.played().and_then(|view| view.value)),
        "exact": judgement.played().is_some_and(|view| view.exact),
        "best": best.map(|view| game.move_text(view.chosen)),
        "best_value": json_number(best.and_then(|view| view.value)),
        "mark": judgement.mark(),
    })
}
