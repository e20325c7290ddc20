//! Waking the rooms in which a slow game's time is up. Until then they need no task and no memory.

use std::sync::Arc;
use std::time::Duration;

use crate::common::time::system_time_ms;
use crate::room::Input;
use crate::runner::{Mail, Services, directory};

/// A room that someone enters sees to its own deadlines, so nobody waits for this.
const INTERVAL: Duration = Duration::from_secs(10);
const ROOMS_AT_ONCE: u32 = 256;

/// Every node does this. One that does not own the room finds its lease taken, and lets it be.
pub async fn wake_rooms_when_due(services: Arc<Services>) {
    let for_ever = async {
        loop {
            // A failure has been logged, and the next round makes up for it.
            let due = services.read(|store| store.rooms_due(system_time_ms(), ROOMS_AT_ONCE)).await;
            for room in due.unwrap_or_default() {
                // A room whose inbox is full is awake.
                let _ = directory::open(&services, &room).try_send(Mail::Input(Input::Tick));
            }
            tokio::time::sleep(INTERVAL).await;
        }
    };
    services.stopping.run_until_cancelled(for_ever).await;
}
