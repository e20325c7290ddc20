//! The requests of spectators that need no room's attention: reviews, files of games, old matches and the league.

use std::time::{Duration, Instant};

use cupmachine_engine::{AnyGame, Playthrough};
use cupmachine_protocol::{Played, Reply, Request, RequestId, code};

use super::Connection;
use crate::common::{MatchId, Refusal};
use crate::queries::reviews::Reviewer;
use crate::queries::{games, league, records};
use crate::room::{Priority, annotations};
use crate::runner::rebuild::{self, NO_ROOM};

/// A connection's requests wait for each other, so a review stops this often.
const TIME_FOR_A_PAGE: Duration = Duration::from_millis(300);

impl Connection {
    pub(super) async fn review(&self, played: Played, first: u32) -> Result<Reply, Refusal> {
        let (played, began) = (self.play(played).await?, Instant::now());
        let (game, reviewer) = (played.game(), self.reviewer(played.game()).await?);
        let (mut found, mut withheld) = (Vec::new(), 0);
        for (ply, turn) in played.turns().iter().enumerate().skip(first as usize) {
            if ply > first as usize && began.elapsed() > TIME_FOR_A_PAGE {
                return Ok(Reply::Review { annotations: found, withheld, next: Some(ply as u32) });
            }
            match self.unless_gone(reviewer.views(&turn.before)).await? {
                Some(views) => found.extend(
                    annotations::of_analysis(game, ply, turn, &views).map(|row| row.view()),
                ),
                None => withheld += 1,
            }
        }
        Ok(Reply::Review { annotations: found, withheld, next: None })
    }

    pub(super) async fn analyse(&self, played: Played) -> Result<Reply, Refusal> {
        let played = self.play(played).await?;
        if played.outcome().is_some() {
            return Ok(Reply::Analysis { moves: Vec::new() });
        }
        let (game, position, reviewer) =
            (played.game(), played.position(), self.reviewer(played.game()).await?);
        let views = self.unless_gone(reviewer.views(position)).await?.ok_or_else(|| {
            let why = "you are playing from this position in a game that counts; finish it first";
            Refusal::new(code::NOT_ALLOWED, why).because("no_help_while_playing")
        })?;
        let value = |view| annotations::move_value(game, position, view).view();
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

    pub(super) async fn read_records(
        &mut self,
        game: Option<String>,
        first: u32,
    ) -> Result<Reply, Refusal> {
        let upload = self.take_upload()?;
        let read = move || records::read(upload.text(), game.as_deref(), first);
        self.unless_gone(rebuild::on_pool(&self.services, NO_ROOM, read)).await?
    }

    async fn play(&self, played: Played) -> Result<Playthrough, Refusal> {
        rebuild::on_pool_at(&self.services, NO_ROOM, Priority::Short, move || games::play(&played))
            .await?
    }

    async fn reviewer(&self, game: &AnyGame) -> Result<Reviewer<'_>, Refusal> {
        let asker = (self.identity()?.visitor.id, self.peer);
        self.frontend.reviews.begin(&self.services, asker, game).await
    }
}
