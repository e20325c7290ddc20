//! What every node does once a beat: bury the dead, adopt their rooms, and share the lobby's news.

use std::sync::Arc;

use cupmachine_protocol::Refusal;

use super::Cluster;
use crate::directory;
use crate::services::Services;
use crate::store::{NodeId, Peer};

/// A room whose visitors return is claimed at once, so only the others wait their turn.
const ADOPTIONS_IN_A_BEAT: u32 = 256;

struct Chores<'a> {
    services: &'a Arc<Services>,
    cluster: &'a Cluster,
    /// The count of this node's changes to the lobby when it last published them.
    published: u64,
    others: Vec<Peer>,
}

pub async fn do_chores(services: Arc<Services>) {
    let Some(cluster) = &services.cluster else { return };
    let mut chores = Chores { services: &services, cluster, published: 0, others: Vec::new() };
    let for_ever = async {
        loop {
            // A failure has been logged, and the next round makes up for it.
            let _ = chores.round().await;
            tokio::time::sleep(cluster.beat()).await;
        }
    };
    services.stopping.run_until_cancelled(for_ever).await;
}

impl Chores<'_> {
    async fn round(&mut self) -> Result<(), Refusal> {
        let node = self.cluster.term()?.node;
        let mut others = self.call_the_roll().await?;
        others.retain(|peer| peer.id != node);
        if others != self.others {
            self.others = others;
            self.services.directory.wake_lobbies();
        }
        self.adopt().await?;
        self.publish(node).await
    }

    async fn call_the_roll(&self) -> Result<Vec<Peer>, Refusal> {
        // Noted first, so that a node which joins meanwhile is not missed and taken for gone.
        let watched: Vec<NodeId> = self.cluster.watched.lock().keys().copied().collect();
        let mut peers = self.cluster.ask(|store| store.peers()).await?;
        if peers.iter().any(|peer| peer.has_expired) {
            let buried;
            (buried, peers) =
                self.cluster.ask(|store| Ok((store.bury_expired()?, store.peers()?))).await?;
            if buried > 0 {
                tracing::warn!(nodes = buried, "leases have expired, and their rooms are free");
            }
        }
        for gone in watched.iter().filter(|node| peers.iter().all(|peer| peer.id != **node)) {
            self.cluster.watched.lock().remove(gone).inspect(|departure| departure.cancel());
        }
        self.cluster.metrics.nodes.set(peers.len() as i64);
        Ok(peers)
    }

    async fn adopt(&self) -> Result<(), Refusal> {
        for room in self.cluster.ask(|store| store.rooms_of(None, ADOPTIONS_IN_A_BEAT)).await? {
            self.cluster.metrics.rooms_adopted.inc();
            directory::open(self.services, &room);
        }
        Ok(())
    }

    async fn publish(&mut self, node: NodeId) -> Result<(), Refusal> {
        let changes = *self.services.directory.changes().borrow();
        if changes != self.published {
            let usage = self.services.directory.usage();
            self.cluster.ask(move |store| store.publish(node, &usage)).await?;
            self.published = changes;
        }
        Ok(())
    }
}
