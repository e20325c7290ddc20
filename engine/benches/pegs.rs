//! Times the solver, the coach and the count on the central game: `cargo bench --bench pegs`.
//!
//! Processor time and peak memory are read from `/proc`, so they are missing beyond Linux.

mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::{Census, Coach, Pruning, Solver, Verdict, fewest_moves};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};
use support::processor_time;

const ATTEMPTS: usize = 2000;

fn main() {
    let (game, limits) = (Pegs::central(), Limits::default());
    let solve = || Solver::new(&game, Pruning::ALL).solve(game.start(), &limits);
    println!("solve      {:.2?}", least_of(20, solve));
    timed("warm up", || Coach::warm_up(&limits));
    verdicts(&game, &limits);
    timed("shortest", || fewest_moves(&game, game.start(), &limits));
    timed("count", || Census::take(&game, &limits));
}

/// Each attempt is played safely for a random number of jumps, then at random to its end.
fn verdicts(game: &Pegs, limits: &Limits) {
    let (mut coach, mut random) = (Coach::new(game), Random::seeded(1));
    let mut times = Vec::new();
    for _ in 0..ATTEMPTS {
        let mut played = Playthrough::new(AnyGame::Pegs(*game));
        let safe_jumps = random.below(31) as usize;
        while let Some(jump) = random.pick(played.legal_moves()) {
            played.play(jump);
            times.push(least_of(2, || coach.judge(&played, limits)));
            if played.turns().len() <= safe_jumps
                && coach.judge(&played, limits) != Verdict::Winnable
            {
                played.undo();
            }
        }
    }
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "verdict    median {median:.0?}, worst {worst:.0?} of {}; {}",
        times.len(),
        peak_memory()
    );
}

/// The least time of several runs, which leaves out what other processes took.
fn least_of<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn timed<T, E: std::fmt::Debug>(name: &str, work: impl FnOnce() -> Result<T, E>) {
    let (started, busy_before) = (Instant::now(), processor_time());
    black_box(work().expect("the limits are wide enough"));
    let busy = processor_time().zip(busy_before).map(|(now, before)| now - before);
    let busy = busy.map_or("unknown".to_owned(), |busy| format!("{busy:.2?}"));
    println!("{name:<10} {:.2?}, processor time {busy}; {}", started.elapsed(), peak_memory());
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    match peak.and_then(|kib| kib.trim().parse::<u64>().ok()) {
        Some(kib) => format!("peak memory so far {} MiB", kib.div_ceil(1024)),
        None => "peak memory unknown".to_owned(),
    }
}
