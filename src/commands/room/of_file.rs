//! The room in which `play file:PATH` plays. Its name follows from the game, so the same file finds
//! the same machine again, and a changed file gets a new one.

use cupmachine_client::{ClientError, RoomLink, ServerAddress, Session, new_key};
use cupmachine_engine::{AnyGame, Game, GameInfo};
use cupmachine_protocol::{NewRoom, Reply, Request, code};
use sha2::{Digest, Sha256};

use crate::online::Remote;

/// Leaves space in a room's name for the fingerprint, and for an archive's number.
const MOST_TITLE_CHARS: usize = 24;

/// Makes the room if the server lacks it.
pub async fn open(
    game: &AnyGame,
    server: ServerAddress,
    remote: &Remote,
) -> anyhow::Result<RoomLink> {
    let link = RoomLink { server: Some(server), room: room_name(game), invitation: None };
    let profile = remote.profile_for(&link)?;
    let wanted = NewRoom {
        key: new_key(),
        name: link.room.clone(),
        game: game.spec(),
        ..NewRoom::default()
    };
    match Session::connect(profile.clone()).await?.request(Request::CreateRoom(wanted)).await {
        Ok(Reply::RoomCreated { room, host_key }) => {
            profile.keyring.set_host_key(&room.name, Some(&host_key))?
        }
        Ok(_) => return Err(ClientError::Unexpected.into()),
        Err(ClientError::Refused(refusal)) if refusal.code == code::NAME_TAKEN => {}
        Err(error) => return Err(error.into()),
    }
    Ok(link)
}

fn room_name(game: &AnyGame) -> String {
    let title: String = game.title().to_lowercase().chars().take(MOST_TITLE_CHARS).collect();
    let digest = Sha256::digest(game.spec());
    let fingerprint = format!("{:02x}{:02x}{:02x}", digest[0], digest[1], digest[2]);
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).chain([&*fingerprint]).collect::<Vec<_>>().join("-")
}
