//! Keeping the steady clock going, and telling the rooms when it has skipped a stall.

use std::sync::Arc;
use std::time::Duration;

use crate::common::time::TICK;
use crate::room::Input;
use crate::runner::{Mail, Services};

/// Clients show whole seconds, so less than this is not worth correcting.
const NOTICEABLE: Duration = Duration::from_secs(1);

pub async fn watch_for_stalls(services: Arc<Services>) {
    let mut announced = Duration::ZERO;
    while services.stopping.run_until_cancelled(tokio::time::sleep(TICK)).await.is_some() {
        let skipped = services.clock.tick();
        if skipped - announced >= NOTICEABLE {
            tracing::warn!(time = ?(skipped - announced), "the server stalled; no clock was charged");
            announced = skipped;
            for (_, inbox) in services.directory.inboxes() {
                // Waiting here for a full inbox would stop the ticks.
                services
                    .tasks
                    .spawn(async move { inbox.send(Mail::Input(Input::Stalled)).await.is_ok() });
            }
        }
    }
}
