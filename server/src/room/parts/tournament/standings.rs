//! Tournaments as the wire shows them, worked out from their stored results.

use std::cmp::Reverse;

use cupmachine_engine::arena::{Estimate, Meeting, ratings};
use cupmachine_protocol::{
    Elo, Entrant, Fault, Tournament, TournamentGame, TournamentListing, TournamentRules, code,
    on_fault, player, tournament_format,
};

use crate::common::Refusal;
use crate::store::{EntrantRow, GameRow, PairingRow, TournamentRow, wire};

pub fn listing(row: &TournamentRow) -> TournamentListing {
    TournamentListing {
        id: row.id,
        state: row.phase.to_string(),
        rules: rules(row),
        entrants: row.entrants.len() as u32,
    }
}

pub fn unknown(id: Option<u64>) -> Refusal {
    let message = match id {
        Some(id) => format!("this room has no tournament {id}; list its tournaments to find one"),
        None => "this room has no tournament yet; ask its host to create one".to_owned(),
    };
    Refusal::new(code::UNKNOWN_TOURNAMENT, message).because("unknown_tournament")
}

pub fn tournament(row: &TournamentRow, pairings: &[PairingRow]) -> Tournament {
    Tournament {
        id: row.id,
        state: row.phase.to_string(),
        rules: rules(row),
        games_finished: pairings.iter().map(|pairing| pairing.games).sum(),
        games_planned: row.games_planned(),
        distinct_games: pairings.iter().map(|pairing| pairing.distinct).sum(),
        entrants: ranked(&row.entrants, pairings),
    }
}

/// Best first. Those who are level go by name, so that the order of entry changes nothing.
pub fn ranked(rows: &[EntrantRow], pairings: &[PairingRow]) -> Vec<Entrant> {
    let mut entrants = entrants(rows, pairings);
    // In a gauntlet some play more games than others, so the share of the points decides.
    let share = |entrant: &Entrant| {
        let [wins, draws, losses] = entrant.total.map(u64::from);
        Reverse(((2 * wins + draws) << 40).checked_div(wins + draws + losses))
    };
    if !pairings.is_empty() {
        entrants.sort_by_cached_key(|entrant| (share(entrant), entrant.name.clone()));
    }
    let order: Vec<_> = entrants.iter().map(|entrant| (entrant.number, share(entrant))).collect();
    for entrant in &mut entrants {
        entrant.rank = 1 + order.partition_point(|(_, other)| *other < share(entrant)) as u32;
        entrant.against = order.iter().map(|(other, _)| entrant.against[*other as usize]).collect();
    }
    entrants
}

pub fn game(game_spec: &str, game: &GameRow) -> Option<TournamentGame> {
    let fixture = game.table.setup.fixture.as_ref()?;
    let faults = game.table.progress.faults.iter().map(|row| Fault {
        ply: row.ply,
        seat: row.seat,
        kind: row.kind.to_string(),
    });
    Some(TournamentGame {
        record: wire::record(game_spec, game),
        entrants: fixture.entrants.map(|entrant| entrant as u32),
        pair: fixture.pair,
        opening: fixture.opening.len() as u32,
        faults: faults.collect(),
    })
}

/// In the order of entry, and unranked.
fn entrants(rows: &[EntrantRow], pairings: &[PairingRow]) -> Vec<Entrant> {
    let count = rows.len();
    let meeting =
        |pairing: &PairingRow| Meeting { players: pairing.entrants, pairs: pairing.pairs };
    let estimates = ratings(count, &pairings.iter().map(meeting).collect::<Vec<_>>());
    let mut entrants: Vec<Entrant> = (rows.iter().zip(estimates).zip(0..))
        .map(|((entrant, estimate), number)| Entrant {
            number,
            rank: 0,
            kind: entrant.machine.map_or(wire::kind(&entrant.player), |_| player::MACHINE).into(),
            name: wire::name(&entrant.player).to_owned(),
            visitor: entrant.player.visitor().map(|visitor| visitor.0),
            total: [0; 3],
            against: vec![[0; 3]; count],
            forfeits: 0,
            replaced_moves: 0,
            elo: estimate.map(elo),
        })
        .collect();
    for (pairing, side) in pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
        let (wins, draws) = (pairing.wins[side], pairing.draws);
        let results = [wins, draws, pairing.games - wins - draws];
        let entrant = &mut entrants[pairing.entrants[side]];
        entrant.against[pairing.entrants[1 - side]] = results;
        entrant.total.iter_mut().zip(results).for_each(|(total, more)| *total += more);
        entrant.forfeits += pairing.forfeits[side];
        entrant.replaced_moves += pairing.replaced_moves[side];
    }
    entrants
}

fn elo(estimate: Estimate) -> Elo {
    let [low, high] = estimate.ci95.map(|end| end.round() as i32);
    Elo { value: estimate.elo.round() as i32, low, high }
}

fn rules(row: &TournamentRow) -> TournamentRules {
    let rules = row.rules;
    let format =
        if rules.gauntlet { tournament_format::GAUNTLET } else { tournament_format::ROUND_ROBIN };
    TournamentRules {
        format: format.to_owned(),
        games_each: rules.games_each,
        move_ms: rules.move_ms,
        first_move_ms: rules.first_move_ms,
        wait_ms: rules.wait_ms,
        on_fault: if rules.replaces { on_fault::RANDOM } else { on_fault::FORFEIT }.to_owned(),
        opening: rules.opening,
        seed: row.is_over().then_some(rules.seed),
    }
}
