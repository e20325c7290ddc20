use cupmachine_client::{Connection, RoomLink};
use cupmachine_protocol::Request;

use super::create::hand_over;
use crate::online::Remote;
use crate::output::Output;

/// Give a room a new host key, as the server's operator. The old key stops working
///
/// Run it as the user who runs the server, or give the operator's key with --host-key.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,
}

pub async fn run(
    Arguments { room }: Arguments,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    let profile = remote.profile_for(&room)?;
    let operator_key =
        profile.host_key.clone().or(profile.keyring.operator_key()?).unwrap_or_default();
    let request = Request::RecoverHostKey { room: room.room, operator_key };
    let reply = Connection::open(&profile).await?.request(request).await?;
    hand_over(reply, &profile, &profile.server, output)
}
