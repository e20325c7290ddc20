//! Making, joining, starting and cancelling a tournament.

use cupmachine_protocol::{Event, Reply, code};

use super::{Attendance, Tournament, TournamentOrder, Tournaments, rules, standings};
use crate::common::{ConnectionId, Refusal, VisitorId, names};
use crate::room::context::Context;
use crate::room::parts::tables::Tables;
use crate::store::{Ending, EntrantRow, Phase, Player, TournamentRow, Write, wire};

fn not_allowed(message: String) -> Refusal {
    Refusal::new(code::NOT_ALLOWED, message)
}

fn too_late(id: u64, is_over: bool) -> Refusal {
    let how = if is_over { "is over" } else { "has already started" };
    not_allowed(format!("tournament {id} {how}; wait for the host to create the next"))
        .because("tournament_closed")
}

impl Tournaments {
    pub fn create(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        order: TournamentOrder,
    ) -> Result<Reply, Refusal> {
        let TournamentOrder { wanted, pace_ms, machines } = order;
        cx.members.host(from)?;
        cx.hosting.row().check_not_archive()?;
        names::check_key(&wanted.key)?;
        match &self.latest {
            Some(last) if last.row.key == wanted.key => return Ok(Reply::Tournament(last.view())),
            Some(last) if !last.row.is_over() => {
                let advice = "a room holds one at a time, so let it finish or cancel it";
                let why = not_allowed(format!("tournament {} is not over; {advice}", last.row.id));
                return Err(why.because("tournament_not_over"));
            }
            _ => cx.check_quotas(from)?,
        }
        let mut row = TournamentRow {
            id: self.latest.as_ref().map_or(1, |last| last.row.id + 1),
            key: wanted.key.clone(),
            phase: Phase::Open,
            rules: rules::read(&wanted, pace_ms, cx.game, &mut cx.out.random)?,
            entrants: Vec::new(),
        };
        for (place, spec) in wanted.players.iter().enumerate() {
            let machine = machines.iter().position(|machine| machine.place == place);
            let player = match machine {
                Some(machine) => Player::Agent(machines[machine].name.clone()),
                None => cx.built_in_player(spec)?,
            };
            row.entrants.push(EntrantRow { player, machine });
            rules::check_size(&row)?;
        }
        let (machines, files) =
            machines.into_iter().map(|frozen| (frozen.machine, frozen.file)).unzip();
        let tournament = self.latest.insert(Tournament::new(row, machines, cx.now));
        cx.out.write(Write::SetTournamentMachines { room: cx.out.room, files });
        tournament.save(cx);
        Ok(Reply::Tournament(tournament.view()))
    }

    /// Enters the visitor if need be, and has its games come to this connection.
    pub fn join(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        id: Option<u64>,
    ) -> Result<Reply, Refusal> {
        let (member, tournament) = (cx.members.get(from)?, self.find(id)?);
        let entrant = match tournament.row.entrant(member.id) {
            known if tournament.row.phase == Phase::Open => {
                cx.check_quotas(from)?;
                tournament
                    .enrol(known, member.id, member.name_as_entrant().to_owned())
                    .inspect(|_| tournament.save(cx))?
            }
            Some(entrant) => entrant,
            None => return Err(too_late(tournament.row.id, tournament.row.is_over())),
        };
        tournament.attendance[entrant].connection = Some(from);
        tournament.to_schedule.insert(entrant);
        let table = tournament.attendance[entrant].table.map(|table| table.0);
        let mut seats =
            tables.seats_of(from, member.id, cx.now).into_iter().map(|seated| seated.id());
        if let Some(seat) = seats.find(|seat| Some(seat.table) == table)
            && let Ok(seated) = tables.resume(cx, from, seat, true)
        {
            cx.out.tell(from, Event::Seated(seated));
        }
        tournament.start_games(cx, tables);
        Ok(Reply::Tournament(tournament.view()))
    }

    pub fn leave(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: u64,
    ) -> Result<Reply, Refusal> {
        let (visitor, tournament) = (cx.members.get(from)?.id, self.find(Some(id))?);
        if tournament.row.phase != Phase::Open {
            let advice = "an entrant that stays away forfeits its games";
            let why = not_allowed(format!("tournament {id} can no longer be left; {advice}"));
            return Err(why.because("tournament_started"));
        }
        tournament.withdraw(cx, visitor);
        Ok(Reply::Tournament(tournament.view()))
    }

    /// Once started it is played to its end whatever the quotas, for that is a bounded number of games away.
    pub fn start(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: u64,
        champion: Option<u32>,
    ) -> Result<Reply, Refusal> {
        cx.members.host(from)?;
        let tournament = self.find(Some(id))?;
        match tournament.row.phase {
            Phase::Open => {
                cx.check_quotas(from)?;
                tournament.close_entry(champion)?;
                tournament.restart_waits(cx.now);
                tournament.set_phase(cx, Phase::Running);
            }
            Phase::Cancelled => return Err(too_late(id, true)),
            Phase::Running | Phase::Finished => {}
        }
        Ok(Reply::Tournament(tournament.view()))
    }

    /// Its open games are stopped, and count for nothing.
    pub fn cancel(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        id: u64,
    ) -> Result<Reply, Refusal> {
        cx.members.host(from)?;
        let tournament = self.find(Some(id))?;
        if !tournament.row.is_over() {
            tournament.attendance.iter_mut().for_each(|attendance| attendance.table = None);
            for table in std::mem::take(&mut tournament.playing).into_values() {
                tables.close(cx, table, None, Ending::Stopped);
            }
            tournament.set_phase(cx, Phase::Cancelled);
        }
        Ok(Reply::Tournament(tournament.view()))
    }

    fn find(&mut self, id: Option<u64>) -> Result<&mut Tournament, Refusal> {
        let latest = self.latest.as_mut().ok_or_else(|| standings::unknown(id))?;
        match id.filter(|id| *id != latest.row.id) {
            Some(id) if (1..latest.row.id).contains(&id) => Err(too_late(id, true)),
            Some(_) => Err(standings::unknown(id)),
            None => Ok(latest),
        }
    }
}

impl Tournament {
    /// Takes a visitor off the list or, after the start, looks for games that it now forfeits.
    pub(super) fn withdraw(&mut self, cx: &mut Context, visitor: VisitorId) {
        let Some(entrant) = self.row.entrant(visitor) else { return };
        if self.row.phase == Phase::Open {
            self.row.entrants.remove(entrant);
            self.attendance.remove(entrant);
        } else {
            self.to_schedule.insert(entrant);
        }
        self.save(cx);
    }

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
            return Err(Refusal::new(code::BAD_NAME, message).because("entrant_name_taken"));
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
            return Err(not_allowed("a tournament needs two entrants; wait for more".to_owned())
                .because("too_few_entrants"));
        }
        if let Some(champion) = champion.map(|number| number as usize) {
            if champion >= count || !self.row.rules.gauntlet {
                let message = "only a gauntlet has a champion, and it must be one of the entrants";
                return Err(Refusal::new(code::BAD_VALUE, message).because("bad_champion"));
            }
            self.row.entrants[..=champion].rotate_right(1);
            self.attendance[..=champion].rotate_right(1);
        }
        self.draw_up(Vec::new());
        Ok(())
    }
}
