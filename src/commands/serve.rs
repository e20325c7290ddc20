use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use cupmachine_server::{Config, Limits};

use crate::failure::bad_input;
use crate::hosting::{self, Hosted};
use crate::sharing::Sharing;

const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 3600);

/// Run a server
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The address to listen on. 0.0.0.0:7878 lets other machines in; port 0 picks a free one
    #[arg(long, env = hosting::ADDRESS_VARIABLE, value_name = "ADDR", default_value = hosting::DEFAULT_ADDRESS)]
    listen: String,

    /// Let the local network in, and print a link and a QR code for it
    #[arg(long)]
    share: bool,

    /// The SQLite file, made if missing [default: cupmachine.db in CUPMACHINE_HOME]
    #[arg(long, env = "CUPMACHINE_DB", hide_env_values = true, value_name = "PATH")]
    db: Option<PathBuf>,

    /// The host key of the default rooms [default: a new one, kept for this user's clients]
    #[arg(long, env = "CUPMACHINE_OPERATOR_KEY", hide_env_values = true, value_name = "KEY")]
    operator_key: Option<String>,

    /// Let pages of this origin connect, such as https://school.example
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,

    /// How much to log: error, warn, info or debug. Logs are JSON unless they go to a terminal
    #[arg(long, env = "CUPMACHINE_LOG", value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,

    #[command(flatten)]
    limits: LimitArguments,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArguments {
    /// How long a visitor may be away from a game before losing it
    #[arg(long, value_name = "TIME", value_parser = wait, default_value = in_words(Limits::default().grace))]
    grace: Duration,

    /// The longest that an agent thinks about one move
    #[arg(long, value_name = "TIME", value_parser = wait, default_value = in_words(Limits::default().think_time))]
    think_time: Duration,

    /// The most memory that an agent uses for one move
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u16).range(1..), default_value_t = (Limits::default().think_memory_bytes >> 20) as u16)]
    think_memory: u16,

    /// Games that one visitor may have going in one room
    #[arg(long, value_name = "N", default_value_t = Limits::default().tables_per_visitor)]
    max_tables: usize,

    /// Games in one match
    #[arg(long, value_name = "N", default_value_t = Limits::default().match_games)]
    max_match_games: u32,

    /// Open connections; further ones wait
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections)]
    max_connections: usize,

    /// Requests a second on one connection; a faster client is slowed
    #[arg(long, value_name = "N", default_value_t = Limits::default().requests_per_second)]
    max_rate: u32,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let database = arguments.db.unwrap_or_else(hosting::default_database);
    if database.to_string_lossy().contains("://") {
        return Err(bad_input(
            "--db takes the path of a SQLite file; this release supports no other database",
        ));
    }
    let mut config = Config::new(database);
    config.operator_key = arguments.operator_key.filter(|key| !key.trim().is_empty());
    config.allowed_origins = arguments.allow_origin;
    let sharing = arguments.share.then(|| Sharing::plan(&arguments.listen));
    config.shared_address = sharing.as_ref().and_then(Sharing::address);
    let listen = sharing.as_ref().map_or(arguments.listen, |sharing| sharing.listen.clone());
    arguments.limits.apply(&mut config.limits);
    start_logging(arguments.log);

    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = hosting::stop_signal()?;
        let hosted = Hosted::start(&listen, config).await?;
        // A server goes on even if nobody reads its output.
        let _ = writeln!(io::stdout(), "listening on http://{}", hosted.server.address());
        if let Some(sharing) = sharing {
            let _ = write!(io::stdout(), "{}", sharing.notice(hosted.server.address().port()));
        }
        hosted.run(stop).await;
        Ok(())
    })
}

impl LimitArguments {
    fn apply(&self, limits: &mut Limits) {
        limits.grace = self.grace;
        limits.think_time = self.think_time;
        limits.think_memory_bytes = usize::from(self.think_memory) << 20;
        limits.tables_per_visitor = self.max_tables;
        limits.match_games = self.max_match_games;
        limits.connections = self.max_connections;
        limits.requests_per_second = self.max_rate;
    }
}

fn start_logging(level: tracing::Level) {
    let logs = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if io::stderr().is_terminal() { logs.init() } else { logs.json().flatten_event(true).init() }
}

fn wait(typed: &str) -> Result<Duration, &'static str> {
    let wait = humantime::parse_duration(typed.trim()).ok().filter(|wait| *wait <= LONGEST_WAIT);
    wait.ok_or("write a time of at most a year, such as 500ms, 90s or 10m")
}

fn in_words(duration: Duration) -> String {
    humantime::format_duration(duration).to_string()
}
