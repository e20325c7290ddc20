//! The store's values and errors, as PostgreSQL's driver has them.

use std::error::Error;

use bytes::BytesMut;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::store::sql::{Row, Value};
use crate::store::{StoreError, StoreResult};

/// What `check_lease` raises.
const LEASE_LOST: &str = "CM001";

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

impl ToSql for Value<'_> {
    fn to_sql(&self, column: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Value::Null => Ok(IsNull::Yes),
            Value::Integer(flag) if *column == Type::BOOL => (*flag != 0).to_sql(column, out),
            Value::Integer(number) => number.to_sql_checked(column, out),
            Value::Real(number) => number.to_sql_checked(column, out),
            // Text cannot hold NUL here. The next character sorts the same, and no name has either.
            Value::Text(text) if text.contains('\0') => {
                text.replace('\0', "\u{1}").to_sql_checked(column, out)
            }
            Value::Text(text) => text.to_sql_checked(column, out),
            Value::Bytes(bytes) => bytes.to_sql_checked(column, out),
            Value::List(values) => values.to_sql_checked(column, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Value<'a> {
    fn from_sql(column: &Type, raw: &'a [u8]) -> Converted<Value<'a>> {
        Ok(match *column {
            Type::BOOL => Value::Integer(bool::from_sql(column, raw)?.into()),
            Type::INT8 => Value::Integer(i64::from_sql(column, raw)?),
            Type::FLOAT8 => Value::Real(f64::from_sql(column, raw)?),
            Type::BYTEA => Value::Bytes(raw.into()),
            _ => Value::Text(str::from_utf8(raw)?.into()),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Value<'a>> {
        Ok(Value::Null)
    }

    fn accepts(column: &Type) -> bool {
        [Type::BOOL, Type::INT8, Type::FLOAT8, Type::BYTEA, Type::TEXT].contains(column)
    }
}

impl Row for tokio_postgres::Row {
    fn value(&self, column: &str) -> StoreResult<Value<'_>> {
        Ok(self.try_get(column)?)
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> StoreError {
        match (error.as_db_error(), error.source()) {
            (Some(said), _) if *said.code() == SqlState::UNIQUE_VIOLATION => StoreError::Conflict,
            (Some(said), _) if said.code().code() == LEASE_LOST => StoreError::LeaseLost,
            // Without its detail, which may quote a row.
            (Some(said), _) => StoreError::Failed(said.message().to_owned()),
            (None, Some(cause)) => StoreError::Failed(format!("{error}: {cause}")),
            (None, None) => StoreError::Failed(error.to_string()),
        }
    }
}
