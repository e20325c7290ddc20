//! Which game starts next. A visitor plays one game at a time, and waits for no round to end.

use cupmachine_engine::arena::random_opening;
use cupmachine_engine::{AnyGame, Random, Seat};
use cupmachine_protocol::Event;

use super::{Tournament, pairing_of};
use crate::common::ConnectionId;
use crate::common::time::{Time, from_ms};
use crate::room::context::Context;
use crate::room::parts::tables::{OpenTable, Tables};
use crate::room::timers::Timer;
use crate::store::{ClockRow, Ending, Fixture, NoLesson, PairingRow, Player, Setup};

/// Games without a visitor that are open at once. More would only keep visitors waiting for the pool.
const MOST_UNATTENDED_TABLES: usize = 8;
/// Once the others have played all their games, an entrant that is away has this many waits to return.
const WAITS_AT_THE_END: u32 = 4;

impl Tournament {
    /// Lists the pairings, with the results that they have so far.
    pub(super) fn draw_up(&mut self, results: Vec<PairingRow>) {
        let fresh =
            self.row.pairings().map(|entrants| PairingRow { entrants, ..Default::default() });
        self.pairings = fresh.chain(results).map(|pairing| (pairing.entrants, pairing)).collect();
        let finished: u32 = self.pairings.values().map(|pairing| pairing.games).sum();
        self.games_left = self.row.games_planned().saturating_sub(finished);
        self.queue = self.row.pairings().filter(|pairing| self.is_unattended(*pairing)).collect();
        self.to_schedule.clear();
    }

    pub(super) fn is_built_in(&self, entrant: usize) -> bool {
        matches!(self.row.entrants[entrant].player, Player::Agent(_) | Player::Machine)
    }

    pub(super) fn is_unattended(&self, pairing: [usize; 2]) -> bool {
        pairing.into_iter().all(|entrant| self.is_built_in(entrant))
    }

    /// Notes a table that has opened, or was restored.
    pub(super) fn note_table(&mut self, table: &OpenTable) {
        let (id, Some(fixture)) = (table.id(), &table.setup().fixture) else { return };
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

    fn is_away(&self, entrant: usize) -> bool {
        self.attendance[entrant].connection.is_none() && !self.is_built_in(entrant)
    }

    /// When an entrant that is away starts to forfeit, which is never while others have games to play.
    fn forfeits_from(&self, entrant: usize) -> Option<Time> {
        let since = self.stalled_since?.max(self.attendance[entrant].since);
        self.is_away(entrant).then(|| since + from_ms(self.row.rules.wait_ms) * WAITS_AT_THE_END)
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
        // All pairings get the same openings, so that neither luck nor the order of entry sets them apart.
        let mut random = Random::stream(rules.seed, pair.into());
        let opening = random_opening(game, rules.opening, &mut random);
        Setup {
            players: entrants.map(|entrant| self.row.entrants[entrant].player.clone()).into(),
            clock: Some(ClockRow { start_ms: rules.move_ms, increment_ms: None }),
            no_lesson: Some(NoLesson::Tournament),
            fixture: Some(Fixture {
                tournament: self.row.id,
                entrants,
                pair,
                opening: opening.move_texts(),
                first_move_ms: rules.first_move_ms,
                wait_ms: rules.wait_ms,
                replaces: rules.replaces,
                seed: Some(random.next_seed()),
            }),
            pace_ms: rules.pace_ms,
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

    /// Starts the games that can start. It runs once a commit, so that it cannot outrun the disk.
    pub(super) fn start_games(&mut self, cx: &mut Context, tables: &mut Tables) {
        if !self.is_running() || cx.settings.is_paused() {
            return;
        }
        for entrant in std::mem::take(&mut self.to_schedule) {
            self.due_for(entrant)
                .into_iter()
                .for_each(|pairing| self.try_pairing(cx, tables, pairing));
        }
        while let Some(pairing) = self.next_unattended() {
            self.try_pairing(cx, tables, pairing);
        }
        if self.playing.is_empty() && self.stalled_since.is_none() {
            self.stalled_since = Some(cx.now);
            self.await_the_absent(cx);
        }
    }

    /// Sets the timer for the next entrant whose time to return runs out.
    fn await_the_absent(&self, cx: &mut Context) {
        let ends = (0..self.row.entrants.len()).filter_map(|entrant| self.forfeits_from(entrant));
        cx.out.timers.set(Timer::Absence, ends.filter(|end| *end > cx.now).min());
    }

    /// Looks again at every visitor.
    pub(super) fn check_absences(&mut self, cx: &mut Context, tables: &mut Tables) {
        if !self.is_running() || cx.settings.is_paused() {
            return;
        }
        let everyone = 0..self.row.entrants.len();
        self.await_the_absent(cx);
        self.to_schedule = everyone.filter(|entrant| !self.is_built_in(*entrant)).collect();
        self.start_games(cx, tables);
    }

    pub(super) fn note_absence(&mut self, cx: &mut Context, connection: ConnectionId) {
        if let Some(own) = self.attendance.iter_mut().find(|own| own.connection == Some(connection))
        {
            (own.connection, own.since) = (None, cx.now);
            self.await_the_absent(cx);
        }
    }

    /// Everyone who is away has the whole wait again.
    pub(super) fn restart_waits(&mut self, now: Time) {
        self.attendance.iter_mut().for_each(|attendance| attendance.since = now);
    }

    fn has_defaulted(&self, cx: &Context, entrant: usize) -> bool {
        let is_removed = |visitor| cx.hosting.row().state.removed.contains(&visitor);
        match &self.row.entrants[entrant].player {
            Player::Forgotten => true,
            player => {
                self.is_away(entrant) && player.visitor().is_some_and(is_removed)
                    || self.forfeits_from(entrant).is_some_and(|end| end <= cx.now)
            }
        }
    }

    /// Starts a pairing's next game if both are ready, or awards it if one has defaulted.
    fn try_pairing(&mut self, cx: &mut Context, tables: &mut Tables, pairing: [usize; 2]) {
        let can_start = pairing.into_iter().all(|entrant| self.is_ready(entrant));
        if !can_start && !pairing.into_iter().any(|entrant| self.has_defaulted(cx, entrant)) {
            return;
        }
        let setup = self.next_setup(cx.game, pairing);
        let entrants = setup.fixture.as_ref().map_or(pairing, |fixture| fixture.entrants);
        let mut seats = Seat::BOTH.into_iter().zip(entrants);
        let connection = |entrant: usize| self.attendance[entrant].connection.filter(|_| can_start);
        let seated: Vec<_> = seats
            .clone()
            .filter_map(|(seat, entrant)| Some((seat, connection(entrant)?)))
            .collect();
        let table = tables.open(cx, setup, &seated, None);
        self.note_table(table);
        for (seat, connection) in seated {
            cx.out.tell(connection, Event::Seated(table.seated(seat, connection, cx.now)));
        }
        if can_start {
            self.stalled_since = None;
        } else {
            let (id, winner) =
                (table.id(), seats.find(|(_, entrant)| !self.has_defaulted(cx, *entrant)));
            tables.close(cx, id, winner.map(|(seat, _)| seat), Ending::Abandoned);
        }
    }
}
