use cupmachine_engine::agents::{self, AgentSpec, Limits};
use cupmachine_engine::machine::{Frozen, Machine};
use cupmachine_engine::{AnyGame, Random};
use pyo3::prelude::*;

use crate::game::Game;
use crate::state::State;
use crate::value_error;

#[pyclass(frozen, module = "cupmachine_engine")]
#[derive(Debug)]
pub struct Agent {
    rules: AnyGame,
    kind: Box<Kind>,
}

#[derive(Debug)]
enum Kind {
    BuiltIn(AgentSpec),
    Machine(Frozen),
}

#[pymethods]
impl Agent {
    #[new]
    fn new(game: &Game, spec: &str) -> PyResult<Agent> {
        let rules = game.rules.clone();
        let kind = if let Some(path) = spec.trim().strip_prefix("machine:") {
            let bytes = std::fs::read(path)
                .map_err(|cause| value_error(format!("cannot read {path}: {cause}")))?;
            let machine = Machine::load_for(&rules, &bytes);
            Kind::Machine(Frozen::new(machine.map_err(|why| value_error(format!("{path} {why}")))?))
        } else {
            let agent: AgentSpec = spec.parse().map_err(value_error)?;
            agent.check(&rules, &Limits::default()).map_err(value_error)?;
            Kind::BuiltIn(agent)
        };
        Ok(Agent { rules, kind: Box::new(kind) })
    }

    /// The agent is made anew for each move, so that its choice follows from the seed alone.
    #[pyo3(signature = (state, seed = None))]
    fn choose(&self, py: Python<'_>, state: &State, seed: Option<u64>) -> PyResult<usize> {
        if *state.rules() != self.rules {
            return Err(value_error(format!(
                "this agent plays {}, not {}",
                self.rules,
                state.rules()
            )));
        }
        let mut agent: Box<dyn agents::Agent> = match &*self.kind {
            Kind::BuiltIn(spec) => spec
                .build_from(&self.rules, &state.position, Limits::default())
                .map_err(value_error)?,
            Kind::Machine(frozen) => Box::new(frozen.clone()),
        };
        let mut random = seed.map_or_else(Random::unseeded, Random::seeded);
        let decision = py.detach(|| agent.decide(&state.position, &mut random));
        let decision =
            decision.ok_or_else(|| value_error("the game is over, so there is no move"))?;
        Ok(state.game.get().encoding.action(decision.chosen))
    }
}
