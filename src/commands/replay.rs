use std::io;
use std::path::PathBuf;

use cupmachine_client::picture::{self, View};
use cupmachine_client::text::{Ink, Line, counted, printable};
use cupmachine_engine::records::{self, Record};
use cupmachine_engine::{Game, Seat};

use crate::failure::bad_input;
use crate::output::{Output, note};
use crate::record_format::RecordFormat;
use crate::seed::NeedlessSeed;
use crate::{game_spec, input_file};

/// Check the records of games, and show them
#[derive(Debug, clap::Args)]
#[command(after_help = "A file with one record is shown move by move, and a longer one as a list.")]
pub struct Arguments {
    /// JSON records, a transcript, or a PGN, SGF, GGF or WTHOR file; - for standard input
    file: PathBuf,

    /// The game, if the file does not name it [default: reversi]
    #[arg(long, value_name = "SPEC")]
    game: Option<String>,

    /// Print the games in this format
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["boards", "json"])]
    export: Option<RecordFormat>,

    /// Show only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    record: Option<u64>,

    /// Draw the board after every move
    #[arg(long)]
    boards: bool,

    /// Refuse a record whose score, winner or other fields do not follow from its moves
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let name = arguments.file.display();
    let game = arguments.game.as_deref().map(game_spec::read).transpose()?;
    let file = input_file::records(&arguments.file, game)
        .map_err(|error| bad_input(format!("cannot read {name}: {error}")))?;
    let in_full = arguments.boards || arguments.record.is_some() || file.entries().nth(1).is_none();
    let (mut total, mut refused) = (0, 0);
    for entry in file.entries() {
        total += 1;
        if arguments.record.is_some_and(|wanted| wanted != total) {
            continue;
        }
        let place = entry.place.clone();
        let (record, problem) = match entry.check() {
            Ok(record) if record.corrected.is_empty() => (Some(record), None),
            Ok(record) => {
                let problem = format!("its moves give a different {}", record.corrected.join(", "));
                ((!arguments.strict).then_some(record), Some(problem))
            }
            Err(problem) => (None, Some(problem)),
        };
        if let Some(problem) = problem {
            let level = if record.is_some() { "warning" } else { "error" };
            note(printable(&format!("{level}: {name}, {place}: {problem}")));
        }
        match record {
            Some(record) if let Some(format) = arguments.export => format.print(&record, output)?,
            Some(record) if output.json => output.object(&record.fields)?,
            Some(record) if in_full => show(&record, arguments.boards, output)?,
            Some(record) => {
                output.lines([Line::plain(format!("{total:>4}. {}", summary(&record)))])?
            }
            None => refused += 1,
        }
    }
    let records = counted(total, "record");
    match (total, refused) {
        (0, _) => Err(bad_input(format!("{name} holds no record; {}", records::EXAMPLE))),
        _ if arguments.record > Some(total) => {
            Err(bad_input(format!("{name} holds only {records}")))
        }
        (_, 0) => Ok(()),
        _ => Err(bad_input(format!("{refused} of {records} could not be replayed"))),
    }
}

fn summary(record: &Record) -> String {
    let moves = counted(record.played.turns().len() as u64, "move");
    format!("{}, {moves}: {}", record.played.game(), record.result())
}

fn show(record: &Record, every_board: bool, output: Output) -> io::Result<()> {
    let (game, turns) = (record.played.game(), record.played.turns());
    let board = |position, last_move| {
        let view = View { seat: Seat::First, last_move, show_moves: false, look: output.look };
        let picture = picture::draw(game, &position, view);
        output.lines([Line::default()].into_iter().chain(picture).chain([Line::default()]))
    };
    if every_board || turns.is_empty() {
        board(*record.played.start(), None)?;
    }
    for (number, turn) in (1..).zip(turns) {
        let deed = game.narrate(&turn.before, turn.chosen);
        output.lines([Line::plain(format!("{number:>3}. {} {deed}", record.name(turn.mover)))])?;
        if every_board || number == turns.len() {
            board(game.play(&turn.before, turn.chosen), Some((turn.mover, turn.chosen)))?;
        }
    }
    output.lines([Line::of(summary(record), Ink::Strong)])
}
