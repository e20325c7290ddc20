//! The room's chat, which is kept in memory only, and that of a table, which is stored with its game.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{ChatLine, Event, TableChat, code};

use crate::audience::Topics;
use crate::common::{ConnectionId, Refusal, TableId, names};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{ChatRow, Setup, wire};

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
        let speaker = cx.members.get(from)?;
        let said = self.lines.iter().filter(|line| line.visitor == speaker.id.0);
        let text = check_line(cx, typed, said.map(|line| line.at_ms))?;
        let line = ChatLine {
            visitor: speaker.id.0,
            name: speaker.name.clone(),
            text,
            at_ms: cx.date_ms(),
        };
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

/// Adds a line to what two visitors have said at their table. The caller saves it.
pub fn say_at_table(
    cx: &mut Context,
    setup: &mut Arc<Setup>,
    from: ConnectionId,
    typed: &str,
) -> Result<(), Refusal> {
    let seat =
        setup.seat_of(cx.members.get(from)?.id).filter(|_| setup.visitor_seats().count() == 2);
    let Some(seat) = seat.map(|seat| seat as u8) else {
        let why =
            "only two visitors who play each other can talk at their table; say it to the room";
        return Err(Refusal::new(code::NOT_ALLOWED, why));
    };
    let said = setup.chat.iter().filter(|line| line.seat == seat);
    let text = check_line(cx, typed, said.map(|line| line.at_ms))?;
    let lines = &mut Arc::make_mut(setup).chat;
    if lines.len() == LINES_KEPT {
        lines.remove(0);
    } else {
        cx.out.charge(text.len() as u64);
    }
    lines.push(ChatRow { seat, text, at_ms: cx.date_ms() });
    setup.visitors().for_each(|visitor| cx.own_changed(visitor));
    Ok(())
}

pub fn of_table(id: TableId, setup: &Setup) -> Option<TableChat> {
    let line = |ChatRow { seat, text, at_ms }: &ChatRow| {
        let speaker = setup.players.get(usize::from(*seat))?;
        let (visitor, name) = (speaker.visitor()?.0, wire::name(speaker).to_owned());
        Some(ChatLine { visitor, name, text: text.clone(), at_ms: *at_ms })
    };
    let lines: Vec<ChatLine> = setup.chat.iter().filter_map(line).collect();
    (!lines.is_empty()).then_some(TableChat { table: id.0, lines })
}

/// The line as it may be said, given the dates of the speaker's earlier ones.
fn check_line(
    cx: &Context,
    typed: &str,
    earlier: impl Iterator<Item = u64>,
) -> Result<String, Refusal> {
    if !cx.settings.chat {
        let why = "the host has turned chat off in this room";
        return Err(Refusal::new(code::NOT_ALLOWED, why).because("chat_off"));
    }
    let text = names::clean(typed);
    if !(1..=MAX_CHARS).contains(&text.chars().count()) {
        let why = format!("a chat line needs 1 to {MAX_CHARS} visible characters");
        return Err(Refusal::new(code::BAD_VALUE, why)
            .because("chat_length")
            .with("most", MAX_CHARS));
    }
    let began_ms = cx.date_ms().saturating_sub(PERIOD.as_millis() as u64);
    if earlier.filter(|at_ms| *at_ms > began_ms).count() >= LINES_IN_A_PERIOD {
        let why = "you are writing too fast; wait a few seconds and say it again";
        return Err(Refusal::new(code::LIMIT_REACHED, why).because("chat_too_fast"));
    }
    Ok(text)
}
