use std::ops::RangeInclusive;

use super::{Findings, Study, fit};
use crate::agents::Cancel;
use crate::games::Sticks;
use crate::{AnyGame, Game, Move, Random, SpecError};

/// The same study for each number of sticks in a range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Each number of sticks that allows a first move.
    pub rows: Vec<SweepRow>,
    /// The smallest take plus the largest: 3 for the usual game. Heaps this far apart play alike.
    pub modulus: u16,
}

/// The study with one number of sticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// That number.
    pub sticks: u16,
    /// The game with that heap.
    pub game: AnyGame,
    /// What its runs showed.
    pub findings: Findings,
}

/// A polynomial fitted to the capped means of the heaps that leave the same remainder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClassFit {
    /// The remainder modulo [`Sweep::modulus`].
    pub class: u16,
    /// Constant first. There are fewer than asked for if the class has too few heaps.
    pub coefficients: Vec<f64>,
    /// Each heap, with its capped mean minus the polynomial's value.
    pub residuals: Vec<(u16, f64)>,
}

impl Study {
    /// Runs the study with each of these numbers of sticks in place of its game's own.
    pub fn sweep(
        &self,
        heaps: RangeInclusive<u16>,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Sweep, SpecError> {
        self.sweep_until(&Cancel::default(), heaps, progress)
    }

    /// The same, but once `cancel` is raised it gives the rows that were finished.
    pub fn sweep_until(
        &self,
        cancel: &Cancel,
        heaps: RangeInclusive<u16>,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Sweep, SpecError> {
        let AnyGame::Sticks(sticks) = &self.game else {
            return Err(SpecError(format!("{} has no heap to sweep; use sticks", self.game)));
        };
        format!("sticks:{}", heaps.end()).parse::<AnyGame>()?;
        let mut rows = Vec::new();
        for heap in heaps {
            let game = AnyGame::Sticks(Sticks { heap, ..sticks.clone() });
            if !game.is_over(&game.start()) {
                let seed = Random::stream(self.seed, heap.into()).next_seed();
                let study = Study { game: game.clone(), seed, ..self.clone() };
                let findings = study.run_until(cancel, &progress)?;
                if cancel.is_cancelled() {
                    break;
                }
                rows.push(SweepRow { sticks: heap, game, findings });
            }
        }
        if rows.is_empty() && !cancel.is_cancelled() {
            return Err(SpecError("no heap in the sweep allows a move; use larger ones".into()));
        }
        let ends = [sticks.takes.iter().next(), sticks.takes.iter().last()];
        Ok(Sweep {
            rows,
            modulus: ends.into_iter().flatten().map(Move::index).map(u16::from).sum(),
        })
    }
}

impl Sweep {
    /// The least-squares polynomial of each class in which the machine can become perfect.
    pub fn fits(&self, degree: usize) -> Vec<ClassFit> {
        (0..self.modulus).filter_map(|class| self.fit(class, degree)).collect()
    }

    fn fit(&self, class: u16, degree: usize) -> Option<ClassFit> {
        let rows = self.rows.iter();
        let rows =
            rows.filter(|row| row.sticks % self.modulus == class && row.findings.never().is_none());
        let points: Vec<(f64, f64)> =
            rows.clone().map(|row| (f64::from(row.sticks), row.findings.capped_mean())).collect();
        let coefficients = fit::polynomial(&points, degree.min(points.len().checked_sub(1)?));
        let residuals = rows.map(|row| {
            (
                row.sticks,
                row.findings.capped_mean() - fit::value_at(&coefficients, row.sticks.into()),
            )
        });
        Some(ClassFit { class, residuals: residuals.collect(), coefficients })
    }
}

impl ClassFit {
    /// The polynomial's value for this many sticks.
    pub fn at(&self, sticks: f64) -> f64 {
        fit::value_at(&self.coefficients, sticks)
    }
}
