//! A room's tournament: who has entered, and how its games are started, judged and counted.
//!
//! Its progress is only the results of each pairing. A pairing has one game open at most, and that
//! game's result is written in the same batch as its pairing, so a restart can neither skip nor repeat one.

mod entry;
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

use super::tables::Tables;
use super::teaching::machine_bytes;
use crate::audience::Topics;
use crate::common::time::Time;
use crate::common::{ConnectionId, TableId, VisitorId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{
    PairingRow, Phase, Scoresheet, Setup, StoreError, StoreResult, StoredTournament, TournamentRow,
    Write,
};

const PAUSE_BETWEEN_STANDINGS: Duration = Duration::from_millis(500);

/// A host's order for a tournament, with the machines that it names.
#[derive(Debug)]
pub struct TournamentOrder {
    pub wanted: NewTournament,
    pub pace_ms: u32,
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

/// Where an entrant is. It is unused for agents and machines.
#[derive(Clone, Copy, Debug, Default)]
struct Attendance {
    connection: Option<ConnectionId>,
    /// Without a connection: when it lost the last, or the waiting began.
    since: Time,
    table: Option<TableId>,
}

#[derive(Debug)]
pub struct Tournaments {
    /// The only one that may not be over.
    latest: Option<Tournament>,
}

#[derive(Debug)]
struct Tournament {
    row: TournamentRow,
    machines: Vec<Arc<Machine>>,
    machine_bytes: usize,
    /// By entrant.
    attendance: Vec<Attendance>,
    /// Empty until it starts.
    pairings: BTreeMap<[usize; 2], PairingRow>,
    /// The pairings that have a game open.
    playing: BTreeMap<[usize; 2], TableId>,
    games_left: u32,
    fingerprints: FxHashSet<i64>,
    /// Visitors that may have a game to start or to forfeit.
    to_schedule: BTreeSet<usize>,
    /// Pairings without a visitor, in the order that they get a table.
    queue: VecDeque<[usize; 2]>,
    /// How many of those have one.
    unattended_tables: usize,
    /// Since when every game that is left has needed someone who is away.
    stalled_since: Option<Time>,
}

impl Tournament {
    fn new(row: TournamentRow, machines: Vec<Arc<Machine>>, now: Time) -> Tournament {
        Tournament {
            attendance: vec![
                Attendance { since: now, ..Attendance::default() };
                row.entrants.len()
            ],
            row,
            machine_bytes: machines.iter().map(|machine| machine_bytes(machine)).sum(),
            machines,
            pairings: BTreeMap::new(),
            playing: BTreeMap::new(),
            games_left: 0,
            fingerprints: FxHashSet::default(),
            to_schedule: BTreeSet::new(),
            queue: VecDeque::new(),
            unattended_tables: 0,
            stalled_since: None,
        }
    }

    fn restore(game: &AnyGame, stored: StoredTournament, now: Time) -> StoreResult<Tournament> {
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

    fn is_running(&self) -> bool {
        self.row.phase == Phase::Running
    }

    fn view(&self) -> Box<protocol::Tournament> {
        let pairings: Vec<PairingRow> = self.pairings.values().copied().collect();
        Box::new(standings::tournament(&self.row, &pairings))
    }

    fn save(&self, cx: &mut Context) {
        cx.out.write(Write::SaveTournament { room: cx.out.room, tournament: self.row.clone() });
        standings_changed(cx);
    }

    fn set_phase(&mut self, cx: &mut Context, phase: Phase) {
        self.row.phase = phase;
        if self.row.is_over() {
            (self.machines, self.machine_bytes, self.fingerprints) = Default::default();
            cx.out.timers.set(Timer::Absence, None);
            cx.out.write(Write::SetTournamentMachines { room: cx.out.room, files: Vec::new() });
        }
        self.save(cx);
        cx.out.raise(Fact::TournamentPhaseChanged);
    }

    /// Every connection, since one that another has taken over from still waits for the end.
    fn tell_entrants(&self, cx: &mut Context) {
        let view = self.view();
        for connection in self.visitors().flat_map(|visitor| cx.members.connections_of(visitor)) {
            cx.out.tell(*connection, Event::Tournament(view.clone()));
        }
    }

    fn visitors(&self) -> impl Iterator<Item = VisitorId> {
        self.row.entrants.iter().filter_map(|entrant| entrant.player.visitor())
    }
}

/// The key of the pairing of two entrants.
fn pairing_of([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

/// Ratings take a fit of the whole field, so they are worked out only now and then, for someone.
fn standings_changed(cx: &mut Context) {
    if cx.members.anyone_follows(Topics::TOURNAMENT) {
        cx.out.timers.start(Timer::Standings, cx.now + PAUSE_BETWEEN_STANDINGS);
    }
}

impl Tournaments {
    pub fn restore(
        cx: &Context,
        stored: Option<StoredTournament>,
        tables: &Tables,
    ) -> StoreResult<Tournaments> {
        let mut latest =
            stored.map(|stored| Tournament::restore(cx.game, stored, cx.now)).transpose()?;
        if let Some(tournament) = &mut latest {
            tables.all().for_each(|table| tournament.note_table(table));
        }
        Ok(Tournaments { latest })
    }

    pub fn is_idle(&self) -> bool {
        !self.latest.as_ref().is_some_and(Tournament::is_running)
    }

    /// About how much memory its frozen machines hold.
    pub fn bytes(&self) -> usize {
        self.latest.as_ref().map_or(0, |latest| latest.machine_bytes)
    }

    /// The visitors in a tournament that is not over.
    pub fn entrants(&self) -> impl Iterator<Item = VisitorId> {
        self.latest.iter().filter(|latest| !latest.row.is_over()).flat_map(Tournament::visitors)
    }

    /// The machine that plays a seat, if a frozen one does.
    pub fn machine_at(&self, setup: &Setup, seat: Seat) -> Option<&Arc<Machine>> {
        let (fixture, tournament) = (setup.fixture.as_ref()?, self.latest.as_ref()?);
        let entrant = tournament.row.entrants.get(fixture.entrants[seat.index()])?;
        tournament.machines.get(entrant.machine?)
    }

    pub fn publish_standings(&self, cx: &mut Context) {
        if let Some(tournament) = &self.latest {
            cx.out.publish(Topics::TOURNAMENT, Event::Tournament(tournament.view()));
        }
    }

    pub fn check_absences(&mut self, cx: &mut Context, tables: &mut Tables) {
        self.latest.iter_mut().for_each(|tournament| tournament.check_absences(cx, tables));
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        let Some(tournament) = &mut self.latest else { return };
        match fact {
            Fact::Loaded => tournament.check_absences(cx, tables),
            Fact::Committed(_) => tournament.start_games(cx, tables),
            Fact::GameFinished { game, .. } => tournament.score(cx, game),
            Fact::TournamentPhaseChanged => {
                tournament.tell_entrants(cx);
                tournament.check_absences(cx, tables);
            }
            Fact::SettingsChanged { before } if before.is_paused() && !cx.settings.is_paused() => {
                tournament.restart_waits(cx.now);
                tournament.check_absences(cx, tables);
            }
            Fact::Left { connection, .. } => tournament.note_absence(cx, *connection),
            Fact::Expelled(visitor) => tournament.withdraw(cx, *visitor),
            Fact::Forgotten(visitor) if tournament.row.entrant(*visitor).is_some() => {
                tournament.row.forget(*visitor);
                tournament.save(cx);
            }
            _ => {}
        }
    }
}
