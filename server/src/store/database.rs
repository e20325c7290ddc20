//! Which database, and why one may be refused.

use std::fmt;
use std::path::PathBuf;

use super::PostgresUrl;

/// Where a server keeps its data. It is never shown with a password.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Database {
    /// A file for one server. It is made if it is missing.
    Sqlite(PathBuf),
    /// A database that any number of nodes share. Its tables are made if they are missing.
    Postgres(PostgresUrl),
}

impl<P: Into<PathBuf>> From<P> for Database {
    fn from(path: P) -> Database {
        Database::Sqlite(path.into())
    }
}

impl fmt::Display for Database {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Database::Sqlite(path) => path.display().fmt(formatter),
            Database::Postgres(url) => url.fmt(formatter),
        }
    }
}

/// Why a database could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Another server has it.
    #[error(
        "the database {0} is in use by another cupmachine server; stop that one, or name another file with --db"
    )]
    InUse(Database),
    /// It holds something else.
    #[error("{0} is not a cupmachine database and was left untouched; name another with --db")]
    Foreign(Database),
    /// A later release wrote it.
    #[error(
        "the database {0} was written by a newer cupmachine and was left untouched; upgrade this one"
    )]
    Newer(Database),
    /// Its tables must be migrated, and nodes of an earlier release are using them.
    #[error(
        "the database {0} is in use by nodes of an older cupmachine and was left untouched; stop them all, then start this one"
    )]
    OlderNodes(Database),
    /// A pooler in front of it shares sessions between connections.
    #[error(
        "the database {0} is behind a pooler that shares sessions between transactions; set its pool_mode to session, or connect to PostgreSQL itself"
    )]
    Pooled(Database),
    /// Its pages do not fit together.
    #[error("the database {0} is damaged ({1}); restore a backup")]
    Damaged(Database, String),
    /// It cannot be read or written.
    #[error("cannot open the database {0} ({1}); check {advice}, or name another with --db", advice = .0.what_to_check())]
    Unusable(Database, String),
}

impl Database {
    fn what_to_check(&self) -> &'static str {
        match self {
            Database::Sqlite(_) => "the path, its permissions and the free space",
            Database::Postgres(_) => "the URL, the password and that PostgreSQL is running",
        }
    }
}

/// An [`OpenError`] that does not yet name its database.
pub(super) enum OpenFailure {
    InUse,
    Foreign,
    Newer,
    OlderNodes,
    Failed(String),
}

impl<E: std::error::Error> From<E> for OpenFailure {
    fn from(error: E) -> OpenFailure {
        OpenFailure::Failed(error.to_string())
    }
}

impl OpenFailure {
    pub fn at(self, database: impl Into<Database>) -> OpenError {
        match self {
            OpenFailure::InUse => OpenError::InUse(database.into()),
            OpenFailure::Foreign => OpenError::Foreign(database.into()),
            OpenFailure::Newer => OpenError::Newer(database.into()),
            OpenFailure::OlderNodes => OpenError::OlderNodes(database.into()),
            OpenFailure::Failed(cause) => OpenError::Unusable(database.into(), cause),
        }
    }
}
