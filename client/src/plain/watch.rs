//! The loops of `cupmachine watch`, `tv` and `match`.

use std::io::{self, IsTerminal};

use cupmachine_protocol::{
    Event, Lesson, MachineSummary, NewMatch, Record, Refusal, Request, Snapshot, Table, TableId,
    code, no_lesson,
};
use futures::future::OptionFuture;

use super::clocks::Clocks;
use super::keyboard::Keyboard;
use super::{Console, MACHINE_CHANGED, chat_line, narrator};
use crate::narration::{Narrator, sentence};
use crate::text::{Ink, Line, counted};
use crate::{ClientError, Session, Update};

const HOW_TO_TALK: &str = "Type say TEXT to talk to the room, or quit.";

/// Tells one table move by move, and the room's other games by their results.
struct Spectator {
    console: Console,
    narrator: Narrator,
    shown: Option<Table>,
    /// The only table to show. Without one, it is whichever the server sends.
    chosen: Option<TableId>,
    tells_moves: bool,
    machine: Option<MachineSummary>,
}

/// Watches the room that the session has entered, until `games` have finished or `table` has.
pub async fn watch(
    mut session: Session,
    snapshot: Snapshot,
    table: Option<TableId>,
    games: Option<u32>,
    console: Console,
) -> Result<(), ClientError> {
    let mut spectator = Spectator::new(&snapshot, console, table, true)?;
    spectator.console.say([
        Line::of(format!("Watching {}.", snapshot.room.name), Ink::Strong),
        spectator.narrator.tally(&snapshot.machine),
    ])?;
    spectator.console.say(spectator.narrator.strength(&snapshot.machine))?;
    if let Some(id) = table.filter(|id| snapshot.tables.iter().all(|open| open.id != *id)) {
        let cupmachine_protocol::Reply::Game(record) =
            session.request(Request::GetGame { id }).await?
        else {
            return Err(ClientError::Unexpected);
        };
        return spectator.finish(&record, None);
    }
    spectator.hear(Update::Event(Event::Snapshot(Box::new(snapshot))))?;
    if spectator.shown.is_none() {
        spectator.console.tell("Waiting for a game...")?;
    }
    // A script's input is not ours to read.
    let is_attended =
        Keyboard::is_ours() && io::stdout().is_terminal() && !spectator.console.is_json();
    let mut keyboard = is_attended.then(Keyboard::of_stdin);
    spectator.console.say(is_attended.then(|| Line::of(HOW_TO_TALK, Ink::Faint)))?;
    let mut finished = 0;
    while table.map(|_| 1).or(games).is_none_or(|wanted| finished < wanted) {
        let typing = OptionFuture::from(keyboard.as_mut().map(Keyboard::line));
        tokio::select! {
            update = session.next() => finished += u32::from(spectator.hear(update?)?.is_some()),
            Some(Some(line)) = typing => {
                let (word, text) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
                match word.to_lowercase().as_str() {
                    "quit" | "q" | "exit" => break,
                    "say" => drop(session.send(Request::Say { text: text.to_owned() })),
                    _ => spectator.console.notice(HOW_TO_TALK)?,
                }
            }
        }
    }
    Ok(())
}

/// Orders a match in the room that the session has entered, and tells it to its end.
pub async fn run_match(
    mut session: Session,
    snapshot: Snapshot,
    order: NewMatch,
    console: Console,
) -> Result<(), ClientError> {
    let tells_moves = order.games == 1 || order.pace_ms > 0;
    let mut spectator = Spectator::new(&snapshot, console, None, tells_moves)?;
    let mut standing = Standing::default();
    let mut was_away = false;
    session.send(Request::StartMatch(order.clone()));
    loop {
        match session.next().await? {
            Update::Answer(_, Err(refusal)) => return Err(refusal.into()),
            Update::Event(Event::MatchEnded { .. }) => break,
            update => {
                was_away |= matches!(update, Update::Offline(_));
                let Some(record) = spectator.hear(update)? else { continue };
                let reason = record
                    .no_lesson
                    .as_deref()
                    .filter(|reason| [no_lesson::NOT_HOST, no_lesson::BUDGET].contains(reason));
                spectator
                    .console
                    .warn(reason.and_then(|reason| spectator.narrator.no_lesson(reason)))?;
                standing.count(&record, order.swap);
            }
        }
    }
    if standing.games < order.games {
        return Err(cut_short(standing.games, was_away));
    }
    if order.games > 1 {
        spectator.console.say([standing.line(&order.players)])?;
    }
    if let Some(machine) = spectator.machine.filter(|_| !tells_moves) {
        spectator.console.say(spectator.narrator.strength(&machine))?;
    }
    Ok(())
}

