//! The weights of pattern cups, which the rules `patterns` and `thinker` both keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Layout;
use crate::game::quoted;

const MAX_WEIGHT: i32 = 1 << 26;
const MAX_VISITS: u32 = (1 << 18) - 1;
const VISITS_A_STEP: u32 = 64;

/// How readily a cup changes, by its visits: as one over their root, so that rare cups catch up.
static EAGERNESS: [u16; (MAX_VISITS / VISITS_A_STEP) as usize + 1] = {
    let mut table = [0; (MAX_VISITS / VISITS_A_STEP) as usize + 1];
    let mut step = 0;
    while step < table.len() {
        table[step] = (256 * 256 * 5 / (5 + step)).isqrt() as u16;
        step += 1;
    }
    table
};

/// By table, the number, weight and visits of each cup that a lesson has touched.
pub(in crate::machine) type StoredPatterns = BTreeMap<String, Vec<(u32, i32, u32)>>;

#[derive(Clone, Debug)]
pub(in crate::machine) struct Weights {
    layout: Arc<Layout>,
    weights: Vec<i32>,
    visits: Vec<u32>,
    /// How many cups have had a visit.
    used: usize,
    /// Each place's part in the correction being made. It is kept only to spare an allocation.
    pulls: Vec<i32>,
}

impl Weights {
    pub const BYTES_A_CUP: usize = size_of::<(i32, u32)>();

    pub fn new(layout: Layout) -> Weights {
        let (weights, visits) = (vec![0; layout.cup_count()], vec![0; layout.cup_count()]);
        Weights { layout: Arc::new(layout), weights, visits, used: 0, pulls: Vec::new() }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn used(&self) -> usize {
        self.used
    }

    #[inline]
    pub fn sum(&self, cups: &[u32]) -> i64 {
        let weights = &self.weights[..];
        cups.iter().fold(0, |sum, cup| sum.wrapping_add(weights[*cup as usize].into()))
    }

    /// Changes the sum of these cups, one for each place, by `change`, and counts a visit to each.
    pub fn correct(&mut self, cups: &[u32], change: i64) {
        const FINE: i64 = 1 << 16;
        let before = self.sum(cups);
        self.visit(cups);
        let pulls = || cups.iter().zip(&self.pulls).map(|(cup, pull)| (*cup as usize, *pull));
        // Places can share a cup, so a trial step measures how far one step moves the sum.
        pulls().for_each(|(cup, pull)| self.weights[cup] += pull);
        let step = change * FINE / (self.sum(cups) - before).max(1);
        pulls().for_each(|(cup, pull)| self.weights[cup] -= pull);
        for (cup, pull) in pulls() {
            let moved = i64::from(self.weights[cup]) + step * i64::from(pull) / FINE;
            self.weights[cup] = moved.clamp((-MAX_WEIGHT).into(), MAX_WEIGHT.into()) as i32;
        }
    }

    fn visit(&mut self, cups: &[u32]) {
        self.pulls.clear();
        self.pulls.extend(cups.iter().zip(&self.layout.places).map(|(cup, place)| {
            let visits = &mut self.visits[*cup as usize];
            self.used += usize::from(*visits == 0);
            *visits = (*visits + 1).min(MAX_VISITS);
            place.pull * i32::from(EAGERNESS[(*visits / VISITS_A_STEP) as usize])
        }));
    }

    pub fn stored(&self) -> StoredPatterns {
        let tables = self.layout.tables.iter().map(|table| {
            let cups = (0..)
                .zip(table.cups.clone())
                .map(|(number, cup)| (number, self.weights[cup], self.visits[cup]));
            (table.name.clone(), cups.filter(|(.., visits)| *visits > 0).collect::<Vec<_>>())
        });
        tables.filter(|(_, cups)| !cups.is_empty()).collect()
    }

    pub fn restore(&mut self, stored: StoredPatterns) -> Result<(), String> {
        for (name, cups) in stored {
            let table = self.layout.tables.iter().find(|table| table.name == name);
            let table =
                table.ok_or_else(|| format!("its game has no pattern {}", quoted(&name)))?;
            for (number, weight, visits) in cups {
                let in_range = (-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight)
                    && (1..=MAX_VISITS).contains(&visits);
                let cup = table
                    .cups
                    .clone()
                    .nth(number as usize)
                    .filter(|cup| in_range && self.visits[*cup] == 0);
                let cup = cup.ok_or_else(|| {
                    format!("cup {number} of '{name}' is out of range or there twice")
                })?;
                (self.weights[cup], self.visits[cup]) = (weight, visits);
                self.used += 1;
            }
        }
        Ok(())
    }
}

/// The rest follows from these, and from the machine's game and rule.
impl PartialEq for Weights {
    fn eq(&self, other: &Weights) -> bool {
        self.weights == other.weights && self.visits == other.visits
    }
}
