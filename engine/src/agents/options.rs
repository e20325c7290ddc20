//! Reading and writing the options that several agents share.

use std::fmt::Display;
use std::time::Duration;

use crate::SpecError;
use crate::game::{one_of, quoted};
use crate::search::{Budget, FULL_DEPTH};
use crate::spec::Spec;

const MOST_NODES: u64 = 1_000_000_000_000;
const SHORTEST_TIME: Duration = Duration::from_millis(1);
const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) fn take_budget(spec: &mut Spec) -> Result<Budget, SpecError> {
    Ok(Budget {
        depth: spec.take_number("depth", 1..=FULL_DEPTH)?,
        time: take_time(spec)?,
        nodes: spec.take_number("nodes", 1..=MOST_NODES)?,
    })
}

fn take_time(spec: &mut Spec) -> Result<Option<Duration>, SpecError> {
    let Some(text) = spec.take_text("time")? else { return Ok(None) };
    match humantime::parse_duration(&text) {
        Ok(time) if (SHORTEST_TIME..=LONGEST_TIME).contains(&time) => Ok(Some(time)),
        _ => Err(spec.error(format!(
            "time must be from 1ms to 24h, with its unit, such as 700ms or 2s, not {}",
            quoted(&text)
        ))),
    }
}

pub(super) fn take_noise(spec: &mut Spec) -> Result<f64, SpecError> {
    Ok(spec.take_number("noise", 0.0..=1.0)?.unwrap_or(0.0))
}

/// The value that an option names. The first of `choices` is the default.
pub(super) fn take_choice<T: Copy>(
    spec: &mut Spec,
    key: &'static str,
    choices: &[(&str, T)],
) -> Result<T, SpecError> {
    let Some(text) = spec.take_text(key)? else { return Ok(choices[0].1) };
    choices.iter().find(|(name, _)| *name == text).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        spec.error(format!("{key} must be {}, not {}", one_of(&names), quoted(&text)))
    })
}

pub(super) fn write(key: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{key}={value}"))
}

pub(super) fn write_time(time: Option<Duration>) -> Option<String> {
    write("time", time.map(|time| humantime::format_duration(time).to_string().replace(' ', "")))
}

pub(super) fn write_noise(noise: f64) -> Option<String> {
    write("noise", (noise > 0.0).then_some(noise))
}

pub(super) fn write_choice<T: PartialEq>(
    key: &str,
    choices: &[(&str, T)],
    value: T,
) -> Option<String> {
    write(key, choices[1..].iter().find(|(_, other)| *other == value).map(|(name, _)| name))
}
