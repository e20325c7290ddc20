//! Making and migrating the tables, and refusing a database that is not ours to change.

use super::Checked;
use super::session::Session;
use crate::store::StoreResult;
use crate::store::database::OpenFailure;
use crate::store::sql::Sql;

/// Each entry takes the schema from the version of its index to the next.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

/// Spells "cups". Nodes that start together take turns by it.
pub const LOCK: i64 = 0x6375_7073;

/// Must be called in a transaction. It has changed nothing if it refuses.
pub fn migrate(db: &Session) -> Checked<()> {
    db.run("SELECT pg_advisory_xact_lock($1)", &[&LOCK])?;
    let version = match version(db)? {
        Ok(version) => version,
        Err(failure) => return Ok(Err(failure)),
    };
    if version == 0 {
        db.run_script("CREATE TABLE cupmachine (version bigint NOT NULL, secret text NOT NULL)")?;
        db.run("INSERT INTO cupmachine VALUES (0, $1)", &[&crate::common::secrets::new_secret()])?;
    } else if version < MIGRATIONS.len() && has_nodes(db)? {
        return Ok(Err(OpenFailure::OlderNodes));
    }
    for (migration, reached) in MIGRATIONS[version..].iter().zip(version + 1..) {
        db.run_script(migration)?;
        db.run("UPDATE cupmachine SET version = $1", &[&reached])?;
    }
    Ok(Ok(()))
}

pub fn check_current(db: &dyn Sql) -> Checked<()> {
    Ok(version(db)?.and_then(|version| match version {
        0 => Err(OpenFailure::Foreign),
        _ if version == MIGRATIONS.len() => Ok(()),
        _ => Err(OpenFailure::Failed("its tables are older; serve it once to migrate them".into())),
    }))
}

fn has_nodes(db: &dyn Sql) -> StoreResult<bool> {
    Ok(db.one("SELECT FROM nodes WHERE expires > now() LIMIT 1", &[], |_| Ok(()))?.is_some())
}

/// 0 for a schema with no tables.
fn version(db: &dyn Sql) -> Checked<usize> {
    let sql = "SELECT count(*) AS tables, count(*) FILTER (WHERE tablename = 'cupmachine') AS ours,
                   current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII') AS holds_any_text
               FROM pg_tables WHERE schemaname = current_schema()";
    let found: Option<(u64, bool, bool)> = db.one(sql, &[], |row| {
        Ok((row.get("tables")?, row.get("ours")?, row.get("holds_any_text")?))
    })?;
    let stored = || db.one("SELECT version FROM cupmachine", &[], |row| row.get("version"));
    Ok(match found {
        Some((_, _, false)) => Err(OpenFailure::Failed("its encoding is not UTF8".into())),
        Some((0, _, _)) => Ok(0),
        Some((_, true, _)) => match stored()? {
            Some(version) if version > MIGRATIONS.len() => Err(OpenFailure::Newer),
            Some(version @ 1..) => Ok(version),
            _ => Err(OpenFailure::Foreign),
        },
        _ => Err(OpenFailure::Foreign),
    })
}
