//! The report of one study.

use cupmachine_client::text::counted;
use cupmachine_engine::study::{Findings, GameRow, Study};
use serde_json::{Value, json};

use super::{Report, field, quantile, setting, summary};
use crate::plot::{self, Axis, Chart, Mark, Series};
use crate::{interrupt, progress};

pub struct Single {
    study: Study,
    findings: Findings,
    rows: Vec<GameRow>,
    exact_mean: Option<f64>,
    /// By game, the exact chance that no bad ball is left. Empty unless there are two sticks.
    exact_none: Vec<f64>,
}

pub fn run(mut study: Study) -> anyhow::Result<Single> {
    let bar = progress::bar(study.runs, "runs");
    let findings = study.run_until(&interrupt::catch()?, |runs| bar.inc(runs))?;
    study.runs = bar.position();
    let rows = findings.by_game();
    let tail = study.exact_tail().into_iter().flatten();
    let exact_none = tail.take(rows.len()).map(|left| 1.0 - left).collect();
    Ok(Single { exact_mean: study.exact_capped_mean(), exact_none, study, findings, rows })
}

impl Single {
    fn headline(&self) -> Vec<String> {
        let (study, findings) = (&self.study, &self.findings);
        if let Some(why) = findings.never() {
            return vec![format!("The machine can never be perfect: {why}.")];
        }
        let at = |share| quantile(study, findings, share);
        let error = findings.standard_error().map(|error| format!(" +/- {error:.2}"));
        let mut lines = vec![
            "Games until the machine cannot lose".to_owned(),
            format!("  median       {}", at(0.5)),
            format!(
                "  percentiles  10th {}, 25th {}, 75th {}, 90th {}, 99th {}",
                at(0.1),
                at(0.25),
                at(0.75),
                at(0.9),
                at(0.99)
            ),
            format!(
                "  mean         {:.2}{}, with runs capped at {}",
                findings.capped_mean(),
                field(error),
                counted(study.cap, "game")
            ),
        ];
        lines.extend(
            self.exact_mean
                .map(|mean| format!("  exact mean   {mean:.4} at that cap, by the recurrence")),
        );
        lines.push(format!(
            "  unfinished   {} of {}",
            findings.unfinished(),
            counted(study.runs, "run")
        ));
        lines
    }

    fn table(&self) -> Vec<String> {
        let rate = if self.findings.has_draws() { "not lost" } else { "win rate" };
        let exact = if self.exact_none.is_empty() { "" } else { "   exact" };
        let mut lines = vec![
            format!("{:28}chance of no bad ball", ""),
            format!("  game  {rate}  bad balls  Poisson  observed{exact}"),
        ];
        let is_round = |game: u64| {
            [0, 1, 2, 5].contains(&game.checked_ilog10().map_or(0, |log| game / 10u64.pow(log)))
                && game.checked_ilog10().is_none_or(|log| game.is_multiple_of(10u64.pow(log)))
        };
        let last = self.rows.len() as u64 - 1;
        lines.extend(self.rows.iter().filter(|row| is_round(row.game) || row.game == last).map(
            |row| {
                format!(
                    "{:6}  {:>8}  {:9.3}  {:7.4}  {:8.4}  {}",
                    row.game,
                    field(row.win_rate.map(|rate| format!("{rate:.4}"))),
                    row.bad_balls,
                    row.poisson_none,
                    row.observed_none,
                    field(self.exact(row).map(|chance| format!("{chance:.4}"))),
                )
            },
        ));
        lines
    }

    fn exact(&self, row: &GameRow) -> Option<f64> {
        self.exact_none.get(row.game as usize).copied()
    }

    fn series(
        &self,
        name: &str,
        colour: usize,
        mark: Mark,
        value: impl Fn(&GameRow) -> Option<f64>,
    ) -> Series {
        let points = self.rows.iter().filter_map(|row| Some((row.game as f64, value(row)?)));
        Series::new(name, colour, mark, points)
    }

    /// Points close together on a logarithmic axis would only make the file larger.
    fn tail(&self) -> Series {
        let mut next = 0.0;
        let points = self.findings.tail().map(|(games, share)| (games as f64, share));
        let spaced = points.filter(|(games, _)| {
            let far_enough = *games >= next;
            next = if far_enough { games * 1.03 } else { next };
            far_enough
        });
        Series::new("", 0, Mark::Line, spaced)
    }
}

impl Report for Single {
    fn text(&self) -> String {
        let title = format!(
            "{}: {}, {}",
            self.study.game,
            setting(&self.study),
            counted(self.study.runs, "run")
        );
        let mut parts = vec![title, self.headline().join("\n")];
        // From a lost start there is no winning play, and so no bad ball to count.
        if self.rows[0].bad_balls > 0.0 {
            parts.push(self.table().join("\n"));
        }
        parts.join("\n\n")
    }

    fn objects(&self) -> Vec<Value> {
        let rows = self.rows.iter().map(|row| {
            json!({
                "game": row.game,
                "win_rate": row.win_rate,
                "bad_balls": row.bad_balls,
                "poisson_none": row.poisson_none,
                "observed_none": row.observed_none,
                "exact_none": self.exact(row),
            })
        });
        let mut object = summary(&self.study, &self.findings);
        object["exact_capped_mean"] = json!(self.exact_mean);
        object["by_game"] = rows.collect();
        vec![object]
    }

    fn csv(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            let GameRow { game, bad_balls, poisson_none, observed_none, .. } = row;
            let (win_rate, exact) = (field(row.win_rate), field(self.exact(row)));
            format!("{game},{win_rate},{bad_balls},{poisson_none},{observed_none},{exact}\n")
        });
        "game,win_rate,bad_balls,poisson_none,observed_none,exact_none\n".to_owned()
            + &rows.collect::<String>()
    }

    fn svg(&self) -> anyhow::Result<String> {
        let by_game = |title, y, series| Chart { title, x: Axis::Linear("game"), y, series };
        let charts = [
            by_game(
                if self.findings.has_draws() { "Games not lost" } else { "Win rate" },
                Axis::Share("share of machines"),
                vec![self.series("", 0, Mark::Line, |row| row.win_rate)],
            ),
            by_game(
                "Bad balls left",
                Axis::Linear("mean"),
                vec![self.series("", 0, Mark::Line, |row| Some(row.bad_balls))],
            ),
            by_game(
                "No bad ball left",
                Axis::Share("chance"),
                vec![
                    self.series("observed", 0, Mark::Line, |row| Some(row.observed_none)),
                    self.series("Poisson estimate", 1, Mark::Dashes, |row| Some(row.poisson_none)),
                ],
            ),
            Chart {
                title: "Machines that can still lose",
                x: Axis::Log("games"),
                y: Axis::Log("share"),
                series: vec![self.tail()],
            },
        ];
        plot::svg(&format!("{}: {}", self.study.game, setting(&self.study)), &charts)
    }
}
