//! Fetching the machines that a room borrows. They are read from the store, so any node has them all.

use std::sync::Arc;

use super::Services;
use crate::room::Lent;
use crate::store::{Loan, RoomRow};

/// `None` if the machine has been deleted or replaced, or its room no longer lends it.
pub async fn fetch(services: &Arc<Services>, borrower: &str, loan: &Loan) -> Option<Lent> {
    let name = if loan.room.is_empty() { borrower } else { &loan.room }.to_owned();
    let source = services.read(move |store| store.room(&name)).await.ok()??;
    let last = services.read(move |store| store.last_lesson(source.id)).await.ok()?;
    let is_lent = match loan.granted {
        Some(granted) => granted == (source.id, source.state.revisions),
        None => source.definition.name == borrower || source.is_public(),
    };
    let source = Some(source).filter(|_| is_lent)?;
    let past = services.past_machines.after(services, source, loan.lesson.unwrap_or(last)).await;
    Some(past.ok()?.lend())
}

impl RoomRow {
    /// Whether anyone can find it and enter.
    pub fn is_public(&self) -> bool {
        !self.definition.unlisted && self.state.admitted.is_none()
    }
}
