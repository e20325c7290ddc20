use rayon::prelude::*;

use crate::registry::{Registered, with_game};
use crate::tuned::Tuned;
use crate::{AnyGame, AnyPosition, Game, Random};

/// Enough pieces of work to keep every core busy to the end.
const PIECES: usize = 256;
const PROBES: u32 = 300;

/// Counts the sequences of exactly `depth` moves, on all cores. It is the usual test of a game's rules.
///
/// A pass, a skip and an extra move each count as one, and a finished game only at its own depth.
pub fn perft(game: &AnyGame, position: &AnyPosition, depth: u32) -> u64 {
    with_game!(game, |game: G| count_in_parallel(game, *G::own(position), depth))
}

/// About how many positions [`perft`] visits, by Knuth's estimate from the branching of random games.
pub fn perft_effort(game: &AnyGame, position: &AnyPosition, depth: u32) -> f64 {
    let (mut random, mut total) = (Random::seeded(0), 0.0);
    for _ in 0..PROBES {
        let (mut position, mut width) = (*position, 1.0);
        for _ in 0..depth {
            let moves = game.moves(&position);
            let Some(chosen) = random.pick(moves) else { break };
            width *= moves.len() as f64;
            total += width;
            position = game.play(&position, chosen);
        }
    }
    total / f64::from(PROBES)
}

fn count_in_parallel<G: Tuned>(game: &G, root: G::Position, mut depth: u32) -> u64 {
    let mut frontier = vec![root];
    while depth > 0 && (1..PIECES).contains(&frontier.len()) {
        let children = |parent| game.moves(&parent).iter().map(move |m| game.play(&parent, m));
        frontier = frontier.into_iter().flat_map(children).collect();
        depth -= 1;
    }
    frontier.par_iter().map(|position| game.sequences(position, depth)).sum()
}
