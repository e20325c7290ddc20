use std::time::Duration;

use cupmachine_protocol::{Refusal, Reply, Request, RequestId, SeatId, code};

use super::{ConnectionId, Room};

impl Room {
    pub(super) fn request(
        &mut self,
        connection: ConnectionId,
        id: RequestId,
        request: Request,
        lag: Duration,
    ) {
        if let Request::Coach { table, version, hint } = request {
            if let Err(refusal) = self.ask_coach((connection, id), table, version, hint) {
                self.answer_with(connection, id, |_| Err(refusal));
            }
            return;
        }
        self.answer_with(connection, id, |room| room.act_on(connection, request, lag));
    }

    fn act_on(
        &mut self,
        connection: ConnectionId,
        request: Request,
        lag: Duration,
    ) -> Result<Reply, Refusal> {
        match request {
            Request::Move { table, version, chosen } => {
                self.visitor_move(connection, table, version, &chosen, lag)
            }
            Request::Follow(follow) => self.follow(connection, &follow),
            Request::Configure { setting, value } => self.configure(connection, &setting, &value),
            Request::Sit { key, opponent, terms } => self.sit(connection, key, &opponent, terms),
            Request::Challenge { key, visitor, terms } => {
                self.challenge(connection, key, visitor, terms)
            }
            Request::Accept { key, seek, rated } => self.accept(connection, key, &seek, rated),
            Request::Decline { seek } => self.decline(connection, &seek),
            Request::Rematch { key, table } => self.rematch(connection, key, table),
            Request::Resume { table, seat, take_over } => {
                self.resume(connection, SeatId { table, seat }, take_over)
            }
            Request::Resign { table } => self.resign(connection, table),
            Request::Offer { table, version, kind } => {
                self.offer(connection, table, version, &kind)
            }
            Request::TakeBackTo { table, version, moves } => {
                self.take_back_to(connection, table, version, moves)
            }
            Request::Reopen { key, table } => self.reopen(connection, key, table),
            Request::RefuseOffer { table } => self.refuse_offer(connection, table),
            Request::StartMatch(order) => self.start_match(connection, order),
            Request::Host(action) => self.host(connection, &action),
            Request::StopMatch {} => Ok(self.stop_match(connection)),
            Request::JoinTournament { id } => self.join_tournament(connection, id),
            Request::LeaveTournament { id } => self.leave_tournament(connection, id),
            Request::StartTournament { id, champion } => {
                self.start_tournament(connection, id, champion)
            }
            Request::CancelTournament { id } => self.cancel_tournament(connection, id),
            Request::Say { text } => self.say(connection, &text),
            Request::ListTables { after, limit } => Ok(self.list_tables(after, limit)),
            Request::GetMachine { offset, limit } => Ok(self.showcase().page(offset, limit)),
            Request::GetChoices { position, .. } => self.showcase().choices(&position),
            _ => Err(Refusal::new(code::UNSUPPORTED, "a room does not answer that request")),
        }
    }
}
