//! The report of a study repeated over numbers of sticks.

use std::ops::RangeInclusive;

use cupmachine_client::text::counted;
use cupmachine_engine::Game;
use cupmachine_engine::study::{ClassFit, Study, Sweep, SweepRow};
use serde_json::{Value, json};

use super::{Report, field, quantile, setting, summary};
use crate::plot::{self, Axis, Chart, Mark, Series};
use crate::{interrupt, progress};

pub struct Swept {
    study: Study,
    sweep: Sweep,
    fits: Vec<ClassFit>,
}

pub fn run(study: Study, heaps: RangeInclusive<u16>, degree: usize) -> anyhow::Result<Swept> {
    let bar = progress::bar(study.runs * heaps.len() as u64, "runs");
    let sweep = study.sweep_until(&interrupt::catch()?, heaps, |runs| bar.inc(runs))?;
    Ok(Swept { fits: sweep.fits(degree), study, sweep })
}

impl Swept {
    fn residual(&self, row: &SweepRow) -> Option<f64> {
        let mut residuals = self.fits.iter().flat_map(|fit| &fit.residuals);
        residuals.find(|(sticks, _)| *sticks == row.sticks).map(|(_, residual)| *residual)
    }

    fn class_name(&self, fit: &ClassFit) -> String {
        format!("n = {} (mod {})", fit.class, self.sweep.modulus)
    }

    fn line(&self, row: &SweepRow) -> String {
        let SweepRow { sticks, findings, .. } = row;
        let Some(residual) = self.residual(row) else {
            return format!("{sticks:6}  never perfect");
        };
        format!(
            "{sticks:6}  {:11.2}  {:5.2}  {:>6}  {:>6}  {:10}  {:+8.2}",
            findings.capped_mean(),
            findings.standard_error().unwrap_or_default(),
            quantile(&self.study, findings, 0.5),
            quantile(&self.study, findings, 0.9),
            findings.unfinished(),
            (residual * 100.0).round() / 100.0 + 0.0,
        )
    }

    fn fit_series(&self, colour: usize, fit: &ClassFit) -> [Series; 2] {
        const STEPS: u16 = 60;
        let heaps = fit.residuals.iter().map(|(sticks, residual)| (f64::from(*sticks), *residual));
        let means: Vec<(f64, f64)> = heaps.map(|(n, residual)| (n, fit.at(n) + residual)).collect();
        let (from, to) = (means[0].0, means[means.len() - 1].0);
        let curve = (0..=STEPS).map(|step| from + (to - from) * f64::from(step) / f64::from(STEPS));
        [
            Series::new(self.class_name(fit), colour, Mark::Line, curve.map(|n| (n, fit.at(n)))),
            Series::new("", colour, Mark::Dots, means),
        ]
    }
}

/// `12.50 + 3.250 n - 0.01000 n^2`, to four digits or more.
fn polynomial(coefficients: &[f64]) -> String {
    let terms = coefficients.iter().enumerate().map(|(power, coefficient)| {
        let decimals = (4.0 - coefficient.abs().log10().ceil()).clamp(0.0, 16.0) as usize;
        match (power, if *coefficient < 0.0 { '-' } else { '+' }, coefficient.abs()) {
            (0, ..) => format!("{coefficient:.decimals$}"),
            (1, sign, size) => format!(" {sign} {size:.decimals$} n"),
            (_, sign, size) => format!(" {sign} {size:.decimals$} n^{power}"),
        }
    });
    terms.collect()
}

impl Report for Swept {
    fn text(&self) -> String {
        let study = &self.study;
        let mut lines = vec![
            format!("Games until the machine cannot lose: {}", setting(study)),
            format!(
                "{} each, capped at {}\n",
                counted(study.runs, "run"),
                counted(study.cap, "game")
            ),
            "sticks  capped mean    +/-  median    90th  unfinished  residual".to_owned(),
        ];
        lines.extend(self.sweep.rows.iter().map(|row| self.line(row)));
        if !self.fits.is_empty() {
            lines.push(
                "\nLeast squares for the capped mean; they say nothing outside this range"
                    .to_owned(),
            );
        }
        lines.extend(
            self.fits.iter().map(|fit| {
                format!("  {}: {}", self.class_name(fit), polynomial(&fit.coefficients))
            }),
        );
        lines.join("\n")
    }

    fn objects(&self) -> Vec<Value> {
        let rows = self.sweep.rows.iter().map(|row| {
            let mut object = summary(&self.study, &row.findings);
            object["game"] = json!(row.game.spec());
            object["sticks"] = json!(row.sticks);
            object["residual"] = json!(self.residual(row));
            object
        });
        let fits = self
            .fits
            .iter()
            .map(|fit| json!({ "class": fit.class, "coefficients": fit.coefficients }));
        rows.chain([json!({ "modulus": self.sweep.modulus, "fits": fits.collect::<Value>() })])
            .collect()
    }

    fn csv(&self) -> String {
        let rows = self.sweep.rows.iter().map(|row| {
            let found = &row.findings;
            let fields = [
                row.sticks.to_string(),
                self.study.cap.to_string(),
                found.capped_mean().to_string(),
                field(found.standard_error()),
                field(found.quantile(0.5)),
                field(found.quantile(0.9)),
                found.unfinished().to_string(),
                field(self.residual(row)),
            ];
            fields.join(",") + "\n"
        });
        "sticks,cap,capped_mean,standard_error,median,p90,unfinished,residual\n".to_owned()
            + &rows.collect::<String>()
    }

    fn svg(&self) -> anyhow::Result<String> {
        let fits = || self.fits.iter().enumerate();
        let means = fits().flat_map(|(colour, fit)| self.fit_series(colour, fit));
        let residuals = fits().map(|(colour, fit)| {
            let points =
                fit.residuals.iter().map(|(sticks, residual)| (f64::from(*sticks), *residual));
            Series::new("", colour, Mark::Dots, points)
        });
        let chart = |title, series| Chart {
            title,
            x: Axis::Linear("sticks"),
            y: Axis::Linear("games"),
            series,
        };
        let charts = [
            chart("Capped mean and its fit", means.collect()),
            chart("Residuals", residuals.collect()),
        ];
        let cap = counted(self.study.cap, "game");
        plot::svg(&format!("{}, capped at {cap}", setting(&self.study)), &charts)
    }
}
