//! Finding a room among the nodes, and reaching the rooms of them all.

use cupmachine_protocol::{
    ClientMessage, Enter, Extended, Request, RequestId, ServerMessage, Subprotocol,
};
use futures::future::join_all;
use tokio::time::timeout_at;

use super::Connection;
use super::relay::Relay;
use crate::cluster::{Cluster, Introduction, Link};
use crate::common::Refusal;
use crate::runner::directory::{self, Inbox};
use crate::runner::{self, restarting};
use crate::store::{NodeId, Peer, VisitorId};

impl Connection {
    /// The room's inbox, or `None` if another node owns the room and has answered the request.
    pub(super) async fn reach(
        &mut self,
        room: &str,
        id: RequestId,
        enter: &Extended<Enter>,
    ) -> Result<Option<Inbox>, Refusal> {
        let services = self.services.clone();
        let Some(cluster) = &services.cluster else {
            return Ok(Some(directory::open(&services, room)));
        };
        let (mut attempts, mut has_failed_here) = (cluster.attempts(), false);
        loop {
            let term = cluster.term()?;
            let Some(owner) = self.other_owner(cluster, term.node, room).await? else {
                // The room's task claims it, and fails if another node was quicker.
                let inbox = directory::open(&services, room);
                match runner::sync(&inbox).await {
                    Ok(()) => return Ok(Some(inbox)),
                    Err(refusal) if has_failed_here => return Err(refusal),
                    Err(_) => has_failed_here = true,
                }
                continue;
            };
            // Nothing is relayed twice: the node that called will look again.
            self.introduction.is_none().then_some(()).ok_or_else(restarting)?;
            let message =
                enter.clone().map(|enter| ClientMessage { id, request: Request::Enter(enter) });
            let asking =
                Link::ask(cluster, &owner, self.introduce()?, self.outbox.subprotocol(), message);
            match timeout_at(attempts.deadline, asking).await {
                Ok(Some((
                    ..,
                    Extended { message: ServerMessage::Error { code, message, .. }, extras },
                ))) => {
                    let message = cupmachine_protocol::Refusal { code, message };
                    return Err(Extended { message, extras }.into());
                }
                Ok(Some((link, first, _))) => {
                    if !link.subprotocol.promises_extras() {
                        self.outbox.note_ignored(id, enter.extras.names());
                    }
                    let outbox = self.outbox.clone();
                    let relay = Relay::start(cluster, (term, owner.id), (link, first), outbox);
                    relay.report_lag(self.heartbeat.lag()).await;
                    self.relay = Some(Box::new(relay));
                    return Ok(None);
                }
                _ => {}
            }
            if !attempts.another().await {
                // A link that hangs, or that leads to the wrong node, has had no error to report.
                cluster.report_unreachable(&owner, "no room answered there in time");
                return Err(restarting());
            }
        }
    }

    /// Has every room in use let go of the visitor, on whichever node it is or is about to be.
    pub(super) async fn forget_on_every_node(
        &self,
        cluster: &Cluster,
        visitor: VisitorId,
    ) -> Result<(), Refusal> {
        if self.introduction.is_some() {
            return self.forget_on_this_node(cluster, visitor).await;
        }
        let mut attempts = cluster.attempts();
        loop {
            match timeout_at(attempts.deadline, self.try_forgetting_everywhere(cluster, visitor))
                .await
            {
                Ok(Ok(())) => return Ok(()),
                _ => attempts.another().await.then_some(()).ok_or_else(restarting)?,
            }
        }
    }

    /// Rooms change hands only as nodes come and go, so the round counts if none did.
    async fn try_forgetting_everywhere(
        &self,
        cluster: &Cluster,
        visitor: VisitorId,
    ) -> Result<(), Refusal> {
        let (own, before) = (cluster.term()?.node, cluster.ask(|store| store.peers()).await?);
        self.open_rooms_of(cluster, None).await?;
        self.forget_on_this_node(cluster, visitor).await?;
        let caller = self.introduce()?;
        let tell = |peer| {
            let message = ClientMessage { id: 0, request: Request::Forget {} };
            Link::ask(cluster, peer, caller, Subprotocol::BincodeV1_1, message.into())
        };
        let answers = join_all(before.iter().filter(|peer| peer.id != own).map(tell)).await;
        let after = cluster.ask(|store| store.peers()).await?;
        let is_whole = before.iter().map(|peer| peer.id).eq(after.iter().map(|peer| peer.id))
            && answers.into_iter().all(|answer| {
                answer.is_some_and(|(.., answer)| {
                    matches!(answer.message, ServerMessage::Reply { .. })
                })
            });
        is_whole.then_some(()).ok_or_else(restarting)
    }

    async fn forget_on_this_node(
        &self,
        cluster: &Cluster,
        visitor: VisitorId,
    ) -> Result<(), Refusal> {
        // A room that has failed is still this node's while it is out of memory.
        self.open_rooms_of(cluster, Some(cluster.term()?.node)).await?;
        self.forget_in_rooms(visitor).await
    }

    async fn open_rooms_of(&self, cluster: &Cluster, node: Option<NodeId>) -> Result<(), Refusal> {
        for room in cluster.ask(move |store| store.rooms_of(node, u32::MAX)).await? {
            directory::open(&self.services, &room);
        }
        Ok(())
    }

    pub(super) async fn other_owner(
        &self,
        cluster: &Cluster,
        own: NodeId,
        room: &str,
    ) -> Result<Option<Peer>, Refusal> {
        if self.services.directory.has(room) {
            return Ok(None);
        }
        let room = room.to_owned();
        Ok(cluster.ask(move |store| store.owner(&room)).await?.filter(|owner| owner.id != own))
    }

    fn introduce(&self) -> Result<(Introduction, Option<&str>), Refusal> {
        let introduction = Introduction { address: self.peer, operator_hash: self.operator_hash() };
        Ok((introduction, Some(&self.identity()?.token)))
    }
}
