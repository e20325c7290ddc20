//! The module `cupmachine_engine._native`. `_native.pyi` has its types and its documentation.

mod agent;
mod encoding;
mod game;
mod state;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{agent::Agent, game::Game, state::State};
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
