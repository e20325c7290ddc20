//! Which part answers each request.

use std::time::Duration;

use cupmachine_protocol::{Extended, Reply, Request, SeatId, code};

use super::{Asker, Found, Query, Room};
use crate::common::{ConnectionId, MatchId, Refusal, TableId, VisitorId};

const DONE: Reply = Reply::Done {};

impl Room {
    /// A reply with state goes ahead of the events that build on it. `done` goes behind them, so
    /// that whoever has it has also seen what the request did.
    pub(super) fn answer(&mut self, asker: Asker, query: Query) {
        let (ahead, from) = (self.base.out.next_place(), asker.connection);
        let cx = &mut self.base.context();
        let result = match query {
            Query::Request {
                request: Extended { message: Request::Coach { table, version, hint }, .. },
                ..
            } => {
                match self.coach.ask(cx, &mut self.tables, asker, (TableId(table), version), hint) {
                    Ok(()) => return,
                    Err(refusal) => Err(refusal),
                }
            }
            Query::Request {
                request: Extended { message: Request::GetChoices { position, .. }, extras },
                ..
            } => return self.teaching.explain(cx, asker, &position, extras.moves.as_deref()),
            Query::Request {
                request: Extended { message: Request::GetInsight { lesson }, .. },
                ..
            } => return self.teaching.find_insight(cx, asker, lesson),
            Query::Request { request, lag } => self.request(from, request, lag, None),
            Query::WithFound(request, found) => {
                self.request(from, request, Duration::ZERO, Some(found))
            }
            Query::Borrow(request, loans) => self.borrow(from, *request, loans).map(Extended::from),
            Query::Enter(arrival, enter) => self.enter(from, *arrival, &enter.message),
            Query::Revise(revision) => self.revise(from, *revision).map(Extended::from),
            Query::CreateTournament(order) => {
                self.tournaments.create(cx, from, *order).map(Extended::from)
            }
        };
        self.settle();
        match result {
            Ok(Extended { message: Reply::Done {}, .. }) | Err(_) => {
                self.base.out.answer(asker, result)
            }
            Ok(_) => self.base.out.answer_at(ahead, asker, result),
        }
    }

    /// An arm whose reply has extra fields returns early.
    fn request(
        &mut self,
        from: ConnectionId,
        request: Extended<Request>,
        lag: Duration,
        found: Option<Box<Found>>,
    ) -> Result<Extended<Reply>, Refusal> {
        let (cx, tables) = (&mut self.base.context(), &mut self.tables);
        let tournaments = &mut self.tournaments;
        let stored_game = found.as_ref().and_then(|found| found.game.as_ref());
        let reply = match request.message {
            Request::Move { table, version, chosen } => {
                let turn = (TableId(table), version);
                if !tables.is_repeat(cx, &self.results, from, turn, &chosen) {
                    tables.play_typed(cx, from, turn, &chosen, lag)?;
                    request
                        .extras
                        .comment
                        .iter()
                        .for_each(|comment| tables.comment(cx, turn, comment));
                }
                Ok(DONE)
            }
            Request::Resume { table, seat, take_over } => {
                tables.resume(cx, from, SeatId { table, seat }, take_over).map(Reply::Seated)
            }
            Request::Resign { table } => tables.resign(cx, from, TableId(table)).map(|()| DONE),
            Request::Abort { table } => tables.abort(cx, from, TableId(table)).map(|()| DONE),
            Request::Offer { table, version, kind } => {
                tables.offer(cx, from, (TableId(table), version), &kind).map(|()| DONE)
            }
            Request::RefuseOffer { table } => {
                tables.refuse_offer(cx, from, TableId(table)).map(|()| DONE)
            }
            Request::TakeBackTo { table, version, moves } => {
                tables.take_back_to(cx, from, (TableId(table), version), moves).map(|()| DONE)
            }
            Request::ListTables { after, limit } => Ok(tables.page(cx.now, after, limit)),
            Request::GetLiveGame { table } => {
                tables.live_game(cx, from, TableId(table)).map(Reply::LiveGame)
            }
            Request::GetSeries { id: Some(id) } => {
                self.matches.series(MatchId(id)).map(Reply::Series)
            }
            Request::GetSeries { id: None } => Ok(Reply::Series(self.tv.series())),

            Request::Sit { key, opponent, terms } => {
                self.sit(from, key, &opponent, request.extras.guest.as_deref(), terms)
            }
            Request::Challenge { key, visitor, terms } => {
                let stored = found.and_then(|found| found.visitor);
                self.challenge(from, key, visitor.map(VisitorId), stored, terms)
            }
            Request::Accept { key, seek, rated } => self.accept(from, key, &seek, rated),
            Request::Rematch { key, table } => self.rematch(from, key, TableId(table), stored_game),
            Request::Reopen { key, table } => self.reopen(from, key, TableId(table), stored_game),
            Request::StartMatch(wanted) => {
                self.start_match(from, wanted, request.extras.teach, Vec::new())
            }
            Request::Decline { seek } => self.pairing.decline(cx, from, &seek).map(|()| DONE),
            Request::StopMatch {} => {
                self.matches.stop(cx, tables, from);
                Ok(DONE)
            }

            Request::JoinTournament { id } => tournaments.join(cx, tables, from, id),
            Request::LeaveTournament { id } => tournaments.leave(cx, from, id),
            Request::StartTournament { id, champion } => tournaments.start(cx, from, id, champion),
            Request::CancelTournament { id } => tournaments.cancel(cx, tables, from, id),

            Request::GetMachine { offset, limit } => {
                return Ok(self.teaching.page(cx, offset, limit));
            }
            Request::Say { text } => self.chat.say(cx, from, &text).map(|()| DONE),
            Request::SayAtTable { table, text } => {
                self.say_at_table(from, TableId(table), &text).map(|()| DONE)
            }
            Request::Follow(follow) => return self.follow(from, &follow),
            Request::Configure { setting, value } => self.configure(from, &setting, &value),
            Request::Host(action) => self.host(from, &action, request.extras.round),
            Request::AnswerGuess { question, option } => {
                self.roll.answer(cx, from, &question, option)?;
                self.tell_class_to(from);
                Ok(DONE)
            }
            Request::HandIn { text } => {
                self.roll.hand_in(cx, from, &text)?;
                self.tell_class_to(from);
                Ok(DONE)
            }
            Request::GiveFirstName { name } => {
                self.roll.give_first_name(cx, from, &name)?;
                self.tell_class_to(from);
                Ok(DONE)
            }
            _ => Err(Refusal::new(code::UNSUPPORTED, "a room does not answer that request")),
        };
        let mut reply = Extended::from(reply?);
        if let Reply::Seated(seated) = &reply.message
            && let notes @ Some(_) =
                self.tables.notes(&self.base.context(), [TableId(seated.table.id)])
        {
            reply.extras.notes = notes;
        }
        Ok(reply)
    }
}
