//! The flags of `serve` that bound what visitors may ask.

use std::str::FromStr;
use std::time::Duration;

use cupmachine_server::Limits;

const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArguments {
    /// How long a visitor may be away from a game before losing it
    #[arg(long, env = "CUPMACHINE_GRACE", value_name = "TIME", value_parser = some_time, default_value = in_words(Limits::default().grace))]
    grace: Duration,

    /// The longest that an agent thinks about one move
    #[arg(long, env = "CUPMACHINE_THINK_TIME", value_name = "TIME", value_parser = some_time, default_value = in_words(Limits::default().think_time))]
    think_time: Duration,

    /// The most memory that an agent uses for one move
    #[arg(long, env = "CUPMACHINE_THINK_MEMORY", value_name = "MIB", value_parser = clap::value_parser!(u16).range(1..), default_value_t = (Limits::default().think_memory_bytes >> 20) as u16)]
    think_memory: u16,

    /// What all rooms together may hold in memory; past it, no other room can be entered
    #[arg(long, env = "CUPMACHINE_ROOM_MEMORY", value_name = "MIB", value_parser = at_least_one::<u32>, default_value_t = (Limits::default().room_memory_bytes >> 20) as u32)]
    room_memory: u32,

    /// Thinking time in each minute for the games of rooms' machines against each other; 0 for none
    #[arg(long, env = "CUPMACHINE_LEAGUE_TIME", value_name = "TIME", value_parser = wait, default_value = in_words(Limits::default().league_time))]
    league_time: Duration,

    /// Positions searched for a visitor's reviews in an hour; an address may have 100 times as many
    #[arg(long, env = "CUPMACHINE_MAX_REVIEWED", value_name = "N", default_value_t = Limits::default().reviewed_positions_per_hour)]
    max_reviewed: u32,

    /// Games that one visitor may have going in one room
    #[arg(long, env = "CUPMACHINE_MAX_TABLES", value_name = "N", value_parser = at_least_one::<usize>, default_value_t = Limits::default().tables_per_visitor)]
    max_tables: usize,

    /// Games in one match
    #[arg(long, env = "CUPMACHINE_MAX_MATCH_GAMES", value_name = "N", value_parser = at_least_one::<u32>, default_value_t = Limits::default().match_games)]
    max_match_games: u32,

    /// Open connections; further ones wait
    #[arg(long, env = "CUPMACHINE_MAX_CONNECTIONS", value_name = "N", value_parser = at_least_one::<usize>, default_value_t = Limits::default().connections)]
    max_connections: usize,

    /// Requests a second of one visitor; a faster one is slowed
    #[arg(long, env = "CUPMACHINE_MAX_RATE", value_name = "N", value_parser = at_least_one::<u32>, default_value_t = Limits::default().requests_per_second)]
    max_rate: u32,

    /// HTTP requests a second from one address; further ones get 429. The page's files are not counted
    #[arg(long, env = "CUPMACHINE_MAX_HTTP_RATE", value_name = "N", value_parser = at_least_one::<u32>, default_value_t = Limits::default().http_requests_per_second)]
    max_http_rate: u32,

    /// The largest request. Below 65536, machine files cannot be uploaded
    #[arg(long, env = "CUPMACHINE_MAX_FRAME", value_name = "BYTES", value_parser = clap::value_parser!(u32).range(1024..=65536), default_value_t = Limits::default().frame_bytes as u32)]
    max_frame: u32,

    /// How long a client may take to send the headers of a request
    #[arg(long, env = "CUPMACHINE_HANDSHAKE_TIME", value_name = "TIME", value_parser = some_time, default_value = in_words(Limits::default().handshake_time))]
    handshake_time: Duration,

    /// How long a visitor may take over a move at an untimed table
    #[arg(long, env = "CUPMACHINE_IDLE_TABLE", value_name = "TIME", value_parser = some_time, default_value = in_words(Limits::default().idle_table))]
    idle_table: Duration,

    /// Rooms that a visitor may make in an hour; an address may make 100 times as many
    #[arg(long, env = "CUPMACHINE_MAX_NEW_ROOMS", value_name = "N", default_value_t = Limits::default().new_rooms_per_hour)]
    max_new_rooms: u32,

    /// New visitors from one address in an hour
    #[arg(long, env = "CUPMACHINE_MAX_NEW_VISITORS", value_name = "N", default_value_t = Limits::default().new_visitors_per_hour)]
    max_new_visitors: u32,

    /// What one room may store
    #[arg(long, env = "CUPMACHINE_MAX_ROOM_STORAGE", value_name = "MIB", default_value_t = (Limits::default().stored_bytes_per_room >> 20) as u32)]
    max_room_storage: u32,

    /// What one visitor may store
    #[arg(long, env = "CUPMACHINE_MAX_VISITOR_STORAGE", value_name = "MIB", default_value_t = (Limits::default().stored_bytes_per_visitor >> 20) as u32)]
    max_visitor_storage: u32,
}

impl LimitArguments {
    pub fn apply(&self, limits: &mut Limits) {
        limits.grace = self.grace;
        limits.think_time = self.think_time;
        limits.think_memory_bytes = usize::from(self.think_memory) << 20;
        limits.room_memory_bytes = (self.room_memory as usize).saturating_mul(1 << 20);
        limits.league_time = self.league_time;
        limits.reviewed_positions_per_hour = self.max_reviewed;
        limits.tables_per_visitor = self.max_tables;
        limits.match_games = self.max_match_games;
        limits.connections = self.max_connections;
        limits.requests_per_second = self.max_rate;
        limits.http_requests_per_second = self.max_http_rate;
        limits.frame_bytes = self.max_frame as usize;
        limits.handshake_time = self.handshake_time;
        limits.idle_table = self.idle_table;
        limits.new_rooms_per_hour = self.max_new_rooms;
        limits.new_visitors_per_hour = self.max_new_visitors;
        limits.stored_bytes_per_room = u64::from(self.max_room_storage) << 20;
        limits.stored_bytes_per_visitor = u64::from(self.max_visitor_storage) << 20;
    }
}

fn at_least_one<N: FromStr + From<u8> + PartialOrd>(typed: &str) -> Result<N, &'static str> {
    let number = typed.trim().parse::<N>().ok().filter(|number| *number >= N::from(1));
    number.ok_or("write a whole number from 1; to lift the limit, write a large one")
}

fn some_time(typed: &str) -> Result<Duration, &'static str> {
    let time = Some(wait(typed)?).filter(|time| !time.is_zero());
    time.ok_or("write a time above 0; to lift the limit, write a long one")
}

pub fn wait(typed: &str) -> Result<Duration, &'static str> {
    let wait = humantime::parse_duration(typed.trim()).ok().filter(|wait| *wait <= LONGEST_WAIT);
    wait.ok_or("write a time of at most a year, such as 500ms, 90s or 10m")
}

pub fn in_words(duration: Duration) -> String {
    humantime::format_duration(duration).to_string()
}
