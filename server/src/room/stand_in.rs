//! Playing out a game that its visitor left, so that quitting neither robs the machine of a reward
//! nor rewards a bad ball. Only the finished lesson is stored: after a crash it starts again.

use std::sync::Arc;

use cupmachine_engine::Playthrough;
use cupmachine_engine::agents::AgentSpec;
use cupmachine_protocol::Event;

use super::effects::Thinking;
use super::table::replay;
use super::{Room, Topics, lessons};
use crate::store::{GameRow, Setup, StoreResult, TableId};

#[derive(Debug)]
pub(super) struct PlayOut {
    pub setup: Arc<Setup>,
    played: Playthrough,
    moves_when_left: usize,
    thinking: Option<Thinking>,
}

impl Room {
    pub(super) fn restore_play_out(&mut self, game: GameRow) -> StoreResult<()> {
        let played = replay(&self.game, &game.table.progress.moves)?;
        self.start_play_out(game.table.id, game.table.setup, played);
        Ok(())
    }

    pub(super) fn start_play_out(&mut self, id: TableId, setup: Arc<Setup>, played: Playthrough) {
        self.charge_to_visitors(id, &setup);
        self.play_outs.insert(
            id,
            PlayOut { moves_when_left: played.turns().len(), setup, played, thinking: None },
        );
        self.continue_play_out(id);
    }

    fn continue_play_out(&mut self, id: TableId) {
        let Some(mut play_out) = self.play_outs.remove(&id) else { return };
        let machine_seats = lessons::machine_seats(&play_out.setup);
        while play_out.played.mover().is_some_and(|mover| machine_seats.contains(&mover))
            && let Some(draw) = self.learner.machine().draw(&play_out.played, &mut self.random)
        {
            play_out.played.play(draw.chosen);
        }
        if play_out.played.mover().is_none() {
            return self.learn_play_out(id, &play_out);
        }
        let stand_in = Some(AgentSpec::stand_in());
        play_out.thinking = Some(self.consult(
            stand_in,
            *play_out.played.position(),
            None,
            move |room, decision| {
                if let Some(play_out) = room.play_outs.get_mut(&id) {
                    play_out.played.play(decision.chosen);
                    room.continue_play_out(id);
                }
            },
        ));
        self.play_outs.insert(id, play_out);
    }

    fn learn_play_out(&mut self, id: TableId, play_out: &PlayOut) {
        self.discharge_visitors(id, &play_out.setup);
        let added_moves = play_out.played.turns().len() - play_out.moves_when_left;
        let lesson = self.learn(id, &play_out.setup, &play_out.played, added_moves);
        self.publish(Topics::MACHINE, Event::Learned(lesson));
    }
}
