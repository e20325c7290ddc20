//! Reads the JSON values of a file: one a line, spread over lines, or in an array.

use serde_json::{Deserializer, Value};

use super::past_remarks;

/// Each value with the line it starts on. After bad JSON, reading goes on at the next record.
pub(super) fn values(text: &str) -> impl Iterator<Item = (usize, Result<Value, String>)> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let start = rest.len() - next_value(rest).len();
        let first_line = line + rest[..start].matches('\n').count();
        let mut stream = Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let value = stream.next()?;
        let end = match value {
            Ok(_) => start + stream.byte_offset(),
            Err(_) => rest[start..].find("\n{").map_or(rest.len(), |next| start + next),
        };
        line += rest[..end].matches('\n').count();
        rest = &rest[end..];
        Some((first_line, value.map_err(|error| not_json(&error))))
    })
}

/// `text` from its next value on, past the marks of an array, comments and Markdown fences.
fn next_value(mut text: &str) -> &str {
    while let Some(rest) = past_remarks(text).strip_prefix(['[', ',', ']']) {
        text = rest;
    }
    past_remarks(text)
}

fn not_json(error: &serde_json::Error) -> String {
    let full = error.to_string();
    let cause = full.split(" at line ").next().unwrap_or_default();
    format!("not JSON ({cause}); {}", super::record::EXAMPLE)
}
