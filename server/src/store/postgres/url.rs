//! A `postgres://` URL, read as libpq reads it and shown without its password.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rand::seq::SliceRandom;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, LoadBalanceHosts, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::parameters::Parameters;
use super::tls::{self, Trust};
use crate::store::Database;

const DEFAULT_PORT: u16 = 5432;

/// Where the packages of Linux, and PostgreSQL's own builds, put the local socket.
const DEFAULT_HOSTS: &[&str] =
    if cfg!(unix) { &["/var/run/postgresql", "/tmp"] } else { &["localhost"] };

/// How to reach a PostgreSQL database.
#[derive(Clone)]
pub struct PostgresUrl(Arc<Parts>);

struct Parts {
    /// One for each host, and at least one.
    hosts: Vec<Config>,
    tls: MakeRustlsConnect,
}

/// Why a `postgres://` URL cannot be used. It never repeats the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UrlError {
    /// It has the wrong form, or an unknown parameter.
    #[error(
        "the database's URL cannot be read; write postgres://USER:PASSWORD@HOST:PORT/NAME?sslmode=MODE, with only parameters that docs/nodes.md lists and with %40 for an @ in the password"
    )]
    Malformed,
    /// Its `sslmode` is unknown.
    #[error(
        "the URL's sslmode is unknown; choose disable, prefer, require, verify-ca or verify-full"
    )]
    SslMode,
    /// The certificates to trust cannot be had.
    #[error(
        "there are no certificates to check the database's by ({0}); name a PEM file with sslrootcert"
    )]
    Roots(String),
}

impl FromStr for PostgresUrl {
    type Err = UrlError;

    /// Without a password in the URL, `PGPASSWORD` is used. Without a host, so are `PGHOST`,
    /// `PGPORT`, `PGUSER`, `PGDATABASE` and `PGSSLMODE`.
    fn from_str(url: &str) -> Result<PostgresUrl, UrlError> {
        let mut parameters = Parameters::of_url(url)?;
        parameters.fill_from(|variable| std::env::var(variable).ok());
        PostgresUrl::new(parameters)
    }
}

impl PostgresUrl {
    fn new(mut parameters: Parameters) -> Result<PostgresUrl, UrlError> {
        let [names, addresses, ports] =
            ["host", "hostaddr", "port"].map(|name| parameters.take_list(name));
        let [mode, roots, role] =
            ["sslmode", "sslrootcert", "target_session_attrs"].map(|name| parameters.take(name));
        let password = parameters.take_bytes("password");
        let mut shared: Config = parameters.rest().parse().map_err(|_| UrlError::Malformed)?;
        let (ssl_mode, trust) = security(mode.as_deref(), roots.as_deref())?;
        shared.ssl_mode(ssl_mode).target_session_attrs(session_attributes(role.as_deref())?);
        if let Some(password) = password {
            shared.password(password);
        }
        let hosts = each_host(&shared, &names, &addresses, &ports).ok_or(UrlError::Malformed)?;
        Ok(PostgresUrl(Arc::new(Parts { hosts, tls: tls::connector(trust)? })))
    }

    /// How to connect to each host, in the order to try them.
    pub(super) fn hosts(&self) -> Vec<Config> {
        let mut hosts = self.0.hosts.clone();
        if hosts[0].get_load_balance_hosts() == LoadBalanceHosts::Random {
            hosts.shuffle(&mut rand::rng());
        }
        hosts
    }

    pub(super) fn tls(&self) -> MakeRustlsConnect {
        self.0.tls.clone()
    }
}

/// `None` if the lists do not match, or an address or a port is none. One port serves for all hosts.
fn each_host(
    shared: &Config,
    names: &[String],
    addresses: &[String],
    ports: &[String],
) -> Option<Vec<Config>> {
    let count = names.len().max(addresses.len()).max(1);
    let fits = |list: &[String]| list.is_empty() || list.len() == count;
    if !(fits(names) && fits(addresses) && (fits(ports) || ports.len() == 1)) {
        return None;
    }
    let mut hosts = Vec::new();
    for index in 0..count {
        let [name, address, port] = [names, addresses, ports].map(|list| {
            list.get(index).or(list.first()).map(String::as_str).filter(|entry| !entry.is_empty())
        });
        // TLS needs a name, even one that it does not check.
        let name = name.filter(|name| address.is_none() || !name.starts_with('/')).or(address);
        for name in name.map_or(DEFAULT_HOSTS.to_vec(), |name| vec![name]) {
            let mut host = shared.clone();
            host.host(name).port(port.map_or(Ok(DEFAULT_PORT), str::parse).ok()?);
            if let Some(address) = address {
                host.hostaddr(address.parse().ok()?);
            }
            // PostgreSQL has no TLS on a Unix socket, so libpq ignores `sslmode` there.
            if name.starts_with('/') {
                host.ssl_mode(SslMode::Disable);
            }
            hosts.push(host);
        }
    }
    Some(hosts)
}

