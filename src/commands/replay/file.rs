//! Reads the JSON values of a file: one a line, spread over lines, or in an array.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde_json::{Deserializer, Value};

const MAX_BYTES: u64 = 1 << 30;

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("it is larger than 1 GiB; split it"));
    }
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    // Windows PowerShell writes UTF-16 when it redirects output.
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Each value with the line it starts on. After bad JSON, reading goes on at the next record.
pub fn values(text: &str) -> impl Iterator<Item = (usize, Result<Value, String>)> {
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
    loop {
        text =
            text.trim_start_matches(|c: char| c.is_whitespace() || "[,]\u{feff}\u{1a}".contains(c));
        if !["#", "//", "```"].iter().any(|remark| text.starts_with(remark)) {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, after)| after);
    }
}

fn not_json(error: &serde_json::Error) -> String {
    let full = error.to_string();
    let cause = full.split(" at line ").next().unwrap_or_default();
    format!("not JSON ({cause}); {}", super::record::EXAMPLE)
}
