//! A machine's history: its curves, and who trained it.

use cupmachine_protocol::{Level, MachineSummary, Milestone, Trainer};

use super::Narrator;
use crate::text::{Ink, Line, counted};

const WIDTH: usize = 64;
const HEIGHT: usize = 11;
/// A win rate is taken over the latest third of the machine's life, and over no fewer games than this.
const FEWEST_GAMES_IN_A_RATE: u64 = 5;
/// The rating at the foot of the level's chart, and of each row above.
const LOWEST_RATING: f64 = 600.0;
const RATING_A_ROW: f64 = 200.0;
const RUNGS: [(usize, &str); 4] = [(2, "Easy"), (4, "Medium"), (6, "Hard"), (8, "Best")];

/// A row for each column, its mark, its ink and its name.
type Curve = (Vec<Option<usize>>, &'static str, Ink, &'static str);

/// How high a level stands in a chart, from 0 to 1.
pub(crate) fn height_of(level: &Level) -> f64 {
    let solved = level.record.first().map_or(0.0, |tests| {
        f64::from(tests.wins) / (f64::from(tests.wins) + f64::from(tests.losses)).max(1.0)
    });
    let scaled = |rating| (rating - LOWEST_RATING) / (RATING_A_ROW * (HEIGHT - 1) as f64);
    level.rating.map_or(solved, scaled).clamp(0.0, 1.0)
}

impl Narrator {
    /// Strength and win rate against lessons, in 72 columns. Nothing before the second lesson.
    pub fn curves(&self, machine: &MachineSummary, milestones: &[Milestone]) -> Vec<Line> {
        if machine.games < 2 {
            return Vec::new();
        }
        let points = with_present(machine, milestones);
        let strengths = points.iter().filter_map(|point| point.strength.as_ref());
        let strengths: Vec<_> =
            strengths.map(|strength| (strength.lesson, strength.value)).collect();
        let axis = Axis { last: machine.games };
        let curves = [
            (axis.rows(&strengths), self.look.symbol("●", "*"), Ink::First, "strength"),
            (
                axis.rows(&win_rates(&points)),
                self.look.symbol("·", "."),
                Ink::Second,
                "recent win rate",
            ),
        ];
        // In a game for one, most lessons are visitors' attempts, and no wins of the machine's.
        let curves = &curves[..if self.game_is_for_one() { 1 } else { 2 }];
        self.chart("Its life", &axis, curves, |row| {
            if row % 5 == 0 { format!("{}% ", row * 100 / (HEIGHT - 1)) } else { String::new() }
        })
    }

    /// Its rating against lessons, in 72 columns. Nothing before its second level.
    pub fn level_curve(&self, levels: &[Level]) -> Vec<Line> {
        let [_, .., last @ Level { lesson: 1.., rating: Some(_), .. }] = levels else {
            return Vec::new();
        };
        let points: Vec<_> = levels.iter().map(|level| (level.lesson, height_of(level))).collect();
        let axis = Axis { last: last.lesson };
        let curve = (axis.rows(&points), self.look.symbol("●", "*"), Ink::First, "rating");
        self.chart("Its level", &axis, &[curve], |row| {
            RUNGS.iter().find(|(own, _)| *own == row).map_or("", |(_, name)| name).to_owned()
        })
    }

    fn chart(
        &self,
        title: &str,
        axis: &Axis,
        curves: &[Curve],
        label: impl Fn(usize) -> String,
    ) -> Vec<Line> {
        let mut legend = Line::of(title, Ink::Strong);
        for (_, mark, ink, name) in curves {
            legend.push(format!("   {mark} {name}"), *ink);
        }
        let rows = (0..HEIGHT).rev().map(|row| {
            let mut line =
                Line::of(format!("{:>6}{}", label(row), self.look.symbol("│", "|")), Ink::Faint);
            for column in 0..WIDTH {
                let drawn = curves.iter().find(|(rows, ..)| rows[column] == Some(row));
                let (mark, ink) =
                    drawn.map_or((" ", Ink::Plain), |(_, mark, ink, _)| (*mark, *ink));
                line.push(mark, ink);
            }
            line
        });
        let base = format!(
            "      {}{}",
            self.look.symbol("└", "+"),
            self.look.symbol("─", "-").repeat(WIDTH)
        );
        let foot =
            [base, format!("lesson {}", axis.labels())].map(|text| Line::of(text, Ink::Faint));
        [legend].into_iter().chain(rows).chain(foot).collect()
    }

