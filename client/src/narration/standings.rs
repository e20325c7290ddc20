//! A tournament's rules and standings.

use cupmachine_protocol::{
    Entrant, League, Tournament, TournamentRules, on_fault, tournament_state,
};

use crate::text::{Ink, Line, counted};

const AGAINST: &str = "Points against";
const HEADINGS: [&str; 8] =
    ["", "Entrant", "Points", "Games", "Elo", "95% interval", "Forfeits", "Replaced"];

/// `round robin, 10 games a pairing, 700 ms a move ...`
pub fn rules_in_words(rules: &TournamentRules) -> String {
    let time = |ms: u32| match ms {
        ..1000 => format!("{ms} ms"),
        _ => format!("{} s", f64::from(ms) / 1000.0),
    };
    format!(
        "{}, {} games a pairing, {} a move ({} for the first)",
        rules.format.replace('_', " "),
        rules.games_each,
        time(rules.move_ms),
        time(rules.first_move_ms),
    )
}

/// A tournament's number, its rules, and how far it has come.
pub fn tournament_heading(tournament: &Tournament) -> Vec<Line> {
    let Tournament { id, state, rules, games_finished, games_planned, .. } = tournament;
    let progress = if state == tournament_state::OPEN {
        let entrants = counted(tournament.entrants.len() as u64, "entrant");
        match games_planned {
            0 => format!("open, with {entrants}"),
            games => format!("open, with {entrants}, who would play {games} games"),
        }
    } else {
        let distinct = tournament.distinct_games;
        format!("{state}, {games_finished} of {games_planned} games played, {distinct} distinct")
    };
    let cost = if rules.on_fault == on_fault::RANDOM {
        "is replaced by a random one"
    } else {
        "forfeits the game"
    };
    vec![
        Line::of(format!("Tournament {id}: {progress}"), Ink::Strong),
        Line::of(super::sentence(&rules_in_words(rules)), Ink::Faint),
        Line::of(format!("A late or illegal move {cost}."), Ink::Faint),
    ]
}

/// The heading, the ranking and the cross table, which is cut into blocks that fit `width`.
pub fn standings(tournament: &Tournament, width: usize) -> Vec<Line> {
    let mut lines = tournament_heading(tournament);
    let entrants = &tournament.entrants;
    if tournament.games_finished == 0 {
        lines.extend(entrants.iter().map(|entrant| Line::plain(format!("  {}", entrant.name))));
        return lines;
    }
    lines.push(Line::default());
    let columns = if tournament.rules.on_fault == on_fault::RANDOM { 8 } else { 7 };
    lines.extend(ranking(entrants, columns));
    lines.extend(cross_table(entrants, width));
    lines
}

/// The same for the machines of a game's listed rooms.
pub fn league(league: &League, width: usize) -> Vec<Line> {
    let League { entrants, games_finished, games_planned, budget_ms, .. } = league;
    if entrants.len() < 2 {
        return vec![Line::plain(
            "It takes two listed rooms of this game whose machines have had a lesson.",
        )];
    }
    let mut lines = vec![
        Line::of(
            format!(
                "The machines of {} rooms: {games_finished} of {games_planned} games played",
                entrants.len()
            ),
            Ink::Strong,
        ),
        Line::of(
            format!(
                "They play in idle time, for at most {} s in a minute.",
                f64::from(*budget_ms) / 1000.0
            ),
            Ink::Faint,
        ),
        Line::default(),
    ];
    lines.extend(ranking(entrants, 6));
    lines.extend(cross_table(entrants, width));
    lines
}

fn cross_table(entrants: &[Entrant], width: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    let cells: Vec<Vec<String>> =
        entrants.iter().map(|entrant| entrant.against.iter().map(points).collect()).collect();
    let cell_width = cells.iter().flatten().map(String::len).max().unwrap_or(0).max(2) + 2;
    let names = entrants.iter().map(|entrant| Line::plain(&entrant.name).width());
    let columns =
        (width.saturating_sub(names.max().unwrap_or(0).max(AGAINST.len()) + 4) / cell_width).max(1);
    for first in (0..entrants.len()).step_by(columns) {
        let shown = first..entrants.len().min(first + columns);
        let heading = [String::new(), AGAINST.to_owned()].into_iter();
        let mut rows = vec![heading.chain(shown.clone().map(column_name)).collect()];
        for (place, (entrant, cells)) in entrants.iter().zip(&cells).enumerate() {
            let cells = cells.iter().skip(first).take(shown.len()).cloned();
            rows.push(
                [column_name(place), entrant.name.clone()].into_iter().chain(cells).collect(),
            );
        }
        lines.push(Line::default());
        lines.extend(columns_of(&rows));
    }
    lines
}

/// Letters, since entrants who are level share a rank and a number would disagree with it.
fn column_name(place: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    (place / 26).checked_sub(1).map(letter).into_iter().chain([letter(place)]).collect()
}

/// With the first `shown` of the columns.
fn ranking(entrants: &[Entrant], shown: usize) -> Vec<Line> {
    let row = |entrant: &Entrant| {
        let (elo, interval) = entrant.elo.map_or_else(Default::default, |elo| {
            (format!("{:+}", elo.value), format!("{:+} to {:+}", elo.low, elo.high))
        });
        let games = entrant.total.iter().copied().map(u64::from).sum::<u64>();
        [
            entrant.rank.to_string(),
            entrant.name.clone(),
            points(&entrant.total),
            games.to_string(),
            elo,
            interval,
            entrant.forfeits.to_string(),
            entrant.replaced_moves.to_string(),
        ]
    };
    let rows = [HEADINGS.map(str::to_owned)].into_iter().chain(entrants.iter().map(row));
    columns_of(&rows.map(|row| row[..shown].to_vec()).collect::<Vec<_>>())
}

fn points(results @ &[wins, draws, _]: &[u32; 3]) -> String {
    match results {
        [0, 0, 0] => "-".to_owned(),
        _ => (f64::from(wins) + f64::from(draws) / 2.0).to_string(),
    }
}

/// The first row is the heading. The second column is set to the left, and the others to the right.
fn columns_of(rows: &[Vec<String>]) -> Vec<Line> {
    let width = |cell: &String| Line::plain(cell).width();
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<usize> = (0..).map_while(widest).collect();
    let set = |(index, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, widest))| {
            let gap = " ".repeat(widest - width(cell));
            if column == 1 { format!("{cell}{gap}") } else { gap + cell }
        });
        let ink = if index == 0 { Ink::Strong } else { Ink::Plain };
        Line::of(cells.collect::<Vec<_>>().join("  "), ink)
    };
    rows.iter().enumerate().map(set).collect()
}
