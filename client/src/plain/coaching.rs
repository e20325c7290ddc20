//! The coach of peg solitaire in the line interface.

use cupmachine_protocol::{Request, Table};

use super::player::{Phase, Player};
use crate::ClientError;
use crate::coach::{Coaching, Response};

impl Player {
    /// Lets the coach act on the table in play, if there is a coach.
    pub fn consult(
        &mut self,
        act: impl FnOnce(&mut Coaching, &Table) -> Response,
    ) -> Result<(), ClientError> {
        let (Some(coaching), Phase::Playing(seated)) = (&mut self.coaching, &self.phase) else {
            return Ok(());
        };
        let response = act(coaching, &seated.table);
        self.console.say(response.lines)?;
        match response.request {
            Some(request) if response.in_background => drop(self.session.send(request)),
            Some(Request::Move { chosen, .. }) => self.send_move(chosen),
            Some(request @ Request::TakeBackTo { version, .. }) => {
                self.answered_version = Some(version);
                self.await_answer(request);
            }
            Some(request) => self.await_answer(request),
            None => {}
        }
        Ok(())
    }
}
