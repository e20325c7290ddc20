use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use cupmachine_client::text::printable;
use cupmachine_engine::agents::{Forfeit, Limits};
use cupmachine_engine::arena::{Arena, Bout, Effort, Report, Verdict, elo};
use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::ending;
use serde_json::{Value, json};

use crate::ceilings::{Ceilings, Threads};
use crate::figures::{elapsed, grouped, table};
use crate::game_spec;
use crate::output::{Output, note};
use crate::player::Player;
use crate::seed::Seed;
use crate::target_file::TargetFile;
use crate::{interrupt, progress};

const USUAL_GAMES: u32 = 100;
const MOST_GAMES_UNTIL_CLEAR: u32 = 20_000;
const FORFEITS_EXPLAINED: u32 = 5;

/// Play a match between two agents, offline and on all cores
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine arena reversi corners greedy --games 1000
  cupmachine arena kalah alphabeta:depth=6 mcts:time=20ms --records games.jsonl
  cupmachine arena kalah exec:./my-bot greedy --time 700ms --until-clear
  cupmachine arena kalah my_bot.py hard --fresh")]
pub struct Arguments {
    /// A game's spec, such as kalah
    game: String,

    /// The agent whose results are reported
    #[arg(value_name = "A")]
    first: String,

    /// Its opponent
    #[arg(value_name = "B")]
    second: String,

    /// How many games, played in pairs with the seats swapped [default: 100; with --until-clear, at most 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,

    /// Stop as soon as it is clear which is the stronger, or that they are close
    #[arg(long)]
    until_clear: bool,

    /// The widest gap that --until-clear may call close
    #[arg(long, value_name = "ELO", default_value_t = 30, requires = "until_clear", value_parser = clap::value_parser!(u16).range(1..=1000))]
    margin: u16,

    /// Random moves at the start of each pair [default: 4, fewer in short games]
    #[arg(long, value_name = "MOVES")]
    opening: Option<u32>,

    /// Start a program afresh for each game, on all cores. Otherwise one process plays them all in turn
    #[arg(long)]
    fresh: bool,

    /// Write the games to this file, for replay
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    ceilings: Ceilings,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = game_spec::read(&arguments.game)?;
    let seed = arguments.seed.choose();
    let mut limits = Limits { threads: arguments.threads.or(1), ..arguments.ceilings.limits() };
    let usual_games = if arguments.until_clear { MOST_GAMES_UNTIL_CLEAR } else { USUAL_GAMES };
    let games = arguments.games.unwrap_or(usual_games);
    let mut arena = Arena::new(game.clone(), games, seed)?;
    arena.until_clear_elo = arguments.until_clear.then_some(arguments.margin.into());
    arena.opening = arguments.opening.unwrap_or(arena.opening);
    let players =
        [Player::parse(&arguments.first, &game)?, Player::parse(&arguments.second, &game)?];
    let names = players.each_ref().map(Player::to_string);
    let file = TargetFile::check(arguments.records.as_deref())?;
    limits.cancel = interrupt::catch()?;
    arena.cancel = limits.cancel.clone();

    let (bar, records) = (progress::bar(games.into(), "games"), Mutex::new(Vec::new()));
    bar.tick();
    let forfeits = AtomicU32::new(0);
    let watch = |bout: &Bout| {
        bar.inc(1);
        if let Some((side, why)) = bout.forfeiter()
            && forfeits.fetch_add(1, Ordering::Relaxed) < FORFEITS_EXPLAINED
        {
            let line = format!("Game {} is forfeited: {} {why}", bout.number + 1, names[side]);
            bar.suspend(|| note(printable(&line)));
        }
        if file.is_some() {
            let line = (bout.number, format!("{}\n", record(bout, &names)));
            records.lock().expect("no watcher panics").push(line);
        }
    };
    let report = if players.iter().any(Player::may_learn) && !arguments.fresh {
        let start = |player: Player, seed| player.seeded(seed).agent(&game, &game.start(), &limits);
        let [first, second] = players;
        arena.play_in_order([&mut *start(first, seed)?, &mut *start(second, !seed)?], watch)
    } else {
        let at_once = (rayon::current_num_threads() / limits.threads).max(1);
        let tables = rayon::ThreadPoolBuilder::new().num_threads(at_once).build()?;
        let make = |side: usize| players[side].agent(&game, &game.start(), &limits);
        tables.install(|| arena.play(make, watch))?
    };
    drop(bar);
    if report.games() == 0 {
        return Ok(());
    }

