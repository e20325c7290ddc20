//! The weights while they are being fitted, by stochastic gradient descent on the squared error.

use super::super::patterns::{ACTIVE, PATTERNS};
use super::super::weights::{ANCHORS, UNITS_A_DISC, blend};
use super::selfplay::Example;
use crate::Random;
use crate::games::reversi::kernel::Kernel;

/// The rate falls from this to nothing in each fit. Being small, it keeps rare features near zero.
const FIRST_RATE: f32 = 0.004;
/// What every anchor learns from an example of any stage, since few features are met at all stages.
const SHARED: f32 = 0.4;

#[derive(Debug)]
pub(super) struct Model {
    /// In discs.
    weights: Vec<[f32; ANCHORS]>,
}

/// How the model fares on one example.
struct Miss {
    weights: [u16; ACTIVE],
    shares: [f32; ANCHORS],
    error: f32,
}

impl Model {
    pub fn new() -> Model {
        Model { weights: vec![[0.0; ANCHORS]; PATTERNS.weight_count] }
    }

    pub fn stored(&self) -> Vec<u8> {
        let byte = |weight: &f32| (weight * UNITS_A_DISC).round() as i8 as u8;
        self.weights.as_flattened().iter().map(byte).collect()
    }

    /// The root of the mean squared error, in discs.
    pub fn error<K: Kernel>(&self, kernel: K, examples: &[Example]) -> f64 {
        let squared = |example| f64::from(self.miss(kernel, example).error).powi(2);
        (examples.iter().map(squared).sum::<f64>() / examples.len() as f64).sqrt()
    }

    pub fn fit<K: Kernel>(
        &mut self,
        kernel: K,
        mut examples: Vec<Example>,
        passes: usize,
        random: &mut Random,
    ) {
        let steps = passes * examples.len();
        for pass in 0..passes {
            random.shuffle(&mut examples);
            for (step, example) in (pass * examples.len()..).zip(&examples) {
                let rate = FIRST_RATE * (steps - step) as f32 / steps as f32;
                let Miss { weights, shares, error } = self.miss(kernel, example);
                let nudges = shares.map(|share| rate * error * (share + SHARED));
                for weight in weights {
                    let anchors = &mut self.weights[usize::from(weight)];
                    *anchors = std::array::from_fn(|anchor| anchors[anchor] + nudges[anchor]);
                }
            }
        }
    }

    fn miss<K: Kernel>(&self, kernel: K, &Example { board, label }: &Example) -> Miss {
        let (patterns, empty) = (&*PATTERNS, !board.discs());
        let moves = [board, board.passed()].map(|side| kernel.placements(side, empty));
        let weights =
            patterns.features(board, moves).map(|feature| patterns.weight_of[feature as usize]);
        let mut sums = [0.0; ANCHORS];
        for weight in weights {
            let anchors = self.weights[usize::from(weight)];
            sums = std::array::from_fn(|anchor| sums[anchor] + anchors[anchor]);
        }
        let shares = blend(empty.count_ones());
        let estimate: f32 = sums.iter().zip(shares).map(|(sum, share)| sum * share).sum();
        Miss { weights, shares, error: label - estimate }
    }
}
