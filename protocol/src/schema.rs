use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{ClientMessage, ServerMessage};

/// The JSON Schema of one frame in either direction, generated from the types.
///
/// `#/$defs/ClientMessage` and `#/$defs/ServerMessage` are the two directions alone.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12();
    let dialect = settings.meta_schema.clone();
    let mut generator = settings.into_generator();
    let directions =
        [generator.subschema_for::<ClientMessage>(), generator.subschema_for::<ServerMessage>()];
    json!({
        "$schema": dialect,
        "title": "A frame of cupmachine.v1.json",
        "anyOf": directions,
        "$defs": generator.take_definitions(true),
    })
}
