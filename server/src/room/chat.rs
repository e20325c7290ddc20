//! Room chat. It is kept in memory only.

use std::time::Duration;

use cupmachine_protocol::{ChatLine, Event, Refusal, Reply, code};

use super::{ConnectionId, Room, Topics};
use crate::common::names;
use crate::common::time::timestamp_ms;

const MAX_CHARS: usize = 280;
const LINES_KEPT: usize = 50;
/// A visitor may say [`LINES_IN_A_PERIOD`] in this time.
const PERIOD: Duration = Duration::from_secs(10);
const LINES_IN_A_PERIOD: usize = 5;

impl Room {
    pub(super) fn say(&mut self, connection: ConnectionId, typed: &str) -> Result<Reply, Refusal> {
        if !self.settings.chat {
            return Err(Refusal::new(
                code::NOT_ALLOWED,
                "the host has turned chat off in this room",
            ));
        }
        let text = names::clean(typed);
        if !(1..=MAX_CHARS).contains(&text.chars().count()) {
            return Err(Refusal::new(
                code::BAD_VALUE,
                format!("a chat line needs 1 to {MAX_CHARS} visible characters"),
            ));
        }
        let speaker = self.members.get(connection)?.visitor.clone();
        let period_began_ms = timestamp_ms(self.now.saturating_sub(PERIOD));
        let said = self
            .chat
            .iter()
            .filter(|line| line.visitor == speaker.id && line.at_ms > period_began_ms);
        if said.count() >= LINES_IN_A_PERIOD {
            return Err(Refusal::new(
                code::LIMIT_REACHED,
                "you are writing too fast; wait a few seconds and say it again",
            ));
        }
        let line = ChatLine {
            visitor: speaker.id,
            name: speaker.name,
            text,
            at_ms: timestamp_ms(self.now),
        };
        if self.chat.len() == LINES_KEPT {
            self.chat.pop_front();
        }
        self.chat.push_back(line.clone());
        self.publish(Topics::CHAT, Event::Chat(line));
        Ok(Reply::Done {})
    }
}
