//! What every node does once a beat: remove dead nodes, adopt their rooms, and share the lobby's news.

use std::sync::Arc;

use crate::cluster::Cluster;
use crate::common::Refusal;
use crate::runner::{Services, directory};
use crate::store::{NodeId, Peer};

/// A room whose visitors return is claimed at once, so only the others wait their turn.
const ADOPTIONS_IN_A_BEAT: u32 = 256;

struct Upkeep<'a> {
    services: &'a Arc<Services>,
    cluster: &'a Cluster,
    /// The count of this node's changes to the lobby when it last published them.
    published: u64,
    others: Vec<Peer>,
}

pub async fn keep_up_with_cluster(services: Arc<Services>) {
    let Some(cluster) = &services.cluster else { return };
    let mut upkeep = Upkeep { services: &services, cluster, published: 0, others: Vec::new() };
    let for_ever = async {
        loop {
            // A failure has been logged, and the next round makes up for it.
            let _ = upkeep.round().await;
            tokio::time::sleep(cluster.beat()).await;
        }
    };
    services.stopping.run_until_cancelled(for_ever).await;
}

impl Upkeep<'_> {
    async fn round(&mut self) -> Result<(), Refusal> {
        let node = self.cluster.term()?.node;
        let mut others = self.cluster.live_nodes().await?;
        others.retain(|peer| peer.id != node);
        if others != self.others {
            self.others = others;
            self.services.directory.wake_lobbies();
        }
        self.adopt().await?;
        self.publish(node).await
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
