//! A connection's time in one room, and the reads of that room's games, which go straight to the store.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{BestResult, Enter, Extended, Record, Reply, Request, RequestId, code};
use tokio::sync::oneshot;

use super::Connection;
use crate::audience::{Interest, Listener, Topics};
use crate::common::{Refusal, names, secrets};
use crate::queries::listings;
use crate::room::{Arrival, Asker, Found, Input, Query, forgotten, room_deleted};
use crate::runner::directory::Inbox;
use crate::runner::{Mail, restarting};
use crate::store::{
    GameFilter, RoomId, RoomRow, SecretHash, Store, Subject, TableId, VisitorId, VisitorRow, wire,
};

const MOST_MISSED_AT_ONCE: u32 = 20;

pub struct Stay {
    pub(super) room: RoomId,
    pub(super) is_host: bool,
    name: String,
    game: String,
    inbox: Inbox,
    released: oneshot::Receiver<Refusal>,
}

impl Stay {
    pub fn game(&self) -> &str {
        &self.game
    }

    /// If the room is gone the input is lost, and [`Stay::dismissal`] says so.
    pub async fn send(&self, input: Input) {
        let _ = self.inbox.send(Mail::Input(input)).await;
    }

    /// Refuses a name that someone else in the room has.
    pub async fn check_name(&self, VisitorRow { id, name }: &VisitorRow) -> Result<(), Refusal> {
        let (verdict, answer) = oneshot::channel();
        let _ =
            self.inbox.send(Mail::CheckName { visitor: *id, name: name.clone(), verdict }).await;
        answer.await.map_err(|_| restarting())?
    }

    /// Waits until the room lets go of the connection.
    pub async fn dismissal(&mut self) -> Refusal {
        (&mut self.released).await.unwrap_or_else(|_| restarting())
    }
}

impl Connection {
    pub(super) fn stay(&self) -> Result<&Stay, Refusal> {
        self.stay.as_ref().ok_or_else(|| {
            Refusal::new(code::OUT_OF_ORDER, "that needs a room; send hello, then enter")
        })
    }

    pub(super) async fn find_room(&self, typed: &str) -> Result<RoomRow, Refusal> {
        let name = names::tidy_room_name(typed);
        self.services.read(move |store| store.room(&name)).await?.ok_or_else(|| {
            let advice = "`cupmachine rooms` lists them, and `cupmachine room create` makes one";
            Refusal::new(
                code::UNKNOWN_ROOM,
                format!("there is no room {}; {advice}", names::quoted(typed)),
            )
        })
    }

    /// The room that the connection is in, as it is stored now.
    pub(super) async fn current_room(&self) -> Result<RoomRow, Refusal> {
        let stay = self.stay()?;
        Some(self.find_room(&stay.name).await?)
            .filter(|row| row.id == stay.room)
            .ok_or_else(room_deleted)
    }

    pub(super) async fn forward(
        &self,
        id: RequestId,
        request: Extended<Request>,
    ) -> Result<(), Refusal> {
        self.ask_room(id, Query::Request { request, lag: self.heartbeat.lag() }).await
    }

    /// For a request that names a visitor or a game which the room may not have in memory.
    pub(super) async fn look_up_and_forward(
        &self,
        id: RequestId,
        request: Extended<Request>,
    ) -> Result<(), Refusal> {
        let (room, named) = (self.stay()?.room, request.message.clone());
        let read = move |store: &Store| {
            Ok(match named {
                Request::Challenge { visitor: Some(visitor), .. } => {
                    Found { visitor: store.visitor_by_id(VisitorId(visitor))?, game: None }
                }
                Request::Rematch { table, .. } | Request::Reopen { table, .. } => {
                    let game = store.game(room, TableId(table))?.map(|game| game.table);
                    Found { visitor: None, game }
                }
                _ => Found::default(),
            })
        };
        let found = Box::new(self.services.read(read).await?);
        self.ask_room(id, Query::WithFound(request, found)).await
    }

    /// The room itself sends the answer.
    pub(super) async fn ask_room(&self, id: RequestId, query: Query) -> Result<(), Refusal> {
        let stay = self.stay()?;
        self.outbox.expect_answer(id);
        stay.send(Input::Query(Asker { connection: self.id, id }, query)).await;
        Ok(())
    }

