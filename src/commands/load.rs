use std::time::Duration;

use cupmachine_client::load::{self, Plan};
use cupmachine_engine::{AnyGame, Game};
use serde_json::json;

use crate::failure::bad_input;
use crate::figures::{elapsed, grouped};
use crate::game_spec;
use crate::hosting::stop_signal;
use crate::online::Remote;
use crate::output::Output;

const DEFAULT_GAMES: u32 = 50;
const LONGEST_RUN: Duration = Duration::from_secs(3600);

/// Put a server of yours under load for a set time, in rooms that are deleted afterwards
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Games at once, each between two visitors who move as fast as they can [default: 50, or 0 with --trainers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000))]
    games: Option<u32>,

    /// Visitors who play the room's machine, by random moves and as fast as they can
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=10_000))]
    trainers: u32,

    /// What they all play [default: sticks:21]
    #[arg(long, value_name = "SPEC", value_parser = game_spec::read)]
    game: Option<AnyGame>,

    /// How the machine learns [default: what suits the game]
    #[arg(long)]
    rule: Option<String>,

    /// Turn the machine's learning off
    #[arg(long)]
    frozen: bool,

    /// Visitors who watch the room's TV
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=20_000))]
    spectators: u32,

    /// Visitors who enter and do nothing
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=20_000))]
    idle: u32,

    /// Matches between searching agents, to keep the thinking pool busy
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=100))]
    thinkers: u32,

    /// How long to play, up to an hour
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "10s")]
    duration: Duration,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let Arguments { games, trainers, game, rule, frozen, spectators, idle, thinkers, duration } =
        arguments;
    let games = games.unwrap_or(if trainers > 0 { 0 } else { DEFAULT_GAMES });
    if duration.is_zero() || duration > LONGEST_RUN {
        return Err(bad_input("--duration must be more than nothing and at most an hour"));
    }
    if let Some(game) = game.as_ref().filter(|game| game.seats().len() == 1 && games > 0) {
        return Err(bad_input(format!(
            "{game} is played alone; give --trainers N in place of --games"
        )));
    }
    let mut plan = Plan::default();
    (plan.trainers, plan.game, plan.rule) = (trainers, game.map(|game| game.spec()), rule);
    plan.settings.extend(frozen.then(|| ("learning".to_owned(), "off".to_owned())));
    (plan.games, plan.spectators, plan.idle, plan.thinkers, plan.duration) =
        (games, spectators, idle, thinkers, duration);
    let profile = remote.profile()?;
    cupmachine_server::allow_many_sockets();
    let second_stop = async {
        stop_signal()?.await;
        stop_signal()?.await;
        anyhow::Ok(())
    };
    let report = tokio::select! {
        report = load::run(&profile, &plan, stop_signal()?) => report?,
        Ok(()) = second_stop => anyhow::bail!("stopped before its rooms and visitors were deleted"),
    };
    let moves_a_second = (report.moves as f64 / report.duration.as_secs_f64()) as u64;
    let in_ms = |time: Duration| time.as_secs_f64() * 1000.0;
    if output.json {
        return Ok(output.object(&json!({
            "moves": report.moves,
            "games": report.games,
            "lessons": report.lessons,
            "moves_per_second": moves_a_second,
            "p50_ms": in_ms(report.median),
            "p99_ms": in_ms(report.p99),
            "answer_p50_ms": in_ms(report.answer_median),
            "answer_p99_ms": in_ms(report.answer_p99),
            "moves_watched": report.moves_watched,
        }))?);
    }
    output.say(format!(
        "{} moves and {} games: {} moves a second.",
        grouped(report.moves),
        grouped(report.games),
        grouped(moves_a_second)
    ))?;
    output.say(format!(
        "A move's round trip: median {}, 99th percentile {}.",
        elapsed(report.median),
        elapsed(report.p99)
    ))?;
    if !report.answer_median.is_zero() {
        let (median, p99) = (elapsed(report.answer_median), elapsed(report.answer_p99));
        output
            .say(format!("Until the machine's answer: median {median}, 99th percentile {p99}."))?;
    }
    if trainers > 0 {
        output.say(format!("The machine learned from {} games.", grouped(report.lessons)))?;
    }
    if spectators > 0 {
        output.say(format!("Spectators were sent {} moves.", grouped(report.moves_watched)))?;
    }
    Ok(())
}
