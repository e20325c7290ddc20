//! A game as numbers: its moves as actions from 0, and a position as one seat observes it.

use std::collections::BTreeSet;

use cupmachine_engine::games::{Bohnenspiel, Holes, Jump, Piece, Pits, Reversi, Square};
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Move, Seat};

/// The observer's pieces, the other's, stones, and whether the observer is seat 1.
const BOARD_PLANES: usize = 4;

#[derive(Debug)]
pub struct Encoding {
    /// The move of each action.
    moves: Vec<Move>,
    /// The action of each move.
    actions: [u8; Move::COUNT],
    shape: Vec<usize>,
    high: u8,
}

impl Encoding {
    pub fn of(game: &AnyGame) -> Option<Encoding> {
        let first_moves = || game.moves(&game.start()).iter().collect::<Vec<_>>();
        let seeds = u8::try_from(game.pieces(&game.start())).unwrap_or(u8::MAX);
        let (moves, shape, high) = match game {
            AnyGame::Sticks(game) => (first_moves(), vec![usize::from(game.heap()) + 1], 1),
            AnyGame::Inverted(game) => (first_moves(), vec![usize::from(game.limit()) + 2], 1),
            AnyGame::Kalah(game) => (first_moves(), vec![2 * usize::from(game.pits()) + 2], seeds),
            AnyGame::Bohnenspiel(game) => {
                let size = 2 * usize::from(Bohnenspiel::PITS) + 5;
                (first_moves(), vec![size], seeds.max(game.skips()))
            }
            AnyGame::Reversi(game) => {
                let size = game.size();
                let squares = grid(size, size).filter_map(|at| Reversi::square(at.column, at.row));
                (squares.chain([Reversi::PASS]).collect(), vec![size.into(), size.into(), 2], 1)
            }
            AnyGame::Dots(game) => {
                (first_moves(), vec![first_moves().len() + 2], game.rows() * game.columns())
            }
            AnyGame::Pegs(_) => (Jump::all_moves().collect(), vec![Holes::ALL.len()], 1),
            AnyGame::BoardGame(game) => {
                let shape = vec![game.rows().into(), game.columns().into(), BOARD_PLANES];
                (game.all_moves().collect(), shape, 1)
            }
            AnyGame::GraphGame(game) => {
                let vertices = game.vertices().len();
                let arrows = (0..vertices).flat_map(|from| game.arrows(from));
                let moves: BTreeSet<Move> = arrows.map(|(chosen, _)| chosen).collect();
                (moves.into_iter().collect(), vec![vertices], 1)
            }
            _ => return None,
        };
        let mut actions = [0; Move::COUNT];
        for (action, chosen) in (0..=u8::MAX).zip(&moves) {
            actions[usize::from(chosen.index())] = action;
        }
        Some(Encoding { moves, actions, shape, high })
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn action(&self, chosen: Move) -> usize {
        self.actions[usize::from(chosen.index())].into()
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// No cell of an observation is higher.
    pub fn high(&self) -> u8 {
        self.high
    }

    /// Fills `cells`, which start as zeros.
    pub fn observe(&self, game: &AnyGame, position: &AnyPosition, seat: Seat, cells: &mut [u8]) {
        let seats = [seat, seat.other()];
        match (game, position) {
            (_, AnyPosition::Sticks(count) | AnyPosition::Inverted(count)) => {
                cells[usize::from(count.number()).min(cells.len() - 1)] = 1;
            }
            (AnyGame::Kalah(game), AnyPosition::Kalah(pits)) => {
                fill(cells, ring(pits, game.pits(), seats))
            }
            (_, AnyPosition::Bohnenspiel(beans)) => {
                let skips = seats.map(|seat| beans.skips(seat));
                let ring = ring(beans.pits(), Bohnenspiel::PITS, seats);
                fill(cells, ring.chain(skips).chain([beans.just_skipped().into()]));
            }
            (AnyGame::Reversi(game), AnyPosition::Reversi(discs)) => {
                let owners =
                    grid(game.size(), game.size()).map(|at| discs.owner(at.column, at.row));
                fill(
                    cells,
                    owners.flat_map(|owner| seats.map(|seat| u8::from(owner == Some(seat)))),
                );
            }
            (_, AnyPosition::Dots(boxes)) => {
                let lines = self.moves.iter().map(|line| boxes.is_drawn(*line).into());
                fill(
                    cells,
                    lines.chain(seats.map(|seat| game.score(position)[seat.index()] as u8)),
                );
            }
            (_, AnyPosition::Pegs(pegs)) => {
                fill(cells, Holes::ALL.iter().map(|hole| pegs.contains(hole).into()));
            }
            (AnyGame::BoardGame(game), AnyPosition::BoardGame(pieces)) => {
                let squares = grid(game.rows(), game.columns());
                for (at, planes) in squares.zip(cells.as_chunks_mut::<BOARD_PLANES>().0) {
                    let piece = game.piece_on(pieces, at);
                    let is = |kind| u8::from(piece == Some(kind));
                    let [own, other] = seats.map(Piece::of);
                    *planes =
                        [is(own), is(other), is(Piece::Stone), u8::from(seat == Seat::Second)];
                }
            }
            (_, AnyPosition::GraphGame(token)) => cells[token.vertex()] = 1,
            _ => unreachable!("{game} has no encoding, so it has no states"),
        }
    }
}

fn grid(rows: u8, columns: u8) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Square { row, column }))
}

/// Each seat's pits and then its store.
fn ring(pits: &Pits, count: u8, seats: [Seat; 2]) -> impl Iterator<Item = u8> {
    let side =
        move |seat| (0..count).map(move |pit| pits.seeds(seat, pit)).chain([pits.store(seat)]);
    seats.into_iter().flat_map(side)
}

fn fill(cells: &mut [u8], values: impl Iterator<Item = u8>) {
    cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
}
