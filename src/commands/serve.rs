use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use cupmachine_server::Config;

use crate::database::DatabaseArgument;
use crate::hosting::{self, Hosted};
use crate::limits::{self, LimitArguments};
use crate::node::NodeArguments;
use crate::sharing::{self, Sharing};

/// Run a server
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The address to listen on. 0.0.0.0:7878 lets other machines in; port 0 picks a free one
    #[arg(long, env = hosting::ADDRESS_VARIABLE, value_name = "ADDR", default_value = hosting::DEFAULT_ADDRESS)]
    #[arg(default_value_if("share", "true", sharing::EVERY_INTERFACE))]
    pub listen: String,

    /// Print a link and a QR code for the local network, and let it in unless --listen says otherwise
    #[arg(long)]
    pub share: bool,

    /// The address that people open, behind a proxy or a tunnel. Links and QR codes use it
    #[arg(long, env = "CUPMACHINE_PUBLIC_URL", value_name = "URL", value_parser = sharing::public_url)]
    public_url: Option<String>,

    #[command(flatten)]
    database: DatabaseArgument,

    /// The host key of the default rooms [default: a new one, kept for this user's clients]
    #[arg(long, env = "CUPMACHINE_OPERATOR_KEY", hide_env_values = true, value_name = "KEY")]
    operator_key: Option<String>,

    /// Let pages of this origin connect and read /api/v1, such as https://school.example
    #[arg(long, env = "CUPMACHINE_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<String>,

    /// Believe X-Forwarded-For from the proxy at this address
    #[arg(long, env = "CUPMACHINE_TRUST_PROXY", value_name = "IP", value_delimiter = ',')]
    trust_proxy: Vec<IpAddr>,

    /// How much to log: error, warn, info or debug. Logs are JSON unless they go to a terminal
    /// [default: info; for open, warn]
    #[arg(long, env = "CUPMACHINE_LOG", value_name = "LEVEL")]
    pub log: Option<tracing::Level>,

    /// After SIGTERM, go on serving this long while /healthz says 503, for a load balancer to notice
    #[arg(long, env = "CUPMACHINE_DRAIN", value_name = "TIME", value_parser = limits::wait, default_value = "0s")]
    drain: Duration,

    #[command(flatten)]
    node: NodeArguments,

    #[command(flatten)]
    limits: LimitArguments,
}

/// `on_start` hears the address once the server listens.
pub fn run(arguments: Arguments, on_start: impl FnOnce(SocketAddr)) -> anyhow::Result<()> {
    let mut config = Config::new(arguments.database.read()?);
    arguments.node.apply(&mut config.node);
    config.drain = arguments.drain;
    config.trusted_proxies = arguments.trust_proxy;
    config.operator_key = arguments.operator_key.filter(|key| !key.trim().is_empty());
    config.allowed_origins = arguments.allow_origin;
    config.public_url.clone_from(&arguments.public_url);
    if arguments.share {
        // If it does not resolve, starting the server will say so.
        let wanted = arguments.listen.to_socket_addrs().ok().and_then(|mut all| all.next());
        config.shared_address = wanted.and_then(|wanted| Sharing::of(wanted.ip()).address());
    }
    arguments.limits.apply(&mut config.limits);
    start_logging(arguments.log.unwrap_or(tracing::Level::INFO));

    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = hosting::stop_signal()?;
        let hosted = Hosted::start(&arguments.listen, config).await?;
        let address = hosted.server.address();
        // A server goes on even if nobody reads its output.
        let _ = writeln!(io::stdout(), "listening on http://{address}");
        if let Some(url) = &arguments.public_url {
            let _ = write!(io::stdout(), "{}", sharing::links(url));
        } else if arguments.share {
            let _ = write!(io::stdout(), "{}", Sharing::of(address.ip()).notice(address.port()));
        }
        on_start(address);
        hosted.run(stop).await;
        Ok(())
    })
}

fn start_logging(level: tracing::Level) {
    let logs = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if io::stderr().is_terminal() { logs.init() } else { logs.json().flatten_event(true).init() }
}
