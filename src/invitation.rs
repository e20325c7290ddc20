//! Showing an invitation's terms before it is taken up.

use std::io::{self, IsTerminal, Write};

use cupmachine_client::narration::offered_terms;
use cupmachine_client::text::printable;
use cupmachine_client::{ClientError, Connection, Profile};
use cupmachine_protocol::{Reply, Request, TableId};

use crate::output::note;

/// What the visitor made of an invitation.
#[derive(Debug, Default)]
pub struct Answer {
    /// It has seen that the game is rated, and agreed.
    pub rated: bool,
    pub name: Option<String>,
    /// The invitation has already become this game of the visitor's.
    pub table: Option<TableId>,
}

/// With `may_ask`, a person at a terminal is asked whether to play. There is no answer if it will not.
pub async fn consider(
    profile: &Profile,
    room: &str,
    seek: &str,
    may_ask: bool,
) -> anyhow::Result<Option<Answer>> {
    let (mut connection, me) = Connection::as_visitor(profile).await?;
    let request = Request::GetInvitation { room: room.to_owned(), seek: seek.to_owned() };
    let offer = match connection.request(request).await {
        Ok(Reply::Invitation(offer)) => offer,
        // An older server, or a seek that is not stored. Accepting it will say what is wrong.
        Ok(_) | Err(ClientError::Refused(_)) => return Ok(Some(Answer::default())),
        Err(error) => return Err(error.into()),
    };
    if let Some(table) = offer.table {
        let Reply::Agenda(agenda) = connection.request(Request::GetAgenda {}).await? else {
            return Err(ClientError::Unexpected.into());
        };
        let is_own = agenda.games.iter().any(|game| game.room == offer.room && game.table == table);
        return Ok(Some(Answer { table: is_own.then_some(table), ..Answer::default() }));
    }
    drop(connection);
    if offer.from.id == me.visitor {
        return Ok(Some(Answer::default()));
    }
    let terms = offered_terms(offer.terms, false);
    note(printable(&format!("{} invites you to {} ({terms}).", offer.from.name, offer.game)));
    if !(may_ask && io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return Ok(Some(Answer::default()));
    }
    let agrees = |typed: String| typed.is_empty() || typed.starts_with(['y', 'Y']);
    if !ask("Play? [Y/n] ")?.is_some_and(agrees) {
        return Ok(None);
    }
    let name = match me.first_visit && profile.name.is_none() {
        true => ask(&format!("Your name [{}]: ", printable(&me.name)))?,
        false => None,
    };
    Ok(Some(Answer {
        rated: offer.terms.rated,
        name: name.filter(|name| !name.is_empty()),
        table: None,
    }))
}

/// There is no line at the end of the input.
fn ask(question: &str) -> io::Result<Option<String>> {
    write!(io::stderr(), "{question}")?;
    Ok(io::stdin().lines().next().transpose()?.map(|line| line.trim().to_owned()))
}
