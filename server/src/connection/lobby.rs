//! Listing and making rooms.

use cupmachine_engine::AnyGame;
use cupmachine_protocol::{Extended, NewRoom, Reply, ServerMessage, code};
use tokio::sync::watch;
use tokio::time::Instant;

use super::{Connection, Frontend, write_frame};
use crate::common::budget::Expense;
use crate::common::{Refusal, names, secrets};
use crate::queries::front_pages::REFRESH_INTERVAL;
use crate::queries::listings::{self, RoomPage};
use crate::room::{Settings, check_visitor_quota};
use crate::store::{RoomDefinition, StoreError, Write, wire};

/// 80 bits, which nobody can guess.
const UNLISTED_SUFFIX_CHARS: usize = 20;

const BYTES_OF_A_ROOM: u64 = 1024;

/// A page of rooms that is sent again when it changes, at most once in [`REFRESH_INTERVAL`].
pub struct LiveLobby {
    after: String,
    size: u32,
    sent: RoomPage,
    sent_at: Instant,
    changes: watch::Receiver<u64>,
}

impl LiveLobby {
    pub async fn changed(&mut self) {
        Box::pin(tokio::time::sleep_until(self.sent_at + REFRESH_INTERVAL)).await;
        let _ = self.changes.changed().await;
        self.sent_at = Instant::now();
    }

    async fn read(&mut self, frontend: &Frontend) -> Result<RoomPage, Refusal> {
        let services = &frontend.services;
        let read = || listings::rooms(services, self.after.clone(), self.size);
        if !self.after.is_empty() {
            return read().await;
        }
        let reading = frontend.front_pages.share(self.size, &services.directory, Instant::now());
        let page = reading.page.get_or_try_init(read).await.cloned();
        if reading.is_outdated() {
            self.changes.mark_changed();
        }
        page
    }
}

impl Connection {
    pub(super) async fn list_rooms(
        &mut self,
        after: Option<String>,
        limit: Option<u32>,
        live: bool,
    ) -> Result<Extended<Reply>, Refusal> {
        let (after, size) = (after.unwrap_or_default(), wire::page_size(limit));
        let changes = self.services.directory.changes();
        let page = listings::rooms(&self.services, after.clone(), size).await?;
        self.lobby = live.then(|| LiveLobby {
            after,
            size,
            sent: page.clone(),
            sent_at: Instant::now(),
            changes,
        });
        Ok(page.into_reply())
    }

    pub(super) async fn refresh_lobby(&mut self) {
        let Some(mut lobby) = self.lobby.take() else { return };
        if let Ok(page) = lobby.read(&self.frontend).await
            && page != lobby.sent
        {
            let (event, mut frame) = (page.clone().into_event(), Vec::new());
            write_frame(self.outbox.subprotocol(), &event.map(ServerMessage::Event), &mut frame);
            self.outbox.push_event(&frame);
            lobby.sent = page;
        }
        self.lobby = Some(lobby);
    }

    pub(super) async fn create_room(&mut self, wanted: NewRoom) -> Result<Reply, Refusal> {
        let (name, host_key) =
            self.name_and_host_key(&wanted.key, &wanted.name, wanted.unlisted)?;
        let (game, spelling) = AnyGame::with_spelling(&wanted.game).map_err(wire::bad_spec)?;
        let (rule, machine) =
            self.first_machine(&game, wanted.rule.as_deref(), wanted.from_upload).await?;
        let settings = Settings::read(&game, &wanted.settings)?.unlocked().titled(&wanted.name);
        self.check_exhibition(None, &game, &settings).await?;
        let definition = RoomDefinition {
            name,
            game: spelling,
            rule: rule.to_string(),
            host_hash: Some(secrets::hash(&host_key)),
            unlisted: wanted.unlisted,
            settings: settings.row(),
        };
        let bytes = machine.as_ref().map_or(0, Vec::len) as u64;
        let mut writes = vec![Write::AddRoom(definition.clone())];
        writes.extend(
            machine.map(|bytes| Write::SeedMachine { room_name: definition.name.clone(), bytes }),
        );
        let definition = self.add_room(definition, writes, bytes).await?;
        Ok(Reply::RoomCreated { room: settings.room_info(&definition, 0), host_key })
    }

    /// Both follow from the token and the request's key, so that a retry gives the same.
    pub(super) fn name_and_host_key(
        &self,
        key: &str,
        typed: &str,
        unlisted: bool,
    ) -> Result<(String, String), Refusal> {
        names::check_key(key)?;
        let (token, name) = (&self.identity()?.token, names::new_room_name(typed)?);
        let host_key = secrets::derive(token, &format!("host of {name}"), key);
        let suffix = &secrets::derive(token, "link", key)[..UNLISTED_SUFFIX_CHARS];
        Ok((if unlisted { format!("{name}-{suffix}") } else { name }, host_key))
    }

    async fn pay_for_room(&self, machine_bytes: u64) -> Result<Write, Refusal> {
        let (visitor, limits) = (self.identity()?.visitor.id, self.services.config.limits);
        let stored = self.services.read(move |store| store.stored_bytes(visitor)).await?;
        check_visitor_quota(stored + machine_bytes, limits.stored_bytes_per_visitor)?;
        let (per_hour, now) = (limits.new_rooms_per_hour, self.services.clock.now());
        if !self.services.budgets.spend(Expense::NewRoom, visitor, self.peer, per_hour, now) {
            let message = format!(
                "you or your address have made as many rooms as one may in an hour ({per_hour} each); try again later"
            );
            return Err(Refusal::new(code::LIMIT_REACHED, message)
                .because("new_rooms")
                .with("most", per_hour));
        }
        Ok(Write::ChargeVisitor { visitor, bytes: BYTES_OF_A_ROOM + machine_bytes })
    }

    /// Commits the writes that make a room with a machine of about `bytes`.
    pub(super) async fn add_room(
        &self,
        definition: RoomDefinition,
        mut writes: Vec<Write>,
        bytes: u64,
    ) -> Result<RoomDefinition, Refusal> {
        // Before paying, so that neither a retry nor a taken name costs anything.
        if let Some(made) = self.made_before(&definition).await? {
            return Ok(made);
        }
        writes.push(self.pay_for_room(bytes).await?);
        match self.services.journal.commit(writes).await {
            Ok(_) => {
                tracing::info!(game = AnyGame::short_spec(&definition.game), "room created");
                self.services.directory.announce_change();
                Ok(definition)
            }
            Err(StoreError::Conflict) => {
                self.made_before(&definition).await?.ok_or_else(|| name_taken(&definition.name))
            }
            Err(error) => Err(wire::storage_failed(error)),
        }
    }

    /// If the name is taken by a room with the same host key, this is a retry.
    pub(super) async fn made_before(
        &self,
        wanted: &RoomDefinition,
    ) -> Result<Option<RoomDefinition>, Refusal> {
        let name = wanted.name.clone();
        match self.services.read(move |store| store.room(&name)).await? {
            Some(row) if row.definition.host_hash != wanted.host_hash => {
                Err(name_taken(&wanted.name))
            }
            found => Ok(found.map(|row| row.definition)),
        }
    }
}

fn name_taken(name: &str) -> Refusal {
    Refusal::new(code::NAME_TAKEN, format!("there is already a room '{name}'; choose another name"))
}
