//! The requests of spectators that need no room's attention: reviews, old matches and the league.

use std::time::{Duration, Instant};

use cupmachine_engine::{AnyGame, Game, Playthrough};
use cupmachine_protocol::{Reply, Request, RequestId, code};

use super::Connection;
use crate::common::{MatchId, Refusal, TableId};
use crate::queries::league;
use crate::queries::reviews::Reviewer;
use crate::room::annotations;
use crate::store::{StoreError, wire};

/// A connection's requests wait for each other, so a review stops this often.
const TIME_FOR_A_PAGE: Duration = Duration::from_millis(300);

impl Connection {
    pub(super) async fn review(&self, id: TableId, first: u32) -> Result<Reply, Refusal> {
        let (record, began) = (self.record(id).await?.message, Instant::now());
        let game: AnyGame = record.game.parse().map_err(wire::bad_spec)?;
        let played = Playthrough::replay(game.clone(), &record.moves)
            .map_err(|cause| wire::storage_failed(StoreError::damaged("game", cause)))?;
        let reviewer = self.reviewer(&game).await?;
        let (mut found, mut withheld) = (Vec::new(), 0);
        for (ply, turn) in played.turns().iter().enumerate().skip(first as usize) {
            if ply > first as usize && began.elapsed() > TIME_FOR_A_PAGE {
                return Ok(Reply::Review { annotations: found, withheld, next: Some(ply as u32) });
            }
            match self.unless_gone(reviewer.views(&turn.before)).await? {
                Some(views) => found.extend(
                    annotations::of_analysis(&game, ply, turn, &views).map(|row| row.view()),
                ),
                None => withheld += 1,
            }
        }
        Ok(Reply::Review { annotations: found, withheld, next: None })
    }

    pub(super) async fn analyse(&self, moves: &[String]) -> Result<Reply, Refusal> {
        let game: AnyGame = self.stay()?.game().parse().map_err(wire::bad_spec)?;
        let played = Playthrough::replay(game.clone(), moves)
            .map_err(|cause| Refusal::new(code::ILLEGAL_MOVE, cause))?;
        let (position, reviewer) = (played.position(), self.reviewer(&game).await?);
        let views = self.unless_gone(reviewer.views(position)).await?.ok_or_else(|| {
            let why = "you are playing from this position in a game that counts; finish it first";
            Refusal::new(code::NOT_ALLOWED, why).because("no_help_while_playing")
        })?;
        let value = |view| annotations::move_value(&game, game.mover(position), view).view();
        Ok(Reply::Analysis { moves: views.iter().map(value).collect() })
    }

    /// `None` if the match is not over, for then its room answers.
    pub(super) async fn get_match(
        &self,
        request: RequestId,
        id: u64,
    ) -> Result<Option<Reply>, Refusal> {
        let room = self.stay()?.room;
        match self.services.read(move |store| store.finished_match(room, MatchId(id))).await? {
            Some(row) => Ok(Some(Reply::Series(row.view(false)))),
            None => self
                .forward(request, Request::GetSeries { id: Some(id) }.into())
                .await
                .map(|()| None),
        }
    }

    pub(super) async fn get_league(&self, game: Option<&str>) -> Result<Reply, Refusal> {
        let game = game.map_or_else(|| self.stay().map(|stay| stay.game()), Ok)?;
        league::table(&self.services, game).await.map(Reply::League)
    }

    async fn reviewer(&self, game: &AnyGame) -> Result<Reviewer<'_>, Refusal> {
        let asker = (self.identity()?.visitor.id, self.peer);
        self.frontend.reviews.begin(&self.services, asker, game).await
    }
}
