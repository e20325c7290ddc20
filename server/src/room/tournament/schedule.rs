//! Which game starts next. A visitor plays one game at a time, and waits for no round to end.

use cupmachine_engine::arena::random_opening;
use cupmachine_engine::{AnyGame, Random, Seat};
use cupmachine_protocol::{Event, ending, no_lesson};

use super::{Tournament, pairing_of};
use crate::common::ConnectionId;
use crate::common::time::{Time, from_ms};
use crate::room::Room;
use crate::room::settings::Pace;
use crate::room::timers::Timer;
use crate::store::{ClockRow, Fixture, PairingRow, Player, Setup, TableId};

/// Games without a visitor that are open at once. More would only keep visitors waiting for the pool.
const MOST_UNATTENDED_TABLES: usize = 8;

impl Tournament {
    /// Lists the pairings, with the results that they have so far.
    pub(super) fn draw_up(&mut self, results: Vec<PairingRow>) {
        let fresh =
            self.row.pairings().map(|entrants| PairingRow { entrants, ..Default::default() });
        self.pairings = fresh.chain(results).map(|pairing| (pairing.entrants, pairing)).collect();
        let finished: u32 = self.pairings.values().map(|pairing| pairing.games).sum();
        self.games_left = self.row.games_planned().saturating_sub(finished);
        self.queue = self.row.pairings().filter(|pairing| self.is_unattended(*pairing)).collect();
        self.to_visit.clear();
    }

    pub(super) fn is_built_in(&self, entrant: usize) -> bool {
        matches!(self.row.entrants[entrant].player, Player::Agent(_) | Player::Machine)
    }

    pub(super) fn is_unattended(&self, pairing: [usize; 2]) -> bool {
        pairing.into_iter().all(|entrant| self.is_built_in(entrant))
    }

    /// Notes a table that has opened, or was restored.
    pub fn seat(&mut self, id: TableId, fixture: &Fixture) {
        self.playing.insert(pairing_of(fixture.entrants), id);
        self.unattended_tables += usize::from(self.is_unattended(fixture.entrants));
        for entrant in fixture.entrants {
            // A forfeit may open and close a table while the visitor plays at another.
            self.attendance[entrant].table.get_or_insert(id);
        }
    }

    fn is_due(&self, pairing: [usize; 2]) -> bool {
        let has_games = |results: &PairingRow| results.games < self.row.rules.games_each;
        self.pairings.get(&pairing).is_some_and(has_games) && !self.playing.contains_key(&pairing)
    }

    fn is_ready(&self, entrant: usize) -> bool {
        let attendance = self.attendance[entrant];
        self.is_built_in(entrant) || attendance.connection.is_some() && attendance.table.is_none()
    }

    /// When an entrant that is away starts to forfeit.
    fn patience_ends(&self, entrant: usize) -> Option<Time> {
        let attendance = self.attendance[entrant];
        (attendance.connection.is_none() && !self.is_built_in(entrant))
            .then(|| attendance.since + from_ms(self.row.rules.wait_ms))
    }

    /// An entrant's pairings that wait for a game: first those furthest behind, then half-played pairs.
    fn due_for(&self, entrant: usize) -> Vec<[usize; 2]> {
        let all = (0..self.row.entrants.len()).map(|other| pairing_of([entrant, other]));
        let mut due: Vec<_> = all.filter(|pairing| self.is_due(*pairing)).collect();
        due.sort_by_key(|pairing| self.pairings[pairing].games ^ 1);
        due
    }

    fn next_setup(&self, game: &AnyGame, pairing @ [first, second]: [usize; 2]) -> Setup {
        let (rules, games) = (self.row.rules, self.pairings[&pairing].games);
        let (pair, entrants) = (games / 2, if games % 2 == 0 { pairing } else { [second, first] });
        // Every pair has an opening of its own, so that pairs are independent trials.
        let stream = (first as u64) << 48 | (second as u64) << 32 | u64::from(pair);
        let opening = random_opening(game, rules.opening, &mut Random::stream(rules.seed, stream));
        Setup {
            players: entrants.map(|entrant| self.row.entrants[entrant].player.clone()).into(),
            clock: Some(ClockRow { start_ms: rules.move_ms, increment_ms: None }),
            no_lesson: Some(no_lesson::TOURNAMENT.to_owned()),
            fixture: Some(Fixture {
                tournament: self.row.id,
                entrants,
                pair,
                opening: opening.move_texts(),
                first_move_ms: rules.first_move_ms,
                wait_ms: rules.wait_ms,
                replaces: rules.replaces,
            }),
            ..Setup::default()
        }
    }

