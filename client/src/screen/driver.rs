//! The loops that tie the screen's state to a terminal, a session and the clock.

use std::time::Duration;

use cupmachine_protocol::{Event, Extras, Reply, Request, Snapshot, code};
use futures::future::OptionFuture;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{Instant, sleep_until};

use super::app::{App, Effect, Outcome};
use super::input::Input;
use super::reviewer::Reviewer;
use super::terminal::Terminal;
use super::view::Canvas;
use super::{Channel, Opening, follow};
use crate::attention::Attention;
use crate::hint::hint;
use crate::options::{PlayOptions, with_guest};
use crate::review::{Critic, Review};
use crate::text::{Line, Look};
use crate::{ClientError, Session, Update};

/// A flood of news is painted no more often than this.
const FRAME: Duration = Duration::from_millis(25);

/// Shows the room that the session has entered with [`follow`], until the user leaves.
///
/// It gives the closing lines, to be printed once the terminal is itself again.
pub async fn run(
    mut session: Session,
    snapshot: Snapshot,
    opening: Opening,
) -> Result<Vec<Line>, ClientError> {
    let (visitor, server) = (session.welcome().visitor, session.profile().server.clone());
    let extras = session.snapshot_extras().clone();
    let request = first_request(&opening, &snapshot, &extras);
    let mut app = App::new(visitor, server, snapshot, &opening, Look::of_stdout())?;
    app.link_server = session.link_server().clone();
    app.room.apply_extras(&extras);
    extras.own.iter().for_each(|own| app.update(Update::Event(Event::Own(own.clone()))));
    if let Opening::Play(options) = &opening
        && let Some(seek) = options.standing_seek(&app.room)
    {
        app.update(Update::Answer(0, Ok(Reply::Waiting(seek))));
    }
    // Asked before the screen opens, so that a refusal is an ordinary error.
    if let Some(request) = request.filter(|_| app.room.seek().is_none()) {
        match session.request_extended(with_guest(request.clone(), &app.guest)).await {
            Err(ClientError::Refused(refusal)) if refusal.code == code::PAUSED => {
                app.visit.game_request = Some(request);
                app.complain(refusal);
            }
            answer => app.update(answer?.map(|reply| Update::Answer(0, Ok(reply)))),
        }
    }

    let mut terminal = Terminal::take()?;
    let mut attention = Attention::default();
    let (mut jobs, started) = (JoinSet::new(), Instant::now());
    let (mut next_frame, mut is_stale) = (started, true);
    while !app.is_done {
        for effect in std::mem::take(&mut app.effects) {
            carry_out(effect, &mut session, &mut jobs)?;
        }
        if is_stale && Instant::now() >= next_frame {
            terminal.use_mouse(app.invitation().is_none())?;
            terminal.paint(|buffer| app.draw(buffer))?;
            attention.follow(&app.room)?;
            (next_frame, is_stale) = (Instant::now() + FRAME, false);
        }
        let wake = if is_stale { Some(next_frame) } else { app.wake_at().map(|at| started + at) };
        let at_present = |app: &mut App| app.pass_time(started.elapsed());
        tokio::select! {
            event = terminal.next() => {
                let Some(event) = event? else { break };
                let Some(input) = Input::of(event) else { continue };
                at_present(&mut app);
                app.handle(input);
            }
            update = session.next_extended() => {
                at_present(&mut app);
                app.update(update?);
            }
            Some(Ok(outcome)) = jobs.join_next() => app.receive(outcome),
            Some(()) = OptionFuture::from(wake.map(sleep_until)) => at_present(&mut app),
        }
        is_stale = true;
    }
    Ok(app.closing_lines())
}

fn first_request(opening: &Opening, snapshot: &Snapshot, extras: &Extras) -> Option<Request> {
    match opening {
        Opening::Play(PlayOptions { tournament: id @ Some(_), .. }) => {
            Some(Request::JoinTournament { id: *id })
        }
        Opening::Watch(Channel::Match(id), _) => Some(Request::GetSeries { id: Some(*id) }),
        Opening::Play(options) => Some(options.first_request(snapshot, extras)),
        Opening::Watch(Channel::Table(id), _) => snapshot
            .tables
            .iter()
            .all(|open| open.id != *id)
            .then_some(Request::GetGame { id: *id }),
        _ => None,
    }
}

fn carry_out(
    effect: Effect,
    session: &mut Session,
    jobs: &mut JoinSet<Outcome>,
) -> Result<(), ClientError> {
    match effect {
        Effect::Send(request) => drop(session.send_extended(request)),
        Effect::Enter(room) => {
            session.send(Request::Enter(session.profile().entry(&room, follow(None))?));
        }
        Effect::Hint(game, table, seat) => drop(jobs.spawn(async move {
            Outcome::Hint(table.position.clone(), hint(game, *table, Some(seat)).await)
        })),
        Effect::Judge(critic, turn) => {
            drop(jobs.spawn_blocking(move || Outcome::Judged(critic.judge(turn))))
        }
    }
    Ok(())
}

/// Steps through one game, with no server.
pub async fn review(review: Review, critic: Critic) -> Result<(), ClientError> {
    let (mut reviewer, look) = (Reviewer::new(review, critic), Look::of_stdout());
    let mut terminal = Terminal::take()?;
    terminal.use_mouse(true)?;
    let (mut search, mut hits) = (None, Vec::new());
    while !reviewer.is_closed {
        if let Some((critic, turn)) = reviewer.next_question() {
            search = Some(spawn_blocking(move || critic.judge(turn)));
        }
        terminal.paint(|buffer| {
            let mut canvas = Canvas::new(buffer, look);
            reviewer.draw_alone(&mut canvas);
            hits = canvas.hits;
            None
        })?;
        tokio::select! {
            event = terminal.next() => match event?.map(Input::of) {
                None | Some(Some(Input::Interrupt)) => break,
                Some(input) => input.into_iter().for_each(|input| reviewer.handle(&input, &hits)),
            },
            Some(judgement) = OptionFuture::from(search.as_mut()) => {
                search = None;
                reviewer.learn(judgement.map_err(std::io::Error::other)?);
            }
        }
    }
    Ok(())
}
