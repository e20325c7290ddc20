use std::hash::{DefaultHasher, Hash, Hasher};

use cupmachine_engine::{AnyGame, AnyPosition, Game as _, Move, MoveSet, Seat};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

use crate::game::Game;
use crate::value_error;

#[pyclass(frozen, module = "cupmachine_engine")]
#[derive(Debug)]
pub struct State {
    #[pyo3(get)]
    pub game: Py<Game>,
    pub position: AnyPosition,
    /// Nearly every use of a state needs them. Python does not promise the alignment of a `MoveSet`.
    legal: Box<MoveSet>,
}

#[pymethods]
impl State {
    #[getter]
    fn seat(&self) -> usize {
        self.rules().mover(&self.position).index()
    }

    #[getter(position)]
    fn text(&self) -> String {
        self.rules().position_text(&self.position)
    }

    #[getter]
    fn score(&self) -> (i32, i32) {
        self.rules().score(&self.position).into()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.rules().outcome(&self.position)?.winner.map(Seat::index)
    }

    fn available_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.legal.iter().map(|chosen| self.game.get().name_of(chosen)))
    }

    #[pyo3(signature = (chosen, /))]
    fn next_state(&self, chosen: &Bound<'_, PyAny>) -> PyResult<State> {
        let named = self.rules().parse_move(&self.position, chosen.str()?.to_str()?);
        Ok(self.play(chosen.py(), named.map_err(value_error)?))
    }

    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.legal.iter().map(|chosen| self.game.get().encoding.action(chosen)))
    }

    #[pyo3(signature = (action, /))]
    fn after(&self, py: Python<'_>, action: isize) -> PyResult<State> {
        let moves = self.game.get().encoding.moves();
        match usize::try_from(action).ok().and_then(|action| moves.get(action)) {
            Some(&chosen) if self.legal.contains(chosen) => Ok(self.play(py, chosen)),
            _ => Err(value_error(format!(
                "{action} is not one of the legal actions {}",
                self.legal_actions(py)?
            ))),
        }
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let encoding = &self.game.get().encoding;
        PyByteArray::new_with(py, encoding.moves().len(), |mask| {
            self.legal.iter().for_each(|chosen| mask[encoding.action(chosen)] = 1);
            Ok(())
        })
    }

    #[pyo3(signature = (seat, /))]
    fn observation<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        let seat = Seat::from_number(seat).ok_or_else(|| value_error("a seat is 0 or 1"))?;
        let encoding = &self.game.get().encoding;
        PyByteArray::new_with(py, encoding.shape().iter().product(), |cells| {
            encoding.observe(self.rules(), &self.position, seat, cells);
            Ok(())
        })
    }

    fn __eq__(&self, other: &State) -> bool {
        self.position == other.position && self.rules() == other.rules()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.position.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("Game({:?}).state({:?})", self.rules().label(), self.text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((self.game.bind(py).getattr("state")?, (self.text(),)))
    }
}

impl State {
    pub fn new(game: Py<Game>, position: AnyPosition) -> State {
        State { legal: Box::new(game.get().rules.moves(&position)), game, position }
    }

    pub fn rules(&self) -> &AnyGame {
        &self.game.get().rules
    }

    fn play(&self, py: Python<'_>, chosen: Move) -> State {
        State::new(self.game.clone_ref(py), self.rules().play(&self.position, chosen))
    }
}
