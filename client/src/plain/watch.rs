//! The loops of `cupmachine watch`, `tv` and `match`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use cupmachine_protocol::{
    Event, Extended, Lesson, Level, NewMatch, Record, Refusal, Reply, Request, Series, Snapshot,
    TableId, code, ending, no_lesson,
};
use futures::future::OptionFuture;

use super::keyboard::Keyboard;
use super::{Console, MACHINE_CHANGED};
use crate::narration::{interval, running_score, sentence};
use crate::room::{Change, Channel, Room, Time, Watching};
use crate::text::{Ink, Line, counted};
use crate::{ClientError, Session, Update};

const FOR_SHOW: &str =
    "The machine learns nothing from this match. Its host can change that with --teach.";
const HOW_TO_TALK: &str = "Type say TEXT to talk to the room, or quit.";
/// A large game's strength is measured in the background, and a match waits this long for it.
const WAIT_FOR_STRENGTH: Duration = Duration::from_secs(20);
const BETWEEN_ASKING: Duration = Duration::from_millis(200);

/// Tells one table move by move, and the room's other games by their results.
struct Spectator {
    console: Console,
    room: Room,
    has_seen_a_lesson: bool,
    series: Option<Box<Series>>,
    tells_scores: bool,
}

/// Watches the room that the session has entered, until `games` have finished or `table` has.
pub async fn watch(
    mut session: Session,
    snapshot: Snapshot,
    table: Option<TableId>,
    games: Option<u32>,
    console: Console,
) -> Result<(), ClientError> {
    let watching = table.map_or(Watching::AnyTable, |id| Watching::Channel(Channel::Table(id)));
    let mut spectator = Spectator::new(&session, &snapshot, console, watching)?;
    spectator.console.say([
        Line::of(format!("Watching {}.", snapshot.room.name), Ink::Strong),
        spectator.room.narrator().tally(&snapshot.machine),
    ])?;
    spectator.console.say(spectator.room.narrator().strength(&snapshot.machine))?;
    if let Some(id) = table.filter(|id| snapshot.tables.iter().all(|open| open.id != *id)) {
        let Reply::Game(record) = session.request(Request::GetGame { id }).await? else {
            return Err(ClientError::Unexpected);
        };
        return spectator.update(Update::Event(Event::Finished { record, lesson: None })).map(drop);
    }
    spectator.update(Update::Event(Event::Snapshot(Box::new(snapshot))))?;
    if spectator.room.table().is_none() {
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
            update = session.next_extended() => finished += u32::from(spectator.update(update?)?.is_some()),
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

/// Watches a match that the session follows, to its end.
pub async fn watch_match(
    mut session: Session,
    snapshot: Snapshot,
    id: u64,
    console: Console,
) -> Result<(), ClientError> {
    let mut spectator = Spectator::new(&session, &snapshot, console, Watching::AnyTable)?;
    spectator.update(Update::Event(Event::Snapshot(Box::new(snapshot))))?;
    session.send(Request::GetSeries { id: Some(id) });
    while spectator.series.as_ref().is_none_or(|series| series.running) {
        let update = session.next_extended().await?;
        match &update.message {
            Update::Answer(_, Err(refusal)) => return Err(refusal.clone().into()),
            // Its end may have fallen into the gap.
            Update::Event(Event::Snapshot(_)) => {
                _ = session.send(Request::GetSeries { id: Some(id) })
            }
            _ => {}
        }
        spectator.update(update)?;
    }
    Ok(())
}

/// Orders a match in the room that the session has entered, and tells it to its end.
pub async fn run_match(
    session: Session,
    snapshot: Snapshot,
    order: NewMatch,
    console: Console,
) -> Result<(), ClientError> {
    run_teaching_match(session, snapshot, order, None, console, std::future::pending()).await
}

/// [`run_match`], saying whether the machine may learn from it. At `stop` it tells the score so far.
pub async fn run_teaching_match(
    mut session: Session,
    snapshot: Snapshot,
    order: NewMatch,
    teach: Option<bool>,
    console: Console,
    stop: impl Future<Output = ()>,
) -> Result<(), ClientError> {
    let tells_moves = order.games == 1 || order.pace_ms > 0;
    let watching = if tells_moves { Watching::AnyTable } else { Watching::Nothing };
    let mut spectator = Spectator::new(&session, &snapshot, console, watching)?;
    let mut standing = Standing::default();
    let mut was_away = false;
    spectator.tells_scores = tells_moves && order.games > 1;
    let is_for_show = teach == Some(false) || teach.is_none() && snapshot.host;
    session.send_extended(Extended::with(Request::StartMatch(order.clone()), |extras| {
        extras.teach = teach
    }));
    let mut stop = std::pin::pin!(stop);
    loop {
        let Extended { message, extras } = tokio::select! {
            update = session.next_extended() => update?,
            () = &mut stop => return Ok(spectator.console.say([standing.line(&order.players)])?),
        };
        match message {
            Update::Answer(_, Err(refusal)) => return Err(refusal.into()),
            Update::Answer(_, Ok(Reply::MatchStarted(started))) if order.pace_ms > 0 => {
                let server = session.link_server();
                let link = server.match_link(&snapshot.room.name, started.id);
                spectator.console.notice(&format!("Others can watch at {link}"))?;
                server
                    .link_warning()
                    .into_iter()
                    .try_for_each(|warning| spectator.console.notice(warning))?;
            }
            Update::Event(Event::MatchEnded { .. }) => break,
            message => {
                was_away |= matches!(message, Update::Offline(_));
                let Some(record) = spectator.update(Extended { message, extras })? else {
                    continue;
                };
                let reason = record
                    .no_lesson
                    .as_deref()
                    .filter(|reason| [no_lesson::NOT_HOST, no_lesson::BUDGET].contains(reason));
                spectator.console.warn(match reason {
                    Some(no_lesson::NOT_HOST) if is_for_show => {
                        Some(Line::of(FOR_SHOW, Ink::Faint))
                    }
                    reason => reason.and_then(|reason| spectator.room.narrator().no_lesson(reason)),
                })?;
                if record.ending == ending::STOPPED {
                    let why = "the match was stopped, as a machine that it borrows is gone; choose another";
                    return Err(Refusal::new(code::NOT_ALLOWED, why).into());
                }
                standing.count(&record, order.swap);
            }
        }
    }
    if standing.games < order.games {
        return Err(cut_short(standing.games, was_away));
    }
    if order.games > 1 {
        let has_two = !spectator.tells_scores && order.players.len() == 2;
        spectator.console.say(spectator.series.as_deref().filter(|_| has_two).map(interval))?;
        spectator.console.say([standing.line(&order.players)])?;
    }
    if spectator.has_seen_a_lesson && !tells_moves && !spectator.console.is_json() {
        spectator.tell_strength(&mut session).await?;
    }
    Ok(())
}

/// The server gives no reason. If we stayed connected, only a storage limit can have ended the match.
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
        session: &Session,
        snapshot: &Snapshot,
        console: Console,
        watching: Watching,
    ) -> Result<Spectator, ClientError> {
        let mut room = Room::new(snapshot, console.look())?;
        room.apply_extras(session.snapshot_extras());
        room.watch(if console.is_json() { Watching::Nothing } else { watching });
        Ok(Spectator { console, room, has_seen_a_lesson: false, series: None, tells_scores: true })
    }

    /// Tells how strong the machine has become, and never how strong it was long before.
    async fn tell_strength(&mut self, session: &mut Session) -> Result<(), ClientError> {
        if self.room.machine().summary.seats.is_empty() {
            self.console.say([Line::of("Measuring its strength...", Ink::Faint)])?;
            tokio::time::timeout(WAIT_FOR_STRENGTH, self.await_strength(session))
                .await
                .unwrap_or(Ok(()))?;
        }
        let (narrator, machine) = (self.room.narrator(), self.room.machine());
        let level = machine.level().filter(|level| !level.is_outgrown(machine.summary.games));
        self.console.say(level.into_iter().flat_map(|level| narrator.level(level)))?;
        if machine.has_recent_strength() {
            return Ok(self.console.say(narrator.strength(&machine.summary))?);
        }
        let room = &self.room.info().name;
        Ok(self
            .console
            .tell(format!("That takes a while. See it later: cupmachine machine {room}"))?)
    }

    async fn await_strength(&mut self, session: &mut Session) -> Result<(), ClientError> {
        loop {
            for request in
                [Request::GetHistory {}, Request::GetMachine { offset: None, limit: Some(1) }]
            {
                let reply = session.request_extended(request.into()).await?;
                self.room.apply(reply.map(|reply| Update::Answer(0, Ok(reply))), Time::ZERO);
            }
            let machine = self.room.machine();
            let is_outgrown = |level: &Level| level.is_outgrown(machine.summary.games);
            if machine.has_recent_strength() && !machine.level().is_some_and(is_outgrown) {
                return Ok(());
            }
            tokio::time::sleep(BETWEEN_ASKING).await;
        }
    }

    /// Gives the record if the update ended a game.
    fn update(
        &mut self,
        update: impl Into<Extended<Update>>,
    ) -> Result<Option<Box<Record>>, ClientError> {
        // Clocks are printed only as the server gives them, so no time needs to pass.
        for change in self.room.apply(update, Time::ZERO) {
            self.console.report(&change)?;
            self.show(&change)?;
            if let Change::Finished { record, lesson, .. } = change {
                self.has_seen_a_lesson |= lesson.is_some();
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    fn show(&mut self, change: &Change) -> io::Result<()> {
        let (console, room, narrator) = (&mut self.console, &self.room, self.room.narrator());
        let in_words = |lesson: &Lesson| {
            [room.narrate_lesson(lesson), narrator.strength(&lesson.machine)].concat()
        };
        match (change, room.table()) {
            (Change::Watched, Some(table)) => {
                console.say([Line::default(), narrator.opening(table)])?;
                if !table.moves.is_empty() {
                    console.tell(format!("Moves so far: {}", table.moves.join(" ")))?;
                }
                console.board(room, Time::ZERO)
            }
            (Change::Moved(moved), Some(table)) => {
                console.say(narrator.moved(table, moved))?;
                console.board(room, Time::ZERO)
            }
            (Change::Annotated(view), Some(table)) => {
                let has_turned = view.mark.is_some();
                console.say(narrator.annotation(table, view))?;
                console.say(narrator.lead(table, room.annotations()).filter(|_| has_turned))
            }
            (Change::Score(series), _) => {
                self.series = Some(series.clone());
                console.say(running_score(series).into_iter().filter(|_| self.tells_scores))
            }
            (Change::Table { before }, Some(table)) => {
                console.say(narrator.table_changes(before, table))?;
                if before.version == table.version {
                    Ok(())
                } else {
                    console.board(room, Time::ZERO)
                }
            }
            (Change::Finished { record, was_current: false, .. }, _) => {
                console.record(record)?;
                console.say([narrator.record(record)])
            }
            (Change::Finished { record, lesson, .. }, _) => {
                console.say([narrator.result(record)])?;
                console.say(lesson.as_deref().into_iter().flat_map(in_words))
            }
            (Change::Learned(lesson), _) if !lesson.stand_in.is_empty() => {
                console.say(in_words(lesson))
            }
            (Change::MachineReplaced, _) => {
                console.say([Line::plain(MACHINE_CHANGED), narrator.tally(&room.machine().summary)])
            }
            (Change::Refused(refusal), _) => console.notice(&sentence(&refusal.message)),
            _ => Ok(()),
        }
    }
}
