mod single;
mod sweep;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::value_parser;
use cupmachine_engine::study::{Findings, Study};
use cupmachine_engine::{Game, Seat};
use serde_json::{Value, json};

use crate::game_spec;
use crate::output::Output;
use crate::seed::Seed;
use crate::target_file::TargetFile;

/// Study how many games a machine needs until it cannot lose
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine simulate sticks --runs 400000
  cupmachine simulate sticks --opponent paper --svg study.svg
  cupmachine simulate hexapawn --opponent random
  cupmachine simulate sticks --sweep 2-20 --csv means.csv")]
pub struct Arguments {
    /// A small game, such as sticks:21,take=1/2/3, hexapawn or file:PATH
    #[arg(default_value = "sticks")]
    game: String,

    /// How many new machines to follow
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    runs: u64,

    /// Stop a run after this many games
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    cap: u64,

    /// An agent, or `paper`: perfect, but it always takes 1 from 3
    #[arg(long, default_value = "perfect", value_name = "AGENT")]
    opponent: String,

    /// classic, menace or gardner, with any options, such as classic:balls=3,win=2 [default: the game's own]
    #[arg(long)]
    rule: Option<String>,

    /// Move first, even in a game whose machine usually moves second
    #[arg(long, conflicts_with = "second")]
    first: bool,

    /// Let the opponent move first
    #[arg(long)]
    second: bool,

    /// Follow the win rate and the bad balls over this many games
    #[arg(long, default_value_t = 100, value_name = "GAMES", value_parser = value_parser!(u32).range(1..=100_000))]
    curve: u32,

    /// Repeat the study for each number of sticks in a range, such as 2-20, and fit polynomials
    #[arg(long, value_name = "FROM-TO", value_parser = parse_heaps)]
    sweep: Option<RangeInclusive<u16>>,

    /// The degree of the sweep's polynomials
    #[arg(long, default_value_t = 4, requires = "sweep", value_parser = value_parser!(u8).range(0..=8))]
    degree: u8,

    #[command(flatten)]
    seed: Seed,

    /// Write the table by game, or the sweep's by sticks, as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Draw the plots as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// What both kinds of study can tell.
trait Report {
    fn text(&self) -> String;
    fn objects(&self) -> Vec<Value>;
    fn csv(&self) -> String;
    fn svg(&self) -> anyhow::Result<String>;
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let usual = Study::of(game_spec::read(&arguments.game)?);
    let study = Study {
        rule: arguments.rule.as_deref().map_or(Ok(usual.rule), str::parse)?,
        opponent: arguments.opponent.parse()?,
        seat: match (arguments.first, arguments.second) {
            (true, _) => Seat::First,
            (_, true) => Seat::Second,
            _ => usual.seat,
        },
        game: usual.game,
        runs: arguments.runs,
        cap: arguments.cap,
        curve_games: arguments.curve as usize,
        seed: arguments.seed.choose(),
    };
    let csv = TargetFile::check(arguments.csv.as_deref())?;
    let svg = TargetFile::check(arguments.svg.as_deref())?;
    let report: Box<dyn Report> = match arguments.sweep {
        Some(heaps) => Box::new(sweep::run(study, heaps, arguments.degree.into())?),
        None => Box::new(single::run(study)?),
    };
    csv.map(|file| file.write(report.csv())).transpose()?;
    svg.map(|file| file.write(report.svg()?)).transpose()?;
    if output.json {
        return Ok(report.objects().iter().try_for_each(|object| output.object(object))?);
    }
    Ok(output.say(report.text())?)
}

fn parse_heaps(text: &str) -> Result<RangeInclusive<u16>, String> {
    let ends = text.split(['-', '.', '=', ':']).map(str::trim).filter(|end| !end.is_empty());
    match ends.map(str::parse).collect::<Result<Vec<u16>, _>>().as_deref() {
        Ok(&[from, to]) if 0 < from && from <= to => Ok(from..=to),
        _ => Err("write the fewest and the most sticks, such as 2-20".to_owned()),
    }
}

/// `classic, moving first against perfect`.
fn setting(study: &Study) -> String {
    let seat = if study.seat == Seat::First { "first" } else { "second" };
    format!("{}, moving {seat} against {}", study.rule, study.opponent)
}

fn summary(study: &Study, findings: &Findings) -> Value {
    json!({
        "game": study.game.spec(),
        "rule": study.rule.to_string(),
        "opponent": study.opponent.to_string(),
        "seat": study.seat.number(),
        "seed": study.seed,
        "runs": study.runs,
        "cap": study.cap,
        "capped_mean": findings.capped_mean(),
        "standard_error": findings.standard_error(),
        "p10": findings.quantile(0.1),
        "p25": findings.quantile(0.25),
        "median": findings.quantile(0.5),
        "p75": findings.quantile(0.75),
        "p90": findings.quantile(0.9),
        "p99": findings.quantile(0.99),
        "unfinished": findings.unfinished(),
        "never": findings.never().map(|why| why.to_string()),
        "games_played": findings.games_played(),
    })
}

/// A quantile for people: `34`, or `>10000` past the cap.
fn quantile(study: &Study, findings: &Findings, share: f64) -> String {
    findings.quantile(share).map_or_else(|| format!(">{}", study.cap), |games| games.to_string())
}

/// A CSV field, which is empty for a value that does not exist.
fn field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