    /// The room itself sends the reply.
    pub(super) async fn enter(
        &mut self,
        id: RequestId,
        entry: Extended<Enter>,
    ) -> Result<(), Refusal> {
        self.identity()?;
        let enter = &entry.message;
        Interest::parse(&enter.follow)?;
        let row = self.find_room(&enter.room).await?;
        let arrival = Box::new(self.arrival(&row, enter).await?);
        if !arrival.is_host {
            row.check_may_enter(arrival.visitor)?;
        }
        self.leave().await;
        let Some(inbox) = self.reach(&row.definition.name, id, &entry).await? else {
            return Ok(());
        };
        let (release, released) = oneshot::channel();
        let _ = inbox
            .send(Mail::Attach(
                self.id,
                Listener { outbox: self.outbox.clone(), released: release },
            ))
            .await;
        let stay = Stay {
            room: row.id,
            is_host: arrival.is_host,
            name: row.definition.name,
            game: row.definition.game,
            inbox,
            released,
        };
        self.stay = Some(stay);
        self.ask_room(id, Query::Enter(arrival, entry)).await
    }

    /// Waits for the room's last message, so that none comes after those of the next room.
    pub(super) async fn leave(&mut self) {
        if let Some(relay) = self.relay.take() {
            relay.leave().await;
        }
        if let Some(mut stay) = self.stay.take() {
            stay.send(Input::Left(self.id)).await;
            self.outbox.refuse_unanswered(&stay.dismissal().await);
            self.outbox.start_afresh();
        }
    }

    pub(super) async fn list_games(
        &self,
        after: Option<u64>,
        before: Option<u64>,
        limit: Option<u32>,
        mine: bool,
    ) -> Result<Reply, Refusal> {
        let (stay, size) = (self.stay()?, wire::page_size(limit));
        let visitor = Some(self.identity()?.visitor.id).filter(|_| mine);
        let filter = GameFilter { after, before, visitor, unseen: false, limit: size };
        listings::games(&self.services, stay.room, &stay.game, filter).await
    }

    pub(super) async fn record(&self, id: TableId) -> Result<Extended<Box<Record>>, Refusal> {
        let stay = self.stay()?;
        listings::record(&self.services, stay.room, &stay.game, id).await
    }

    pub(super) async fn best_results(&self, limit: Option<u32>) -> Result<Reply, Refusal> {
        let stay = self.stay()?;
        let (room, size) = (stay.room, wire::page_size(limit));
        let rows = self.services.read(move |store| store.best_results(room, size)).await?;
        let results = rows.iter().map(|(best, game)| BestResult {
            pegs: best.pegs,
            moves: best.moves,
            record: wire::record(&stay.game, game),
        });
        Ok(Reply::BestResults { results: results.collect() })
    }

    /// The operator's key is that of the node which the visitor reached.
    pub(super) fn operator_hash(&self) -> Option<SecretHash> {
        match &self.introduction {
            Some(introduction) => introduction.operator_hash,
            None => self.services.config.operator_key.as_deref().map(secrets::hash),
        }
    }

    async fn arrival(&self, row: &RoomRow, enter: &Enter) -> Result<Arrival, Refusal> {
        let identity = self.identity()?;
        let (room, id, token_hash) = (row.id, identity.visitor.id, secrets::hash(&identity.token));
        let spec = row.definition.game.parse::<AnyGame>().map_err(wire::bad_spec)?.spec();
        let topics = Interest::parse(&enter.follow)?.topics;
        let limit = if topics.meets(Topics::MISSED) { MOST_MISSED_AT_ONCE } else { 0 };
        let unseen =
            GameFilter { after: Some(0), before: None, visitor: Some(id), unseen: true, limit };
        let latest = GameFilter { visitor: Some(id), limit: 1, ..GameFilter::default() };
        let (stored, stored_bytes, rating, missed, last) = self
            .services
            .read(move |store| {
                Ok((
                    store.visitor(&token_hash)?,
                    store.stored_bytes(id)?,
                    store.rating(&spec, &Subject::Visitor(id))?,
                    store.games(room, unseen)?,
                    if topics.meets(Topics::OWN) { store.games(room, latest)?.pop() } else { None },
                ))
            })
            .await?;
        let stored = stored.filter(|stored| stored.id == id).ok_or_else(forgotten)?;

        let host_hash = row.definition.host_hash.or_else(|| self.operator_hash());
        Ok(Arrival {
            visitor: id,
            // The owner of another node's room may have renamed it.
            name: if self.services.cluster.is_some() {
                stored.name
            } else {
                identity.visitor.name.clone()
            },
            rating: rating.map(wire::rating),
            address: self.peer,
            stored_bytes,
            is_host: host_hash.is_some()
                && enter.host_key.as_deref().map(secrets::hash) == host_hash,
            missed,
            last,
        })
    }
}
