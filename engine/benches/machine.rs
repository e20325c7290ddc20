//! Times the study, and a machine's draws, lessons and strength: `cargo bench --bench machine`.
//!
//! Everything runs on one thread, and is timed by the processor where the system tells that.

mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cupmachine_engine::machine::{Lesson, Machine, Rule, StrengthFormula};
use cupmachine_engine::study::Study;
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};
use serde_json::json;

const LESSONS: u32 = 1000;
const THINKERS: [&str; 8] =
    ["kalah", "bohnenspiel", "reversi", "dots", "dots:5x5", "connect4", "breakthrough", "pegs"];
/// Small enough for an exact strength, and among them the largest such games.
const SOLVED: [&str; 9] = [
    "sticks",
    "inverted",
    "sticks:1000",
    "sticks:1000,take=1/3/5/7/9/11/13/15/17/19/21/23",
    "inverted:1000",
    "dots:2x2",
    "sticks:1000,take=7/19/23/37/41/53/67/71/83/89/97/100",
    "kalah:2x3",
    "pegs:cross",
];

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        THINKERS.into_iter().for_each(thinker);
        ["sticks", "sticks:2", "sticks:17"].into_iter().for_each(study);
        ["sticks", "kalah", "bohnenspiel", "reversi", "dots", "dots:5x5"]
            .into_iter()
            .for_each(machine);
        SOLVED.into_iter().for_each(strength);
    });
}

fn study(game: &str) {
    let study = Study { runs: 400_000, ..Study::of(game.parse().unwrap()) };
    let (findings, time) = timed(|| study.run(|_| {}).unwrap());
    let millions = findings.games_played() as f64 / time.as_secs_f64() / 1e6;
    println!("simulate {game:<10} {millions:.1} million games a second");
}

/// A new machine plays itself, and then learns from those games.
fn machine(spec: &str) {
    let game: AnyGame = spec.parse().unwrap();
    let mut machine = Machine::new(game.clone(), Rule::default_for(&game));
    let mut random = Random::seeded(1);
    let (games, drawing) =
        timed(|| (0..LESSONS).map(|_| play(&machine, &mut random)).collect::<Vec<_>>());
    let draws: usize = games.iter().map(|played| played.turns().len()).sum();
    let ((), learning) = timed(|| {
        for played in &games {
            black_box(machine.learn(Lesson { played, seats: game.seats(), capacity: None }));
        }
    });
    println!(
        "{spec:<12} draw {:.1?}, lesson {:.0?}, at most {:.1} MB",
        drawing / draws as u32,
        learning / LESSONS,
        machine.rule().max_bytes(&game) as f64 / 1e6,
    );
}

/// A thinker at its dearest: so old that its practice and its look-ahead have stopped growing.
fn thinker(spec: &str) {
    const THOUGHT_OVER: u32 = 40;
    let file = json!({
        "format": "cupmachine-machine", "version": 1, "game": spec, "rule": "thinker", "lessons": 10_000
    });
    let mut machine = Machine::load(file.to_string().as_bytes()).unwrap();
    let (mut random, game) = (Random::seeded(1), machine.game().clone());
    let beginner = Machine::new(game.clone(), machine.rule().clone());
    let lessons: Vec<_> = (0..THOUGHT_OVER).map(|_| play(&beginner, &mut random)).collect();
    let ((), learning) = timed(|| {
        for played in &lessons {
            machine.learn(Lesson { played, seats: game.seats(), capacity: None });
        }
    });
    let (games, drawing) = timed(|| [(); 3].map(|()| play(&machine, &mut random)));
    let draws: usize = games.iter().map(|played| played.turns().len()).sum();
    println!(
        "{spec:<12} thinker: draw {:.1?} at {} positions, lesson {:.0?}, at most {:.1} MB",
        drawing / draws as u32,
        machine.look_ahead(),
        learning / THOUGHT_OVER,
        machine.rule().max_bytes(&game) as f64 / 1e6,
    );
}

/// What the exact strength after a lesson costs: by the formula, and by solving the game again.
fn strength(spec: &str) {
    const SOLVINGS: u32 = 20;
    let game: AnyGame = spec.parse().unwrap();
    let mut machine = Machine::new(game.clone(), "classic".parse().unwrap());
    let mut random = Random::seeded(1);
    for _ in 0..LESSONS {
        let played = &play(&machine, &mut random);
        machine.learn(Lesson { played, seats: game.seats(), capacity: None });
    }
    let (formula, making) = timed(|| StrengthFormula::new(&machine).unwrap());
    let ((), evaluating) =
        timed(|| (0..LESSONS).for_each(|_| drop(black_box(formula.evaluate(&machine)))));
    let ((), solving) = timed(|| {
        for seat in (0..SOLVINGS).flat_map(|_| game.seats()) {
            black_box(machine.exact_strength(*seat));
        }
    });
    println!(
        "{spec:<12} strength {:.1?} (by solving {:.0?}), formula of {} bytes made in {making:.0?}",
        evaluating / LESSONS,
        solving / SOLVINGS,
        formula.bytes(),
    );
}

fn play(machine: &Machine, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(machine.game().clone());
    while let Some(draw) = machine.draw(&played, random) {
        played.play(draw.chosen);
    }
    played
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let (started, before) = (Instant::now(), support::processor_time());
    let result = work();
    // The system brings a thread's count up to date when the thread gives way.
    std::thread::yield_now();
    let busy = support::processor_time().zip(before).map(|(now, before)| now - before);
    (result, busy.unwrap_or_else(|| started.elapsed()))
}
