//! A finished game position by position, for clients that know no rules.

use cupmachine_engine::{AnyGame, Game, Playthrough};
use cupmachine_protocol::{Refusal, Reply};

use super::Connection;
use crate::common::TableId;
use crate::store::{StoreError, wire};

impl Connection {
    pub(super) async fn get_replay(&self, id: TableId) -> Result<Reply, Refusal> {
        let record = self.record(id).await?;
        let game: AnyGame = record.game.parse().map_err(wire::bad_spec)?;
        let played = Playthrough::replay(game.clone(), &record.moves)
            .map_err(|cause| wire::storage_failed(StoreError::damaged("game", cause)))?;
        let (positions, scores) = (played.turns().iter().map(|turn| &turn.before))
            .chain([played.position()])
            .map(|position| (game.position_text(position), game.score(position)))
            .unzip();
        Ok(Reply::Replay { record, positions, scores })
    }
}
