//! Each entrant's results, and the table of them all.

use cupmachine_engine::training::Results;
use cupmachine_server::spreadsheet_text;
use serde_json::{Value, json};

use super::entrant::Entrant;
use super::journal::{Admission, Fault, Match, TimeUsed};
use super::round_robin::Pairing;
use crate::figures::json_number;

const COLUMNS: [&str; 10] =
    ["name", "rank", "points", "games", "score", "wins", "draws", "losses", "faults", "problem"];
const LONGEST_PROBLEM: usize = 200;

#[derive(Debug)]
pub struct Standing<'a> {
    pub entrant: &'a Entrant,
    pub admission: &'a Admission,
    pub meetings: Vec<Meeting<'a>>,
    pub results: Results,
    /// Among the submissions. Equal points share it, and a reference has none.
    pub rank: Option<usize>,
}

/// A pairing as one of its entrants sees it.
#[derive(Debug)]
pub struct Meeting<'a> {
    pub opponent: &'a str,
    pub side: usize,
    pub games: Option<&'a Match>,
    pub results: Results,
}

/// Best first. Whoever was not admitted loses every game, even against another such.
pub fn standings<'a>(
    entrants: &'a [Entrant],
    admissions: &'a [Admission],
    pairings: &'a [Pairing],
    games: u32,
) -> Vec<Standing<'a>> {
    let new = |(entrant, admission)| Standing {
        entrant,
        admission,
        meetings: Vec::new(),
        results: Results::default(),
        rank: None,
    };
    let mut all: Vec<Standing> = entrants.iter().zip(admissions).map(new).collect();
    for (pairing, side) in pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
        let own = &mut all[pairing.entrants[side]];
        let results = match &pairing.games {
            Some(played) => results_of(played, side),
            None if own.admission.faults.is_empty() => {
                Results { wins: games.into(), ..Results::default() }
            }
            None => Results { losses: games.into(), ..Results::default() },
        };
        let opponent = &entrants[pairing.entrants[1 - side]].name;
        own.meetings.push(Meeting { opponent, side, games: pairing.games.as_ref(), results });
        own.results = own.results + results;
    }
    all.sort_by(|left, right| right.results.score().total_cmp(&left.results.score()));
    let graded = all.iter().filter(|each| !each.entrant.is_reference);
    let points: Vec<f64> = graded.map(Standing::points).collect();
    for each in all.iter_mut().filter(|each| !each.entrant.is_reference) {
        each.rank = Some(1 + points.partition_point(|other| *other > each.points()));
    }
    all
}

fn results_of(played: &Match, side: usize) -> Results {
    let count = |winner| played.games.iter().filter(|game| game.winner == winner).count() as u64;
    Results { wins: count(Some(side)), draws: count(None), losses: count(Some(1 - side)) }
}

impl Standing<'_> {
    pub fn points(&self) -> f64 {
        self.results.wins as f64 + self.results.draws as f64 / 2.0
    }

    /// Each with the opponent that it was made against, if any.
    pub fn faults(&self) -> impl Iterator<Item = (Option<&str>, &Fault)> {
        let in_games = self.meetings.iter().flat_map(|meeting| {
            let faults = meeting.games.iter().flat_map(|games| &games.faults[meeting.side]);
            faults.map(|fault| (Some(meeting.opponent), fault))
        });
        self.admission.faults.iter().map(|fault| (None, fault)).chain(in_games)
    }

    pub fn time_used(&self) -> TimeUsed {
        let each =
            self.meetings.iter().filter_map(|meeting| Some(meeting.games?.times[meeting.side]));
        each.fold(TimeUsed::default(), |sum, more| TimeUsed {
            turns: sum.turns + more.turns,
            total: sum.total + more.total,
            longest: sum.longest.max(more.longest),
        })
    }

    /// The first fault in a line, or nothing.
    pub fn problem(&self) -> String {
        let Some((_, fault)) = self.faults().next() else { return String::new() };
        let barred = if self.admission.faults.is_empty() { "" } else { "did not play: " };
        let problem =
            format!("{barred}{:.LONGEST_PROBLEM$}", fault.last_words().unwrap_or(&fault.reason));
        cupmachine_client::text::printable(&problem)
    }

    /// Times are left out, so that the same grades are the same text.
    pub fn object(&self) -> Value {
        json!({
            "name": self.entrant.name,
            "rank": self.rank,
            "points": json_number(Some(self.points())),
            "games": self.results.games(),
            "score": (self.results.score() * 1e4).round() / 1e4,
            "wins": self.results.wins,
            "draws": self.results.draws,
            "losses": self.results.losses,
            "faults": self.faults().count(),
            "problem": self.problem(),
            "reference": self.entrant.is_reference,
        })
    }
}

/// A row for each submission, in the order of their names.
pub fn csv(standings: &[Standing<'_>]) -> anyhow::Result<Vec<u8>> {
    let mut graded: Vec<_> = standings.iter().filter(|each| !each.entrant.is_reference).collect();
    graded.sort_by_key(|each| &each.entrant.name);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    for object in graded.iter().map(|each| each.object()) {
        writer.write_record(COLUMNS.map(|column| match &object[column] {
            Value::String(text) => spreadsheet_text(text),
            number => number.to_string(),
        }))?;
    }
    Ok(writer.into_inner()?)
}