/// The server gives no reason, but only its limits on storage end a match whose orderer stays.
fn cut_short(games: u32, was_away: bool) -> ClientError {
    let stopped = format!("the match stopped after {}", counted(games, "game"));
    if was_away {
        return ClientError::Lost(format!("{stopped} while we were away"));
    }
    let message = format!(
        "{stopped}, as you or the room have stored all that one may here; play in another room, or ask the server's operator for more"
    );
    Refusal::new(code::LIMIT_REACHED, message).into()
}

#[derive(Default)]
struct Standing {
    games: u32,
    /// In the order that the players were named.
    wins: [u32; 2],
}

impl Standing {
    fn count(&mut self, record: &Record, swap: bool) {
        let swapped = swap && self.games % 2 == 1 && record.players.len() == 2;
        if let Some(winner) = record.winner {
            self.wins[usize::from((winner == 1) != swapped)] += 1;
        }
        self.games += 1;
    }

    fn line(&self, players: &[String]) -> Line {
        let mut parts: Vec<String> = players
            .iter()
            .zip(self.wins)
            .map(|(name, wins)| format!("{name} won {wins}"))
            .collect();
        if let (drawn @ 1.., 2) = (self.games - self.wins[0] - self.wins[1], players.len()) {
            parts.push(format!("{drawn} drawn"));
        }
        Line::of(format!("Of {} games, {}.", self.games, parts.join(", ")), Ink::Strong)
    }
}

impl Spectator {
    fn new(
        snapshot: &Snapshot,
        console: Console,
        chosen: Option<TableId>,
        tells_moves: bool,
    ) -> Result<Spectator, ClientError> {
        let tells_moves = tells_moves && !console.is_json();
        Ok(Spectator {
            narrator: narrator(snapshot, console.look())?,
            console,
            shown: None,
            chosen,
            tells_moves,
            machine: None,
        })
    }

    /// Gives the record if the update ended a game.
    fn hear(&mut self, update: Update) -> Result<Option<Box<Record>>, ClientError> {
        self.console.report_link(&update)?;
        if let Update::Answer(_, Err(refusal)) = &update {
            self.console.notice(&sentence(&refusal.message))?;
        }
        let Update::Event(event) = update else { return Ok(None) };
        match event {
            Event::Snapshot(snapshot) => {
                let wanted = self.chosen.or(snapshot.featured);
                let is_wanted = |table: &Table| wanted.is_none_or(|id| id == table.id);
                if let Some(table) = snapshot.tables.into_iter().find(is_wanted) {
                    self.show(table)?;
                }
            }
            Event::Featured(table) | Event::Table(table) => self.show(*table)?,
            Event::Moved(moved) => {
                if let Some(table) = &mut self.shown
                    && table.apply(&moved)
                {
                    self.console.say(self.narrator.moved(table, &moved))?;
                    self.console.board(self.narrator.board(table))?;
                    self.console.say(Clocks::default().line(table))?;
                }
            }
            Event::Finished { record, lesson } => {
                return self.finish(&record, lesson.as_deref()).map(|()| Some(record));
            }
            Event::Learned(lesson) if !lesson.stand_in.is_empty() => self.tell_lesson(&lesson)?,
            Event::MachineChanged(machine) => {
                self.console.say([Line::plain(MACHINE_CHANGED), self.narrator.tally(&machine)])?
            }
            Event::Chat(line) => self.console.say([chat_line(&line)])?,
            _ => {}
        }
        Ok(None)
    }

    fn show(&mut self, table: Table) -> Result<(), ClientError> {
        if !self.tells_moves {
            return Ok(());
        }
        let before = self.shown.take().filter(|shown| shown.id == table.id);
        match &before {
            Some(before) => self.console.say(self.narrator.table_changes(before, &table))?,
            None => self.console.say([Line::default(), self.narrator.opening(&table)])?,
        }
        if before.is_none() && !table.moves.is_empty() {
            self.console.tell(format!("Moves so far: {}", table.moves.join(" ")))?;
        }
        if before.is_none_or(|before| before.version != table.version) {
            self.console.board(self.narrator.board(&table))?;
            self.console.say(Clocks::default().line(&table))?;
        }
        self.shown = Some(table);
        Ok(())
    }

    fn finish(&mut self, record: &Record, lesson: Option<&Lesson>) -> Result<(), ClientError> {
        self.console.record(record)?;
        self.machine = lesson.map(|lesson| lesson.machine.clone()).or(self.machine.take());
        if self.shown.take_if(|shown| shown.id == record.id).is_none() {
            return Ok(self.console.say([self.narrator.record(record)])?);
        }
        self.console.say([self.narrator.result(record)])?;
        lesson.map_or(Ok(()), |lesson| self.tell_lesson(lesson))
    }

    fn tell_lesson(&mut self, lesson: &Lesson) -> Result<(), ClientError> {
        self.console.say(self.narrator.lesson(lesson))?;
        Ok(self.console.say(self.narrator.strength(&lesson.machine))?)
    }
}
