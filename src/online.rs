//! What the commands that talk to a server share.

use std::collections::BTreeSet;

use cupmachine_client::{Connection, Keyring, Profile, RoomLink, ServerAddress, Session};
use cupmachine_protocol::{Follow, Snapshot, VisitorId};

use crate::failure::bad_input;

/// Which server to call, and as whom.
#[derive(Clone, Debug, clap::Args)]
pub struct Remote {
    /// The server: host:port, http(s)://host or ws(s)://host [default: 127.0.0.1:7878]
    #[arg(
        long,
        global = true,
        env = "CUPMACHINE_SERVER",
        value_name = "URL",
        help_heading = "General"
    )]
    server: Option<String>,

    /// A room's host key, if it is not kept on this device
    #[arg(
        long,
        global = true,
        env = "CUPMACHINE_HOST_KEY",
        hide_env_values = true,
        value_name = "KEY",
        help_heading = "General"
    )]
    host_key: Option<String>,
}

impl Remote {
    /// The server that the user named, if any.
    pub fn named_server(&self) -> anyhow::Result<Option<ServerAddress>> {
        Ok(self
            .server
            .as_deref()
            .filter(|text| !text.trim().is_empty())
            .map(str::parse)
            .transpose()?)
    }

    pub fn profile(&self) -> anyhow::Result<Profile> {
        Ok(self.profile_at(self.named_server()?.unwrap_or_else(ServerAddress::local)))
    }

    /// A link names its own server.
    pub fn profile_for(&self, room: &RoomLink) -> anyhow::Result<Profile> {
        room.server.clone().map_or_else(|| self.profile(), |server| Ok(self.profile_at(server)))
    }

    /// Enters a room for a short question.
    pub async fn visit(
        &self,
        room: &RoomLink,
        topics: &[&str],
    ) -> anyhow::Result<(Connection, Snapshot)> {
        let profile = self.profile_for(room)?;
        let (mut connection, _) = Connection::as_visitor(&profile).await?;
        let snapshot = connection.enter(profile.entry(&room.room, Follow::topics(topics))?).await?;
        Ok((connection, snapshot))
    }

    /// Enters a room to stay, across drops and restarts.
    pub async fn stay(
        &self,
        room: &RoomLink,
        name: Option<String>,
        follow: Follow,
    ) -> anyhow::Result<(Session, Snapshot)> {
        let mut profile = self.profile_for(room)?;
        profile.name = name;
        let mut session = Session::connect(profile).await?;
        let snapshot = session.enter(&room.room, follow).await?;
        Ok((session, snapshot))
    }

    pub fn profile_at(&self, server: ServerAddress) -> Profile {
        let mut profile = Profile::new(server, &Keyring::home());
        profile.host_key.clone_from(&self.host_key);
        profile
    }
}

/// Runs a client's command. One thread is enough, and keeps a class of them light.
pub fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(command);
    // An agent that is still thinking must not hold up the exit.
    runtime.shutdown_background();
    result
}

/// The one visitor among `known` that a name stands for, or the number that was typed.
pub fn visitor_named<'a>(
    typed: &str,
    known: impl Iterator<Item = (VisitorId, &'a str)>,
    room: &str,
) -> anyhow::Result<VisitorId> {
    let wanted = typed.trim().to_lowercase();
    let named: BTreeSet<VisitorId> =
        known.filter(|(_, name)| name.to_lowercase() == wanted).map(|(id, _)| id).collect();
    let numbers = named.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match (named.first(), named.len(), wanted.parse()) {
        (Some(visitor), 1, _) => Ok(*visitor),
        (None, _, Ok(number)) => Ok(number),
        (None, ..) => Err(bad_input(format!(
            "nobody else called '{typed}' is in the room; `cupmachine who {room}` shows who is"
        ))),
        _ => Err(bad_input(format!(
            "several visitors are called '{typed}'; give one of their numbers: {numbers}"
        ))),
    }
}
