//! How a room's task begins and ends: claiming and loading, then unloading, handing over or failing.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::Random;
use futures::FutureExt;
use futures::future::OptionFuture;
use tokio::sync::mpsc;
use tokio::time::timeout_at;

use super::{LINGER, MAIL_AT_ONCE, Mail, RoomTask, restarting};
use crate::audience::Audience;
use crate::cluster::RoomLease;
use crate::common::Refusal;
use crate::common::time::Time;
use crate::room::{Activity, Dormant, Environment, Input, RECENT_GAMES, Room, room_deleted};
use crate::runner::gate::Gate;
use crate::runner::{Services, directory};
use crate::store::{RoomId, Store, Write, wire};

const PAUSE_BEFORE_RELOADING: Duration = Duration::from_secs(5);

pub async fn run(services: Arc<Services>, name: String, inbox: mpsc::Receiver<Mail>) {
    let mut task = RoomTask {
        services: &services,
        name: &name,
        inbox,
        mail: Vec::new(),
        lease: None,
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
    reopen_later(&services, &name).await;
}

async fn reopen_later(services: &Arc<Services>, name: &str) {
    let pause = tokio::time::sleep(PAUSE_BEFORE_RELOADING);
    if services.stopping.run_until_cancelled(pause).await.is_some() {
        directory::open(services, name);
    }
}

impl RoomTask<'_> {
    /// Unless it fails, the room is out of the directory afterwards, or the server is stopping.
    async fn live(&mut self) -> Result<(), Refusal> {
        let mut closing = self.services.stopping.clone();
        if let Some(cluster) = &self.services.cluster {
            let Some(lease) = cluster.claim(self.name).await? else {
                self.close(&restarting()).await;
                return Ok(());
            };
            closing = self.lease.insert(lease).term.closing.clone();
        }
        let (services, mut dormant) = (self.services, None);
        loop {
            let (mut share, turn) = match services.memory.admit().await {
                Ok(admitted) => admitted,
                Err(refusal) => return self.turn_away(&refusal, dormant.is_some()).await,
            };
            let Some((id, mut room)) = self.load().await? else {
                return self.end(&room_deleted()).await;
            };
            dormant.into_iter().for_each(|dormant| room.wake(dormant));
            share.resize(room.bytes());
            drop(turn);
            match closing
                .run_until_cancelled(self.serve(id, &mut room, &mut share))
                .await
                .transpose()?
            {
                None => return self.hand_over(&mut room).await,
                Some(()) if room.is_deleted() => return self.end(&room_deleted()).await,
                Some(()) => tracing::debug!(room = id.0, "room unloaded"),
            }
            dormant = room.fall_dormant();
            drop(share);
            let deadline = dormant.as_ref().and_then(Dormant::deadline);
            if closing.run_until_cancelled(self.is_needed_again(deadline)).await != Some(true) {
                self.give_up(Vec::new(), deadline.is_some()).await;
                return Ok(());
            }
        }
    }

    /// Waits, out of memory, for mail or the deadline. With neither to come, it leaves the directory.
    async fn is_needed_again(&mut self, deadline: Option<Time>) -> bool {
        let Services { clock, directory, .. } = &**self.services;
        while deadline.is_some() || !directory.remove_if_unused(self.name) {
            let until = clock.instant(deadline.unwrap_or(clock.now() + LINGER));
            let mail = timeout_at(until, self.inbox.recv_many(&mut self.mail, MAIL_AT_ONCE)).await;
            if mail.is_ok() || deadline.is_some() {
                return true;
            }
        }
        false
    }

    /// There is no memory for the room. Unless it was only wanted by a visitor, it is tried again.
    async fn turn_away(&mut self, refusal: &Refusal, is_waking: bool) -> Result<(), Refusal> {
        let is_due = is_waking || self.inbox.is_empty() && self.inbox.sender_strong_count() == 1;
        self.end(refusal).await?;
        if is_due {
            reopen_later(self.services, self.name).await;
        }
        Ok(())
    }

    async fn end(&mut self, reason: &Refusal) -> Result<(), Refusal> {
        self.close(reason).await;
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
        if let Some(RoomLease { lease, .. }) = self.lease.take() {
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
        self.mail.extend(std::iter::from_fn(|| self.inbox.try_recv().ok()));
        for mail in self.mail.drain(..) {
            if let Mail::Attach(connection, listener) = mail {
                self.audience.attach(connection, listener);
            }
        }
        std::mem::take(&mut self.audience).dismiss_all(reason);
        self.syncs = Default::default();
    }
}
