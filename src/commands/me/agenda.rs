//! The visitor's games in progress and offers, in all rooms.

use cupmachine_client::narration::{clock_in_words, offered_terms, time_in_words};
use cupmachine_client::text::Line;
use cupmachine_client::{ClientError, Connection, Profile, ServerAddress};
use cupmachine_protocol::{Agenda, GameInProgress, Invitation, Reply, Request, VisitorId};

use crate::figures::table;
use crate::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Games,
    Offers,
}

/// A person who asks for its games is shown the offers too.
pub async fn run(part: Part, profile: &Profile, output: Output) -> anyhow::Result<()> {
    let (mut connection, welcome) = Connection::as_visitor(profile).await?;
    let Reply::Agenda(Agenda { games, offers }) = connection.request(Request::GetAgenda {}).await?
    else {
        return Err(ClientError::Unexpected.into());
    };
    let of_offers = || offers_table(&offers, welcome.visitor, connection.link_server());
    Ok(match part {
        Part::Games if output.json => games.iter().try_for_each(|game| output.object(game)),
        Part::Offers if output.json => offers.iter().try_for_each(|offer| output.object(offer)),
        Part::Offers if offers.is_empty() => output.say("No offer is open."),
        Part::Offers => output.lines(of_offers()),
        Part::Games if offers.is_empty() => output.lines(games_table(&games)),
        Part::Games => output.lines([games_table(&games), of_offers()].join(&Line::default())),
    }?)
}

fn games_table(games: &[GameInProgress]) -> Vec<Line> {
    let Some(first) = games.first() else {
        return vec![Line::plain("You have no game in progress.")];
    };
    let row = |game: &GameInProgress| {
        let deadline = match (game.away_ms, game.left_ms) {
            (Some(ms), _) => format!("go back within {}", time_in_words(ms)),
            (_, Some(ms)) => format!("{} left", time_in_words(ms)),
            _ => String::new(),
        };
        [
            game.room.clone(),
            game.table.to_string(),
            game.opponent.clone().unwrap_or_default(),
            clock_in_words(game.clock),
            if game.your_turn { "yours" } else { "theirs" }.to_owned(),
            deadline,
        ]
    };
    let rows: Vec<_> = games.iter().map(row).collect();
    let mut lines = table(["room", ">game", "against", "clock", "turn", "deadline"], &rows);
    lines.push(Line::plain(format!(
        "To go on: cupmachine play {} --table {}",
        first.room, first.table
    )));
    lines
}

fn offers_table(offers: &[Invitation], me: VisitorId, server: &ServerAddress) -> Vec<Line> {
    let lines = |offer: &Invitation| {
        let (kind, is_own) = (&offer.kind, offer.from.id == me);
        let what = match &offer.to {
            _ if !is_own => format!("{} offers you a game", offer.from.name),
            Some(to) if offer.declined => format!("{} declined your {kind}", to.name),
            Some(to) => format!("Your {kind} waits for {}", to.name),
            None => format!("Your {kind} is open"),
        };
        let heading = format!("{what} in {} ({}).", offer.room, offered_terms(offer.terms, is_own));
        let link = server.invitation_link(&offer.room, &offer.id);
        let command = (!offer.declined).then(|| format!("  cupmachine play '{link}'"));
        [heading].into_iter().chain(command).map(Line::plain)
    };
    offers.iter().flat_map(lines).collect()
}
