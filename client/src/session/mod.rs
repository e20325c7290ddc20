//! A connection that mends itself.

mod driver;
mod memory;

use std::collections::VecDeque;

use cupmachine_protocol::{
    ClientMessage, Event, Extended, Extras, Follow, Refusal, Reply, Request, RequestId, Snapshot,
    Welcome,
};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::connection::{FIRST_OWN_ID, snapshot_in};
use crate::{ClientError, Connection, Profile, ServerAddress};
use driver::Driver;

const QUEUED_UPDATES: usize = 256;

/// What a [`Session`] has to tell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Update {
    /// The answer to a [`Session::send`].
    Answer(RequestId, Result<Reply, Refusal>),
    /// Something happened in the room.
    Event(Event),
    /// The connection is down, for this reason, and the session is retrying.
    Offline(String),
    /// It is up again.
    Online,
}

/// A visitor's tie to a server, across drops and restarts.
///
/// After a gap it enters its room again, takes back its seats, match, seeks and place in a
/// tournament, and repeats what was unanswered.
/// It then gives every [`Event::Finished`] that was missed, once and in order, and
/// an [`Event::Snapshot`]. So its user needs only to treat each snapshot as the truth.
///
/// The methods that end in `_extended` also carry extra fields, as [`Connection`]'s do.
#[derive(Debug)]
pub struct Session {
    profile: Profile,
    welcome: Welcome,
    link_server: ServerAddress,
    requests: mpsc::UnboundedSender<Extended<ClientMessage>>,
    updates: mpsc::Receiver<Result<Extended<Update>, ClientError>>,
    overtaken: VecDeque<Extended<Update>>,
    snapshot_extras: Extras,
    last_id: RequestId,
    driver: JoinHandle<()>,
}

impl Session {
    /// Connects as the profile's visitor. This first attempt is not retried.
    pub async fn connect(profile: Profile) -> Result<Session, ClientError> {
        let (connection, welcome) = Connection::as_visitor(&profile).await?;
        let link_server = connection.link_server().clone();
        let (requests, queued) = mpsc::unbounded_channel();
        let (news, updates) = mpsc::channel(QUEUED_UPDATES);
        let driver = tokio::spawn(
            Driver::new(profile.clone(), welcome.clone(), queued, news).run(connection),
        );
        Ok(Session {
            profile,
            welcome,
            link_server,
            requests,
            updates,
            overtaken: VecDeque::new(),
            snapshot_extras: Extras::default(),
            last_id: 0,
            driver,
        })
    }

    /// The server and the secrets in use.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The server as links for others should name it.
    pub fn link_server(&self) -> &ServerAddress {
        &self.link_server
    }

    /// Who the visitor was on connecting.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// The extra fields of the latest snapshot, for those who were handed it without them.
    pub(crate) fn snapshot_extras(&self) -> &Extras {
        &self.snapshot_extras
    }

    /// Queues a request, online or not. Its answer comes as an [`Update::Answer`] with this id.
    pub fn send(&mut self, request: Request) -> RequestId {
        self.send_extended(request.into())
    }

    /// [`Session::send`], with extra fields.
    pub fn send_extended(&mut self, request: Extended<Request>) -> RequestId {
        self.last_id = (self.last_id + 1) % FIRST_OWN_ID;
        // If the driver has ended, `next` says why.
        let _ =
            self.requests.send(request.map(|request| ClientMessage { id: self.last_id, request }));
        self.last_id
    }

    /// The next update. An error is final. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<Update, ClientError> {
        Ok(self.next_extended().await?.message)
    }

    /// [`Session::next`], with the extra fields of the answer or the event.
    pub async fn next_extended(&mut self) -> Result<Extended<Update>, ClientError> {
        match self.overtaken.pop_front() {
            Some(update) => Ok(update),
            None => self.receive().await,
        }
    }

    /// Sends a request and waits for its answer. Other updates wait for [`Session::next`].
    pub async fn request(&mut self, request: Request) -> Result<Reply, ClientError> {
        Ok(self.request_extended(request.into()).await?.message)
    }

    /// [`Session::request`], with extra fields.
    pub async fn request_extended(
        &mut self,
        request: Extended<Request>,
    ) -> Result<Extended<Reply>, ClientError> {
        let sent = self.send_extended(request);
        loop {
            match self.receive().await? {
                Extended { message: Update::Answer(id, result), extras } if id == sent => {
                    return Ok(Extended { message: result?, extras });
                }
                other => self.overtaken.push_back(other),
            }
        }
    }

    /// Goes into a room, as its host if the keyring has the key.
    pub async fn enter(&mut self, room: &str, follow: Follow) -> Result<Snapshot, ClientError> {
        Ok(self.enter_extended(room, follow).await?.message)
    }

    /// [`Session::enter`], with the snapshot's extra fields.
    pub async fn enter_extended(
        &mut self,
        room: &str,
        follow: Follow,
    ) -> Result<Extended<Snapshot>, ClientError> {
        let enter = Request::Enter(self.profile.entry(room, follow)?);
        snapshot_in(self.request_extended(enter.into()).await?)
    }

    async fn receive(&mut self) -> Result<Extended<Update>, ClientError> {
        let ended = || ClientError::Lost("the session has ended".to_owned());
        let update = self.updates.recv().await.ok_or_else(ended)??;
        if let Update::Answer(_, Ok(Reply::Snapshot(_))) | Update::Event(Event::Snapshot(_)) =
            update.message
        {
            self.snapshot_extras.clone_from(&update.extras);
        }
        Ok(update)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.driver.abort();
    }
}
