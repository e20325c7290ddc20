use std::ops::{Index, IndexMut};
use std::thread;

use super::balancer::Balancer;
use super::postgres::Scratch;
use super::server::free_address;
use super::{OPERATOR, Server, eventually};

/// Real nodes on a PostgreSQL of their own. Index it to reach one.
pub struct Nodes {
    /// An address for a balancer or proxy to listen on, and the folders of the users who call it.
    pub front: Server,
    nodes: Vec<Server>,
    pub postgres: Scratch,
}

pub fn scratch_postgres() -> Scratch {
    Scratch::start(free_address().rsplit(':').next().unwrap().parse().unwrap())
}

impl Nodes {
    /// They all start at the same moment, on an empty database.
    pub fn start(count: usize, flags: &[&str]) -> Nodes {
        let postgres = scratch_postgres();
        let url = postgres.url();
        let flags = [&["--db", &url], flags].concat();
        let nodes = thread::scope(|scope| {
            let starting: Vec<_> =
                (0..count).map(|_| scope.spawn(|| Server::with_flags(&flags))).collect();
            starting.into_iter().map(|node| node.join().unwrap()).collect()
        });
        Nodes { front: Server::not_started(), nodes, postgres }
    }

    pub fn addresses(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.address.clone()).collect()
    }

    /// Listens at the address of `front`, and sends the first connection to the first node.
    pub async fn balance(&self) -> Balancer {
        Balancer::start(&self.front.address, self.addresses()).await
    }

    /// The index of the node that holds a room's lease.
    pub fn owner(&self, room: &str) -> Option<usize> {
        let sql =
            format!("SELECT address FROM leases JOIN nodes ON id = node WHERE name = '{room}'");
        let address = self.postgres.query(&sql);
        self.nodes.iter().position(|node| node.address == address)
    }

    /// Waits until a node's `/healthz` has this status.
    pub fn await_health(&self, node: usize, status: u16) {
        let has_it =
            || self[node].http_get("/healthz", "").starts_with(&format!("HTTP/1.1 {status}"));
        eventually(|| format!("{status} after:\n{}", self[node].log()), || has_it().then_some(()));
    }

    /// Rebuilds every machine from its lessons.
    pub fn check(&self) {
        self.front.run(OPERATOR, &format!("check --db {}", self.postgres.url())).text();
    }
}

impl Index<usize> for Nodes {
    type Output = Server;

    fn index(&self, node: usize) -> &Server {
        &self.nodes[node]
    }
}

impl IndexMut<usize> for Nodes {
    fn index_mut(&mut self, node: usize) -> &mut Server {
        &mut self.nodes[node]
    }
}
