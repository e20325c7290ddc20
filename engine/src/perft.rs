use rayon::prelude::*;

use crate::games::Reversi;
use crate::registry::{Registered, with_game};
use crate::tuned::reversi;
use crate::{AnyGame, AnyPosition, Game};

/// Enough pieces of work to keep every core busy to the end.
const PIECES: usize = 256;

/// Counts the sequences of exactly `depth` moves, on all cores. It is the usual test of a game's rules.
///
/// A pass, a skip and an extra move each count as one, and a finished game only at its own depth.
pub fn perft(game: &AnyGame, position: &AnyPosition, depth: u32) -> u64 {
    if let AnyGame::Reversi(game) = game {
        return count_in_parallel(game, *Reversi::own(position), depth, reversi::count);
    }
    with_game!(game, |game: G| count_in_parallel(game, *G::own(position), depth, count))
}

fn count_in_parallel<G: Game>(
    game: &G,
    root: G::Position,
    mut depth: u32,
    count: fn(&G, &G::Position, u32) -> u64,
) -> u64 {
    let mut frontier = vec![root];
    while depth > 0 && (1..PIECES).contains(&frontier.len()) {
        let children = |parent| game.moves(&parent).iter().map(move |m| game.play(&parent, m));
        frontier = frontier.into_iter().flat_map(children).collect();
        depth -= 1;
    }
    frontier.par_iter().map(|position| count(game, position, depth)).sum()
}

fn count<G: Game>(game: &G, position: &G::Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.moves(position).len() as u64,
        _ => game
            .moves(position)
            .iter()
            .map(|m| count(game, &game.play(position, m), depth - 1))
            .sum(),
    }
}
