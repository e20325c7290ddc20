//! Rooms, clients, a clock and a store, stepped by one seeded stream of chance, with dropped
//! connections, duplicates, delays, failed commits and crashes.
//!
//! `SIMULATION_SEEDS=FIRST..END` chooses the seeds. A failure names its seed, and replays from it.

mod checkers;
mod client;
mod world;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use client::Told;
use cupmachine_engine::{AnyGame, Game};
use world::{CommitOrder, World};

use crate::store::{RatedGame, Store, Subject, TableId, Write};

const STEPS_WITH_FAULTS: u32 = 400;
/// Far more than any healthy world needs to finish a game for each client and fall quiet.
const STEPS_TO_RECOVER: u32 = 50_000;
/// Seeds share a database, each in rooms of its own, because making one costs more than a run.
const SEEDS_IN_A_STORE: u64 = 100;

fn run(store: &Store, seed: u64, order: CommitOrder) -> Result<World<'_>, String> {
    let mut world = World::new(store, seed, order);
    (0..STEPS_WITH_FAULTS).for_each(|_| world.step());
    world.heal();
    let falls_quiet = (0..STEPS_TO_RECOVER).any(|_| {
        world.step();
        world.is_quiet()
    });
    if !falls_quiet {
        return Err("play did not resume once the faults stopped".to_owned());
    }
    world.rooms().try_for_each(|(room, told)| checkers::check(store, room, told))?;
    Ok(world)
}

/// Each seed that fails, and why.
fn failures(name: &str, seeds: Range<u64>, order: CommitOrder) -> Vec<(u64, String)> {
    let mut failures = Vec::new();
    for first in seeds.clone().step_by(SEEDS_IN_A_STORE as usize) {
        let store = Store::in_memory(&format!("{name}-{first}"));
        for seed in first..seeds.end.min(first + SEEDS_IN_A_STORE) {
            let outcome = catch_unwind(AssertUnwindSafe(|| run(&store, seed, order).err()));
            failures.extend(outcome.unwrap_or(Some("a panic".to_owned())).map(|why| (seed, why)));
        }
    }
    failures
}

#[test]
fn every_promise_holds_under_faults() {
    let chosen = std::env::var("SIMULATION_SEEDS").unwrap_or("0..300".to_owned());
    let (first, end) = chosen.split_once("..").expect("SIMULATION_SEEDS is FIRST..END");
    assert_eq!(
        failures("sound", first.parse().unwrap()..end.parse().unwrap(), CommitOrder::StoreFirst),
        []
    );
}

#[test]
fn the_checkers_catch_a_server_that_announces_before_it_stores() {
    let caught = failures("broken", 0..40, CommitOrder::AnnounceFirst);
    assert!(caught.iter().any(|(_, why)| why.contains("an announced move is lost")), "{caught:?}");
}

#[test]
fn the_checkers_catch_a_move_nobody_chose_a_second_lesson_and_a_second_rating_change() {
    let store = Store::in_memory("tampered");
    let world = run(&store, 0, CommitOrder::StoreFirst).unwrap();
    let (room, told) = world.rooms().next().unwrap();
    let fault = |told: &Told| checkers::check(&store, room, told).unwrap_err();
    assert!(fault(&Told::default()).contains("nobody chose"));

    let players = [Subject::Visitor(told.visitors[0]), Subject::Machine(room.id)];
    let game = room.definition.game.parse::<AnyGame>().unwrap().spec();
    store
        .commit(&[&[Write::Rate(RatedGame {
            room: crate::common::RoomId(0),
            table: TableId(1),
            game,
            players,
            winner: None,
        })]])
        .unwrap();
    assert!(fault(told).contains("changed a rating"));

    let (mut lesson, _) = store.lessons(room.id, 0, u32::MAX).unwrap().pop().unwrap();
    lesson.number += 1;
    store.commit(&[&[Write::AddLesson { room: room.id, lesson }]]).unwrap();
    assert!(fault(told).contains("gave the lessons"));
}

#[test]
fn a_seed_replays_exactly_and_meets_every_kind_of_fault() {
    let [fresh, used] = ["fresh", "used"].map(Store::in_memory);
    let mut faults = std::collections::BTreeSet::new();
    for seed in 0..10 {
        faults.extend(run(&used, seed, CommitOrder::StoreFirst).unwrap().faults);
    }
    assert_eq!(
        Vec::from_iter(faults),
        ["crash", "drop", "duplicate", "failed commit", "long delay"]
    );
    let [one, other] = [&fresh, &used].map(|store| {
        let world = run(store, 10, CommitOrder::StoreFirst).unwrap();
        world.rooms().map(|(_, told)| told.moves.clone()).collect::<Vec<_>>()
    });
    assert!(one == other && one.iter().all(|moves| !moves.is_empty()));
}
