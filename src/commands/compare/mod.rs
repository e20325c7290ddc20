mod contender;
mod ranges;

use std::io;
use std::time::Duration;

use cupmachine_engine::Game;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::compare::{self, Comparison, Trial, largest_boards};
use cupmachine_server::spreadsheet_text;
use serde_json::{Value, json};

use self::contender::Compared;
use crate::ceilings::Ceilings;
use crate::figures::{elapsed, grouped, json_number, signed, table};
use crate::output::Output;
use crate::seed::Seed;
use crate::{interrupt, progress};

type Series = compare::Series<Compared>;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const FIELDS: [&str; 11] = [
    "game",
    "agent",
    "depth",
    "finished",
    "move",
    "value",
    "nodes",
    "cutoffs",
    "seconds",
    "best_move",
    "true_value",
];

/// Tabulate what searches find and cost, by agent, board and depth
#[derive(Debug, clap::Args)]
#[command(after_help = "Each search is for the first move. Without --time it may take 5 seconds.

Examples:
  cupmachine compare kalah:2-6x1-6 --depths full    the largest board that each agent handles
  cupmachine compare kalah:3x3 --depths 1-20,full   the depth from which they agree with a full search
  cupmachine compare reversi --agents alphabeta best mcts --csv
  cupmachine compare kalah --agents alphabeta ai.py game.py:score    a student's classes and score")]
pub struct Arguments {
    /// Games' specs. A size may hold ranges, as in kalah:2-4x1-3 or sticks:10-20
    #[arg(required = true, value_name = "GAME")]
    games: Vec<String>,

    /// Agents' specs, or programs. One that has its own depth, or takes none, runs once a board
    #[arg(long, alias = "agent", num_args = 1.., value_name = "AGENT", default_values = ["minimax", "alphabeta"])]
    agents: Vec<String>,

    /// Depths and ranges of them, where full is to the end of the game
    #[arg(long, alias = "depth", value_name = "LIST", default_value = "2,4,6,8,full")]
    depths: String,

    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let limits = arguments.ceilings.limits_or(DEFAULT_TIME);
    let games: Vec<_> =
        arguments.games.iter().map(|spec| ranges::games(spec)).collect::<Result<_, _>>()?;
    let games = games.concat();
    let agents = arguments.agents.iter().map(|typed| Compared::parse(typed, &games, &limits));
    let agents = agents.collect::<Result<Vec<_>, _>>()?.concat();
    let time = limits.time.unwrap_or(DEFAULT_TIME);
    let limits = Limits { cancel: interrupt::catch()?, ..limits };
    let mut comparison =
        Comparison::new(ranges::depths(&arguments.depths)?, limits, arguments.seed.choose());

    if arguments.csv {
        output.say(FIELDS.join(","))?;
    }
    let (bar, mut study) = (progress::bar(games.len() as u64, "boards"), Vec::new());
    for game in games.iter().take_while(|_| !interrupt::has_come()) {
        bar.set_message(game.label());
        let board = comparison.run_any(game, &agents)?;
        let mut objects = trials(&board).map(|(series, trial)| object(series, trial));
        if arguments.csv {
            bar.suspend(|| objects.try_for_each(|object| output.say(csv_row(&object))))?;
        } else if output.json {
            bar.suspend(|| objects.try_for_each(|object| output.object(&object)))?;
        }
        study.extend_from_slice(&board);
        bar.inc(1);
    }
    drop(bar);
    if !arguments.csv && !output.json {
        show_trials(&study, output)?;
        show_agreement(&study, output)?;
        if games.len() > 1 && !interrupt::has_come() {
            show_largest(&study, &agents, time, output)?;
        }
    }
    Ok(())
}

fn trials(study: &[Series]) -> impl Iterator<Item = (&Series, &Trial)> {
    study.iter().flat_map(|series| series.trials.iter().map(move |trial| (series, trial)))
}

fn object(series: &Series, trial: &Trial) -> Value {
    let decision = trial.finished.as_ref().map(|(decision, _)| decision);
    json!({
        "game": series.game.spec(),
        "agent": series.agent.to_string(),
        "depth": trial.depth,
        "finished": decision.is_some(),
        "move": decision.map(|decision| series.game.move_text(decision.chosen)),
        "value": json_number(decision.and_then(|decision| decision.value)),
        "nodes": decision.map(|decision| decision.nodes),
        "cutoffs": decision.map(|decision| decision.cutoffs),
        "seconds": trial.finished.as_ref().map(|(_, time)| time.as_secs_f64()),
        "best_move": series.has_best_move(trial),
        "true_value": series.has_true_value(trial),
    })
}

fn csv_row(object: &Value) -> String {
    let cell = |field| match &object[field] {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', '"']) => {
            format!("\"{}\"", spreadsheet_text(text).replace('"', "\"\""))
        }
        Value::String(text) => spreadsheet_text(text),
        other => other.to_string(),
    };
    FIELDS.map(cell).join(",")
}

fn show_trials(study: &[Series], output: Output) -> io::Result<()> {
    let row = |(series, trial): (&Series, &Trial)| {
        let depth = match (trial.depth, &trial.finished) {
            (Some(depth), _) => depth.to_string(),
            // A program need not say how deep it looked.
            (None, Some((decision, _))) if decision.depth == 0 && !decision.exact => "-".to_owned(),
            (None, Some((decision, _))) if !decision.exact && decision.depth < ranges::HIGHEST => {
                format!("({})", decision.depth)
            }
            (None, _) => "full".to_owned(),
        };
        let [chosen, value, nodes, cutoffs, time] = match &trial.finished {
            Some((decision, time)) => [
                series.game.move_text(decision.chosen),
                signed(decision.value),
                grouped(decision.nodes),
                grouped(decision.cutoffs),
                elapsed(*time),
            ],
            None => ["", "", "", "", "too slow"].map(str::to_owned),
        };
        [series.game.label(), series.agent.to_string(), depth, chosen, value, nodes, cutoffs, time]
    };
    let headings = ["Game", "Agent", ">Depth", ">Move", ">Value", ">Nodes", ">Cut-offs", ">Time"];
    output.lines(table(headings, &trials(study).map(row).collect::<Vec<_>>()))
}

fn show_agreement(study: &[Series], output: Output) -> io::Result<()> {
    let row = |series: &Series| {
        let value = series.solution.as_ref()?.value;
        series.trials.first()?.depth?;
        let [chosen, valued] = [Series::has_best_move, Series::has_true_value].map(|test| {
            series.agrees_from(test).map_or("deeper".to_owned(), |depth| depth.to_string())
        });
        Some([
            series.game.label(),
            series.agent.to_string(),
            signed(Some(value.into())),
            chosen,
            valued,
        ])
    };
    let rows: Vec<_> = study.iter().filter_map(row).collect();
    if rows.is_empty() {
        return Ok(());
    }
    output.say("\nThe depth from which a bounded search agrees with the full one:")?;
    output.lines(table(["Game", "Agent", ">Full value", ">On the move", ">On the value"], &rows))
}

fn show_largest(
    study: &[Series],
    agents: &[Compared],
    time: Duration,
    output: Output,
) -> io::Result<()> {
    let row = |agent: &Compared| {
        let boards: Vec<String> =
            largest_boards(study, agent).into_iter().map(Game::spec).collect();
        [agent.to_string(), if boards.is_empty() { "none".to_owned() } else { boards.join("  ") }]
    };
    let time = humantime::format_duration(time);
    output.say(format!("\nThe largest boards handled at every depth in {time} a move:"))?;
    output.lines(table(["Agent", "Boards"], &agents.iter().map(row).collect::<Vec<_>>()))
}