    if let Some(file) = file {
        let mut records = records.into_inner()?;
        records.sort_unstable();
        file.write(records.into_iter().map(|(_, line)| line).collect::<String>())?;
    }
    if output.json {
        let mut object = report_object(&report, &names, arena.until_clear_elo);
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
    show(&report, &names, arena.until_clear_elo, output)
}

fn record(bout: &Bout, [first, second]: &[String; 2]) -> Value {
    let mut record = cupmachine_engine::records::facts(&bout.played);
    record["game"] = json!(bout.played.game().spec());
    record["players"] =
        json!(if bout.seat == Seat::First { [first, second] } else { [second, first] });
    record["ending"] = json!(match bout.forfeit {
        None => ending::PLAYED,
        Some(Forfeit::Late { .. }) => ending::TIMEOUT,
        Some(_) => ending::RESIGNED,
    });
    if let Some(why) = &bout.forfeit {
        record["winner"] = json!(bout.winner().map(Seat::index));
        record["forfeit"] = json!(why.to_string());
    }
    record
}

/// The interval for the score, and what it shows. A match that may stop early needs a wider one.
fn findings(report: &Report, margin_elo: Option<f64>) -> ([f64; 2], Option<Verdict>) {
    match (margin_elo, report.ci95()) {
        (Some(margin_elo), _) => (report.sequential_ci95(), report.verdict(margin_elo)),
        (None, [low, high]) if low > 0.5 => ([low, high], Some(Verdict::Stronger)),
        (None, [low, high]) => ([low, high], (high < 0.5).then_some(Verdict::Weaker)),
    }
}

fn report_object(report: &Report, names: &[String; 2], margin_elo: Option<f64>) -> Value {
    let (ci95, verdict) = findings(report, margin_elo);
    let a_move =
        |total: fn(&Effort) -> f64| report.efforts.map(|e| total(&e) / e.moves.max(1) as f64);
    json!({
        "players": names,
        "games": report.games(),
        "distinct_games": report.distinct_games(),
        "wins": report.wins,
        "draws": report.draws,
        "losses": report.losses,
        "forfeits": report.forfeits,
        "score": report.score(),
        "ci95": ci95,
        "verdict": verdict.map(|verdict| format!("{verdict:?}").to_lowercase()),
        "elo": elo(report.score()).round(),
        "elo_ci95": ci95.map(|score| elo(score).round()),
        "seconds_a_move": a_move(|effort| effort.time.as_secs_f64()),
        "nodes_a_move": a_move(|effort| effort.nodes as f64),
    })
}

fn show(
    report: &Report,
    names: &[String; 2],
    margin_elo: Option<f64>,
    output: Output,
) -> anyhow::Result<()> {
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

    for (name, forfeits) in names.iter().zip(report.forfeits).filter(|(_, count)| *count > 0) {
        output.say(format!("{name} forfeited {} of its losses.", grouped(forfeits)))?;
    }

    let (score, ([low, high], verdict)) = (report.score(), findings(report, margin_elo));
    output.say(format!("\nScore {score:.3}, 95% interval {low:.3} to {high:.3}"))?;
    let [rating, least, most] = [score, low, high].map(elo);
    output.say(format!("Elo {rating:+.0}, 95% interval {least:+.0} to {most:+.0}"))?;
    Ok(output.say(match (verdict, margin_elo) {
        (Some(Verdict::Stronger), _) => format!("{} is the stronger.", names[0]),
        (Some(Verdict::Weaker), _) => format!("{} is the stronger.", names[1]),
        (Some(Verdict::Close), Some(margin)) => {
            format!("They are within {margin} Elo of each other.")
        }
        _ => "These games do not show which is the stronger.".to_owned(),
    })?)
}
