//! Playing out a game that its visitor left, so that quitting neither robs the machine of a reward
//! nor rewards a bad ball. Only the finished lesson is stored: after a crash it starts again.

use std::sync::Arc;

use cupmachine_engine::agents::AgentSpec;
use cupmachine_engine::{Move, Playthrough};
use cupmachine_protocol::Event;

use super::{Teaching, TeachingResult, counts_as_machine};
use crate::audience::Topics;
use crate::common::{TableId, VisitorId};
use crate::room::context::Context;
use crate::room::jobs::{Answer, JobGuard, JobResult, Question, ask_agent, ask_machine};
use crate::room::parts::tables::replay;
use crate::store::{GameRow, Setup, StoreResult};

#[derive(Debug)]
pub struct PlayOut {
    pub setup: Arc<Setup>,
    played: Playthrough,
    moves_when_left: usize,
    search: Option<JobGuard>,
}

impl Teaching {
    pub fn play_outs_of(&self, visitor: VisitorId) -> usize {
        let is_own = |play_out: &&PlayOut| play_out.setup.visitors().any(|one| one == visitor);
        self.play_outs.values().filter(is_own).count()
    }

    pub(super) fn restore_play_out(&mut self, cx: &mut Context, game: &GameRow) -> StoreResult<()> {
        replay(cx.game, &game.table.progress.moves)
            .map(|played| self.start_play_out(cx, game, played))
    }

    pub(super) fn start_play_out(&mut self, cx: &mut Context, game: &GameRow, played: Playthrough) {
        let (setup, moves_when_left) = (game.table.setup.clone(), played.turns().len());
        self.play_on(cx, game.table.id, PlayOut { setup, played, moves_when_left, search: None });
    }

    pub(super) fn continue_play_out(&mut self, cx: &mut Context, id: TableId, chosen: Move) {
        if let Some(mut play_out) = self.play_outs.remove(&id) {
            play_out.played.play(chosen);
            self.play_on(cx, id, play_out);
        }
    }

    fn play_on(&mut self, cx: &mut Context, id: TableId, mut play_out: PlayOut) {
        let PlayOut { setup, played, moves_when_left, search } = &mut play_out;
        let is_machines_turn = |played: &Playthrough| {
            played.mover().is_some_and(|mover| counts_as_machine(setup, mover))
        };
        while is_machines_turn(played)
            && !self.machine().rule().thinks()
            && let Some(draw) = self.machine().draw(played, &mut cx.out.random)
        {
            played.play(draw.chosen);
        }
        if played.mover().is_none() {
            let lesson = self.learn(cx, id, setup, played, played.turns().len() - *moves_when_left);
            return cx.out.publish(Topics::MACHINE, Event::Learned(lesson));
        }
        let moved = move |chosen| JobResult::Teaching(TeachingResult::PlayedOn(id, chosen));
        let seed = cx.out.random.next_seed();
        let question = Question {
            agent: Some(AgentSpec::stand_in()),
            position: *played.position(),
            time: None,
            is_awaited: false,
            is_long: false,
            seed,
        };
        *search = Some(if is_machines_turn(played) {
            ask_machine(cx, self.machine(), played, (false, seed), move |thought| {
                moved(thought.draw.chosen)
            })
        } else {
            ask_agent(cx, question, move |answer: Answer| moved(answer.decision.chosen))
        });
        self.play_outs.insert(id, play_out);
    }
}
