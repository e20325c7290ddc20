//! Solves endgames and checks the answers: `cargo bench --bench reversi_endgames -- FILE 1-19 40`.
//!
//! A line of the file has, between tabs: a number, the 64 squares, the side to move, the best moves
//! between commas, and their value. Each further argument is a group of numbers to be timed together.

use std::error::Error;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use cupmachine_engine::agents::Limits;
use cupmachine_engine::solve::solve;
use cupmachine_engine::{AnyGame, AnyPosition, Game, MoveSet};

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Problem {
    number: u32,
    position: AnyPosition,
    best: MoveSet,
    value: i32,
}

fn main() -> Fallible<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(path) = arguments.next() else {
        println!("Name a file of endgames, and groups of its numbers such as 1-19.");
        return Ok(());
    };
    let text =
        std::fs::read_to_string(&path).map_err(|why| format!("cannot read {path}: {why}"))?;
    let game: AnyGame = "reversi".parse()?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let problems = lines.map(|line| read(&game, line)).collect::<Fallible<Vec<_>>>()?;
    println!("problems  threads  million nodes  seconds");
    for group in arguments {
        let numbers = numbers(&group)?;
        for threads in [1, 2] {
            let (mut nodes, mut time) = (0, Duration::ZERO);
            for problem in problems.iter().filter(|problem| numbers.contains(&problem.number)) {
                let started = Instant::now();
                let found =
                    solve(&game, &problem.position, &Limits { threads, ..Limits::default() })?;
                (nodes, time) = (nodes + found.nodes, time + started.elapsed());
                assert_eq!(
                    (found.value, found.best),
                    (problem.value, problem.best),
                    "{}",
                    problem.number
                );
            }
            println!(
                "{group:>8}  {threads:7}  {:13.1}  {:7.3}",
                nodes as f64 / 1e6,
                time.as_secs_f64()
            );
        }
    }
    Ok(())
}

fn read(game: &AnyGame, line: &str) -> Fallible<Problem> {
    let [number, squares, side, best, value, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
        return Err(format!("fewer than five fields in: {line}").into());
    };
    let position = game.parse_position(&format!("{squares} {side}"))?;
    let best =
        best.split(',').map(|text| game.parse_move(&position, text)).collect::<Result<_, _>>()?;
    Ok(Problem { number: number.parse()?, position, best, value: value.parse()? })
}

fn numbers(group: &str) -> Fallible<RangeInclusive<u32>> {
    let (first, last) = group.split_once('-').unwrap_or((group, group));
    Ok(first.parse()?..=last.parse()?)
}