    fn next_unattended(&mut self) -> Option<[usize; 2]> {
        while self.unattended_tables < MOST_UNATTENDED_TABLES {
            let pairing = self.queue.pop_front()?;
            if self.is_due(pairing) {
                return Some(pairing);
            }
        }
        None
    }
}

impl Room {
    /// Starts the games that can start. It runs once a commit, so that it cannot outrun the disk.
    pub(in crate::room) fn continue_tournament(&mut self) {
        let Some(tournament) = self.tournament_under_way() else { return };
        for entrant in std::mem::take(&mut tournament.to_visit) {
            let due = self.tournament_under_way().map(|tournament| tournament.due_for(entrant));
            due.into_iter().flatten().for_each(|pairing| self.try_pairing(pairing));
        }
        for _ in 0..MOST_UNATTENDED_TABLES {
            let next = self.tournament_under_way().and_then(Tournament::next_unattended);
            next.into_iter().for_each(|pairing| self.try_pairing(pairing));
        }
    }

    /// Looks again at every visitor, and sets the timer for the next whose time to return runs out.
    pub(in crate::room) fn mind_absences(&mut self) {
        let now = self.now;
        let Some(tournament) = self.tournament_under_way() else { return };
        let everyone = 0..tournament.row.entrants.len();
        let ends = everyone.clone().filter_map(|entrant| tournament.patience_ends(entrant));
        let next = ends.filter(|end| *end > now).min();
        tournament.to_visit =
            everyone.filter(|entrant| !tournament.is_built_in(*entrant)).collect();
        self.timers.set(Timer::Absence, next);
        self.continue_tournament();
    }

    pub(in crate::room) fn entrant_left(&mut self, connection: ConnectionId) {
        let Some(tournament) = &mut self.tournament else { return };
        let mut attendance = tournament.attendance.iter_mut();
        if let Some(own) = attendance.find(|own| own.connection == Some(connection)) {
            (own.connection, own.since) = (None, self.now);
            self.timers.start(Timer::Absence, self.now + from_ms(tournament.row.rules.wait_ms));
        }
    }

    /// After a pause, everyone who is away has the whole wait again.
    pub(in crate::room) fn unpause_tournament(&mut self) {
        let attendance = self.tournament.iter_mut().flat_map(|own| &mut own.attendance);
        attendance.for_each(|attendance| attendance.since = self.now);
        self.mind_absences();
    }

    fn tournament_under_way(&mut self) -> Option<&mut Tournament> {
        let is_paused = self.settings.pace == Pace::Paused;
        self.tournament.as_mut().filter(|tournament| tournament.is_running() && !is_paused)
    }

    fn has_defaulted(&self, tournament: &Tournament, entrant: usize) -> bool {
        match &tournament.row.entrants[entrant].player {
            Player::Forgotten => true,
            player => tournament.patience_ends(entrant).is_some_and(|end| {
                end <= self.now
                    || player.visitor().is_some_and(|id| self.row.state.removed.contains(&id))
            }),
        }
    }

    /// Starts a pairing's next game if both are ready, or awards it if one has defaulted.
    fn try_pairing(&mut self, pairing: [usize; 2]) {
        let Some(tournament) = &self.tournament else { return };
        let has_defaulted = |entrant| self.has_defaulted(tournament, entrant);
        let can_start = pairing.into_iter().all(|entrant| tournament.is_ready(entrant));
        if !can_start && !pairing.into_iter().any(has_defaulted) {
            return;
        }
        let setup = tournament.next_setup(&self.game, pairing);
        let entrants = setup.fixture.as_ref().map_or(pairing, |fixture| fixture.entrants);
        let seats = Seat::BOTH.into_iter().zip(entrants);
        if can_start {
            let connection = |entrant: usize| tournament.attendance[entrant].connection;
            let seated: Vec<_> =
                seats.filter_map(|(seat, entrant)| Some((seat, connection(entrant)?))).collect();
            self.open_fixture(setup, &seated);
        } else {
            let winner = seats.clone().find(|(_, entrant)| !has_defaulted(*entrant));
            let id = self.open_table(setup, &[]);
            self.finish(id, winner.map(|(seat, _)| seat), ending::ABANDONED);
        }
    }

    fn open_fixture(&mut self, setup: Setup, seated: &[(Seat, ConnectionId)]) {
        let id = self.open_table(setup, seated);
        for (seat, connection) in seated {
            let seated = self.seated(&self.tables[&id], *seat, *connection);
            self.tell(*connection, Event::Seated(Box::new(seated)));
        }
        self.advance(id);
    }
}
