use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::extras::FIELDS;
use crate::{ClientMessage, ServerMessage};

/// The JSON Schema of one frame in either direction, generated from the types.
///
/// `#/$defs/ClientMessage` and `#/$defs/ServerMessage` are the two directions alone. An extra
/// field is marked `"x-extra": true`, and is left out of a frame rather than null.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12();
    let dialect = settings.meta_schema.clone();
    let mut generator = settings.into_generator();
    let directions =
        [generator.subschema_for::<ClientMessage>(), generator.subschema_for::<ServerMessage>()];
    let extras: Vec<_> = FIELDS.iter().map(|field| (field.schema)(&mut generator)).collect();
    let mut whole = json!({
        "$schema": dialect,
        "title": "A frame of cupmachine.v1.json",
        "anyOf": directions,
        "$defs": generator.take_definitions(true),
    });
    for (field, mut extra) in FIELDS.iter().zip(extras) {
        extra.insert("description".to_owned(), field.description.trim().into());
        extra.insert("x-extra".to_owned(), true.into());
        for place in field.places {
            let object = object_at(&whole, place, field.name)
                .and_then(|pointer| whole.pointer_mut(&pointer))
                .unwrap_or_else(|| panic!("{place:?} is no message, or has a `{}`", field.name));
            object["properties"][field.name] = extra.clone().into();
        }
    }
    whole
}

/// A pointer to the schema of the object that these keys lead to, if it can gain the field `name`.
fn object_at(whole: &Value, keys: &[&str], name: &str) -> Option<String> {
    let pointer = keys.iter().try_fold(String::new(), |at, key| property(whole, &at, key))?;
    let is_free = property(whole, &pointer, name).is_none()
        && forms(whole, &pointer)
            .iter()
            .all(|form| whole.pointer(&format!("{form}/oneOf")).is_none());
    is_free.then_some(pointer)
}

/// A pointer to the schema of `key`, in whichever form of the schema at `pointer` has it.
fn property(whole: &Value, pointer: &str, key: &str) -> Option<String> {
    let mut candidates =
        forms(whole, pointer).into_iter().map(|at| format!("{at}/properties/{key}"));
    candidates.find(|candidate| whole.pointer(candidate).is_some())
}

/// Pointers to a schema, to what it refers to, and to each of its alternatives.
fn forms(whole: &Value, pointer: &str) -> Vec<String> {
    let schema = whole.pointer(pointer).unwrap_or(&Value::Null);
    let referred = schema["$ref"].as_str().map(|target| target.trim_start_matches('#').to_owned());
    let alternatives = ["anyOf", "oneOf"].into_iter().flat_map(|list| {
        (0..schema[list].as_array().map_or(0, Vec::len))
            .map(move |i| format!("{pointer}/{list}/{i}"))
    });
    let inner = referred.into_iter().chain(alternatives).flat_map(|inner| forms(whole, &inner));
    [pointer.to_owned()].into_iter().chain(inner).collect()
}
