//! The store's SQL, run on a SQLite connection.

use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, ffi};

use crate::store::sql::{Params, Row, Sql, Value};
use crate::store::{StoreError, StoreResult};

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_extended_error_code() {
            Some(ffi::SQLITE_CONSTRAINT_UNIQUE | ffi::SQLITE_CONSTRAINT_PRIMARYKEY) => {
                StoreError::Conflict
            }
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: Params) -> StoreResult<()> {
        bound(self, sql, params)?.raw_execute()?;
        Ok(())
    }

    fn for_each_row(
        &self,
        sql: &str,
        params: Params,
        visit: &mut dyn FnMut(&dyn Row) -> StoreResult<()>,
    ) -> StoreResult<()> {
        let mut statement = bound(self, sql, params)?;
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }
}

impl Row for rusqlite::Row<'_> {
    fn value(&self, column: &str) -> StoreResult<Value<'_>> {
        Ok(match self.get_ref(column)? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Real(number) => Value::Real(number),
            ValueRef::Text(text) => Value::Text(
                str::from_utf8(text).map_err(|cause| StoreError::damaged("row", cause))?.into(),
            ),
            ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
        })
    }
}

pub fn bound<'a>(
    db: &'a Connection,
    sql: &str,
    params: Params,
) -> StoreResult<CachedStatement<'a>> {
    let mut statement = db.prepare_cached(sql)?;
    for index in 1..=statement.parameter_count() {
        // To SQLite `$2` is a name, whose index depends on where in the statement it first appears.
        let number =
            statement.parameter_name(index).and_then(|name| name[1..].parse::<usize>().ok());
        let param = number.and_then(|number| params.get(number - 1));
        let param = param.ok_or(rusqlite::Error::InvalidParameterCount(params.len(), index))?;
        let value = param.value();
        let value = match &value {
            Value::Null => ValueRef::Null,
            Value::Integer(number) => ValueRef::Integer(*number),
            Value::Real(number) => ValueRef::Real(*number),
            Value::Text(text) => ValueRef::Text(text.as_bytes()),
            Value::Bytes(bytes) => ValueRef::Blob(bytes),
            Value::List(_) => return Err(StoreError::Failed("SQLite takes no list".into())),
        };
        statement.raw_bind_parameter(index, value)?;
    }
    Ok(statement)
}
