//! Counting a finished game towards its pairing.

use cupmachine_protocol::ending;
use sha2::{Digest, Sha256};

use super::{Tournament, pairing_of};
use crate::room::Room;
use crate::store::{Fixture, GameRow, PairingRow, Phase, Write};

const FORFEITS: [&str; 3] = [ending::TIMEOUT, ending::ILLEGAL, ending::ABANDONED];

/// It is stored, so it must be the same in every release.
fn fingerprint(moves: &str) -> i64 {
    Sha256::digest(moves).iter().take(8).fold(0, |bits, byte| bits << 8 | i64::from(*byte))
}

impl PairingRow {
    fn count(&mut self, fixture: &Fixture, game: &GameRow) {
        let first = self.entrants[0];
        let side_of = |seat: u8| usize::from(fixture.entrants[usize::from(seat)] != first);
        let winner = game.result.winner.map(side_of);
        let is_forfeit = FORFEITS.contains(&&*game.result.ending);
        for side in [0, 1] {
            self.wins[side] += u32::from(winner == Some(side));
            self.forfeits[side] += u32::from(is_forfeit && winner != Some(side));
        }
        for fault in game.table.progress.faults.iter().filter(|_| fixture.replaces) {
            self.replaced_moves[side_of(fault.seat)] += 1;
        }
        self.draws += u32::from(winner.is_none() && !is_forfeit);
        self.games += 1;
        self.quarters += winner.map_or(1, |side| 2 - 2 * side);
        if self.games.is_multiple_of(2) {
            self.pairs[std::mem::take(&mut self.quarters)] += 1;
        }
    }
}

impl Tournament {
    /// Frees a game's entrants, and gives its pairing's new results. `None` if it does not count.
    fn count(&mut self, game: &GameRow, fingerprint: i64) -> Option<PairingRow> {
        let fixture = game.table.setup.fixture.as_ref()?;
        let pairing = pairing_of(fixture.entrants);
        self.playing.remove(&pairing)?;
        for entrant in pairing {
            self.attendance[entrant].table.take_if(|table| *table == game.table.id);
            if !self.is_built_in(entrant) {
                self.to_visit.insert(entrant);
            }
        }
        if self.is_unattended(pairing) {
            self.unattended_tables -= 1;
            self.queue.push_back(pairing);
        }
        self.games_left -= 1;
        let results = self.pairings.get_mut(&pairing)?;
        results.count(fixture, game);
        results.distinct += u32::from(self.fingerprints.insert(fingerprint));
        Some(*results)
    }
}

impl Room {
    pub(in crate::room) fn count_tournament_game(&mut self, game: &GameRow) {
        let (Some(tournament), Some(_)) = (&mut self.tournament, &game.table.setup.fixture) else {
            return;
        };
        let fingerprint = fingerprint(&game.table.progress.moves);
        let Some(pairing) = tournament.count(game, fingerprint) else { return };
        let (id, was_last) = (tournament.row.id, tournament.games_left == 0);
        self.write(Write::ScoreTournamentGame {
            room: self.row.id,
            tournament: id,
            pairing,
            number: game.number,
            fingerprint,
        });
        self.standings_changed();
        if was_last {
            self.set_phase(Phase::Finished);
        }
    }
}
