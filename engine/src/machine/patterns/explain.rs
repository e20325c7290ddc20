//! Why a move got its share.

use std::collections::BTreeMap;

use super::layout::{self, Reader};
use super::{PatternCups, banked, points};
use crate::machine::{Choice, Weight};
use crate::{AnyGame, AnyPosition, Game};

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

impl PatternCups {
    pub fn choices(&self, game: &AnyGame, position: &AnyPosition) -> Vec<Choice> {
        let (pieces, mover) = (self.pieces(), game.mover(position));
        let mut reader = Reader::new(game, &self.layout);
        let outlooks = game.moves(position).iter().map(|chosen| {
            let after = game.play(position, chosen);
            let moves_again = game.mover(&after) == mover;
            let sign = if moves_again { 1 } else { -1 };
            let cups = reader.cups_of(&after);
            let worth = pieces.values().filter(|_| !game.is_over(&after)).map(|places| {
                sign * places
                    .iter()
                    .map(|place| i64::from(self.weights[cups[*place] as usize]))
                    .sum::<i64>()
            });
            let taken = sign * banked(game, &after) - banked(game, position);
            Outlook { position: after, moves_again, taken, worth: worth.collect() }
        });
        let outlooks: Vec<Outlook> = outlooks.collect();
        let cup = self.fill(game, position);
        let choices = cup.shares().zip(&cup.balls).zip(&outlooks).map(
            |(((chosen, share), (_, balls)), outlook)| {
                let mut reasons: Vec<_> =
                    pieces.keys().map(Some).zip(outlook.edges(&outlooks)).collect();
                reasons.push((None, outlook.taken));
                reasons.retain(|(_, weight)| points(*weight) != 0.0);
                reasons.sort_by_key(|(_, weight)| -weight.abs());
                let patterns =
                    reasons.into_iter().take(SHOWN_PATTERNS).map(|(cells, weight)| Weight {
                        pattern: match cells {
                            Some(cells) => layout::describe(game, &outlook.position, mover, cells),
                            None => "taken by this move".to_owned(),
                        },
                        points: points(weight),
                    });
                let value = Some(self.expected_margin(game, position, chosen));
                Choice { chosen, share, balls: *balls, value, patterns: patterns.collect() }
            },
        );
        choices.collect()
    }

    /// The places by their cells. Those that read the same cells in another order are one piece.
    fn pieces(&self) -> BTreeMap<Vec<u8>, Vec<usize>> {
        let mut pieces = BTreeMap::<_, Vec<_>>::new();
        for (number, place) in self.layout.places.iter().enumerate() {
            let mut cells = place.cells.clone();
            cells.sort_unstable();
            pieces.entry(cells).or_default().push(number);
        }
        pieces
    }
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
