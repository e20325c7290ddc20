//! Who answers each request: the connection, from the store, or else its room.

use cupmachine_protocol::{Reply, Request, RequestId, ServerMessage};
use futures::FutureExt;

use super::Connection;
use crate::common::TableId;
use crate::queries::listings;

impl Connection {
    pub(super) async fn route(&mut self, id: RequestId, request: Request) {
        // The rarer requests are boxed, so that an idle connection's task stays small.
        let answer = match request {
            Request::Ping {} => Ok(Reply::Done {}),
            Request::Hello { token, name } => Box::pin(self.hello(token, name)).await,
            Request::Rename { name } => Box::pin(self.rename(&name)).await,
            Request::Forget {} => Box::pin(self.forget()).await,
            Request::ListRooms { after, limit, live } => {
                Box::pin(self.list_rooms(after, limit, live)).await
            }
            Request::CreateRoom(room) => Box::pin(self.create_room(room)).await,
            Request::Leaderboard { game, offset, limit } => {
                Box::pin(listings::leaderboard(&self.services, &game, offset, limit)).await
            }
            Request::Leave {} => Box::pin(self.leave()).map(|()| Ok(Reply::Done {})).await,
            Request::ListGames { after, before, limit, mine } => {
                Box::pin(self.list_games(after, before, limit, mine)).await
            }
            Request::BestResults { limit } => Box::pin(self.best_results(limit)).await,
            Request::GetPastMachine { lesson, offset, limit } => {
                Box::pin(self.past_machine(lesson))
                    .await
                    .map(|past| past.view().page(offset, limit))
            }
            Request::GetChoices { position, lesson: Some(lesson) } => {
                Box::pin(self.past_machine(lesson))
                    .await
                    .and_then(|past| past.view().choices(&position))
            }
            Request::GetHistory {} => Box::pin(self.history()).await,
            Request::ExportMachine { lesson, offset } => {
                Box::pin(self.export_machine(lesson, offset)).await
            }
            Request::UploadMachine { offset, text } => self.upload_machine(offset, &text),
            Request::GetGame { id } => Box::pin(self.record(TableId(id))).await.map(Reply::Game),
            Request::GetReplay { id } => Box::pin(self.get_replay(TableId(id))).await,
            Request::GetJoinCode { room } => Box::pin(self.get_join_code(&room)).await,
            Request::GetTournament { id } => Box::pin(self.get_tournament(id)).await,
            Request::ListTournaments { before, limit } => {
                Box::pin(self.list_tournaments(before, limit)).await
            }
            Request::ListTournamentGames { id, after, limit } => {
                Box::pin(self.tournament_games(id, after, limit))
                    .await
                    .map(|(games, next)| Reply::TournamentGames { games, next })
            }
            Request::ExportTournament { id, games, after } => {
                Box::pin(self.export_tournament(id, games, after)).await
            }
            Request::CreateTournament(wanted) => {
                match Box::pin(self.create_tournament(id, wanted)).await {
                    Ok(()) => return,
                    Err(refusal) => Err(refusal),
                }
            }
            Request::Enter(enter) => match Box::pin(self.enter(id, enter)).await {
                Ok(()) => return,
                Err(refusal) => Err(refusal),
            },
            Request::RecoverHostKey { room, operator_key } => {
                Box::pin(self.recover_host_key(&room, &operator_key)).await
            }
            Request::Host(action) => match Box::pin(self.host(id, action)).await.transpose() {
                Some(answer) => answer,
                None => return,
            },
            request => match self.forward(id, request).await {
                Ok(()) => return,
                Err(refusal) => Err(refusal),
            },
        };
        self.outbox.push(&ServerMessage::answer(id, answer));
    }
}
