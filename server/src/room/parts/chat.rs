//! Room chat. It is kept in memory only.

use std::collections::VecDeque;
use std::time::Duration;

use cupmachine_protocol::{ChatLine, Event, code};

use crate::audience::Topics;
use crate::common::{ConnectionId, Refusal, names};
use crate::room::context::Context;
use crate::room::facts::Fact;

const MAX_CHARS: usize = 280;
const LINES_KEPT: usize = 50;
/// A visitor may say [`LINES_IN_A_PERIOD`] in this time.
const PERIOD: Duration = Duration::from_secs(10);
const LINES_IN_A_PERIOD: usize = 5;

#[derive(Debug, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
}

impl Chat {
    pub fn lines(&self) -> Vec<ChatLine> {
        self.lines.iter().cloned().collect()
    }

    pub fn say(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        typed: &str,
    ) -> Result<(), Refusal> {
        if !cx.settings.chat {
            let why = "the host has turned chat off in this room";
            return Err(Refusal::new(code::NOT_ALLOWED, why));
        }
        let text = names::clean(typed);
        if !(1..=MAX_CHARS).contains(&text.chars().count()) {
            let why = format!("a chat line needs 1 to {MAX_CHARS} visible characters");
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        let speaker = cx.members.get(from)?;
        let (visitor, began_ms) =
            (speaker.id.0, cx.date_ms().saturating_sub(PERIOD.as_millis() as u64));
        let said =
            self.lines.iter().filter(|line| line.visitor == visitor && line.at_ms > began_ms);
        if said.count() >= LINES_IN_A_PERIOD {
            let why = "you are writing too fast; wait a few seconds and say it again";
            return Err(Refusal::new(code::LIMIT_REACHED, why));
        }
        let line = ChatLine { visitor, name: speaker.name.clone(), text, at_ms: cx.date_ms() };
        if self.lines.len() == LINES_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line.clone());
        cx.out.publish(Topics::CHAT, Event::Chat(line));
        Ok(())
    }

    pub fn on(&mut self, cx: &Context, fact: &Fact) {
        match fact {
            Fact::SettingsChanged { .. } if !cx.settings.chat => self.lines.clear(),
            Fact::Forgotten(visitor) => self.lines.retain(|line| line.visitor != visitor.0),
            _ => {}
        }
    }
}
