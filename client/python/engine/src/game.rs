use std::path::Path;

use cupmachine_engine::{AnyGame, AnyPosition, Game as _, Move, decode_text};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::encoding::Encoding;
use crate::state::State;
use crate::value_error;

#[pyclass(frozen, module = "cupmachine_engine")]
#[derive(Debug)]
pub struct Game {
    pub rules: AnyGame,
    pub encoding: Encoding,
    /// The name of each action, made once so that listing moves makes no strings.
    names: Vec<Py<PyString>>,
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, spec: &str) -> PyResult<Game> {
        let rules = match spec.trim().strip_prefix("file:") {
            Some(rest) => {
                let split = rest.split_once(',').filter(|_| !Path::new(rest).exists());
                let (path, options) = split.unwrap_or((rest, ""));
                let bytes = std::fs::read(path)
                    .map_err(|cause| value_error(format!("cannot read {path}: {cause}")))?;
                AnyGame::from_rules(&decode_text(&bytes), options)
                    .map_err(|problems| value_error(format!("{path}: {problems}")))?
            }
            None => spec.parse().map_err(value_error)?,
        };
        let encoding = Encoding::of(&rules)
            .ok_or_else(|| value_error(format!("{rules} cannot be played from Python")))?;
        let name = |chosen: &Move| PyString::new(py, &rules.move_text(*chosen)).unbind();
        Ok(Game { names: encoding.moves().iter().map(name).collect(), rules, encoding })
    }

    #[getter]
    fn spec(&self) -> String {
        self.rules.spec()
    }

    #[getter(rules)]
    fn rules_in_words(&self) -> String {
        self.rules.rules()
    }

    #[getter]
    fn seats(&self) -> usize {
        self.rules.seats().len()
    }

    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.names)
    }

    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.encoding.shape())
    }

    #[getter]
    fn observation_high(&self) -> u8 {
        self.encoding.high()
    }

    fn start(game: Py<Game>) -> State {
        let position = game.get().rules.start();
        State::new(game, position)
    }

    fn state(game: Py<Game>, position: &str) -> PyResult<State> {
        let position: AnyPosition =
            game.get().rules.parse_position(position).map_err(value_error)?;
        Ok(State::new(game, position))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.rules == other.rules
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.spec()).hash()
    }

    fn __repr__(&self) -> String {
        format!("Game({:?})", self.rules.label())
    }

    fn __reduce__<'py>(game: &Bound<'py, Game>) -> (Bound<'py, PyType>, (String,)) {
        (game.get_type(), (game.get().spec(),))
    }
}

impl Game {
    pub fn name_of(&self, chosen: Move) -> &Py<PyString> {
        &self.names[self.encoding.action(chosen)]
    }
}
