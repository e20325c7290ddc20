//! Making, joining, starting and cancelling a tournament.

use cupmachine_protocol::{Event, Refusal, Reply, SeatId, code, ending};

use super::{Attendance, Organised, Tournament, rules};
use crate::common::{ConnectionId, names};
use crate::room::{Room, standings};
use crate::store::{EntrantRow, Phase, Player, TournamentRow, VisitorId, Write, wire};

fn not_allowed(message: String) -> Refusal {
    Refusal::new(code::NOT_ALLOWED, message)
}

fn too_late(id: u64, is_over: bool) -> Refusal {
    let how = if is_over { "is over" } else { "has already started" };
    not_allowed(format!("tournament {id} {how}; wait for the host to create the next"))
}

impl Room {
    pub(in crate::room) fn create_tournament(
        &mut self,
        connection: ConnectionId,
        Organised { wanted, machines }: Organised,
    ) -> Result<Reply, Refusal> {
        self.members.get(connection)?.require_host()?;
        self.row.check_not_archive()?;
        names::check_key(&wanted.key)?;
        let last = self.tournament.as_ref().map(|tournament| &tournament.row);
        match last {
            Some(last) if last.key == wanted.key => return self.tournament_reply(None),
            Some(last) if !last.is_over() => {
                let advice = "a room holds one at a time, so let it finish or cancel it";
                return Err(not_allowed(format!("tournament {} is not over; {advice}", last.id)));
            }
            _ => self.check_quotas(connection)?,
        }
        let mut row = TournamentRow {
            id: last.map_or(1, |last| last.id + 1),
            key: wanted.key.clone(),
            phase: Phase::Open,
            rules: rules::read(&wanted, &self.game, &mut self.random)?,
            entrants: Vec::new(),
        };
        for (place, spec) in wanted.players.iter().enumerate() {
            let machine = machines.iter().position(|machine| machine.place == place);
            let player = match machine {
                Some(machine) => Player::Agent(machines[machine].name.clone()),
                None => self.built_in_player(spec)?,
            };
            row.entrants.push(EntrantRow { player, machine });
            rules::check_size(&row)?;
        }
        let (machines, files) =
            machines.into_iter().map(|frozen| (frozen.machine, frozen.file)).unzip();
        self.tournament = Some(Tournament::new(row, machines, self.now));
        self.write(Write::SetTournamentMachines { room: self.row.id, files });
        self.save_tournament();
        self.tournament_reply(None)
    }

    /// Enters the visitor if need be, and has its games come to this connection.
    pub(in crate::room) fn join_tournament(
        &mut self,
        connection: ConnectionId,
        id: Option<u64>,
    ) -> Result<Reply, Refusal> {
        let visitor = self.members.get(connection)?.visitor.clone();
        self.check_quotas_unless_started(connection)?;
        let tournament = self.tournament_mut(id)?;
        let is_open = tournament.row.phase == Phase::Open;
        let entrant = match tournament.row.entrant(visitor.id) {
            entrant if is_open => tournament.enrol(entrant, visitor.id, visitor.name)?,
            Some(entrant) => entrant,
            None => return Err(too_late(tournament.row.id, tournament.row.is_over())),
        };
        tournament.attendance[entrant].connection = Some(connection);
        tournament.to_visit.insert(entrant);
        let open_table = tournament.attendance[entrant].table;
        if is_open {
            self.save_tournament();
        }
        let reply = self.tournament_reply(id);
        let mut seats = self.seats_of(connection, visitor.id).into_iter().map(|seated| seated.id());
        if let Some(seat) = seats.find(|seat: &SeatId| Some(seat.table) == open_table)
            && let Ok(Reply::Seated(seated)) = self.resume(connection, seat, true)
        {
            self.tell(connection, Event::Seated(seated));
        }
        self.continue_tournament();
        reply
    }

    pub(in crate::room) fn leave_tournament(
        &mut self,
        connection: ConnectionId,
        id: u64,
    ) -> Result<Reply, Refusal> {
        let visitor = self.members.get(connection)?.visitor.id;
        if self.tournament_mut(Some(id))?.row.phase != Phase::Open {
            let advice = "an entrant that stays away forfeits its games";
            return Err(not_allowed(format!("tournament {id} can no longer be left; {advice}")));
        }
        self.withdraw_entrant(visitor);
        self.tournament_reply(Some(id))
    }

    pub(in crate::room) fn start_tournament(
        &mut self,
        connection: ConnectionId,
        id: u64,
        champion: Option<u32>,
    ) -> Result<Reply, Refusal> {
        self.members.get(connection)?.require_host()?;
        self.check_quotas_unless_started(connection)?;
        let now = self.now;
        let tournament = self.tournament_mut(Some(id))?;
        match tournament.row.phase {
            Phase::Open => tournament.close_entry(champion)?,
            Phase::Cancelled => return Err(too_late(id, true)),
            Phase::Running | Phase::Finished => return self.tournament_reply(Some(id)),
        }
        tournament.attendance.iter_mut().for_each(|attendance| attendance.since = now);
        self.set_phase(Phase::Running);
        let reply = self.tournament_reply(Some(id));
        self.mind_absences();
        reply
    }

