//! The requests about tournaments that read the store.

use std::sync::Arc;

use cupmachine_engine::{AnyGame, Game, tidy_spec};
use cupmachine_protocol::{NewTournament, Reply, RequestId, TournamentGame, code, player};

use super::Connection;
use crate::common::Refusal;
use crate::common::names;
use crate::queries::{standings_csv, tournaments};
use crate::room::{FrozenMachine, Query, TournamentOrder, not_host, standings};
use crate::store::{RoomRow, wire};

const MOST_MACHINES: usize = 8;
const MOST_MACHINE_BYTES: usize = 64 << 20;

impl Connection {
    /// Fetches the machines that are to play. The room does the rest, and answers.
    pub(super) async fn create_tournament(
        &self,
        id: RequestId,
        wanted: NewTournament,
    ) -> Result<(), Refusal> {
        self.stay()?.is_host.then_some(()).ok_or_else(not_host)?;
        let here = self.current_room().await?;
        let mut machines: Vec<FrozenMachine> = Vec::new();
        for (place, spec) in wanted.players.iter().enumerate() {
            let Some((room, lesson)) = machine_named(spec)? else { continue };
            machines.push(self.freeze(&here, place, room, lesson).await?);
            let bytes: usize = machines.iter().map(|machine| machine.file.len()).sum();
            if machines.len() > MOST_MACHINES || bytes > MOST_MACHINE_BYTES {
                let message = format!(
                    "a tournament has at most {MOST_MACHINES} machines, of {} MiB together; enter fewer",
                    MOST_MACHINE_BYTES >> 20
                );
                return Err(Refusal::new(code::LIMIT_REACHED, message));
            }
        }
        self.ask_room(id, Query::CreateTournament(Box::new(TournamentOrder { wanted, machines })))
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
        after: Option<u64>,
        limit: Option<u32>,
    ) -> Result<(Vec<TournamentGame>, Option<u64>), Refusal> {
        let (row, size) = (self.current_room().await?, wire::page_size(limit));
        let (latest, mut rows) = (self.services)
            .read(move |store| {
                let games = store.tournament_games(row.id, id, after.unwrap_or(0), size + 1)?;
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
            let (games, next) = self.tournament_games(id, after, Some(u32::MAX)).await?;
            return Ok(Reply::Csv { text: standings_csv::games(&games, after.is_none()), next });
        }
        let tournament = tournaments::read(&self.services, self.stay()?.room, Some(id)).await?;
        Ok(Reply::Csv { text: standings_csv::standings(&tournament), next: None })
    }

    async fn freeze(
        &self,
        here: &RoomRow,
        place: usize,
        room: Option<String>,
        lesson: Option<u64>,
    ) -> Result<FrozenMachine, Refusal> {
        let source = match room {
            Some(room) => self.find_room(&room).await?,
            None => here.clone(),
        };
        let label = if source.id == here.id {
            String::new()
        } else {
            source.check_may_enter(self.identity()?.visitor.id)?;
            check_same_game(&source.game_and_settings()?.0, &here.game_and_settings()?.0)?;
            // The name of an unlisted room is the key to it.
            format!(
                ":{}",
                if source.definition.unlisted { "unlisted" } else { &source.definition.name }
            )
        };
        let room = source.id;
        let latest = self.services.read(move |store| store.machine_after(room, u64::MAX));
        let lesson = match lesson {
            Some(lesson) => lesson,
            None => latest.await?.err().unwrap_or_default(),
        };
        let past = self
            .unless_gone(self.frontend.past_machines.after(&self.services, source, lesson))
            .await?;
        Ok(FrozenMachine {
            place,
            name: format!("{}{label}@{lesson}", player::MACHINE),
            machine: Arc::clone(past.machine()),
            file: past.file(&self.services).await?.to_vec(),
        })
    }
}

fn check_same_game(theirs: &AnyGame, ours: &AnyGame) -> Result<(), Refusal> {
    let message = || format!("that room's machine plays {theirs}, not {ours}; choose another");
    (theirs.spec() == ours.spec()).then_some(()).ok_or_else(|| wire::bad_spec(message()))
}

type RoomAndLesson = (Option<String>, Option<u64>);

/// Reads `machine[:ROOM][@LESSON]`. `None` for anything that is not a machine.
fn machine_named(spec: &str) -> Result<Option<RoomAndLesson>, Refusal> {
    let (before, lesson) = spec.split_once('@').map_or((spec, None), |(a, b)| (a, Some(b)));
    let (kind, room) = before.split_once(':').map_or((before, None), |(a, b)| (a, Some(b)));
    if tidy_spec(kind) != player::MACHINE {
        return Ok(None);
    }
    let lesson = lesson.map(|lesson| lesson.trim().parse()).transpose().map_err(|_| {
        wire::bad_spec(format!(
            "{} names no lesson; write machine, machine@200, machine:ROOM or machine:ROOM@200",
            names::quoted(spec)
        ))
    })?;
    Ok(Some((room.map(str::to_owned), lesson)))
}
