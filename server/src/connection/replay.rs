//! Games described and replayed, for clients that know no rules.

use cupmachine_engine::{AnyGame, Game, Playthrough};
use cupmachine_protocol::{Extended, GameQuestion, Reply};

use super::Connection;
use crate::common::{Refusal, TableId};
use crate::queries::{games, listings, public_rooms};
use crate::room::Priority;
use crate::runner::rebuild::{self, NO_ROOM};
use crate::store::{StoreError, wire};

impl Connection {
    pub(super) async fn get_replay(&self, id: TableId) -> Result<Extended<Reply>, Refusal> {
        let (stay, reader) = (self.stay()?, self.identity()?.visitor.id);
        let row = listings::game(&self.services, stay.room, id).await?;
        let record = Box::new(wire::record(stay.game(), &row));
        let game: AnyGame = record.game.parse().map_err(wire::bad_spec)?;
        let played = Playthrough::replay(game.clone(), &record.moves)
            .map_err(|cause| wire::storage_failed(StoreError::damaged("game", cause)))?;
        let (positions, scores) = (played.turns().iter().map(|turn| &turn.before))
            .chain([played.position()])
            .map(|position| (game.position_text(position), game.score(position)))
            .unzip();
        let effects = played.turns().iter().map(|turn| wire::effects(&game, turn)).collect();
        let mut replay = wire::with_summary(Reply::Replay { record, positions, scores }, &row);
        let annotations =
            wire::annotations(&row.table.setup, &row.table.progress.annotations, reader);
        replay.extras.effects_by_move = Some(effects);
        replay.extras.annotations = Some(annotations).filter(|all| !all.is_empty());
        Ok(replay)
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
