//! Values on their way into and out of a column.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::common::{MatchId, RoomId, TableId, VisitorId};
use crate::store::{NoLesson, SecretHash, StoreError, StoreResult, Subject};

/// What a column can hold in every database.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
    /// For PostgreSQL alone, where one statement for many rows is much the cheaper.
    List(Vec<Value<'a>>),
}

impl Value<'_> {
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Value::Null => Value::Null,
            Value::Integer(number) => Value::Integer(number),
            Value::Real(number) => Value::Real(number),
            Value::Text(text) => Value::Text(text.into_owned().into()),
            Value::Bytes(bytes) => Value::Bytes(bytes.into_owned().into()),
            Value::List(values) => Value::List(values.into_iter().map(Value::into_owned).collect()),
        }
    }
}

pub trait ToValue {
    fn value(&self) -> Value<'_>;
}

pub trait FromValue: Sized {
    /// `None` if the column holds something else.
    fn from_value(value: Value<'_>) -> Option<Self>;
}

/// A value kept as JSON text.
pub struct Json<T>(pub T);

/// One row of an answer.
pub trait Row {
    fn value(&self, column: &str) -> StoreResult<Value<'_>>;
}

impl dyn Row + '_ {
    pub fn get<T: FromValue>(&self, column: &str) -> StoreResult<T> {
        T::from_value(self.value(column)?)
            .ok_or_else(|| StoreError::damaged("row", format!("its {column} cannot be read")))
    }

    pub fn json<T: DeserializeOwned>(&self, column: &str) -> StoreResult<T> {
        self.get(column).map(|Json(value)| value)
    }
}

/// The columns `kind` and `subject`.
pub fn subject_columns(subject: &Subject) -> (&'static str, String) {
    match subject {
        Subject::Visitor(id) => ("visitor", id.to_string()),
        Subject::Agent(spec) => ("agent", spec.clone()),
        Subject::Machine(room) => ("machine", room.to_string()),
    }
}

/// A number from a client may be too large, and then means "past the last".
fn integer(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl ToValue for $integer {
            fn value(&self) -> Value<'_> {
                Value::Integer(integer(*self))
            }
        }

        impl FromValue for $integer {
            fn from_value(value: Value<'_>) -> Option<$integer> {
                let Value::Integer(number) = value else { return None };
                number.try_into().ok()
            }
        }
    )*};
}

integers!(i64, u32, u64, usize);

/// Both directions for a type that is one kind of value.
macro_rules! conversions {
    ($($type:ty: $kind:ident, |$own:ident| $stored:expr, |$found:ident| $read:expr;)*) => {$(
        impl ToValue for $type {
            fn value(&self) -> Value<'_> {
                let $own = self;
                Value::$kind($stored)
            }
        }

        impl FromValue for $type {
            fn from_value(value: Value<'_>) -> Option<$type> {
                let Value::$kind($found) = value else { return None };
                $read
            }
        }
    )*};
}

conversions! {
    bool: Integer, |flag| (*flag).into(), |number| Some(number != 0);
    RoomId: Integer, |id| integer(id.0), |number| number.try_into().ok().map(RoomId);
    TableId: Integer, |id| integer(id.0), |number| number.try_into().ok().map(TableId);
    MatchId: Integer, |id| integer(id.0), |number| number.try_into().ok().map(MatchId);
    VisitorId: Integer, |id| integer(id.0), |number| number.try_into().ok().map(VisitorId);
    NoLesson: Text, |reason| <&str>::from(reason).into(), |text| text.parse().ok();
    f64: Real, |number| *number, |number| Some(number);
    String: Text, |text| text.into(), |text| Some(text.into_owned());
    Vec<u8>: Bytes, |bytes| bytes.into(), |bytes| Some(bytes.into_owned());
    SecretHash: Bytes, |hash| hash.into(), |bytes| bytes[..].try_into().ok();
}

impl ToValue for str {
    fn value(&self) -> Value<'_> {
        Value::Text(self.into())
    }
}

impl ToValue for Value<'_> {
    fn value(&self) -> Value<'_> {
        self.clone()
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn value(&self) -> Value<'_> {
        T::value(self)
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::value).collect())
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'_>) -> Option<Option<T>> {
        match value {
            Value::Null => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

impl<T: Serialize> ToValue for Json<T> {
    fn value(&self) -> Value<'_> {
        let text = serde_json::to_string(&self.0);
        Value::Text(text.expect("stored types hold nothing that cannot be written").into())
    }
}

impl<T: DeserializeOwned> FromValue for Json<T> {
    fn from_value(value: Value<'_>) -> Option<Json<T>> {
        let Value::Text(text) = value else { return None };
        serde_json::from_str(&text).ok().map(Json)
    }
}