/// The driver tells a primary from a standby by whether it can write.
fn session_attributes(wanted: Option<&str>) -> Result<TargetSessionAttrs, UrlError> {
    match wanted {
        None | Some("any" | "prefer-standby") => Ok(TargetSessionAttrs::Any),
        Some("read-write" | "primary") => Ok(TargetSessionAttrs::ReadWrite),
        Some("read-only" | "standby") => Ok(TargetSessionAttrs::ReadOnly),
        Some(_) => Err(UrlError::Malformed),
    }
}

fn security<'a>(
    mode: Option<&str>,
    roots: Option<&'a str>,
) -> Result<(SslMode, Trust<'a>), UrlError> {
    Ok(match (mode, roots) {
        (Some("verify-full"), None | Some("system")) | (None, Some("system")) => {
            (SslMode::Require, Trust::System)
        }
        (Some("verify-full"), Some(file)) => (SslMode::Require, Trust::Named(file)),
        (Some("disable"), _) => (SslMode::Disable, Trust::Anyone),
        // Anybody can get some certificate from a public authority.
        (Some("verify-ca"), None) | (_, Some("system")) => {
            return Err(UrlError::Roots("the system's serve only for verify-full".into()));
        }
        (Some("require" | "verify-ca"), Some(file)) => (SslMode::Require, Trust::Signed(file)),
        (Some("require"), None) => (SslMode::Require, Trust::Anyone),
        (None | Some("allow" | "prefer"), file) => {
            (SslMode::Prefer, file.map_or(Trust::Anyone, Trust::Signed))
        }
        (Some(_), _) => return Err(UrlError::SslMode),
    })
}

impl From<PostgresUrl> for Database {
    fn from(url: PostgresUrl) -> Database {
        Database::Postgres(url)
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.0.hosts[0];
        let host = match &config.get_hosts()[0] {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        let port = config.get_ports().first().unwrap_or(&DEFAULT_PORT);
        write!(formatter, "postgres://{host}:{port}/{}", config.get_dbname().unwrap_or_default())
    }
}

impl fmt::Debug for PostgresUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_and_ports_are_paired_as_libpq_pairs_them() {
        let hosts = |url: &str| {
            let mut parameters = Parameters::of_url(url).ok()?;
            parameters.fill_from(|name| (name == "PGHOST").then(|| "variable".to_owned()));
            let hosts = PostgresUrl::new(parameters).ok()?.hosts().into_iter().map(|host| {
                let Host::Tcp(name) = &host.get_hosts()[0] else { panic!("{url}") };
                format!("{name} {}", host.get_ports()[0])
            });
            Some(hosts.collect::<Vec<_>>().join(", "))
        };
        for (url, expected) in [
            ("postgres://u@a/db?port=7", Some("a 7")),
            ("postgres://a:6/db?host=b&port=7", Some("b 7")),
            ("postgres:///db?host=a,b", Some("a 5432, b 5432")),
            ("postgres:///db?host=a%2Cb&port=7", Some("a 7, b 7")),
            ("postgres://a,[::1]:7,[::2]", Some("a 5432, ::1 7, ::2 5432")),
            ("postgres:///db?hostaddr=127.0.0.1", Some("127.0.0.1 5432")),
            ("postgres://:7/db", Some("variable 7")),
            ("postgres://a?sslmode=&gssencmode=disable&options=-c%20a%3D'%5C", Some("a 5432")),
            ("postgres://a?gssencmode=require", None),
            ("postgres://a,b,c?port=6,7", None),
            ("postgres://a,b?hostaddr=127.0.0.1", None),
            ("postgres://a?port=65536", None),
            ("postgres://[::1", None),
        ] {
            assert_eq!(hosts(url).as_deref(), expected, "{url}");
        }
    }

    #[test]
    fn a_password_is_shown_neither_in_a_url_nor_in_its_refusal() {
        for (url, is_read) in [
            ("postgres://ana:hunter2@db:5433/cups?sslmode=require&connect_timeout=3", true),
            ("postgresql://ana:hunter2%40/?@db:5433/cups", true),
            ("postgres://db:5433/cups?user=ana&password=hunter2", true),
            ("postgres://ana:x@hunter2@db/cups", false),
            ("postgres://db:5433/cups?password=x@hunter2", false),
            ("postgres://db/cups?password=x&hunter2=1", false),
            ("postgres://ana:hunter2/cups", false),
            ("postgres://ana:hunter2@db/cups?sslmode=hunter2", false),
            ("postgres://ana:hunter2@db/cups?sslmode=verify-ca", false),
            ("mysql://ana:hunter2@db/cups", false),
        ] {
            match url.parse::<PostgresUrl>() {
                Ok(read) => assert!(is_read && format!("{read:?}") == "postgres://db:5433/cups"),
                Err(refusal) => assert!(!is_read && !refusal.to_string().contains("hunter2")),
            }
        }
    }
}
