//! Plays one game against a room's machine, always choosing the first legal move.
//!
//! With a server running: `cargo run --example first_move -- 127.0.0.1:7878 sticks`

use std::error::Error;

use cupmachine_client::{Keyring, Profile, Session, Update, new_key};
use cupmachine_protocol::{Event, Follow, Reply, Request, Seated, Terms};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (server, room) =
        arguments.next().zip(arguments.next()).ok_or("give a server and a room")?;
    let mut session = Session::connect(Profile::new(server.parse()?, &Keyring::home())).await?;
    session.enter(&room, Follow::default()).await?;

    let sit = Request::Sit { key: new_key(), opponent: "machine".into(), terms: Terms::default() };
    let Reply::Seated(seated) = session.request(sit).await? else { return Err("no seat".into()) };
    let Seated { seat, mut table, .. } = *seated;
    let mut answered = None;
    loop {
        if let Some(turn) = table.turn.as_ref().filter(|turn| turn.seat == seat)
            && answered.replace(table.version) != Some(table.version)
        {
            let chosen = turn.legal[0].clone();
            session.send(Request::Move { table: table.id, version: table.version, chosen });
        }
        match session.next().await? {
            Update::Event(Event::Moved(moved)) if table.apply(&moved) => {
                println!("{} {}", table.players[usize::from(moved.seat)].name, moved.narration);
            }
            // The session has mended a broken connection, and this is how things stand.
            Update::Event(Event::Snapshot(snapshot)) => {
                let ours = snapshot.seats.into_iter().find(|seated| seated.table.id == table.id);
                table = ours.map_or(table, |seated| seated.table);
            }
            Update::Event(Event::Finished { record, .. }) if record.id == table.id => {
                println!("The score is {} to {}.", record.score[0], record.score[1]);
                return Ok(());
            }
            Update::Answer(_, Err(refusal)) => return Err(refusal.into()),
            _ => {}
        }
    }
}
