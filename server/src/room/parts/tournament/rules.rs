//! Checking what a host asks of a tournament, and filling in the rest.

use std::ops::RangeInclusive;

use cupmachine_engine::arena::Arena;
use cupmachine_engine::{AnyGame, Random, tidy_spec};
use cupmachine_protocol::{NewTournament, code, on_fault, tournament_format};

use crate::common::Refusal;
use crate::common::names::quoted;
use crate::store::{RulesRow, TournamentRow, wire};

const MOST_ENTRANTS: usize = 64;
const MOST_GAMES: u32 = 100_000;
const GAMES_EACH: RangeInclusive<u32> = 2..=10_000;
const TIMES_MS: RangeInclusive<u32> = 100..=3_600_000;
const PACES_MS: RangeInclusive<u32> = 0..=60_000;
const OPENINGS: RangeInclusive<u32> = 0..=40;
/// Every integer on the wire stays below this.
const SEEDS: u64 = 1 << 53;

const USUAL_GAMES_EACH: u32 = 10;
const USUAL_MOVE_MS: u32 = 1000;
/// What the first move is given on top, for a bot to start up in.
const USUAL_START_MS: u32 = 5000;
const USUAL_WAIT_MS: u32 = 15_000;

pub fn read(
    wanted: &NewTournament,
    pace_ms: u32,
    game: &AnyGame,
    random: &mut Random,
) -> Result<RulesRow, Refusal> {
    let usual_opening = Arena::new(game.clone(), 0, 0).map_err(|_| {
        wire::bad_spec(format!("{game} is for one player; hold a tournament in another room"))
            .because("played_alone")
    })?;
    let time = |asked: Option<u32>, usual: u32| {
        let complaint = "a tournament's times must be from 100 ms to an hour";
        within(asked.unwrap_or(usual), &TIMES_MS)
            .ok_or_else(|| bad_value(complaint).because("tournament_times"))
    };
    let move_ms = time(wanted.move_ms, USUAL_MOVE_MS)?;
    let opening =
        within(wanted.opening.unwrap_or(usual_opening.opening), &OPENINGS).ok_or_else(|| {
            let most = OPENINGS.end();
            bad_value(&format!("an opening has at most {most} moves"))
                .because("opening_too_long")
                .with("most", most)
        })?;
    let formats = [tournament_format::ROUND_ROBIN, tournament_format::GAUNTLET];
    let rules = RulesRow {
        gauntlet: is_second(wanted.format.as_deref(), formats)?,
        games_each: wanted.games_each.unwrap_or(USUAL_GAMES_EACH),
        move_ms,
        first_move_ms: time(wanted.first_move_ms, (move_ms + USUAL_START_MS).min(*TIMES_MS.end()))?,
        wait_ms: time(wanted.wait_ms, USUAL_WAIT_MS)?,
        replaces: is_second(wanted.on_fault.as_deref(), [on_fault::FORFEIT, on_fault::RANDOM])?,
        opening,
        seed: wanted.seed.unwrap_or_else(|| random.below(SEEDS)),
        pace_ms: within(pace_ms, &PACES_MS).ok_or_else(|| {
            bad_value("a tournament's pace is at most a minute a move").because("pace_too_slow")
        })?,
    };
    if !GAMES_EACH.contains(&rules.games_each) || rules.games_each % 2 == 1 {
        return Err(bad_value(&format!(
            "each opening is played from both seats, so a pairing needs an even number of games, from 2 to {}",
            GAMES_EACH.end()
        )).because("games_each").with("most", GAMES_EACH.end()));
    }
    if rules.first_move_ms < move_ms {
        return Err(bad_value("the first move needs at least as much time as the others")
            .because("first_move_too_short"));
    }
    (rules.seed < SEEDS)
        .then_some(rules)
        .ok_or_else(|| bad_value("a seed must be below 2^53").because("bad_seed"))
}

/// Whether a tournament can have as many entrants as it has been given.
pub fn check_size(row: &TournamentRow) -> Result<(), Refusal> {
    let limit = |message: String| Refusal::new(code::LIMIT_REACHED, message);
    if row.entrants.len() > MOST_ENTRANTS {
        let why =
            limit(format!("a tournament has at most {MOST_ENTRANTS} entrants; hold a second one"));
        return Err(why.because("too_many_entrants").with("most", MOST_ENTRANTS));
    }
    if row.games_planned() > MOST_GAMES {
        let why = limit(format!(
            "a tournament has at most {MOST_GAMES} games; it needs fewer games a pairing"
        ));
        return Err(why.because("too_many_tournament_games").with("most", MOST_GAMES));
    }
    Ok(())
}

/// Which of two words was asked for. The first is the default.
fn is_second(asked: Option<&str>, [first, second]: [&str; 2]) -> Result<bool, Refusal> {
    match asked.map(|asked| tidy_spec(asked).replace('-', "_")) {
        Some(word) if word != first && word != second => {
            let why =
                bad_value(&format!("there is no {}; choose {first} or {second}", quoted(&word)));
            Err(why.because("one_of_two").with("first", first).with("second", second))
        }
        word => Ok(word.as_deref() == Some(second)),
    }
}

fn within(value: u32, range: &RangeInclusive<u32>) -> Option<u32> {
    range.contains(&value).then_some(value)
}

fn bad_value(message: &str) -> Refusal {
    Refusal::new(code::BAD_VALUE, message)
}
