//! A `postgres://` URL, read as libpq reads it and shown without its password.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Trust};
use crate::store::Database;

const DEFAULT_PORT: u16 = 5432;

/// How to reach a PostgreSQL database.
#[derive(Clone)]
pub struct PostgresUrl(Arc<Parts>);

struct Parts {
    config: Config,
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

    /// Without a password in the URL, `PGPASSWORD` is used.
    fn from_str(url: &str) -> Result<PostgresUrl, UrlError> {
        let (_, rest) = url.split_once("://").ok_or(UrlError::Malformed)?;
        let (credentials, place) = rest.split_once('@').unwrap_or(("", rest));
        // With a stray @, part of a password would be taken for a name, and so be shown.
        let user = credentials.split(':').next().unwrap_or_default();
        if place.contains('@') || user.contains(['/', '?']) || credentials.contains("password=") {
            return Err(UrlError::Malformed);
        }
        let query = place.split_once('?').map_or("", |(_, query)| query);
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match form_urlencoded::parse(pair.replace('+', "%2B").as_bytes()).next() {
                Some((name, value)) if name == "sslmode" => mode = Some(value.into_owned()),
                Some((name, value)) if name == "sslrootcert" => roots = Some(value.into_owned()),
                _ => others.push(pair),
            }
        }
        let rest = format!("{}{}", &url[..url.len() - query.len()], others.join("&"));
        let mut config: Config = rest.parse().map_err(|_| UrlError::Malformed)?;
        if config.get_hosts().is_empty() {
            return Err(UrlError::Malformed);
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let (ssl_mode, trust) = security(mode.as_deref(), roots.as_deref())?;
        config.ssl_mode(ssl_mode);
        Ok(PostgresUrl(Arc::new(Parts { config, tls: tls::connector(trust)? })))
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

impl PostgresUrl {
    pub(super) fn parts(&self) -> (Config, MakeRustlsConnect) {
        (self.0.config.clone(), self.0.tls.clone())
    }
}

impl From<PostgresUrl> for Database {
    fn from(url: PostgresUrl) -> Database {
        Database::Postgres(url)
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.0.config;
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
