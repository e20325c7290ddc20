//! The stored offers of a game: invitations, challenges and rematches.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ClockRow, ShownRating, TableId, VisitorId};

/// For an invitation this is the secret. The wire shows it as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeekId(pub u64);

impl SeekId {
    pub const DIGITS: usize = 16;

    pub fn parse(typed: &str) -> Option<SeekId> {
        let text = Some(typed.trim()).filter(|text| text.len() == SeekId::DIGITS)?;
        u64::from_str_radix(text, 16).ok().map(SeekId)
    }
}

impl fmt::Display for SeekId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// A visitor, as the room knew it when the offer was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub id: VisitorId,
    pub name: String,
    pub rating: Option<ShownRating>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InvitationState {
    Open,
    /// Kept to tell its maker.
    Declined,
    /// Kept so that its link leads to the game.
    Taken(TableId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InvitationRow {
    pub id: SeekId,
    pub from: Party,
    /// It came with the request that made the offer.
    pub key: String,
    pub to: Option<Party>,
    pub rematch_of: Option<TableId>,
    /// The maker's.
    pub seat: Option<u8>,
    pub clock: Option<ClockRow>,
    pub rated: bool,
    pub state: InvitationState,
    /// An offer without a date is never stored, and lasts as long as its connection.
    pub lapses_at_ms: Option<u64>,
}

impl InvitationRow {
    pub fn invitee(&self) -> Option<VisitorId> {
        self.to.as_ref().map(|to| to.id)
    }

    /// Its maker and whoever it is made to, each once.
    pub fn parties(&self) -> impl Iterator<Item = VisitorId> + use<> {
        let maker = self.from.id;
        [maker].into_iter().chain(self.invitee().filter(|to| *to != maker))
    }

    /// Whether it is among the offers that this visitor is shown.
    pub fn is_listed_for(&self, visitor: VisitorId) -> bool {
        match self.state {
            InvitationState::Open => self.parties().any(|party| party == visitor),
            InvitationState::Declined => self.from.id == visitor,
            InvitationState::Taken(_) => false,
        }
    }
}
