//! The requests about tournaments that read the store.

use std::sync::Arc;

use cupmachine_protocol::{NewTournament, Reply, RequestId, TournamentGame, code};

use super::Connection;
use crate::common::Refusal;
use crate::queries::{standings_csv, tournaments};
use crate::room::{FrozenMachine, MachineSpec, Query, TournamentOrder, not_host, standings};
use crate::store::{Loan, RoomRow, wire};

const MOST_MACHINES: usize = 8;
const MOST_MACHINE_BYTES: usize = 64 << 20;

impl Connection {
    /// Fetches the machines that are to play. The room does the rest, and answers.
    pub(super) async fn create_tournament(
        &self,
        id: RequestId,
        wanted: NewTournament,
        pace_ms: u32,
    ) -> Result<(), Refusal> {
        self.stay()?.is_host.then_some(()).ok_or_else(not_host)?;
        let here = self.current_room().await?;
        let mut machines: Vec<FrozenMachine> = Vec::new();
        for (place, spec) in wanted.players.iter().enumerate() {
            let Some(machine) = MachineSpec::parse(spec)? else { continue };
            machines.push(self.freeze(&here, place, &machine).await?);
            let bytes: usize = machines.iter().map(|machine| machine.file.len()).sum();
            if machines.len() > MOST_MACHINES || bytes > MOST_MACHINE_BYTES {
                let message = format!(
                    "a tournament has at most {MOST_MACHINES} machines, of {} MiB together; enter fewer",
                    MOST_MACHINE_BYTES >> 20
                );
                let why = Refusal::new(code::LIMIT_REACHED, message);
                return Err(why.because("too_many_machines").with("most", MOST_MACHINES));
            }
        }
        self.ask_room(
            id,
            Query::CreateTournament(Box::new(TournamentOrder { wanted, pace_ms, machines })),
        )
        .await
    }

    pub(super) async fn get_tournament(&self, id: Option<u64>) -> Result<Reply, Refusal> {
        let tournament = tournaments::read(&self.services, self.stay()?.room, id).await?;
        Ok(Reply::Tournament(Box::new(tournament)))
    }

    pub(super) async fn list_tournaments(
        &self,
        before: Option<u64>,
        limit: Option<u32>,
    ) -> Result<Reply, Refusal> {
        tournaments::list(&self.services, self.stay()?.room, before, limit).await
    }

    pub(super) async fn tournament_games(
        &self,
        id: u64,
        between: Option<[u32; 2]>,
        after: Option<u64>,
        limit: Option<u32>,
    ) -> Result<(Vec<TournamentGame>, Option<u64>), Refusal> {
        let (row, size) = (self.current_room().await?, wire::page_size(limit));
        let (latest, mut rows) = (self.services)
            .read(move |store| {
                let games =
                    store.tournament_games((row.id, id), between, after.unwrap_or(0), size + 1)?;
                Ok((store.tournaments(row.id, id.saturating_add(1), 1)?.pop(), games))
            })
            .await?;
        latest.filter(|found| found.id == id).ok_or_else(|| standings::unknown(Some(id)))?;
        let next = wire::cut_page(&mut rows, size, |game| game.number);
        let games = rows.iter().filter_map(|game| standings::game(&row.definition.game, game));
        Ok((games.collect(), next))
    }

    pub(super) async fn export_tournament(
        &self,
        id: u64,
        games: bool,
        after: Option<u64>,
    ) -> Result<Reply, Refusal> {
        if games {
            let (games, next) = self.tournament_games(id, None, after, Some(u32::MAX)).await?;
            return Ok(Reply::Csv { text: standings_csv::games(&games, after.is_none()), next });
        }
        let tournament = tournaments::read(&self.services, self.stay()?.room, Some(id)).await?;
        Ok(Reply::Csv { text: standings_csv::standings(&tournament), next: None })
    }

    async fn freeze(
        &self,
        here: &RoomRow,
        place: usize,
        spec: &MachineSpec,
    ) -> Result<FrozenMachine, Refusal> {
        let (Loan { name, lesson, .. }, source) = self.grant(here, spec).await?;
        let past =
            self.services.past_machines.after(&self.services, source, lesson.unwrap_or_default());
        let past = self.unless_gone(past).await?;
        let (machine, file) =
            (Arc::clone(past.machine()), past.file(&self.services).await?.to_vec());
        Ok(FrozenMachine { place, name, machine, file })
    }
}