    /// Its open games are stopped, and count for nothing.
    pub(in crate::room) fn cancel_tournament(
        &mut self,
        connection: ConnectionId,
        id: u64,
    ) -> Result<Reply, Refusal> {
        self.members.get(connection)?.require_host()?;
        let tournament = self.tournament_mut(Some(id))?;
        if !tournament.row.is_over() {
            tournament.attendance.iter_mut().for_each(|attendance| attendance.table = None);
            for table in std::mem::take(&mut tournament.playing).into_values() {
                self.finish(table, None, ending::STOPPED);
            }
            self.set_phase(Phase::Cancelled);
        }
        self.tournament_reply(Some(id))
    }

    /// Takes a visitor off the list or, after the start, looks for games that it now forfeits.
    pub(in crate::room) fn withdraw_entrant(&mut self, visitor: VisitorId) {
        let Some(tournament) = &mut self.tournament else { return };
        let Some(entrant) = tournament.row.entrant(visitor) else { return };
        if tournament.row.phase == Phase::Open {
            tournament.row.entrants.remove(entrant);
            tournament.attendance.remove(entrant);
        } else {
            tournament.to_visit.insert(entrant);
        }
        self.save_tournament();
    }

    pub(in crate::room) fn forget_entrant(&mut self, visitor: VisitorId) {
        let Some(tournament) = &mut self.tournament else { return };
        if tournament.row.entrant(visitor).is_some() {
            tournament.row.forget(visitor);
            self.save_tournament();
        }
    }

    /// The visitors in a tournament that is not over.
    pub(in crate::room) fn entrants(&self) -> impl Iterator<Item = VisitorId> {
        let rows = self.tournament.iter().map(|tournament| &tournament.row);
        let entrants = rows.filter(|row| !row.is_over()).flat_map(|row| &row.entrants);
        entrants.filter_map(|entrant| entrant.player.visitor())
    }

    /// A tournament that has started is played to its end, which is a bounded number of games away.
    fn check_quotas_unless_started(&self, connection: ConnectionId) -> Result<(), Refusal> {
        let is_open = self.tournament.as_ref().is_some_and(|own| own.row.phase == Phase::Open);
        if is_open { self.check_quotas(connection) } else { Ok(()) }
    }

    fn tournament_mut(&mut self, id: Option<u64>) -> Result<&mut Tournament, Refusal> {
        let latest = self.tournament.as_mut().ok_or_else(|| standings::unknown(id))?;
        match id.filter(|id| *id != latest.row.id) {
            Some(id) if (1..latest.row.id).contains(&id) => Err(too_late(id, true)),
            Some(_) => Err(standings::unknown(id)),
            None => Ok(latest),
        }
    }

    fn tournament_reply(&mut self, id: Option<u64>) -> Result<Reply, Refusal> {
        Ok(Reply::Tournament(self.tournament_mut(id)?.view()))
    }
}

impl Tournament {
    /// Adds a visitor, or gives one that is there its present name, which nobody else may have.
    fn enrol(
        &mut self,
        known: Option<usize>,
        id: VisitorId,
        name: String,
    ) -> Result<usize, Refusal> {
        let mut others =
            self.row.entrants.iter().filter(|other| other.player.visitor() != Some(id));
        if others.any(|other| wire::name(&other.player).to_lowercase() == name.to_lowercase()) {
            let name = names::quoted(&name);
            let message =
                format!("another entrant is called {name}; join under a name of your own");
            return Err(Refusal::new(code::BAD_NAME, message));
        }
        let player = Player::Visitor { id, name, key: String::new() };
        if let Some(entrant) = known {
            self.row.entrants[entrant].player = player;
            return Ok(entrant);
        }
        self.row.entrants.push(EntrantRow { player, machine: None });
        rules::check_size(&self.row).inspect_err(|_| drop(self.row.entrants.pop()))?;
        self.attendance.push(Attendance::default());
        Ok(self.attendance.len() - 1)
    }

    fn close_entry(&mut self, champion: Option<u32>) -> Result<(), Refusal> {
        let count = self.row.entrants.len();
        if count < 2 {
            return Err(not_allowed("a tournament needs two entrants; wait for more".to_owned()));
        }
        if let Some(champion) = champion.map(|number| number as usize) {
            if champion >= count || !self.row.rules.gauntlet {
                let message = "only a gauntlet has a champion, and it must be one of the entrants";
                return Err(Refusal::new(code::BAD_VALUE, message));
            }
            self.row.entrants[..=champion].rotate_right(1);
            self.attendance[..=champion].rotate_right(1);
        }
        self.draw_up(Vec::new());
        Ok(())
    }
}
