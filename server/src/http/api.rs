//! The read-only routes under `/api/v1`. Each gives the fields of the socket's reply.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Codec, Extended, Reply, ServerMessage, Subprotocol, code};
use hyper::StatusCode;
use serde_json::Value;

use super::{Response, response};
use crate::common::{Refusal, TableId, names};
use crate::connection::Frontend;
use crate::queries::public_rooms::{self, CupsWanted};
use crate::queries::{listings, tournaments};
use crate::room::Settings;
use crate::runner::Services;
use crate::store::{GameFilter, RoomRow, wire};

/// The largest that JSON and the store both hold exactly.
const MAX_NUMBER: u64 = (1 << 53) - 1;

static SCHEMA: LazyLock<Vec<u8>> =
    LazyLock::new(|| Codec::Json.encode(&cupmachine_protocol::schema()));

pub async fn answer(frontend: &Frontend, path: &[&str], query: &str) -> Response {
    let query = Query(form_urlencoded::parse(query.as_bytes()).into_owned().collect());
    let (status, body) = match path {
        ["schema"] => (StatusCode::OK, SCHEMA.clone()),
        _ => match read(frontend, path, &query).await {
            Ok(reply) => (StatusCode::OK, Codec::Json.encode(&fields(reply))),
            Err(refusal) => (status(&refusal), Codec::Json.encode(&*refusal)),
        },
    };
    response(status, "application/json", body.into())
}

async fn read(
    frontend: &Frontend,
    path: &[&str],
    query: &Query,
) -> Result<Extended<Reply>, Refusal> {
    let (services, limit) = (&frontend.services, query.number("limit")?);
    match path {
        ["rooms"] => {
            let after = query.text("after").to_owned();
            Ok(listings::rooms(services, after, wire::page_size(limit)).await?.into_reply())
        }
        ["rooms", name, "machine"] => {
            let (lesson, offset) = (query.number("lesson")?, query.number("offset")?);
            let (wanted, may_forward) = (CupsWanted { lesson, offset, limit }, true);
            public_rooms::machine(services, name, wanted, may_forward).await
        }
        ["rooms", name, rest @ ..] => {
            let row = public_rooms::find(services, name).await?;
            read_room(services, row, rest, query).await.map(Extended::from)
        }
        ["leaderboard"] => {
            listings::leaderboard(services, query.text("game"), query.number("offset")?, limit)
                .await
        }
        _ => Err(no_route()),
    }
}

async fn read_room(
    services: &Services,
    row: RoomRow,
    path: &[&str],
    query: &Query,
) -> Result<Reply, Refusal> {
    let game: AnyGame = row.definition.game.parse().map_err(wire::bad_spec)?;
    let (room, limit, before) = (row.id, query.number("limit")?, query.number("before")?);
    match path {
        [] => {
            let settings = Settings::read(&game, &row.definition.settings)?;
            Ok(Reply::Room(settings.room_info(&row.definition, row.state.round)))
        }
        ["games"] => {
            let (after, limit) = (query.number("after")?, wire::page_size(limit));
            let filter = GameFilter { after, before, limit, ..GameFilter::default() };
            listings::games(services, room, &game.spec(), filter).await
        }
        ["games", id] => {
            let id = TableId(number("a game's id", id)?);
            Ok(Reply::Game(listings::record(services, room, &game.spec(), id).await?.message))
        }
        ["tournaments"] => tournaments::list(services, room, before, limit).await,
        ["tournaments", id] => {
            let id = number("a tournament's id", id)?;
            Ok(Reply::Tournament(Box::new(tournaments::read(services, room, Some(id)).await?)))
        }
        _ => Err(no_route()),
    }
}

fn no_route() -> Refusal {
    Refusal::new(code::UNSUPPORTED, "there is no such route; start from /api/v1/rooms")
}

fn fields(reply: Extended<Reply>) -> Value {
    let frame =
        Subprotocol::JsonV1_1.encode(&reply.map(|body| ServerMessage::Reply { id: 0, body }));
    let mut frame: Value = serde_json::from_slice(&frame).expect("it was just written as JSON");
    let named = &mut frame["reply"]["body"];
    named.as_object_mut().and_then(|named| named.values_mut().next()).map(Value::take).into()
}

fn status(refusal: &Refusal) -> StatusCode {
    match &*refusal.code {
        code::BAD_SPEC | code::BAD_VALUE => StatusCode::BAD_REQUEST,
        code::LOCKED => StatusCode::FORBIDDEN,
        code::RESTARTING | code::STORAGE_FAILED => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::NOT_FOUND,
    }
}

struct Query(BTreeMap<String, String>);

impl Query {
    fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |text| text.trim())
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let given = Some(self.text(name)).filter(|text| !text.is_empty());
        given.map(|text| number(name, text)).transpose()
    }
}

fn number<T: FromStr>(what: &str, text: &str) -> Result<T, Refusal> {
    let fits = text.parse().is_ok_and(|number: u64| number <= MAX_NUMBER);
    text.parse().ok().filter(|_| fits).ok_or_else(|| {
        let text = names::quoted(text);
        Refusal::new(code::BAD_VALUE, format!("{what} cannot be {text}; give a small whole number"))
    })
}
