//! Counting a finished game towards its pairing.

use sha2::{Digest, Sha256};

use super::{Tournament, pairing_of, standings_changed};
use crate::room::context::Context;
use crate::store::{Ending, Fixture, GameRow, PairingRow, Phase, Write};

const FORFEITS: [Ending; 3] = [Ending::Timeout, Ending::Illegal, Ending::Abandoned];

/// It is stored, so it must be the same in every release.
fn fingerprint(moves: &str) -> i64 {
    Sha256::digest(moves).iter().take(8).fold(0, |bits, byte| bits << 8 | i64::from(*byte))
}

impl PairingRow {
    fn count_game(&mut self, fixture: &Fixture, game: &GameRow) {
        let first = self.entrants[0];
        let side_of = |seat: u8| usize::from(fixture.entrants[usize::from(seat)] != first);
        for fault in game.table.progress.faults.iter().filter(|_| fixture.replaces) {
            self.replaced_moves[side_of(fault.seat)] += 1;
        }
        self.count(game.result.winner.map(side_of), FORFEITS.contains(&game.result.ending));
    }
}

impl Tournament {
    /// Frees a game's entrants, and gives its pairing's new results and its fingerprint. `None` if it does not count.
    fn count(&mut self, game: &GameRow) -> Option<(PairingRow, i64)> {
        let fixture = game.table.setup.fixture.as_ref()?;
        let pairing = pairing_of(fixture.entrants);
        self.playing.remove(&pairing)?;
        for entrant in pairing {
            self.attendance[entrant].table.take_if(|table| *table == game.table.id);
            if !self.is_built_in(entrant) {
                self.to_schedule.insert(entrant);
            }
        }
        if self.is_unattended(pairing) {
            self.unattended_tables -= 1;
            self.queue.push_back(pairing);
        }
        self.games_left -= 1;
        let results = self.pairings.get_mut(&pairing)?;
        results.count_game(fixture, game);
        let fingerprint = fingerprint(&game.table.progress.moves);
        results.distinct += u32::from(self.fingerprints.insert(fingerprint));
        Some((*results, fingerprint))
    }

    pub(super) fn score(&mut self, cx: &mut Context, game: &GameRow) {
        let Some((pairing, fingerprint)) = self.count(game) else { return };
        let (room, tournament, number) = (cx.out.room, self.row.id, game.number);
        cx.out.write(Write::ScoreTournamentGame { room, tournament, pairing, number, fingerprint });
        standings_changed(cx);
        if self.games_left == 0 {
            self.set_phase(cx, Phase::Finished);
        }
    }
}
