//! One visitor on the clock, beside the crowd.

use cupmachine_client::ClientError;
use cupmachine_protocol::{Request, SeatId, Seated, ServerMessage, Table, Terms, TimeControl};

use crate::support::{Caller, Server, sit};

pub const CLOCK_MS: u32 = 600_000;

/// Seats a visitor who is to move, and on the clock, in a room that the crowd leaves alone.
pub async fn timed_game(node: &Server) -> (Caller, Seated) {
    let clock = Some(TimeControl::Total { start_ms: CLOCK_MS, increment_ms: 0 });
    let mut caller = node.enter("thinker", "takeaway", &["chat"]).await;
    let terms = Terms { seat: Some(0), clock, ..Terms::default() };
    let seated = caller.seated(sit("machine", terms)).await;
    (caller, seated)
}

/// That game, as a newcomer to the room sees it.
pub async fn timed_table(node: &Server) -> Table {
    node.enter("onlooker", "takeaway", &["tables"]).await.snapshot.tables.remove(0)
}

pub async fn resume(node: &Server, seat: SeatId) -> (Caller, Seated) {
    let mut caller = node.enter("thinker", "takeaway", &[]).await;
    let seated = caller.seated(Request::resume(seat, true)).await;
    (caller, seated)
}

/// Reads until the connection is closed for a reason, and gives what came before.
pub async fn last_words(caller: &mut Caller) -> Vec<ServerMessage> {
    let mut heard = Vec::new();
    loop {
        match caller.connection.receive().await {
            Ok(message) => heard.push(message),
            Err(ClientError::Refused(_)) => return heard,
            Err(other) => panic!("closed without a reason: {other}"),
        }
    }
}
