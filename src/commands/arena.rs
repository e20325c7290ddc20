use std::path::PathBuf;
use std::sync::Mutex;

use cupmachine_engine::arena::{Arena, Bout, Effort, Report, elo};
use cupmachine_engine::{AnyGame, Game, Seat};
use serde_json::{Value, json};

use super::replay;
use crate::ceilings::Ceilings;
use crate::figures::{elapsed, grouped, table};
use crate::output::Output;
use crate::player::Player;
use crate::progress;
use crate::seed::Seed;
use crate::target_file::TargetFile;

/// Play a match between two agents, offline and on all cores
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine arena reversi corners greedy --games 1000
  cupmachine arena kalah alphabeta:depth=6 mcts:time=20ms --records games.jsonl")]
pub struct Arguments {
    /// A game's spec, such as kalah
    game: String,

    /// The agent whose results are reported
    #[arg(value_name = "A")]
    first: String,

    /// Its opponent
    #[arg(value_name = "B")]
    second: String,

    /// How many games, played in pairs with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,

    /// Random moves at the start of each pair [default: 4, fewer in short games]
    #[arg(long, value_name = "MOVES")]
    opening: Option<u32>,

    /// Write the games to this file, for replay
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game: AnyGame = arguments.game.parse()?;
    let (seed, limits) = (arguments.seed.choose(), arguments.ceilings.limits());
    let mut arena = Arena::new(game.clone(), arguments.games, seed)?;
    arena.opening = arguments.opening.unwrap_or(arena.opening);
    let players =
        [Player::parse(&arguments.first, &game)?, Player::parse(&arguments.second, &game)?];
    let names = players.each_ref().map(Player::to_string);
    let file = TargetFile::check(arguments.records.as_deref())?;

    let (bar, records) = (progress::bar(arguments.games.into(), "games"), Mutex::new(Vec::new()));
    bar.tick();
    let watch = |bout: &Bout| {
        bar.inc(1);
        if file.is_some() {
            let line = (bout.number, format!("{}\n", record(bout, &names)));
            records.lock().expect("no watcher panics").push(line);
        }
    };
    let report = arena.play(|side| players[side].agent(&game, &game.start(), &limits), watch)?;
    drop(bar);

    if let Some(file) = file {
        let mut records = records.into_inner()?;
        records.sort_unstable();
        file.write(records.into_iter().map(|(_, line)| line).collect::<String>())?;
    }
    if output.json {
        let mut object = report_object(&report, &names);
        (object["game"], object["opening"]) = (json!(game.spec()), json!(arena.opening));
        object["seed"] = json!(seed);
        return Ok(output.object(&object)?);
    }
    let ([first, second], games) = (&names, grouped(report.games()));
    output.say(format!("{first} against {second} in {game}"))?;
    output.say(format!(
        "Games {games} ({} distinct), random opening moves {}, seed {seed}\n",
        grouped(report.distinct_games() as u64),
        arena.opening,
    ))?;
    show(&report, &names, output)
}

fn record(bout: &Bout, [first, second]: &[String; 2]) -> Value {
    let mut record = replay::facts(&bout.played);
    record["game"] = json!(bout.played.game().spec());
    record["players"] =
        json!(if bout.seat == Seat::First { [first, second] } else { [second, first] });
    record["ending"] = json!("played");
    record
}

fn report_object(report: &Report, names: &[String; 2]) -> Value {
    let a_move =
        |total: fn(&Effort) -> f64| report.efforts.map(|e| total(&e) / e.moves.max(1) as f64);
    json!({
        "players": names,
        "games": report.games(),
        "distinct_games": report.distinct_games(),
        "wins": report.wins,
        "draws": report.draws,
        "losses": report.losses,
        "score": report.score(),
        "ci95": report.ci95(),
        "elo": elo(report.score()).round(),
        "elo_ci95": report.ci95().map(|score| elo(score).round()),
        "seconds_a_move": a_move(|effort| effort.time.as_secs_f64()),
        "nodes_a_move": a_move(|effort| effort.nodes as f64),
    })
}

fn show(report: &Report, names: &[String; 2], output: Output) -> anyhow::Result<()> {
    let row = |side: usize, wins: u32, losses: u32| {
        let Effort { moves, nodes, time, .. } = report.efforts[side];
        let (time, nodes) = (time.div_f64(moves.max(1) as f64), nodes / moves.max(1));
        let [wins, draws, losses] = [wins, report.draws, losses].map(grouped);
        [names[side].clone(), wins, draws, losses, elapsed(time), grouped(nodes)]
    };
    let rows = [row(0, report.wins, report.losses), row(1, report.losses, report.wins)];
    output.lines(table(
        ["Agent", ">Wins", ">Draws", ">Losses", ">Time a move", ">Nodes a move"],
        &rows,
    ))?;

    let (score, [low, high]) = (report.score(), report.ci95());
    output.say(format!("\nScore {score:.3}, 95% interval {low:.3} to {high:.3}"))?;
    let [rating, least, most] = [score, low, high].map(elo);
    output.say(format!("Elo {rating:+.0}, 95% interval {least:+.0} to {most:+.0}"))?;
    Ok(output.say(match (low > 0.5, high < 0.5) {
        (true, _) => format!("{} is the stronger.", names[0]),
        (_, true) => format!("{} is the stronger.", names[1]),
        _ => "These games do not show which is the stronger.".to_owned(),
    })?)
}
