//! What can be wrong with a game's file.

use std::fmt;

use crate::SpecError;

/// One thing that is wrong with a game's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1. `None` if no one line is at fault.
    pub line: Option<usize>,
    /// The cause and the remedy, in English.
    pub message: String,
    /// A name for the cause, by which it can be put in another language. The rarest have none.
    pub reason: Option<&'static str>,
    /// What the message mentions, by name.
    pub values: Vec<(&'static str, String)>,
}

/// A [`Problem`] from its reason, and its message as `format!` takes it, with every value named.
macro_rules! problem {
    ($reason:ident, $message:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        $(let $name = $value.to_string();)*
        $crate::games::Problem {
            line: None,
            message: format!($message $(, $name = $name)*),
            reason: Some(stringify!($reason)),
            values: vec![$((stringify!($name), $name)),*],
        }
    }};
}
pub(super) use problem;

impl Problem {
    pub(super) fn on(line: usize, problem: impl Into<Problem>) -> Problem {
        Problem { line: Some(line), ..problem.into() }
    }

    pub(super) fn overall(message: impl Into<String>) -> Problem {
        Problem { line: None, message: message.into(), reason: None, values: Vec::new() }
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Problem {
        Problem::overall(message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

/// Why a file is not a game. It is shown as one line for each problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct RulesError(pub(super) Vec<Problem>);

impl RulesError {
    /// At least one, in the order of their lines.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for RulesError {
    fn from(problem: Problem) -> RulesError {
        RulesError(vec![problem])
    }
}

impl From<SpecError> for RulesError {
    fn from(error: SpecError) -> RulesError {
        Problem::overall(error.0).into()
    }
}
