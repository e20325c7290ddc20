use std::collections::HashMap;

use cupmachine_engine::games::{Holes, Jump, Pegs};
use cupmachine_engine::{AnyGame, Game, Move, Playthrough, Random};

pub fn pegs(spec: &str) -> Pegs {
    match spec.parse().unwrap() {
        AnyGame::Pegs(game) => game,
        other => panic!("{other} is not peg solitaire"),
    }
}

pub fn position(played: &Playthrough) -> Holes {
    played.position().pegs().unwrap()
}

/// Plays random jumps until `left` pegs or no jumps remain.
pub fn wander(played: &mut Playthrough, left: usize, random: &mut Random) {
    while position(played).len() > left
        && let Some(jump) = random.pick(played.legal_moves())
    {
        played.play(jump);
    }
}

#[track_caller]
pub fn assert_solves(game: &Pegs, start: Holes, jumps: &[Move]) {
    let end = jumps.iter().fold(start, |pegs, jump| {
        assert!(game.moves(&pegs).contains(*jump), "{} is illegal", Jump::of(*jump));
        game.play(&pegs, *jump)
    });
    assert_eq!(end, game.goal());
}

/// Counts solutions by trying everything, with no symmetry, class or pagoda.
pub struct Exhaustive {
    game: Pegs,
    pub solutions_from: HashMap<Holes, u128>,
}

impl Exhaustive {
    pub fn new(game: Pegs) -> Exhaustive {
        Exhaustive { game, solutions_from: HashMap::new() }
    }

    pub fn solutions(&mut self, pegs: Holes) -> u128 {
        if let Some(known) = self.solutions_from.get(&pegs) {
            return *known;
        }
        let game = self.game;
        let onward = game.moves(&pegs).iter().map(|jump| self.solutions(game.play(&pegs, jump)));
        let solutions = onward.sum::<u128>() + u128::from(pegs == game.goal());
        self.solutions_from.insert(pegs, solutions);
        solutions
    }

    pub fn can_win(&mut self, pegs: Holes) -> bool {
        self.solutions(pegs) > 0
    }
}

/// A game whose start is a random position of `size` pegs, and whose goal lies `jumps` further on.
pub fn random_game(size: usize, jumps: usize, random: &mut Random) -> Pegs {
    let list = |pegs: Holes| pegs.iter().map(|hole| format!("{hole}/")).collect::<String>();
    loop {
        let mut played = Playthrough::new(AnyGame::Pegs(Pegs::central()));
        wander(&mut played, size, random);
        let start = position(&played);
        wander(&mut played, size - jumps, random);
        if start.len() == size && position(&played) != start {
            return pegs(&format!("pegs:start={},goal={}", list(start), list(position(&played))));
        }
    }
}
