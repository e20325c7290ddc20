//! How a room's task begins and ends: claiming and loading, then unloading, handing over or failing.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::Random;
use cupmachine_protocol::Refusal;
use futures::FutureExt;
use futures::future::OptionFuture;
use tokio::sync::mpsc;

use super::{Mail, RoomTask, restarting};
use crate::audience::Audience;
use crate::cluster::RoomLease;
use crate::room::{Activity, Environment, Input, RECENT_GAMES, Room, room_deleted};
use crate::runner::gate::Gate;
use crate::runner::{Services, directory};
use crate::store::{RoomId, Store, Write, wire};

const PAUSE_BEFORE_RELOADING: Duration = Duration::from_secs(5);

pub async fn run(services: Arc<Services>, name: String, inbox: mpsc::Receiver<Mail>) {
    let mut task = RoomTask {
        services: &services,
        name: &name,
        inbox,
        tenure: None,
        audience: Audience::default(),
        gate: Gate::default(),
        commit: None,
        syncs: Default::default(),
        reported: Activity::default(),
    };
    let lived = AssertUnwindSafe(task.live()).catch_unwind().await;
    let Err(failure) = lived.unwrap_or_else(|_| Err(restarting())) else { return };

    // What the room decided may be ahead of the disk, so it is thrown away and read again.
    task.close(&failure).await;
    if services.cluster.as_ref().is_some_and(|cluster| cluster.term().is_err()) {
        // The node has lost all its rooms, and whichever is in touch with the database adopts them.
        return;
    }
    services.metrics.room_failures.inc();
    tracing::error!(code = failure.code, "a room failed and will be reloaded");
    if services
        .stopping
        .run_until_cancelled(tokio::time::sleep(PAUSE_BEFORE_RELOADING))
        .await
        .is_some()
    {
        directory::open(&services, &name);
    }
}

impl RoomTask<'_> {
    /// Unless it fails, the room is out of the directory afterwards, or the server is stopping.
    async fn live(&mut self) -> Result<(), Refusal> {
        let mut closing = self.services.stopping.clone();
        if let Some(cluster) = &self.services.cluster {
            let Some(tenure) = cluster.claim(self.name).await? else {
                self.close(&restarting()).await;
                return Ok(());
            };
            closing = self.tenure.insert(tenure).term.closing.clone();
        }
        let Some((id, mut room)) = self.load().await? else {
            self.close(&room_deleted()).await;
            self.give_up(Vec::new(), false).await;
            return Ok(());
        };
        match closing.run_until_cancelled(self.serve(id, &mut room)).await.transpose()? {
            None => return self.hand_over(&mut room).await,
            Some(()) if room.is_deleted() => self.close(&room_deleted()).await,
            Some(()) => tracing::debug!(room = id.0, "room unloaded"),
        }
        self.give_up(Vec::new(), false).await;
        Ok(())
    }

    async fn load(&mut self) -> Result<Option<(RoomId, Room)>, Refusal> {
        let (name, clock) = (self.name.to_owned(), self.services.clock.clone());
        let environment = Environment {
            limits: self.services.config.limits,
            budgets: self.services.budgets.clone(),
            calendar: clock.calendar(),
            random: Random::unseeded(),
        };
        let load = move |store: &Store| {
            let Some(row) = store.room(&name)? else { return Ok(None) };
            let (id, stored) = (row.id, store.load_room(row.id, RECENT_GAMES as u32)?);
            tracing::debug!(room = id.0, tables = stored.tables.len(), "room loaded");
            Ok(Some((id, Room::load(row, stored, environment, clock.now())?)))
        };
        self.services.read(load).await
    }

    /// Commits all that the room has decided, with its clocks as they stand, for its next owner.
    async fn hand_over(&mut self, room: &mut Room) -> Result<(), Refusal> {
        self.check_lease()?;
        room.handle(Input::Closing, self.services.clock.now());
        if let Some(commit) = self.commit.take() {
            commit.await.map_err(wire::storage_failed)?;
        }
        self.give_up(room.take_batch().writes, !room.is_idle()).await;
        Ok(())
    }

    /// Commits the last writes and frees the lease. A lease that stays passes on with the node's others.
    async fn give_up(&mut self, mut writes: Vec<Write>, needs_owner: bool) {
        if let Some(RoomLease { lease, .. }) = self.tenure.take() {
            writes.extend((!writes.is_empty()).then_some(Write::CheckLease(lease)));
            writes.push(Write::ReleaseLease { lease, needs_owner });
        }
        if !writes.is_empty() {
            let _ = self.services.journal.commit(writes).await.map_err(wire::storage_failed);
        }
    }

    async fn close(&mut self, reason: &Refusal) {
        // The next task must not read the store while a write of this one may still land.
        OptionFuture::from(self.commit.take()).await;
        self.services.directory.remove(self.name);
        self.inbox.close();
        while let Ok(mail) = self.inbox.try_recv() {
            if let Mail::Attach(connection, listener) = mail {
                self.audience.attach(connection, listener);
            }
        }
        std::mem::take(&mut self.audience).dismiss_all(reason);
        self.syncs = Default::default();
    }
}
