use cupmachine_engine::games::{Hole, Holes, Jump, Pegs};
use cupmachine_engine::solitaire::{Diagonals, Pagoda};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};

use crate::support::{Exhaustive, position, random_game, wander};

#[test]
fn a_pagoda_is_checked_against_every_jump() {
    assert!(Pagoda::new([1; 33]).is_ok());
    for jump in Jump::all() {
        // Every other jump into that hole starts from pegs heavy enough to pay for it.
        let weight = |hole: Hole| match hole {
            _ if hole == jump.to => 3,
            _ if hole == jump.from || hole == jump.over => 1,
            _ => 2,
        };
        let weights: Vec<i8> = Holes::ALL.iter().map(weight).collect();
        assert_eq!(Pagoda::new(weights.try_into().unwrap()), Err(jump));
    }
}

#[test]
fn a_pagoda_refutes_only_lost_positions_and_most_late_ones() {
    let mut random = Random::seeded(2);
    let (mut lost, mut refuted) = (0, 0);
    for _ in 0..200 {
        let game = random_game(14, 9, &mut random);
        let mut played = Playthrough::new(AnyGame::Pegs(game));
        wander(&mut played, 12, &mut random);
        let (pegs, goal) = (position(&played), game.goal());
        let can_win = Exhaustive::new(game).can_win(pegs);
        lost += u32::from(!can_win);
        if let Some(pagoda) = Pagoda::refuting(pegs, goal) {
            assert!(!can_win && pagoda.value(pegs) < pagoda.value(goal), "{}", game.spec());
            assert_eq!(Pagoda::new(pagoda.weights()), Ok(pagoda));
            refuted += 1;
        }
    }
    assert!(lost > 50 && 2 * refuted > lost, "{refuted} of {lost}");
}

#[test]
fn no_jump_changes_the_class() {
    for jump in Jump::all() {
        let before: Holes = [jump.from, jump.over].into_iter().collect();
        assert_eq!(Diagonals::separating(before, jump.to.into()), None);
    }
}

#[test]
fn the_central_game_can_end_in_only_five_holes() {
    let start = Pegs::central().start();
    let ends =
        Holes::ALL.iter().filter(|end| Diagonals::separating(start, (*end).into()).is_none());
    assert_eq!(ends.collect::<Holes>().numbers(), [2, 14, 17, 20, 32]);
}
