//! What each feature is worth at each stage of a game.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::patterns::{FEATURES, PATTERNS, Patterns};
use crate::games::reversi::kernel::Board;
use crate::search::POINT;

/// A weight is stored for these many moments of a game, and is blended between them.
pub(super) const ANCHORS: usize = 4;
/// A stored weight is a signed byte, in these parts of a disc.
pub(super) const UNITS_A_DISC: f32 = 8.0;
const FIRST_ANCHOR_EMPTIES: f32 = 6.0;
const EMPTIES_BETWEEN_ANCHORS: f32 = 15.0;
const EMPTIES_A_STAGE: u32 = 4;
const STAGES: usize = 64 / EMPTIES_A_STAGE as usize + 1;

/// Written by `cupmachine fit`.
pub(super) static TRAINED: Weights = Weights::new(Cow::Borrowed(include_bytes!("weights.bin")));

#[derive(Debug)]
pub(super) struct Weights {
    stored: Cow<'static, [u8]>,
    /// Unpacked on first use, so that a short search pays only for the stages that it meets.
    stages: [OnceLock<Stage>; STAGES],
}

#[derive(Debug)]
struct Stage {
    patterns: &'static Patterns,
    worth: Box<[i16; FEATURES]>,
}

impl Weights {
    /// `stored` has the anchors of the first weight, then those of the next.
    pub const fn new(stored: Cow<'static, [u8]>) -> Weights {
        Weights { stored, stages: [const { OnceLock::new() }; STAGES] }
    }

    /// The mover's expected margin in hundredths. `moves` are the placements of both sides.
    #[inline(always)]
    pub fn estimate(&self, board: Board, moves: [u64; 2]) -> i32 {
        let empties = board.discs().count_zeros();
        let stage =
            self.stages[(empties / EMPTIES_A_STAGE) as usize].get_or_init(|| self.unpack(empties));
        let mut sum = 0;
        for feature in stage.patterns.features(board, moves) {
            sum += i32::from(stage.worth[feature as usize % FEATURES]);
        }
        sum
    }

    fn unpack(&self, empties: u32) -> Stage {
        let shares =
            blend(empties).map(|share| (share * 256.0 * POINT as f32 / UNITS_A_DISC) as i32);
        let blended = |anchors: &[u8; ANCHORS]| {
            let parts =
                anchors.iter().zip(shares).map(|(byte, share)| i32::from(*byte as i8) * share);
            ((parts.sum::<i32>() + 128) >> 8) as i16
        };
        let weights: Vec<i16> = self.stored.as_chunks().0.iter().map(blended).collect();
        let mut worth = vec![0; FEATURES];
        for (worth, weight) in worth.iter_mut().zip(&PATTERNS.weight_of) {
            *worth = weights[usize::from(*weight)];
        }
        Stage { patterns: &PATTERNS, worth: worth.try_into().expect("it was made this long") }
    }
}

/// The share of each anchor in the stage that has so many empty squares.
pub(super) fn blend(empties: u32) -> [f32; ANCHORS] {
    let middle = (empties - empties % EMPTIES_A_STAGE + EMPTIES_A_STAGE / 2) as f32;
    let place = (middle - FIRST_ANCHOR_EMPTIES) / EMPTIES_BETWEEN_ANCHORS;
    let place = place.clamp(0.0, (ANCHORS - 1) as f32);
    std::array::from_fn(|anchor| (1.0 - (place - anchor as f32).abs()).max(0.0))
}
