//! Plays the matches.

use cupmachine_engine::arena::{Arena, Bout};
use cupmachine_engine::{Game, Seat};
use rayon::prelude::*;

use super::Terms;
use super::entrant::Entrant;
use super::journal::{Admission, Fault, Journal, Match, Played, TimeUsed};
use crate::{output, progress};

/// Two entrants by their numbers, and their games. There are none if either was not admitted.
#[derive(Debug)]
pub struct Pairing {
    pub entrants: [usize; 2],
    pub games: Option<Match>,
}

pub fn admit(
    entrants: &[Entrant],
    terms: &Terms,
    journal: &Journal,
) -> anyhow::Result<Vec<Admission>> {
    let bar = progress::bar(entrants.len() as u64, "entrants tried");
    let admit = |entrant: &Entrant| journal.get_or_add(&entrant.key, || Ok(entrant.admit(terms)));
    entrants.par_iter().with_max_len(1).map(admit).inspect(|_| bar.inc(1)).collect()
}

/// Everyone meets everyone, or with `references_only` each submission meets each reference.
pub fn play(
    entrants: &[Entrant],
    admissions: &[Admission],
    references_only: bool,
    terms: &Terms,
    journal: &Journal,
) -> anyhow::Result<Vec<Pairing>> {
    let all = (0..entrants.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let is_wanted = |[first, second]: &[usize; 2]| {
        !references_only || entrants[*first].is_reference != entrants[*second].is_reference
    };
    let pairs: Vec<_> = all.filter(is_wanted).collect();
    let key = |pair: [usize; 2]| pair.map(|number| entrants[number].key.as_str()).join("-");
    let is_played =
        |pair: [usize; 2]| pair.iter().all(|number| admissions[*number].faults.is_empty());
    let due = pairs.iter().filter(|pair| is_played(**pair)).count() as u64;
    let kept = pairs.iter().filter(|pair| journal.get::<Match>(&key(**pair)).is_some()).count();
    if kept > 0 {
        output::note(format!("{kept} of the {due} matches are kept from an earlier run."));
    }
    let bar = progress::bar(due, "matches");
    let play = |&pair: &[usize; 2]| {
        let games = is_played(pair).then(|| {
            let sides = pair.map(|number| &entrants[number]);
            journal.get_or_add(&key(pair), || play_match(sides, terms)).inspect(|_| bar.inc(1))
        });
        Ok(Pairing { entrants: pair, games: games.transpose()? })
    };
    pairs.par_iter().with_max_len(1).map(play).collect()
}

/// Every match has the same openings and fresh processes, so none depends on another.
fn play_match([first, second]: [&Entrant; 2], terms: &Terms) -> anyhow::Result<Match> {
    let mut arena = Arena::new(terms.game.clone(), terms.games, terms.seed)?;
    arena.opening = terms.opening;
    let (mut first, mut second) = (first.seat(terms)?, second.seat(terms)?);
    let mut found = Match::default();
    arena.play_in_order([first.agent(), second.agent()], |bout| note(bout, terms, &mut found));
    for (side, log) in [first.log(), second.log()].into_iter().enumerate() {
        found.times[side] = TimeUsed { turns: log.turns, total: log.time, longest: log.longest };
        for (fault, errors) in found.faults[side].iter_mut().zip(log.errors) {
            fault.errors = errors;
        }
    }
    Ok(found)
}

fn note(bout: &Bout, terms: &Terms, found: &mut Match) {
    let side_of = |seat: Seat| usize::from(seat != bout.seat);
    if let Some((side, forfeit)) = bout.forfeiter() {
        found.faults[side].push(Fault {
            game: Some(found.games.len()),
            position: Some(terms.game.position_text(bout.played.position())),
            reason: forfeit.to_string(),
            errors: String::new(),
        });
    }
    found.games.push(Played {
        moves: bout.played.move_texts().join(" "),
        first: side_of(Seat::First),
        winner: bout.winner().map(side_of),
    });
}
