//! Fields that messages have gained since their release.
//!
//! A released type cannot gain a field, in bincode or in Rust. So a new field travels beside its
//! message, in [`Extras`]. In JSON it is written like any other field.

mod fields;
mod json;
mod path;

use std::ops::{Deref, DerefMut};

use schemars::{Schema, SchemaGenerator};

pub use fields::ExtraFields;
pub(crate) use fields::FIELDS;
pub(crate) use path::Frame;

/// A message, or a part of one, with its extra fields.
///
/// ```
/// use cupmachine_protocol::{ClientMessage, Extended, Request, Subprotocol};
///
/// let request = Request::GetMachine { offset: None, limit: Some(1) };
/// let asking = Extended::with(ClientMessage { id: 1, request }, |extras| extras.lesson = Some(3));
/// assert_eq!(
///     Subprotocol::JsonV1_1.encode(&asking),
///     br#"{"id":1,"request":{"get_machine":{"offset":null,"limit":1,"lesson":3}}}"#
/// );
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Extended<M> {
    pub message: M,
    pub extras: Extras,
}

impl<M> Extended<M> {
    /// A message with the extra fields that `fill` sets.
    pub fn with(message: M, fill: impl FnOnce(&mut ExtraFields)) -> Extended<M> {
        let mut extended = Extended::from(message);
        fill(&mut extended.extras);
        extended
    }

    /// Wraps or unwraps the message, and keeps its extra fields.
    pub fn map<N>(self, change: impl FnOnce(M) -> N) -> Extended<N> {
        Extended { message: change(self.message), extras: self.extras }
    }
}

impl<M> From<M> for Extended<M> {
    fn from(message: M) -> Extended<M> {
        Extended { message, extras: Extras::default() }
    }
}

/// Reads and writes like [`ExtraFields`], but is one null pointer until a field is written.
#[derive(Clone, Debug, Default)]
pub struct Extras(Option<Box<ExtraFields>>);

impl Extras {
    /// Whether no field is set.
    pub fn is_empty(&self) -> bool {
        self.0.as_deref().is_none_or(|fields| *fields == ExtraFields::NONE)
    }
}

impl Deref for Extras {
    type Target = ExtraFields;

    fn deref(&self) -> &ExtraFields {
        static NONE: ExtraFields = ExtraFields::NONE;
        self.0.as_deref().unwrap_or(&NONE)
    }
}

impl DerefMut for Extras {
    fn deref_mut(&mut self) -> &mut ExtraFields {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for Extras {
    fn eq(&self, other: &Extras) -> bool {
        **self == **other
    }
}

/// One entry of the table in `fields.rs`.
pub(crate) struct Field {
    pub name: &'static str,
    pub description: &'static str,
    /// The JSON objects that it may appear in, each as the keys that lead there from the frame.
    pub places: &'static [&'static [&'static str]],
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    is_set: fn(&ExtraFields) -> bool,
    write: fn(&ExtraFields, &mut Vec<u8>) -> serde_json::Result<()>,
    read: fn(&mut ExtraFields, serde_json::Value) -> serde_json::Result<()>,
}

/// Makes [`ExtraFields`] and [`FIELDS`] from entries of the form `name: Type => [places];`.
macro_rules! extra_fields {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty => [$($($key:ident).+),+ $(,)?];)+) => {
        /// Every extra field. Each belongs to the messages that it lists, and is `None` on others.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct ExtraFields {$(
            $(#[doc = $doc])+
            #[doc = concat!("\nIn", $(" `", stringify!($($key).+), "`",)+ ".")]
            pub $name: Option<$type>,
        )+}

        impl ExtraFields {
            pub(super) const NONE: ExtraFields = ExtraFields { $($name: None),+ };
        }

        pub(crate) const FIELDS: &[super::Field] = &[$(super::Field {
            name: stringify!($name),
            description: concat!($($doc),+),
            places: &[$(&[$(stringify!($key)),+]),+],
            schema: |generator| generator.subschema_for::<$type>(),
            is_set: |fields| fields.$name.is_some(),
            write: |fields, bytes| serde_json::to_writer(bytes, &fields.$name),
            read: |fields, value| serde_json::from_value(value).map(|read| fields.$name = read),
        }),+];
    };
}
use extra_fields;
