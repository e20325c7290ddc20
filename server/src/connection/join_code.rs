//! Giving a room its short code.

use cupmachine_protocol::{Reply, code};

use super::Connection;
use crate::common::Refusal;
use crate::common::names;
use crate::queries::join_codes;

impl Connection {
    pub(super) async fn get_join_code(&self, typed: &str) -> Result<Reply, Refusal> {
        let name = names::tidy_room_name(typed);
        let row = self.services.read(move |store| store.room(&name)).await?.ok_or_else(|| {
            let advice = format!("there is no room {}; copy its name again", names::quoted(typed));
            Refusal::new(code::UNKNOWN_ROOM, advice)
        })?;
        let code =
            join_codes::issue(&self.services, &self.frontend.join_codes, row.definition.name)
                .await?;
        Ok(Reply::JoinCode { code })
    }
}
