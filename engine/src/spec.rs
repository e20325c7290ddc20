//! The syntax that games, agents and rules share: `name[:size][,option...]`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::game::{one_of, quoted};

const MAX_SPEC_BYTES: usize = 400;

/// Why a spec was refused, and what would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub(crate) String);

/// A spec as typed, without its capitals and spaces.
pub fn tidy_spec(typed: &str) -> String {
    typed
        .chars()
        .filter(|c| !c.is_whitespace() && *c != '\u{feff}')
        .collect::<String>()
        .to_lowercase()
}

/// A spec being read. Each option is taken once, and [`Spec::finish`] refuses any that is left.
#[derive(Debug)]
pub(crate) struct Spec {
    name: String,
    size: Option<String>,
    options: Vec<(String, Option<String>)>,
    offered: Vec<&'static str>,
    is_loose: bool,
}

impl Spec {
    pub fn parse(typed: &str) -> Result<Spec, SpecError> {
        let text = tidy_spec(typed);
        if text.len() > MAX_SPEC_BYTES {
            let shown = quoted(&text);
            return Err(SpecError(format!(
                "{shown} is too long; a spec has at most {MAX_SPEC_BYTES} bytes"
            )));
        }
        let (name, rest) = text.split_once([':', ',']).unwrap_or((&text, ""));
        let mut parts = rest.split(',').filter(|part| !part.is_empty()).peekable();
        let size = parts.next_if(|part| part.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
        let options = parts.map(|part| match part.split_once('=') {
            Some((key, value)) => (key.to_owned(), Some(value.to_owned())),
            None => (part.to_owned(), None),
        });
        Ok(Spec {
            name: name.to_owned(),
            size: size.map(str::to_owned),
            options: options.collect(),
            offered: Vec::new(),
            is_loose: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Puts the usual name in place of an alias.
    pub fn known_as(&mut self, name: &str) -> &mut Spec {
        self.is_loose |= self.name != name;
        name.clone_into(&mut self.name);
        self
    }

    /// Whether it had an alias, or a list that was not in rising order with slashes alone.
    pub fn is_loose(&self) -> bool {
        self.is_loose
    }

    /// The error for a name that is none of `known`. `kind` is `game`, `agent` or `rule`.
    pub fn unknown(&self, kind: &str, known: &[&str]) -> SpecError {
        SpecError(format!("there is no {kind} {}; choose {}", quoted(&self.name), one_of(known)))
    }

    pub fn error(&self, problem: impl Display) -> SpecError {
        SpecError(format!("{}: {problem}", self.name))
    }

    pub fn take_size(&mut self) -> Option<String> {
        self.size.take()
    }

    pub fn take_flag(&mut self, key: &'static str) -> Result<bool, SpecError> {
        match self.take(key)? {
            Some(Some(_)) => Err(self.error(format!("{key} takes no value; write just '{key}'"))),
            found => Ok(found.is_some()),
        }
    }

    pub fn take_text(&mut self, key: &'static str) -> Result<Option<String>, SpecError> {
        match self.take(key)? {
            Some(None) => Err(self.error(format!("{key} needs a value; write '{key}=...'"))),
            found => Ok(found.flatten()),
        }
    }

    /// The numbers of an option such as `take=1/2/3`, `take=1,2,3` or `take=1-3`.
    pub fn take_list(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u8>,
    ) -> Result<Option<Vec<u8>>, SpecError> {
        let place = self.options.iter().position(|(given, _)| given == key);
        let Some((text, place)) = self.take_text(key)?.zip(place) else { return Ok(None) };
        self.list(&format!("each part of {key}=1/2/3"), text, place, range).map(Some)
    }

    /// The numbers of a size such as `1/3/5`, in the forms of [`Spec::take_list`].
    pub fn take_sizes(
        &mut self,
        what: &str,
        range: RangeInclusive<u8>,
    ) -> Result<Option<Vec<u8>>, SpecError> {
        self.take_size().map(|text| self.list(what, text, 0, range)).transpose()
    }

    /// Commas have split the rest of the list into options, from `place` on.
    fn list(
        &mut self,
        what: &str,
        mut text: String,
        place: usize,
        range: RangeInclusive<u8>,
    ) -> Result<Vec<u8>, SpecError> {
        let is_number = |(part, value): &(String, Option<String>)| {
            value.is_none() && part.starts_with(|c: char| c.is_ascii_digit())
        };
        while self.options.get(place).is_some_and(is_number) {
            text = format!("{text}/{}", self.options.remove(place).0);
            self.is_loose = true;
        }
        let mut numbers = Vec::new();
        for part in text.replace("..", "-").replace('–', "-").split('/') {
            let ends = part.split_once('-').filter(|(from, _)| !from.is_empty());
            self.is_loose |= ends.is_some();
            let (from, to) = ends.unwrap_or((part, part));
            let (from, to) =
                (self.number(what, from, range.clone())?, self.number(what, to, range.clone())?);
            numbers.extend(from.min(to)..=from.max(to));
        }
        self.is_loose |= !numbers.is_sorted_by(|a, b| a < b);
        Ok(numbers)
    }

    pub fn take_number<N>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<N>,
    ) -> Result<Option<N>, SpecError>
    where
        N: FromStr + PartialOrd + Display,
    {
        self.take_text(key)?.map(|text| self.number(key, &text, range)).transpose()
    }

    /// Reads `text` as a number in `range`; `what` names it in the error.
    pub fn number<N>(
        &self,
        what: &str,
        text: &str,
        range: RangeInclusive<N>,
    ) -> Result<N, SpecError>
    where
        N: FromStr + PartialOrd + Display,
    {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            self.error(format!(
                "{what} must be a number from {low} to {high}, not {}",
                quoted(text)
            ))
        })
    }

    pub fn finish(self) -> Result<(), SpecError> {
        let left = self.size.as_ref().or(self.options.first().map(|(key, _)| key));
        let Some(left) = left.map(|text| quoted(text)) else { return Ok(()) };
        Err(self.error(if self.offered.is_empty() {
            format!("{left} is not an option, and there are none; write just '{}'", self.name)
        } else {
            format!("{left} is not an option; use {}", one_of(&self.offered))
        }))
    }

    fn take(&mut self, key: &'static str) -> Result<Option<Option<String>>, SpecError> {
        self.offered.push(key);
        let mut found: Vec<_> = self.options.extract_if(.., |(given, _)| given == key).collect();
        if found.len() > 1 {
            return Err(self.error(format!("{key} is given twice; keep one")));
        }
        Ok(found.pop().map(|(_, value)| value))
    }
}

/// Writes a spec from its name and those of its size and options that differ from the default.
pub(crate) fn write_spec(name: &str, parts: impl IntoIterator<Item = Option<String>>) -> String {
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { name.to_owned() } else { format!("{name}:{}", parts.join(",")) }
}
