//! Who answers each request: the connection, from the store, or else its room.

use cupmachine_protocol::{ClientMessage, Extended, Reply, Request, RequestId};

use super::{Connection, borrowing, identity};
use crate::common::{Refusal, TableId};
use crate::queries::public_rooms::{self, CupsWanted};
use crate::queries::{agenda, listings};

impl Connection {
    pub(super) async fn route(&mut self, decoded: Extended<ClientMessage>) {
        let id = decoded.message.id;
        let request = decoded.map(|message| message.request);
        if let Some(answer) = self.answer(id, request).await.transpose() {
            self.outbox.push(Extended::answer(id, answer));
        }
    }

    /// `None` if the room will send the answer.
    async fn answer(
        &mut self,
        id: RequestId,
        Extended { message: request, extras }: Extended<Request>,
    ) -> Result<Option<Extended<Reply>>, Refusal> {
        // The rarer requests are boxed, so that an idle connection's task stays small.
        Ok(Some(match request {
            Request::Ping {} => Reply::Done {}.into(),
            Request::Hello { token, name } => {
                let welcome = Box::pin(self.hello(token, name)).await?;
                let mut welcome = Extended::from(welcome);
                if let Some(url) = self.services.public_url_for(self.peer) {
                    welcome.extras.public_url = Some(url);
                }
                welcome
            }
            Request::Rename { name } => Box::pin(self.rename(&name)).await?.into(),
            Request::Forget {} => Box::pin(self.forget()).await?.into(),
            Request::ListRooms { after, limit, live } => {
                Box::pin(self.list_rooms(after, limit, live)).await?
            }
            Request::CreateRoom(room) => Box::pin(self.create_room(room)).await?.into(),
            Request::Leaderboard { game, offset, limit } => {
                Box::pin(listings::leaderboard(&self.services, &game, offset, limit)).await?
            }
            Request::DescribeGame(question) => Box::pin(self.describe_game(question)).await?.into(),
            Request::Leave {} => {
                Box::pin(self.leave()).await;
                Reply::Done {}.into()
            }
            Request::ListGames { after, before, limit, mine } => {
                Box::pin(self.list_games(after, before, limit, mine)).await?.into()
            }
            Request::BestResults { limit } => Box::pin(self.best_results(limit)).await?.into(),
            Request::GetMachine { offset, limit } if let Some(room) = &extras.room => {
                let wanted = CupsWanted { lesson: extras.lesson, offset, limit };
                let may_forward = self.introduction.is_none();
                let read = public_rooms::machine(&self.services, room, wanted, may_forward);
                Box::pin(self.unless_gone(Box::pin(read))).await?
            }
            Request::GetMachine { offset, limit } if let Some(lesson) = extras.lesson => {
                Box::pin(self.past_machine(lesson)).await?.view().page(offset, limit)
            }
            Request::GetPastMachine { lesson, offset, limit } => {
                let request = Request::GetMachine { offset, limit };
                let request = Extended::with(request, |extras| extras.lesson = Some(lesson));
                return Box::pin(self.answer(id, request)).await;
            }
            Request::GetChoices { position, lesson: Some(lesson) } => {
                Box::pin(self.past_choices(lesson, &position, extras.moves.as_deref())).await?
            }
            Request::GetHistory {} => {
                Box::pin(self.history(extras.all_trainers == Some(true))).await?
            }
            Request::ExportMachine { lesson, offset } => {
                Box::pin(self.export_machine(lesson, offset)).await?.into()
            }
            Request::UploadMachine { offset, text } => self.upload_machine(offset, &text)?.into(),
            Request::GetGame { id } => Box::pin(self.record(TableId(id))).await?.map(Reply::Game),
            Request::GetReplay { id } => Box::pin(self.get_replay(TableId(id))).await?,
            Request::GetJoinCode { room } => Box::pin(self.get_join_code(&room)).await?.into(),
            Request::GetAgenda {} => {
                Box::pin(agenda::of_visitor(&self.services, self.identity()?.visitor.id))
                    .await?
                    .into()
            }
            Request::GetInvitation { room, seek } => {
                let room = Box::pin(self.find_room(&room)).await?;
                Box::pin(agenda::invitation(&self.services, room, &seek)).await?.into()
            }
            Request::GetQrCode { text } => identity::qr_code(&text)?.into(),
            Request::GetTournament { id } => Box::pin(self.get_tournament(id)).await?.into(),
            Request::ListTournaments { before, limit } => {
                Box::pin(self.list_tournaments(before, limit)).await?.into()
            }
            Request::ListTournamentGames { id, after, limit } => {
                let (games, next) =
                    Box::pin(self.tournament_games(id, extras.between, after, limit)).await?;
                Reply::TournamentGames { games, next }.into()
            }
            Request::ExportTournament { id, games, after } => {
                Box::pin(self.export_tournament(id, games, after)).await?.into()
            }
            Request::Review { played, first } => {
                Box::pin(self.review(played, first.unwrap_or(0))).await?.into()
            }
            Request::Analyse { played } => Box::pin(self.analyse(played)).await?.into(),
            Request::ReadRecords { game, first } => {
                Box::pin(self.read_records(game, first.unwrap_or(0))).await?.into()
            }
            Request::GetLeague { game } => Box::pin(self.get_league(game.as_deref())).await?.into(),
            Request::GetSeries { id: Some(series) } => {
                return Ok(Box::pin(self.get_match(id, series)).await?.map(Extended::from));
            }
            Request::RecoverHostKey { room, operator_key } => {
                Box::pin(self.recover_host_key(&room, &operator_key)).await?.into()
            }
            Request::CreateTournament(wanted) => {
                return Box::pin(self.create_tournament(id, wanted, extras.pace_ms.unwrap_or(0)))
                    .await
                    .map(|()| None);
            }
            Request::Enter(message) => {
                return Box::pin(self.enter(id, Extended { message, extras })).await.map(|()| None);
            }
            Request::Host(message) => {
                let action = Extended { message, extras };
                return Ok(Box::pin(self.host(id, action)).await?.map(Extended::from));
            }
            message @ (Request::Challenge { visitor: Some(_), .. }
            | Request::Rematch { .. }
            | Request::Reopen { .. }) => {
                let request = Extended { message, extras };
                return Box::pin(self.look_up_and_forward(id, request)).await.map(|()| None);
            }
            message @ Request::Configure { .. } => {
                return Box::pin(self.configure(id, Extended { message, extras }))
                    .await
                    .map(|()| None);
            }
            message if borrowing::borrows(&message) => {
                return Box::pin(self.borrow(id, Extended { message, extras }))
                    .await
                    .map(|()| None);
            }
            message => return self.forward(id, Extended { message, extras }).await.map(|()| None),
        }))
    }
}
