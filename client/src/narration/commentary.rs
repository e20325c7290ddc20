//! Who is ahead and why, and the running score of a match.

use cupmachine_engine::GameInfo;
use cupmachine_protocol::{Annotation, Series, Table};

use super::Narrator;
use crate::text::{Ink, Line, counted};

const HEIGHTS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_HEIGHTS: [&str; 8] = ["_", "_", ".", "-", "-", "'", "^", "^"];
/// A lead of this many points fills three quarters of the bar.
const CLEAR_LEAD: f64 = 8.0;
/// An estimate that is nearer to the middle of the bar than this counts as level.
const LEVEL: f64 = 0.03;

impl Narrator {
    /// `hard is ahead by 4.5`, by the latest view.
    pub(crate) fn lead(&self, table: &Table, annotations: &[Annotation]) -> Option<Line> {
        let view = best_views(annotations).pop()?;
        let value = view.value?;
        if value == 0.0 || !view.exact && (self.share(value) - 0.5).abs() < LEVEL {
            return Some(Line::plain(if view.exact {
                "A draw with best play"
            } else {
                "About level"
            }));
        }
        let seat = usize::from(value < 0.0);
        let by = if self.game.has_points() {
            format!(" by {}", (value.abs() * 10.0).round() / 10.0)
        } else {
            String::new()
        };
        let words =
            if view.exact { format!(" wins{by} with best play") } else { format!(" is ahead{by}") };
        Some(
            Line::of(&table.players.get(seat)?.name, [Ink::First, Ink::Second][seat])
                .with(words, Ink::Plain),
        )
    }

    /// A bar that the two seats share by their prospects, and under it the first seat's share move by move.
    pub(crate) fn prospects(&self, annotations: &[Annotation], width: usize) -> Vec<Line> {
        let shares: Vec<f64> = best_views(annotations)
            .iter()
            .filter_map(|view| Some(self.share(view.value?)))
            .collect();
        let Some(latest) = shares.last() else { return Vec::new() };
        let filled = (latest * width as f64).round() as usize;
        let bar = Line::of(self.look.symbol("█", "#").repeat(filled), Ink::First)
            .with(self.look.symbol("░", ".").repeat(width - filled), Ink::Second);
        let mut graph = Line::default();
        for share in &shares[shares.len().saturating_sub(width)..] {
            let height = ((share * 8.0) as usize).min(7);
            let ink = if *share >= 0.5 { Ink::First } else { Ink::Second };
            graph.push(self.look.symbol(HEIGHTS[height], ASCII_HEIGHTS[height]), ink);
        }
        vec![bar, graph]
    }

    /// A bot's remark, or a move that turned the game.
    pub(crate) fn annotation(&self, table: &Table, view: &Annotation) -> Option<Line> {
        if let Some((seat, remark)) = view.seat.zip(view.remark.as_ref()) {
            let name = &table.players.get(usize::from(seat))?.name;
            return Some(
                Line::of(format!("  {name} remarks: "), Ink::Faint).with(remark, Ink::Plain),
            );
        }
        let kind = if view.mark.as_ref()? == "??" { "a blunder" } else { "a mistake" };
        let (played, better) = (table.moves.get(view.ply as usize)?, &view.better.as_ref()?.chosen);
        let words = format!(
            "  Turning point: {played} at move {} was {kind}; {better} was better.",
            view.ply + 1
        );
        Some(Line::of(words, Ink::Bad))
    }

    /// The first seat's part of the bar, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let lead = if self.game.has_points() {
            value / (value.abs() + CLEAR_LEAD)
        } else {
            value.clamp(-1.0, 1.0)
        };
        0.5 + lead / 2.0
    }
}

/// One for each move that has a value: the server's if it gave any, and otherwise the movers' own.
fn best_views(annotations: &[Annotation]) -> Vec<&Annotation> {
    let has_servers = annotations.iter().any(|view| view.seat.is_none());
    let is_best = |view: &&Annotation| view.value.is_some() && view.seat.is_none() == has_servers;
    annotations.iter().filter(is_best).collect()
}

/// `easy 1 - 4.5 hard` and, after a game, the first one's share of the points with its 95% interval.
pub(crate) fn running_score(series: &Series) -> Vec<Line> {
    let [first, second] = series.wins.map(|wins| f64::from(wins) + f64::from(series.draws) / 2.0);
    let [one, other] = &series.players[..] else { return Vec::new() };
    let played = series.games.map_or_else(
        || counted(series.finished(), "game"),
        |games| format!("{} of {}", series.finished(), counted(games, "game")),
    );
    let mut lines = vec![
        Line::of(format!("{one} {first} - {second} {other}"), Ink::Strong)
            .with(format!(", {played}"), Ink::Faint),
    ];
    lines.extend((series.finished() > 0).then(|| interval(series)));
    lines
}

pub(crate) fn interval(series: &Series) -> Line {
    let [score, low, high] =
        [series.score, series.ci95[0], series.ci95[1]].map(|share| (share * 100.0).round());
    let first = series.players.first().map_or("", String::as_str);
    Line::of(format!("{first} scores {score}% (95%: {low} to {high})"), Ink::Faint)
}
