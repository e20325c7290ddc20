use std::fmt;
use std::str::FromStr;

use crate::SpecError;
use crate::agents::AgentSpec;
use crate::spec::{Spec, write_spec};

/// Who a machine trains against: an agent, or `self`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sparring {
    /// The machine plays every seat.
    Itself {
        /// The chance that a move is random in place of drawn, so that it meets new positions.
        /// Without one it is 0.1 for pattern cups and 0 for position cups.
        noise: Option<f64>,
    },
    /// A built-in agent.
    Agent(AgentSpec),
}

impl FromStr for Sparring {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Sparring, SpecError> {
        let is_itself = |spec: &Spec| matches!(spec.name(), "self" | "itself" | "machine");
        let Some(mut spec) = Spec::parse(text).ok().filter(is_itself) else {
            return text.parse().map(Sparring::Agent);
        };
        let noise = spec.take_number("noise", 0.0..=1.0)?;
        spec.finish().map(|()| Sparring::Itself { noise })
    }
}

impl fmt::Display for Sparring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sparring::Itself { noise } => {
                formatter.pad(&write_spec("self", [noise.map(|noise| format!("noise={noise}"))]))
            }
            Sparring::Agent(spec) => spec.fmt(formatter),
        }
    }
}
