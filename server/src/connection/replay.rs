//! Games described and replayed, for clients that know no rules.

use cupmachine_engine::{AnyGame, Game, Playthrough};
use cupmachine_protocol::{Extended, GameQuestion, Reply};

use super::Connection;
use super::machines::NO_ROOM;
use crate::common::{Refusal, TableId};
use crate::queries::{games, public_rooms, rebuild};
use crate::room::Priority;
use crate::store::{StoreError, wire};

impl Connection {
    pub(super) async fn get_replay(&self, id: TableId) -> Result<Extended<Reply>, Refusal> {
        let Extended { message: record, mut extras } = self.record(id).await?;
        let game: AnyGame = record.game.parse().map_err(wire::bad_spec)?;
        let played = Playthrough::replay(game.clone(), &record.moves)
            .map_err(|cause| wire::storage_failed(StoreError::damaged("game", cause)))?;
        let (positions, scores) = (played.turns().iter().map(|turn| &turn.before))
            .chain([played.position()])
            .map(|position| (game.position_text(position), game.score(position)))
            .unzip();
        let effects = played.turns().iter().map(|turn| wire::effects(&game, turn)).collect();
        extras.effects_by_move = Some(effects);
        Ok(Extended { message: Reply::Replay { record, positions, scores }, extras })
    }

    pub(super) async fn describe_game(&self, mut question: GameQuestion) -> Result<Reply, Refusal> {
        if let Some(room) = &question.room {
            question.game = public_rooms::find(&self.services, room).await?.definition.game;
        }
        // A page needs a description to enter a room, which must not wait for others' searches.
        let priority = if question.solve { Priority::Long } else { Priority::Short };
        let describe = move || games::describe(&question);
        let described = rebuild::on_pool_at(&self.services, NO_ROOM, priority, describe);
        Ok(Reply::GameDescription(Box::new(described.await??)))
    }
}
