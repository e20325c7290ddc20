//! The coach of peg solitaire in the line interface.

use cupmachine_protocol::{Request, Table};

use super::player::Player;
use crate::ClientError;
use crate::coach::{Coaching, Response};

impl Player {
    /// Lets the coach act on the table in play, if there is a coach.
    pub fn consult(
        &mut self,
        act: impl FnOnce(&mut Coaching, &Table) -> Response,
    ) -> Result<(), ClientError> {
        let (Some(coaching), Some(table)) = (&mut self.coaching, self.room.own_game()) else {
            return Ok(());
        };
        let response = act(coaching, table);
        self.console.say(response.lines)?;
        match response.request {
            Some(request) if response.in_background => drop(self.session.send(request)),
            Some(Request::Move { chosen, .. }) => self.send_move(chosen),
            Some(request @ Request::TakeBackTo { version, .. }) => {
                self.room.expect_version(version.saturating_add(1));
                self.await_answer(request);
            }
            Some(request) => self.await_answer(request),
            None => {}
        }
        Ok(())
    }
}
