//! A tournament's standings and games, for a spreadsheet.

use cupmachine_protocol::{Entrant, Tournament, TournamentGame};

use crate::queries::lessons_csv::{as_text, written};

const STANDINGS: &str =
    "rank,entrant,name,kind,points,wins,draws,losses,elo,elo_low,elo_high,forfeits,replaced_moves";
const GAMES: &str = "game,first_entrant,first,second_entrant,second,pair,winner,ending,\
                     first_score,second_score,opening,first_faults,second_faults,moves";

/// One row an entrant, ending in its points against each of the others.
pub fn standings(tournament: &Tournament) -> String {
    let opponents = tournament.entrants.iter();
    let opponents = opponents.map(|other| as_text(&format!("vs {} {}", other.number, other.name)));
    let header = STANDINGS.split(',').map(str::to_owned).chain(opponents).collect();
    written([header].into_iter().chain(tournament.entrants.iter().map(entrant_row)))
}

pub fn games(games: &[TournamentGame], with_header: bool) -> String {
    let header = with_header.then(|| GAMES.split(',').map(str::to_owned).collect());
    written(header.into_iter().chain(games.iter().map(game_row)))
}

fn points(&[wins, draws, losses]: &[u32; 3]) -> String {
    match wins + draws + losses {
        0 => String::new(),
        _ => (f64::from(wins) + f64::from(draws) / 2.0).to_string(),
    }
}

fn entrant_row(entrant: &Entrant) -> Vec<String> {
    let mut row = vec![entrant.rank.to_string(), entrant.number.to_string()];
    row.extend([as_text(&entrant.name), entrant.kind.clone(), points(&entrant.total)]);
    row.extend(entrant.total.map(|count| count.to_string()));
    let elo = entrant.elo.map(|elo| [elo.value, elo.low, elo.high].map(|elo| elo.to_string()));
    row.extend(elo.unwrap_or_default());
    row.extend([entrant.forfeits.to_string(), entrant.replaced_moves.to_string()]);
    row.extend(entrant.against.iter().map(points));
    row
}

fn game_row(game: &TournamentGame) -> Vec<String> {
    let record = &game.record;
    let mut row = vec![record.id.to_string()];
    for (entrant, name) in game.entrants.iter().zip(&record.players) {
        row.extend([entrant.to_string(), as_text(name)]);
    }
    let winner = record.winner.map_or("", |seat| if seat == 0 { "first" } else { "second" });
    row.extend([game.pair.to_string(), winner.to_owned(), record.ending.clone()]);
    row.extend(record.score.map(|score| score.to_string()));
    row.push(game.opening.to_string());
    let faults = |seat| game.faults.iter().filter(|fault| fault.seat == seat).count().to_string();
    row.extend([faults(0), faults(1), record.moves.join(" ")]);
    row
}
