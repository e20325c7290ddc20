//! Tests of the machine, its training and the study.

mod cups;
mod files;
mod patterns;
mod strength;
mod study;
mod thinker;
mod training;

use cupmachine_engine::machine::{CupChange, Lesson, Machine};
use cupmachine_engine::training::{Exam, Seating, Trainer};
use cupmachine_engine::{Playthrough, Seat};

fn machine(game: &str, rule: &str) -> Machine {
    Machine::new(game.parse().unwrap(), rule.parse().unwrap())
}

fn teach(
    machine: &mut Machine,
    moves: &str,
    seats: &[Seat],
    capacity: Option<u32>,
) -> Vec<CupChange> {
    let played = Playthrough::replay(machine.game().clone(), moves.split(' ')).unwrap();
    assert!(played.outcome().is_some(), "{moves} is not a whole game");
    machine.learn(Lesson { played: &played, seats, capacity })
}

fn trainer(game: &str, rule: &str, opponent: &str, seed: u64) -> Trainer {
    let machine = machine(game, rule);
    let seating = Seating::default_for(machine.game());
    Trainer::new(machine, opponent.parse().unwrap(), seating, seed)
}

fn trained(game: &str, rule: &str, opponent: &str, games: u64) -> Machine {
    let mut trainer = trainer(game, rule, opponent, 1);
    trainer.teach(games).unwrap();
    trainer.machine().clone()
}

fn score(machine: &Machine, opponent: &str, games: u64) -> f64 {
    let exam = Exam::new(opponent.parse().unwrap(), Seating::default_for(machine.game()), games);
    exam.sit(machine).unwrap().score()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
