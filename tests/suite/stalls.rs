//! A server that stands still, as under a laptop's lid, charges nobody for it.

use std::time::{Duration, SystemTime};

use cupmachine_protocol::{ClientMessage, Event, Request, Terms, TimeControl};

use crate::support::{Server, play, signal, sit};

/// Both the time for a move and the grace period.
const ALLOWED_MS: u32 = 3_000;

#[tokio::test]
async fn no_clock_or_grace_period_runs_but_the_date_does() {
    let server = Server::with_flags(&["--grace", &format!("{ALLOWED_MS}ms")]);
    let mut ana = server.enter("ana", "sticks", &[]).await;
    let mut bo = server.enter("bo", "sticks", &[]).await;
    let clock = Some(TimeControl::EachMove { limit_ms: ALLOWED_MS });
    ana.ask(sit("human", Terms { seat: Some(0), clock, rated: true })).await;
    let table = bo.seated(sit("human", Terms { seat: Some(1), clock, rated: true })).await.table;
    drop(bo);
    let next_table = |event| if let Event::Table(table) = event { Some(table) } else { None };
    ana.hear(|event| next_table(event)?.players[1].away_ms).await;

    signal(server.process_id(), "STOP");
    ana.connection.send(&ClientMessage { id: 1, request: play(&table, "1") }).await.unwrap();
    tokio::time::sleep(Duration::from_millis(u64::from(ALLOWED_MS) + 700)).await;
    let resumed = SystemTime::UNIX_EPOCH.elapsed().unwrap();
    signal(server.process_id(), "CONT");

    let corrected = ana.hear(|event| {
        assert!(!matches!(event, Event::Finished { .. }), "{event:?}");
        next_table(event)
    });
    let corrected = corrected.await;
    assert!(corrected.left_ms[0] > Some(0) && corrected.players[1].away_ms > Some(0));
    ana.ask(Request::Resign { table: table.id }).await;
    let record = ana
        .hear(|event| if let Event::Finished { record, .. } = event { Some(record) } else { None })
        .await;
    assert_eq!((&*record.ending, record.moves.len()), ("resigned", 1));
    assert!(Duration::from_millis(record.finished_at_ms + 500) > resumed);
}