    /// The visitors who gave it the most lessons.
    pub fn trainers(&self, trainers: &[Trainer]) -> Vec<Line> {
        let counts: Vec<String> =
            trainers.iter().map(|trainer| counted(trainer.lessons, "lesson")).collect();
        let width = counts.iter().map(String::len).max().unwrap_or(0);
        let rows = counts
            .iter()
            .zip(trainers)
            .map(|(count, trainer)| Line::plain(format!("  {count:>width$}  {}", trainer.name)));
        let heading = (!trainers.is_empty()).then(|| Line::of("Trained most by", Ink::Strong));
        heading.into_iter().chain(rows).collect()
    }
}

fn with_present(machine: &MachineSummary, milestones: &[Milestone]) -> Vec<Milestone> {
    let MachineSummary { games, wins, draws, losses, .. } = *machine;
    let strength = machine.strength.clone().filter(|strength| strength.lesson == games);
    let earlier = milestones.iter().filter(|milestone| milestone.games < games).cloned();
    earlier.chain([Milestone { games, wins, draws, losses, strength }]).collect()
}

/// A draw counts as half a win.
fn win_rates(points: &[Milestone]) -> Vec<(u64, f64)> {
    let halves = |point: &Milestone| 2.0 * point.wins as f64 + point.draws as f64;
    let rates = points.iter().filter(|point| point.games > 0).map(|point| {
        let since = point.games.saturating_sub((point.games / 3).max(FEWEST_GAMES_IN_A_RATE));
        let start = points.iter().rfind(|start| start.games <= since);
        let (games, halves_before) = start.map_or((0, 0.0), |start| (start.games, halves(start)));
        (point.games, (halves(point) - halves_before) / (2 * (point.games - games)) as f64)
    });
    rates.collect()
}

/// Lessons on a logarithmic scale, since a machine learns most at first.
struct Axis {
    last: u64,
}

impl Axis {
    fn column(&self, lesson: u64) -> f64 {
        (lesson as f64).ln_1p() / (self.last as f64).ln_1p() * (WIDTH - 1) as f64
    }

    /// For each column, the row of the line through these points. It stops at the last of them.
    fn rows(&self, points: &[(u64, f64)]) -> Vec<Option<usize>> {
        let placed: Vec<(f64, f64)> =
            points.iter().map(|(lesson, y)| (self.column(*lesson).round(), *y)).collect();
        let row = |column: f64| {
            let (x0, y0) = *placed.iter().rfind(|(x, _)| *x <= column)?;
            let (x1, y1) = *placed.iter().find(|(x, _)| *x >= column)?;
            let y = if x1 > x0 { y0 + (y1 - y0) * (column - x0) / (x1 - x0) } else { y0 };
            Some((y * (HEIGHT - 1) as f64).round() as usize)
        };
        (0..WIDTH).map(|column| row(column as f64)).collect()
    }

    fn labels(&self) -> String {
        let last = self.last.to_string();
        let room = WIDTH.saturating_sub(last.len());
        let mut text = "0".to_owned();
        for lesson in (0..self.last.ilog10() + 1).map(|power| 10u64.pow(power)) {
            let (column, label) = (self.column(lesson).round() as usize, lesson.to_string());
            if column > text.len() && column + label.len() < room {
                text = format!("{text:column$}{label}");
            }
        }
        format!("{text:room$}{last}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_rate_forgets_the_early_games() {
        let point = |games, wins, draws| Milestone {
            games,
            wins,
            draws,
            losses: games - wins - draws,
            strength: None,
        };
        let rates = win_rates(&[point(0, 0, 0), point(2, 0, 0), point(20, 4, 0), point(30, 12, 2)]);
        assert_eq!(rates, [(2, 0.0), (20, 4.0 / 18.0), (30, 0.9)]);
    }

    #[test]
    fn a_curve_joins_its_points_and_stops_at_the_last() {
        let axis = Axis { last: 1000 };
        let rows = axis.rows(&[(0, 0.0), (100, 1.0)]);
        assert_eq!([rows[0], rows[21], rows[42], rows[43]], [Some(0), Some(5), Some(10), None]);
        assert_eq!(
            axis.labels().split_whitespace().collect::<Vec<_>>(),
            ["0", "1", "10", "100", "1000"]
        );
    }
}
