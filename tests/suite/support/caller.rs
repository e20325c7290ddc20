use cupmachine_client::{ClientError, Connection, Profile, new_key};
use cupmachine_protocol::{
    Codec, Event, Follow, Record, Reply, Request, Seated, ServerMessage, Snapshot, Table, Terms,
};

use super::{PATIENCE, Server};

/// A visitor who speaks the protocol itself, on one connection.
pub struct Caller {
    pub connection: Connection,
    pub snapshot: Snapshot,
}

impl Server {
    pub fn profile(&self, user: &str) -> Profile {
        Profile::new(self.address.parse().unwrap(), &self.path(user))
    }

    pub async fn enter(&self, user: &str, room: &str, topics: &[&str]) -> Caller {
        self.enter_with(Codec::Bincode, user, room, topics).await
    }

    pub async fn enter_with(
        &self,
        codec: Codec,
        user: &str,
        room: &str,
        topics: &[&str],
    ) -> Caller {
        let mut profile = self.profile(user);
        (profile.codec, profile.name) = (codec, Some(user.to_owned()));
        let (mut connection, _) = Connection::as_visitor(&profile).await.unwrap();
        let snapshot =
            connection.enter(profile.entry(room, Follow::topics(topics)).unwrap()).await.unwrap();
        Caller { connection, snapshot }
    }
}

pub fn sit(opponent: &str, terms: Terms) -> Request {
    Request::Sit { key: new_key(), opponent: opponent.into(), terms }
}

pub fn play(table: &Table, chosen: &str) -> Request {
    Request::Move { table: table.id, version: table.version, chosen: chosen.into() }
}

impl Caller {
    pub async fn ask(&mut self, request: Request) -> Reply {
        self.connection.request(request).await.unwrap()
    }

    /// The code with which a request is refused.
    pub async fn refusal(&mut self, request: Request) -> String {
        match self.connection.request(request).await {
            Err(ClientError::Refused(refusal)) => refusal.code,
            other => panic!("expected a refusal, not {other:?}"),
        }
    }

    /// Skips events until `wanted` picks one.
    pub async fn hear<T>(&mut self, mut wanted: impl FnMut(Event) -> Option<T>) -> T {
        loop {
            let message =
                tokio::time::timeout(PATIENCE, self.connection.receive()).await.unwrap().unwrap();
            if let ServerMessage::Event(event) = message
                && let Some(found) = wanted(event)
            {
                return found;
            }
        }
    }

    /// Asks for a game, and waits until it has begun.
    pub async fn seated(&mut self, request: Request) -> Seated {
        match self.ask(request).await {
            Reply::Seated(seated) => *seated,
            _ => self.await_seat().await,
        }
    }

    pub async fn await_seat(&mut self) -> Seated {
        self.hear(|event| if let Event::Seated(seated) = event { Some(*seated) } else { None })
            .await
    }

    /// Follows the table until it is this seat's turn, or gives the record if the game ends first.
    pub async fn await_turn(&mut self, seated: &mut Seated) -> Option<Record> {
        while seated.table.turn.as_ref().is_none_or(|turn| turn.seat != seated.seat) {
            match self.hear(Some).await {
                Event::Moved(moved) => drop(seated.table.apply(&moved)),
                Event::Finished { record, .. } if record.id == seated.table.id => {
                    return Some(*record);
                }
                _ => {}
            }
        }
        None
    }

    /// Moves, and waits to be told so.
    pub async fn make_move(&mut self, seated: &mut Seated, chosen: &str) {
        self.ask(play(&seated.table, chosen)).await;
        self.hear(|event| {
            matches!(event, Event::Moved(moved) if seated.table.apply(&moved)).then_some(())
        })
        .await;
    }

    /// Plays the first legal move each turn, to the end.
    pub async fn play_out(&mut self, mut seated: Seated) -> Record {
        loop {
            if let Some(record) = self.await_turn(&mut seated).await {
                return record;
            }
            let first = seated.table.turn.as_ref().unwrap().legal[0].clone();
            self.make_move(&mut seated, &first).await;
        }
    }
}
