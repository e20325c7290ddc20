//! The metrics that only a node has.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use crate::common::metrics::Metrics;

#[derive(Debug)]
pub struct NodeMetrics {
    pub lease_held: Gauge,
    pub lease_failures: Counter,
    pub nodes: Gauge,
    pub rooms_adopted: Counter,
    pub relayed_connections: Gauge,
    pub relay_failures: Counter,
}

impl NodeMetrics {
    pub fn among(all: &mut Metrics) -> NodeMetrics {
        NodeMetrics {
            lease_held: all.add("lease_held", "1 while this node may own rooms"),
            lease_failures: all.add("lease_failures", "Failed attempts to renew or take the lease"),
            nodes: all.add("nodes", "Nodes that this one last saw, itself included"),
            rooms_adopted: all.add("rooms_adopted", "Rooms found without an owner and opened"),
            relayed_connections: all.add("relayed_connections", "Visitors relayed to another node"),
            relay_failures: all.add("relay_failures", "Links to a node that failed or broke"),
        }
    }
}
