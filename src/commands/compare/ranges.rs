//! Lists with ranges in them, such as `1-6,8` and `2-4x1-3`.

use std::ops::RangeInclusive;

use cupmachine_engine::{AnyGame, tidy_spec};

use crate::failure::bad_input;
use crate::game_spec;

/// No size or depth goes beyond this.
pub const HIGHEST: u32 = 1024;

fn range(text: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let (low, high) = (low.parse().ok()?, high.parse().ok()?);
    (1 <= low && low <= high && high <= HIGHEST).then_some(low..=high)
}

/// `None` stands for `full`.
pub fn depths(list: &str) -> anyhow::Result<Vec<Option<u32>>> {
    let mut depths = Vec::new();
    for part in tidy_spec(list).split(',') {
        match range(part) {
            Some(range) => depths.extend(range.map(Some)),
            None if part == "full" => depths.push(None),
            None => {
                return Err(bad_input(format!(
                    "'{part}' is not a depth; list numbers from 1 to {HIGHEST}, ranges and full, as in 1-6,8,full"
                )));
            }
        }
    }
    Ok(depths)
}

/// The games of a spec whose size may hold ranges, smallest first.
pub fn games(typed: &str) -> anyhow::Result<Vec<AnyGame>> {
    if game_spec::is_file(typed) {
        return Ok(vec![game_spec::read(typed)?]);
    }
    let spec = tidy_spec(typed);
    let (name, rest) = spec.split_once(':').unwrap_or((&spec, ""));
    let (size, options) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
    let ranges: Option<Vec<_>> = size.split('x').map(range).collect();
    let sized = |size: String| Ok(format!("{name}:{size}{options}").parse()?);
    match ranges.as_deref() {
        Some([only]) => only.clone().map(|size| sized(size.to_string())).collect(),
        Some([first, second]) => {
            let sizes = first.clone().flat_map(|a| second.clone().map(move |b| format!("{a}x{b}")));
            sizes.map(sized).collect()
        }
        _ => Ok(vec![spec.parse()?]),
    }
}
