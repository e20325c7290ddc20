//! A room's tournament: who has entered, and how its games are started, judged and counted.
//!
//! Its progress is only the results of each pairing. A pairing has one game open at most, and that
//! game's result is written in the same batch as its pairing, so a restart can neither skip nor repeat one.

mod entry;
mod faults;
mod rules;
mod schedule;
mod scoring;
pub mod standings;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::machine::Machine;
use cupmachine_engine::{AnyGame, Seat};
use cupmachine_protocol::{self as protocol, Event, NewTournament};
use rustc_hash::FxHashSet;

use super::table::Table;
use super::timers::Timer;
use super::{ConnectionId, Room, Topics};
use crate::common::time::Time;
use crate::store::{
    PairingRow, Phase, Scoresheet, StoreError, StoreResult, StoredTournament, TableId,
    TournamentRow, Write,
};

const PAUSE_BETWEEN_STANDINGS: Duration = Duration::from_millis(500);

/// A host's order, with the machines that it names.
#[derive(Debug)]
pub struct Organised {
    pub wanted: NewTournament,
    pub machines: Vec<FrozenMachine>,
}

#[derive(Debug)]
pub struct FrozenMachine {
    /// Among the order's players.
    pub place: usize,
    pub name: String,
    pub machine: Arc<Machine>,
    pub file: Vec<u8>,
}

/// An entrant's tie to the world. It is unused for agents and machines.
#[derive(Clone, Copy, Debug, Default)]
struct Attendance {
    connection: Option<ConnectionId>,
    /// Without a connection: when it lost the last, or the waiting began.
    since: Time,
    table: Option<TableId>,
}

#[derive(Debug)]
pub(super) struct Tournament {
    row: TournamentRow,
    machines: Vec<Arc<Machine>>,
    /// By entrant.
    attendance: Vec<Attendance>,
    /// Empty until it starts.
    pairings: BTreeMap<[usize; 2], PairingRow>,
    /// The pairings that have a game open.
    playing: BTreeMap<[usize; 2], TableId>,
    games_left: u32,
    fingerprints: FxHashSet<i64>,
    /// Visitors that may have a game to start or to forfeit.
    to_visit: BTreeSet<usize>,
    /// Pairings without a visitor, in the order that they get a table.
    queue: VecDeque<[usize; 2]>,
    /// How many of those have one.
    unattended_tables: usize,
}

impl Tournament {
    fn new(row: TournamentRow, machines: Vec<Arc<Machine>>, now: Time) -> Tournament {
        Tournament {
            attendance: vec![
                Attendance { since: now, ..Attendance::default() };
                row.entrants.len()
            ],
            row,
            machines,
            pairings: BTreeMap::new(),
            playing: BTreeMap::new(),
            games_left: 0,
            fingerprints: FxHashSet::default(),
            to_visit: BTreeSet::new(),
            queue: VecDeque::new(),
            unattended_tables: 0,
        }
    }

    pub fn restore(game: &AnyGame, stored: StoredTournament, now: Time) -> StoreResult<Tournament> {
        let StoredTournament { sheet: Scoresheet { row, pairings }, machines, fingerprints } =
            stored;
        let load = |file: &Vec<u8>| {
            let machine = Machine::load_for(game, file).map(Arc::new);
            machine.map_err(|cause| StoreError::damaged("machine", format!("it {cause}")))
        };
        let machines = machines.iter().map(load).collect::<StoreResult<_>>()?;
        let mut tournament = Tournament::new(row, machines, now);
        tournament.fingerprints.extend(fingerprints);
        if tournament.row.phase != Phase::Open {
            tournament.draw_up(pairings);
        }
        Ok(tournament)
    }

    pub fn is_running(&self) -> bool {
        self.row.phase == Phase::Running
    }

    fn view(&self) -> Box<protocol::Tournament> {
        let pairings: Vec<PairingRow> = self.pairings.values().copied().collect();
        Box::new(standings::tournament(&self.row, &pairings))
    }
}

/// The key of the pairing of two entrants.
fn pairing_of([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl Room {
    /// The machine that plays a seat, if a frozen one does.
    pub(super) fn frozen_machine(&self, table: &Table, seat: Seat) -> Option<Arc<Machine>> {
        let (fixture, tournament) = (table.setup.fixture.as_ref()?, self.tournament.as_ref()?);
        let entrant = tournament.row.entrants.get(fixture.entrants[seat.index()])?;
        tournament.machines.get(entrant.machine?).cloned()
    }

    pub(super) fn publish_standings(&mut self) {
        if let Some(tournament) = &self.tournament {
            self.publish(Topics::TOURNAMENT, Event::Tournament(tournament.view()));
        }
    }

    /// Ratings take a fit of the whole field, so they are worked out only now and then, for someone.
    fn standings_changed(&mut self) {
        if self.members.anyone_follows(Topics::TOURNAMENT) {
            self.timers.start(Timer::Standings, self.now + PAUSE_BETWEEN_STANDINGS);
        }
    }

    fn save_tournament(&mut self) {
        let Some(tournament) = &self.tournament else { return };
        self.write(Write::SaveTournament { room: self.row.id, tournament: tournament.row.clone() });
        self.standings_changed();
    }

    /// Moves the tournament to its next phase, and tells its entrants.
    fn set_phase(&mut self, phase: Phase) {
        let Some(tournament) = &mut self.tournament else { return };
        tournament.row.phase = phase;
        let view = tournament.view();
        if tournament.row.is_over() {
            (tournament.machines, tournament.fingerprints) = Default::default();
            self.timers.set(Timer::Absence, None);
            self.write(Write::SetTournamentMachines { room: self.row.id, files: Vec::new() });
        }
        self.save_tournament();
        // Every connection, since one that another has taken over from still waits for the end.
        for visitor in view.entrants.iter().filter_map(|entrant| entrant.visitor) {
            for connection in self.members.connections_of(visitor) {
                self.tell(connection, Event::Tournament(view.clone()));
            }
        }
    }
}
