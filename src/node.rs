//! The flags of `serve` for a server that is one of several nodes.

use std::ops::RangeInclusive;
use std::time::Duration;

use cupmachine_server::NodeConfig;

use crate::limits;

const LEASES: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(600);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Nodes on PostgreSQL")]
pub struct NodeArguments {
    /// Where the other nodes reach this one [default: the --listen address or, for 0.0.0.0, the one that reaches the database]
    #[arg(long, env = "CUPMACHINE_ADVERTISE", value_name = "HOST:PORT", value_parser = host_and_port)]
    advertise: Option<String>,

    /// How long this node may be silent before the others take its rooms
    #[arg(long, env = "CUPMACHINE_LEASE", value_name = "TIME", value_parser = lease, default_value = limits::in_words(NodeConfig::default().lease))]
    lease: Duration,
}

impl NodeArguments {
    pub fn apply(self, config: &mut NodeConfig) {
        (config.advertise, config.lease) = (self.advertise, self.lease);
    }
}

fn host_and_port(typed: &str) -> Result<String, &'static str> {
    let (host, port) = typed.trim().rsplit_once(':').unwrap_or_default();
    let is_host = host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:[]".contains(c))
        && !["", "0.0.0.0", "[::]"].contains(&host);
    (is_host && port.parse::<u16>().is_ok_and(|port| port > 0))
        .then(|| typed.trim().to_owned())
        .ok_or("write a host and a port that the other nodes can reach, such as 10.0.0.2:7878")
}

fn lease(typed: &str) -> Result<Duration, &'static str> {
    let lease = limits::wait(typed).ok().filter(|lease| LEASES.contains(lease));
    lease.ok_or("write a time from 1s to 10m")
}
