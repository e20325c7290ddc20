use std::fmt::Debug;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::Game;
use crate::search::{Heuristic, Meter, Stopped};

/// Values count quarters of a point. A finer grain would take more null windows to pin down.
pub(crate) const UNIT: i32 = 4;

/// A game's rules in the form that is fastest to search. Boards are seen by the mover.
pub(crate) trait Rules: Debug + Send + Sync + Sized + 'static {
    type Game: Heuristic;
    type Board: Copy + Debug + Send + Sync;

    /// Shallower searches cost less than a visit to the table.
    const LEAST_TABLED_DEPTH: u32;

    /// Its database of endgames, if it has one, starts empty and stays within `bytes`.
    fn new(game: &Self::Game, root: &Self::Board, bytes: usize) -> Self;

    fn board(game: &Self::Game, position: &<Self::Game as Game>::Position) -> Self::Board;

    /// Some of the legal moves, a bit each, with a best one certain to be among them.
    fn moves(&self, board: &Self::Board) -> u64;

    fn play(&self, board: &Self::Board, chosen: u8) -> Step<Self::Board>;

    /// The most that either side can still gain. It is 0 exactly when the game is over.
    fn stake(board: &Self::Board) -> i32;

    /// A guess at the mover's gain, within the stake.
    fn estimate(&self, board: &Self::Board) -> i32;

    /// Higher for a move that should be searched earlier.
    fn promise(&self, board: &Self::Board, chosen: u8, step: &Step<Self::Board>) -> i32;

    /// Equal only for boards that gain alike, unless there are too many to number in 64 bits.
    fn key(&self, board: &Self::Board) -> u64;

    /// How many bits the keys from this board on can take. More than 64 if it has no key.
    fn key_bits(&self, board: &Self::Board) -> u32;

    /// Whether so many nodes are sure to solve a board, which makes deepening a waste.
    fn is_solved_within(_board: &Self::Board, _nodes: u64) -> bool {
        false
    }

    /// What the table calls a move: a number below 64, shared by boards of one key.
    #[inline]
    fn move_name(&self, _board: &Self::Board, chosen: u8) -> u8 {
        chosen
    }

    /// Whether a board is too unsettled to estimate. Its moves cost no depth.
    #[inline]
    fn is_forcing(_board: &Self::Board) -> bool {
        false
    }

    /// The bytes that the database may come to take.
    fn endgame_bytes(&self) -> usize {
        0
    }

    /// Extends the database to about this many positions, as far as they can follow from `root`.
    fn study_endgames(
        &mut self,
        _root: &Self::Board,
        _positions: u64,
        _threads: usize,
        _meter: &mut Meter,
    ) -> Result<(), Stopped> {
        Ok(())
    }

    /// Where the database keeps a key's value, if it has it.
    #[inline]
    fn endgame(&self, _key: u64) -> Option<Endgame<'_>> {
        None
    }
}

/// What a move leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<Board> {
    pub board: Board,
    /// By how much the mover's lead grew.
    pub gain: i32,
    pub moves_again: bool,
}

impl<Board> Step<Board> {
    /// The worth of the move, if the new board is worth `value` to whoever moves there.
    #[inline]
    pub fn worth(&self, value: i32) -> i32 {
        self.gain + if self.moves_again { value } else { -value }
    }
}

/// The place of one exact gain in a database: whole points, in a signed byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Endgame<'a>(pub &'a AtomicU8);

impl Endgame<'_> {
    #[inline]
    pub fn gain(self) -> i32 {
        UNIT * i32::from(self.0.load(Relaxed) as i8)
    }

    #[inline]
    pub fn set_gain(self, gain: i32) {
        self.0.store((gain / UNIT) as u8, Relaxed);
    }
}
