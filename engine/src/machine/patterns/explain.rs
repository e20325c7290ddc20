//! Which patterns set a move apart from the others.

use std::collections::BTreeMap;

use super::{Cells, Layout, Reader, Weights, banked, points};
use crate::machine::learner::Situation;
use crate::machine::thinker::Features;
use crate::machine::{Choice, Weight};
use crate::registry::{Registered, with_game};
use crate::{AnyPosition, Game};

const SHOWN_PATTERNS: usize = 3;

/// The position after one move, and what it is worth to the player who moved.
struct Outlook {
    position: AnyPosition,
    moves_again: bool,
    /// The points that the move itself took.
    taken: i64,
    /// For each piece of the board. Empty once the game is over.
    worth: Vec<i64>,
}

/// Gives each choice its heaviest patterns. `cells` reads a position for the layout of `weights`.
pub(in crate::machine) fn add_heaviest(
    weights: &Weights,
    Situation { game, position, .. }: Situation<'_>,
    cells: impl Fn(&AnyPosition) -> Cells,
    choices: &mut [Choice],
) {
    let (pieces, mover) = (pieces(weights.layout()), game.mover(position));
    let mut reader = Reader::new(weights.layout());
    let outlooks = choices.iter().map(|choice| {
        let after = game.play(position, choice.chosen);
        let moves_again = game.mover(&after) == mover;
        let sign = if moves_again { 1 } else { -1 };
        let cups = reader.cups_of(&cells(&after));
        let worth = pieces.values().filter(|_| !game.is_over(&after)).map(|places| {
            sign * places.iter().map(|place| weights.sum(&[cups[*place]])).sum::<i64>()
        });
        let taken = sign * banked(game, &after) - banked(game, position);
        Outlook { position: after, moves_again, taken, worth: worth.collect() }
    });
    let outlooks: Vec<Outlook> = outlooks.collect();
    for (choice, outlook) in choices.iter_mut().zip(&outlooks) {
        let mut reasons: Vec<_> = pieces.keys().map(Some).zip(outlook.edges(&outlooks)).collect();
        reasons.push((None, outlook.taken));
        reasons.retain(|(_, weight)| points(*weight) != 0.0);
        reasons.sort_by_key(|(_, weight)| -weight.abs());
        let patterns = reasons.into_iter().take(SHOWN_PATTERNS).map(|(piece, weight)| {
            let (pattern, cells) = match piece {
                Some(piece) => with_game!(game, |game: G| {
                    let after = G::own(&outlook.position);
                    (game.in_words(after, mover, piece), game.on_board(after, piece))
                }),
                None => ("taken by this move".to_owned(), Vec::new()),
            };
            Weight { pattern, points: points(weight), cells }
        });
        choice.patterns = patterns.collect();
    }
}

/// The places by their cells. Those that read the same cells in another order are one piece.
fn pieces(layout: &Layout) -> BTreeMap<Vec<u8>, Vec<usize>> {
    let mut pieces = BTreeMap::<_, Vec<_>>::new();
    for (number, place) in layout.places.iter().enumerate() {
        let mut cells = place.cells.clone();
        cells.sort_unstable();
        pieces.entry(cells).or_default().push(number);
    }
    pieces
}

impl Outlook {
    /// Each piece's worth over its mean after the moves that leave the same player to move.
    fn edges<'a>(&'a self, all: &'a [Outlook]) -> impl Iterator<Item = i64> {
        let peers: Vec<_> = all
            .iter()
            .filter(|peer| peer.moves_again == self.moves_again && !peer.worth.is_empty())
            .collect();
        self.worth.iter().enumerate().map(move |(piece, worth)| match peers.len() {
            1 => *worth,
            count => worth - peers.iter().map(|peer| peer.worth[piece]).sum::<i64>() / count as i64,
        })
    }
}
