use std::net::IpAddr;
use std::time::Duration;

use crate::store::Database;

/// What a server is started with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where it keeps its data.
    pub database: Database,
    /// How it works with the other servers of a PostgreSQL database.
    pub node: NodeConfig,
    /// How long it goes on serving, while `/healthz` says 503, after being told to stop.
    pub drain: Duration,
    /// The host key of the default rooms.
    pub operator_key: Option<String>,
    /// Origins, besides the server's own, whose pages may open a WebSocket and read `/api/v1`.
    pub allowed_origins: Vec<String>,
    /// The address by which others reach this machine, for the links of a page opened on loopback.
    pub shared_address: Option<IpAddr>,
    /// The origin at which people reach it through a proxy or a tunnel, such as `https://games.example`.
    /// Every link and QR code then starts with it.
    pub public_url: Option<String>,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// What visitors may ask of it.
    pub limits: Limits,
}

impl Config {
    /// The defaults, on this database.
    pub fn new(database: impl Into<Database>) -> Config {
        Config {
            database: database.into(),
            node: NodeConfig::default(),
            drain: Duration::ZERO,
            operator_key: None,
            allowed_origins: Vec::new(),
            shared_address: None,
            public_url: None,
            trusted_proxies: Vec::new(),
            limits: Limits::default(),
        }
    }
}

/// The settings of a server that is one of several nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeConfig {
    /// The `host:port` at which the other nodes reach this one. Without it, that is the address it
    /// listens on or, if that is every interface, the one from which it reaches the database.
    pub advertise: Option<String>,
    /// How long a node may be silent before the others take its rooms.
    pub lease: Duration,
}

impl Default for NodeConfig {
    fn default() -> NodeConfig {
        NodeConfig { advertise: None, lease: Duration::from_secs(5) }
    }
}

/// Bounds on what visitors may ask. The defaults are well above real use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How long a visitor may be away from a game before losing it.
    pub grace: Duration,
    /// The longest that an agent thinks about one move.
    pub think_time: Duration,
    /// The most memory that an agent uses for one move.
    pub think_memory_bytes: usize,
    /// What all rooms together may hold in memory. Past it, no other room is loaded.
    pub room_memory_bytes: usize,
    /// How long in each minute the rooms' machines may think about their games against each other.
    pub league_time: Duration,
    /// Positions that the server searches for one visitor's reviews in an hour.
    pub reviewed_positions_per_hour: u32,
    /// Games, seeks and pending lessons that one visitor may have in one room.
    pub tables_per_visitor: usize,
    /// The most games in one match.
    pub match_games: u32,
    /// Open connections. Further ones wait their turn.
    pub connections: usize,
    /// Requests a second of one visitor, on all its connections. A faster one is slowed.
    pub requests_per_second: u32,
    /// Requests a second from one address to the HTTP routes that compute or read the store.
    pub http_requests_per_second: u32,
    /// The largest request, up to what the protocol allows.
    pub frame_bytes: usize,
    /// How long a client may take to send the headers of a request.
    pub handshake_time: Duration,
    /// How long a visitor may take over a move at an untimed table.
    pub idle_table: Duration,
    /// Rooms that one visitor may make in an hour.
    pub new_rooms_per_hour: u32,
    /// Visitors that may be new from one address in an hour.
    pub new_visitors_per_hour: u32,
    /// Past this, a room starts no further game.
    pub stored_bytes_per_room: u64,
    /// Past this, a visitor starts no further game or room.
    pub stored_bytes_per_visitor: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            grace: Duration::from_secs(120),
            think_time: Duration::from_secs(2),
            think_memory_bytes: 64 << 20,
            room_memory_bytes: 1 << 30,
            league_time: Duration::from_secs(3),
            reviewed_positions_per_hour: 3_000,
            tables_per_visitor: 100,
            match_games: 100_000,
            connections: 20_000,
            requests_per_second: 5_000,
            http_requests_per_second: 100,
            frame_bytes: cupmachine_protocol::MAX_REQUEST_BYTES,
            handshake_time: Duration::from_secs(10),
            idle_table: Duration::from_secs(24 * 3600),
            new_rooms_per_hour: 200,
            new_visitors_per_hour: 20_000,
            stored_bytes_per_room: 8 << 30,
            stored_bytes_per_visitor: 2 << 30,
        }
    }
}
