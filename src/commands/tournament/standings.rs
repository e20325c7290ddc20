use std::io::{self, Write};

use cupmachine_client::Update;
use cupmachine_client::narration::standings;
use cupmachine_client::screen;
use cupmachine_client::text::{Ink, Line};
use cupmachine_protocol::{Event, Follow, Reply, Tournament, topic};

use super::{Which, tournament_in};
use crate::online::Remote;
use crate::output::{Output, note};

const USUAL_WIDTH: usize = 100;
const HOME_AND_CLEAR: &str = "\x1b[H\x1b[J";

/// Show a tournament's ranking, ratings and cross table
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    which: Which,

    /// Keep them up to date until the tournament is over
    #[arg(long)]
    live: bool,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let Arguments { mut which, live } = arguments;
    if !live {
        return Ok(show(&which.visit(remote).await?.1, output)?);
    }
    let follow = Follow::topics(&[topic::TOURNAMENT]);
    let (mut session, _) = remote.stay(&which.room, None, follow).await?;
    let mut shown = tournament_in(session.request(which.request()).await?)?;
    which.id = Some(shown.id);
    refresh(&shown, output)?;
    while !shown.is_over() {
        match session.next().await? {
            Update::Event(Event::Tournament(news))
            | Update::Answer(_, Ok(Reply::Tournament(news)))
                if is_later(&news, &shown) =>
            {
                shown = *news;
                refresh(&shown, output)?;
            }
            // Its last news fell into a gap, or the next tournament has overtaken it.
            Update::Event(Event::Snapshot(_) | Event::Tournament(_)) => {
                session.send(which.request());
            }
            Update::Offline(cause) => {
                note(format!("Connection lost ({cause}). Retrying until the server is back..."))
            }
            _ => {}
        }
    }
    Ok(())
}

/// A reply comes from the disk, and may cross an event.
fn is_later(news: &Tournament, shown: &Tournament) -> bool {
    news.id == shown.id && news != shown && news.games_finished >= shown.games_finished
}

pub fn show(tournament: &Tournament, output: Output) -> io::Result<()> {
    if output.json {
        return output.object(tournament);
    }
    output.lines(standings(tournament, screen::size().map_or(USUAL_WIDTH, |(width, _)| width)))
}

/// On a terminal it draws over the last standings, and keeps their top in sight until the end.
fn refresh(tournament: &Tournament, output: Output) -> io::Result<()> {
    let Some((width, height)) = screen::size().filter(|_| output.full_screen) else {
        show(tournament, output)?;
        return output.lines((!output.json).then(Line::default));
    };
    let mut lines = standings(tournament, width);
    if lines.len() >= height && !tournament.is_over() {
        lines.truncate(height.saturating_sub(2));
        lines.push(Line::of("A larger window shows more.", Ink::Faint));
    }
    write!(io::stdout(), "{HOME_AND_CLEAR}")?;
    output.lines(lines)
}
