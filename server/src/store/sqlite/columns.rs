//! Values that do not fit a column as they are.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Error, Result, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::Subject;

/// A value kept as JSON text.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        text.map(ToSqlOutput::from).map_err(|error| Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Json<T>> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

/// A number from a client, which may be too large for SQLite.
pub fn clamped(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// The columns `kind` and `subject`.
pub fn subject_columns(subject: &Subject) -> (&'static str, String) {
    match subject {
        Subject::Visitor(id) => ("visitor", id.to_string()),
        Subject::Agent(spec) => ("agent", spec.clone()),
        Subject::Machine(room) => ("machine", room.to_string()),
    }
}

pub fn subject(kind: &str, subject: String) -> Subject {
    match (kind, subject.parse()) {
        ("visitor", Ok(id)) => Subject::Visitor(id),
        ("machine", Ok(room)) => Subject::Machine(room),
        _ => Subject::Agent(subject),
    }
}
