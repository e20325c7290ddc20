use super::simplex;
use crate::games::pegs::Turn;
use crate::games::{Hole, Holes, Jump};

/// Proofs are for people, so a weight has at most two digits.
const HEAVIEST: f64 = 99.0;
const LARGEST_SCALE: u8 = 12;

/// A weight for each hole, such that no jump raises the total under the pegs.
///
/// A position whose total is below the goal's is therefore lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pagoda([i8; Holes::COUNT]);

impl Pagoda {
    /// Checks the weights of holes 1 to 33 against all 76 jumps. The error is a jump that gains.
    pub fn new(weights: [i8; 33]) -> Result<Pagoda, Jump> {
        let pagoda = Pagoda(weights);
        Jump::all().find(|jump| pagoda.cost(*jump) < 0).map_or(Ok(pagoda), Err)
    }

    /// A pagoda with small weights under which `pegs` are worth less than `goal`.
    pub fn refuting(pegs: Holes, goal: Holes) -> Option<Pagoda> {
        let fractions = simplex::lightest_pagoda(pegs, goal)?;
        // Floating point only proposes. The proof is checked in whole numbers.
        (1..=LARGEST_SCALE).find_map(|scale| {
            let scaled = fractions.map(|weight| (weight * f64::from(scale)).round());
            let pagoda = Pagoda::new(scaled.map(|w| w.clamp(-HEAVIEST, HEAVIEST) as i8)).ok()?;
            (pagoda.value(pegs) < pagoda.value(goal)).then_some(pagoda)
        })
    }

    /// The weights of holes 1 to 33.
    pub fn weights(&self) -> [i8; 33] {
        self.0
    }

    /// The weight of one hole.
    pub fn weight(&self, hole: Hole) -> i16 {
        self.0[hole.index()].into()
    }

    /// The total under these pegs.
    pub fn value(&self, pegs: Holes) -> i16 {
        pegs.iter().map(|hole| self.weight(hole)).sum()
    }

    /// By how much a jump lowers the total.
    pub(super) fn cost(&self, jump: Jump) -> i16 {
        self.weight(jump.from) + self.weight(jump.over) - self.weight(jump.to)
    }

    pub(super) fn turned(&self, turn: Turn) -> Pagoda {
        Pagoda(std::array::from_fn(|index| self.0[turn.hole(Hole::from_index(index)).index()]))
    }
}
