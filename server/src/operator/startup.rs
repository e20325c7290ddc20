//! Making a server's database ready: opening it, joining its nodes, and adding the default rooms.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use cupmachine_engine::AnyGame;
use cupmachine_engine::machine::Rule;
use tokio_util::sync::CancellationToken;

use crate::cluster::{Cluster, LeaseRenewer, NodeMetrics};
use crate::common::metrics::Metrics;
use crate::config::{Config, NodeConfig};
use crate::room::Settings;
use crate::store::*;

/// A database that is ready to serve from.
pub struct Opened {
    pub store: Arc<Store>,
    /// The rooms to set going. A node has none, as it adopts those that lack an owner.
    pub busy_rooms: Vec<String>,
    pub node: Option<(Arc<Cluster>, LeaseRenewer)>,
    pub metrics: Metrics,
}

impl Opened {
    /// For a server that listens on `address`. It blocks.
    pub fn open(
        config: &Config,
        address: SocketAddr,
        stopping: CancellationToken,
    ) -> Result<Opened, OpenError> {
        let opened = match &config.database {
            Database::Sqlite(path) => Opened::alone(Store::Sqlite(Sqlite::open(path)?.into())),
            Database::Postgres(url) => {
                // Well before a frozen node's lease expires, its locks must be gone.
                let store = Postgres::open(url, config.node.lease / 2)?;
                Opened::among_nodes(Arc::new(store), &config.node, address, stopping)
            }
        };
        opened.map_err(|error| OpenError::Unusable(config.database.clone(), error.to_string()))
    }

    fn alone(store: Store) -> StoreResult<Opened> {
        add_default_rooms(&store)?;
        let is_paused =
            |row: &RoomRow| row.game_and_settings().is_ok_and(|(_, set)| set.is_paused());
        let unpaused = store.busy_rooms()?.into_iter().filter(|row| !is_paused(row));
        let busy_rooms = unpaused.map(|row| row.definition.name).collect();
        Ok(Opened { store: Arc::new(store), busy_rooms, node: None, metrics: Metrics::default() })
    }

    fn among_nodes(
        postgres: Arc<Postgres>,
        config: &NodeConfig,
        address: SocketAddr,
        stopping: CancellationToken,
    ) -> StoreResult<Opened> {
        let store = Arc::new(Store::Postgres(postgres.clone()));
        match add_default_rooms(&store) {
            // Another node started at the same moment.
            Err(StoreError::Conflict) => add_default_rooms(&store)?,
            added => added?,
        }
        let advertised = match &config.advertise {
            Some(given) => given.clone(),
            None if address.ip().is_unspecified() => {
                let seen = postgres.own_address()?.and_then(|host| host.parse::<IpAddr>().ok());
                SocketAddr::new(seen.unwrap_or(Ipv4Addr::LOCALHOST.into()), address.port())
                    .to_string()
            }
            None => address.to_string(),
        };
        let mut metrics = Metrics::default();
        let cluster =
            Arc::new(Cluster::new(postgres, config.lease, NodeMetrics::among(&mut metrics))?);
        let renewer = LeaseRenewer::start(cluster.clone(), advertised, stopping)?;
        Ok(Opened { store, busy_rooms: Vec::new(), node: Some((cluster, renewer)), metrics })
    }
}

/// Gives the operator a room for each game that has none of its name.
fn add_default_rooms(store: &Store) -> StoreResult<()> {
    let mut writes = Vec::new();
    for name in AnyGame::FEATURED {
        if store.room(name)?.is_none() {
            let game: AnyGame =
                name.parse().map_err(|cause| StoreError::damaged("default room", cause))?;
            let settings = Settings::read(&game, &SettingsRow::new())
                .map_err(|cause| StoreError::damaged("default room", cause))?;
            writes.push(Write::AddRoom(RoomDefinition {
                name: name.to_string(),
                game: name.to_string(),
                rule: Rule::for_new_room(&game).to_string(),
                host_hash: None,
                unlisted: false,
                settings: settings.row(),
            }));
        }
    }
    store.commit(&[&writes]).map(drop)
}
