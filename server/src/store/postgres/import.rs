//! Filling an empty database from a SQLite file, table by table.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::session::Session;
use super::{Postgres, PostgresUrl, schema};
use crate::store::sql::{Row, Sql, ToValue, Value};
use crate::store::{OpenError, Store, StoreError, StoreResult};

const BYTES_IN_A_STATEMENT: usize = 4 << 20;
const BYTES_BESIDE_A_VALUE: usize = 32;

struct Column {
    name: String,
    kind: String,
}

/// Stands for a table's rows, in whatever order they come.
#[derive(Debug, Default, PartialEq, Eq)]
struct Fingerprint {
    rows: u64,
    sum_of_hashes: u128,
}

impl Postgres {
    /// Copies all of `source` in one transaction, which commits only if every row reads back the
    /// same. Gives the number of rows, or `None` if there already are rooms or visitors.
    pub fn import(url: &PostgresUrl, source: &Store) -> Result<Option<u64>, OpenError> {
        let store = Postgres::new(url, Duration::ZERO)?;
        let imported = store.transaction(&store.writer, |target| match schema::migrate(target)? {
            Ok(()) => {
                let busy =
                    Vec::from_iter(source.busy_rooms()?.into_iter().map(|row| row.definition.name));
                source.read_together(|source| copy_all(source, target, &busy)).map(Ok)
            }
            Err(failure) => Ok(Err(failure)),
        });
        imported.unwrap_or_else(|error| Err(error.into())).map_err(|why| why.at(url.clone()))
    }
}

fn copy_all(
    source: &dyn Sql,
    session: &Session,
    busy_rooms: &[String],
) -> StoreResult<Option<u64>> {
    let target: &dyn Sql = session;
    let anything = "SELECT FROM rooms UNION ALL SELECT FROM visitors LIMIT 1";
    if target.one(anything, &[], |_| Ok(()))?.is_some() {
        return Ok(None);
    }
    let mut rows = 0;
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    for table in &source.all(tables, &[], |row| row.get::<String>("name"))? {
        let columns = columns(target, table)?;
        let sent = copy(source, target, table, &columns)?;
        if read_back(target, table, &columns)? != sent {
            return Err(StoreError::Failed(format!(
                "the copy of {table} differs, so none was kept"
            )));
        }
        rows += sent.rows;
    }
    let sql = "INSERT INTO leases (name) SELECT unnest($1::text[])";
    target.run(sql, &[&busy_rooms.to_vec()])?;
    // A new room must not get the id of a deleted one whose rows are still there.
    session.run_script(
        "SELECT setval(pg_get_serial_sequence('rooms', 'id'), max(id))
         FROM (SELECT id FROM rooms UNION ALL SELECT id FROM cleanups WHERE kind = 'room') AS used;
         ANALYZE rooms, visitors, ratings, games, game_visitors, lessons",
    )?;
    Ok(Some(rows))
}

fn columns(target: &dyn Sql, table: &str) -> StoreResult<Vec<Column>> {
    let sql = "SELECT attname::text AS name, atttypid::regtype::text AS kind FROM pg_attribute
               WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped
               ORDER BY attnum";
    target.all(sql, &[&table], |row| Ok(Column { name: row.get("name")?, kind: row.get("kind")? }))
}

fn copy(
    source: &dyn Sql,
    target: &dyn Sql,
    table: &str,
    columns: &[Column],
) -> StoreResult<Fingerprint> {
    let lists =
        columns.iter().zip(1..).map(|(column, number)| format!("${number}::{}[]", column.kind));
    let lists = lists.collect::<Vec<_>>().join(", ");
    let insert = format!("INSERT INTO {table} SELECT * FROM unnest({lists})");
    let send = |gathered: &mut Vec<Vec<Value>>| {
        let lists: Vec<Vec<Value>> = gathered.iter_mut().map(std::mem::take).collect();
        let params: Vec<&dyn ToValue> = lists.iter().map(|list| list as _).collect();
        // As a query, so that it is sent now and not kept.
        target.all(&insert, &params, |_| Ok(())).map(drop)
    };
    let (mut sent, mut gathered, mut bytes) =
        (Fingerprint::default(), vec![Vec::new(); columns.len()], 0);
    source.for_each_row(&format!("SELECT * FROM {table}"), &[], &mut |row| {
        bytes += sent.add(row, columns)?;
        for (list, column) in gathered.iter_mut().zip(columns) {
            list.push(row.value(&column.name)?.into_owned());
        }
        if bytes >= BYTES_IN_A_STATEMENT {
            bytes = 0;
            send(&mut gathered)?;
        }
        Ok(())
    })?;
    send(&mut gathered).map(|()| sent)
}

fn read_back(target: &dyn Sql, table: &str, columns: &[Column]) -> StoreResult<Fingerprint> {
    let page = if table.ends_with("machines") { 4 } else { 5000 };
    let mut found = Fingerprint::default();
    target.all(
        &format!("DECLARE all_{table} CURSOR FOR SELECT * FROM {table}"),
        &[],
        |_| Ok(()),
    )?;
    let fetch = format!("FETCH {page} FROM all_{table}");
    while !target.all(&fetch, &[], |row| found.add(row, columns))?.is_empty() {}
    target.run(&format!("CLOSE all_{table}"), &[]).map(|()| found)
}

impl Fingerprint {
    /// Gives about how much memory the row takes.
    fn add(&mut self, row: &dyn Row, columns: &[Column]) -> StoreResult<usize> {
        let (mut hash, mut size) = (Sha256::new(), 0);
        let mut absorb = |kind: u8, bytes: &[u8]| {
            hash.update([kind]);
            hash.update(bytes.len().to_le_bytes());
            hash.update(bytes);
            size += BYTES_BESIDE_A_VALUE + bytes.len();
        };
        for column in columns {
            match row.value(&column.name)? {
                Value::Null | Value::List(_) => absorb(0, &[]),
                Value::Integer(number) => absorb(1, &number.to_le_bytes()),
                Value::Real(number) => absorb(2, &number.to_le_bytes()),
                Value::Text(text) => absorb(3, text.as_bytes()),
                Value::Bytes(bytes) => absorb(4, &bytes),
            }
        }
        let hash = hash.finalize().iter().fold(0, |low, byte| low << 8 | u128::from(*byte));
        (self.rows, self.sum_of_hashes) = (self.rows + 1, self.sum_of_hashes.wrapping_add(hash));
        Ok(size)
    }
}
