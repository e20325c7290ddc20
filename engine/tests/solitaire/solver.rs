use std::time::Duration;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::{Hole, Holes, Jump, Pegs};
use cupmachine_engine::solitaire::{Census, EXERCISES, Pruning, Solver, Unfinished, fewest_moves};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};

use crate::support::{Exhaustive, assert_solves, pegs, position, random_game, wander};

fn every_pruning() -> impl Iterator<Item = Pruning> {
    (0..16).map(|bits| {
        let mut pruning = Pruning::ALL;
        [pruning.symmetry, pruning.memory, pruning.classes, pruning.pagodas] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        pruning
    })
}

#[test]
fn every_vacancy_and_every_exercise_is_solved() {
    let vacancies = Holes::ALL.iter().map(|hole| format!("pegs:empty={hole}"));
    for spec in vacancies.chain(EXERCISES.iter().map(|exercise| exercise.game.to_owned())) {
        let game = pegs(&spec);
        let found = Solver::new(&game, Pruning::ALL).solve(game.start(), &Limits::default());
        assert_solves(&game, game.start(), &found.unwrap().expect(&spec));
    }
}

#[test]
fn no_choice_of_pruning_changes_an_answer() {
    let mut random = Random::seeded(3);
    let games = (0..20).map(|_| random_game(12, 9, &mut random)).collect::<Vec<_>>();
    for game in games.into_iter().chain([pegs("pegs:pyramid"), pegs("pegs:cross,goal=1")]) {
        let mut played = Playthrough::new(AnyGame::Pegs(game));
        wander(&mut played, 11, &mut random);
        let start = position(&played);
        let can_win = Exhaustive::new(game).can_win(start);
        for pruning in every_pruning() {
            let found = Solver::new(&game, pruning).solve(start, &Limits::default()).unwrap();
            assert_eq!(found.is_some(), can_win, "{} {pruning:?}", game.spec());
            found.inspect(|jumps| assert_solves(&game, start, jumps));
        }
    }
}

#[test]
fn only_the_pruning_that_is_on_cuts_anything() {
    let game = pegs("pegs:cross,goal=1");
    for pruning in every_pruning() {
        let mut solver = Solver::new(&game, pruning);
        assert_eq!(solver.solve(game.start(), &Limits::default()), Ok(None));
        let effort = solver.effort();
        assert_eq!(effort.classes > 0, pruning.classes);
        assert!(pruning.symmetry || effort.symmetry == 0);
        assert!(pruning.memory || effort.memory == 0);
        assert!(pruning.pagodas || effort.pagodas == 0);
    }
}

#[test]
fn a_search_that_is_interrupted_and_short_of_memory_still_ends() {
    let game = pegs("pegs:empty=4");
    let limits = Limits { time: Some(Duration::ZERO), memory_bytes: 64 << 10, ..Limits::default() };
    let mut solver = Solver::new(&game, Pruning::ALL);
    assert_eq!(solver.solve(game.start(), &limits), Err(Unfinished::Time));
    let found = std::iter::repeat_with(|| solver.solve(game.start(), &limits)).find_map(Result::ok);
    assert_solves(&game, game.start(), &found.flatten().unwrap());
}

#[test]
fn the_census_agrees_with_plain_counting() {
    let mut random = Random::seeded(4);
    // No symmetry keeps both start and goal here, so every position counts for itself.
    let games = (0..10).map(|_| random_game(15, 12, &mut random)).collect::<Vec<_>>();
    for game in games
        .into_iter()
        .chain([pegs("pegs:cross,goal=1"), pegs("pegs:start=1-11/15-20/22,goal=12-14/21/23-33")])
    {
        let mut exhaustive = Exhaustive::new(game);
        let solutions = exhaustive.solutions(game.start());
        let counts = exhaustive.solutions_from.values();
        let (reachable, winnable) = (counts.len(), counts.filter(|ways| **ways > 0).count());
        let census = Census::take(&game, &Limits::default()).unwrap();
        let expected = (reachable as u64, winnable as u64, solutions);
        assert_eq!(
            (census.reachable, census.winnable, census.solutions),
            expected,
            "{}",
            game.spec()
        );
    }
}

#[test]
fn mirror_images_count_as_separate_solutions() {
    for game in ["pegs:cross", "pegs:submarine", "pegs:pyramid"].map(pegs) {
        let census = Census::take(&game, &Limits::default()).unwrap();
        assert_eq!(census.solutions, Exhaustive::new(game).solutions(game.start()));
    }
}

#[test]
fn a_census_too_large_for_its_memory_says_so() {
    let limits = Limits { memory_bytes: 1 << 20, ..Limits::default() };
    assert_eq!(Census::take(&Pegs::central(), &limits), Err(Unfinished::Memory));
}

fn fewest_by_trying_all(
    game: &Pegs,
    known: &mut Exhaustive,
    pegs: Holes,
    landed: Option<Hole>,
) -> usize {
    let tries = game.moves(&pegs).iter().filter_map(|chosen| {
        let (jump, after) = (Jump::of(chosen), game.play(&pegs, chosen));
        let rest = known
            .can_win(after)
            .then(|| fewest_by_trying_all(game, known, after, Some(jump.to)))?;
        Some(rest + usize::from(landed != Some(jump.from)))
    });
    tries.min().unwrap_or(0)
}

#[test]
fn the_fewest_moves_agree_with_trying_every_solution() {
    let mut random = Random::seeded(5);
    let games = (0..30).map(|_| random_game(13, 8, &mut random)).collect::<Vec<_>>();
    for game in games.into_iter().chain(["pegs:cross", "pegs:submarine"].map(pegs)) {
        let jumps = fewest_moves(&game, game.start(), &Limits::default()).unwrap().unwrap();
        assert_solves(&game, game.start(), &jumps);
        let fewest = fewest_by_trying_all(&game, &mut Exhaustive::new(game), game.start(), None);
        assert_eq!(Jump::chains(&jumps).len(), fewest, "{}", game.spec());
    }
    let hopeless = pegs("pegs:start=1/2,goal=18");
    assert_eq!(fewest_moves(&hopeless, hopeless.start(), &Limits::default()), Ok(None));
}
