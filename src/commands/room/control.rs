//! The host's controls that take one request each.

use std::time::Duration;

use cupmachine_client::plain::{self, Console};
use cupmachine_client::{Connection, RoomLink, new_key};
use cupmachine_engine::Game;
use cupmachine_protocol::{
    Extended, Follow, HostAction, NewMatch, Reply, Request, Snapshot, VisitorId, player, topic,
};
use serde_json::json;

use super::class;
use super::create::hand_over;
use crate::failure::bad_input;
use crate::online::{Remote, visitor_named};
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct InRoom {
    /// The room's name or link
    room: RoomLink,
}

#[derive(Debug, clap::Args)]
pub struct OfVisitor {
    /// The room's name or link
    room: RoomLink,
    /// A name or number, as `room class` and `who` show them
    visitor: String,
}

#[derive(Debug, clap::Subcommand)]
pub enum Control {
    /// Stop every game and clock
    Pause(InRoom),
    /// Let everyone play freely again
    Resume(InRoom),
    /// Start a round, in which each visitor may play one game
    Round(InRoom),
    /// Hold the machine's draws; each further step lets it draw one ball
    Step(InRoom),
    /// Let the machine play on without learning
    Freeze(InRoom),
    /// Let the machine learn again
    Thaw(InRoom),
    /// Have an agent train the machine, for all to watch
    Train {
        /// The room's name or link
        room: RoomLink,
        /// The trainer, or machine for itself
        #[arg(long, default_value = "hard")]
        agent: String,
        /// How many games
        #[arg(long, value_name = "N", default_value_t = 30)]
        games: u32,
        /// The pause before each move
        #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "0")]
        pace: Duration,
    },
    /// Start a new machine. The old one is archived
    Reset(InRoom),
    /// Take the machine back to how it was after a lesson. The old one is archived
    Rewind {
        /// The room's name or link
        room: RoomLink,
        /// The last lesson to keep
        lesson: u64,
    },
    /// Rebuild the machine without one visitor's lessons. The old one is archived
    Undo(OfVisitor),
    /// Make a new room with this one's settings, machine and lessons
    Copy {
        /// The room's name or link, or an archive
        room: RoomLink,
        /// The new room's name
        name: String,
        /// Teach the same lessons to a new machine with this rule, such as thinker
        #[arg(long)]
        rule: Option<String>,
    },
    /// Keep out everyone who has not been in the room lately
    Lock(InRoom),
    /// Let newcomers in again
    Unlock(InRoom),
    /// Resign a visitor's games and keep it out
    Remove(OfVisitor),
    /// Let a removed visitor in again
    Readmit(OfVisitor),
    /// Delete a room with its machine, games and archives
    Delete {
        /// The room's name or link
        room: RoomLink,
        /// Confirm it: this cannot be undone
        #[arg(long)]
        yes: bool,
    },
}

struct Desk {
    connection: Connection,
    snapshot: Snapshot,
    output: Output,
}

pub async fn run(control: Control, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let desk = async |room: &RoomLink| {
        let (connection, snapshot) = remote.visit(room, &[topic::PRESENCE]).await?;
        anyhow::Ok(Desk { connection, snapshot, output })
    };
    match control {
        Control::Pause(InRoom { room }) => {
            desk(&room).await?.set("pace", "paused", "The room is paused.").await
        }
        Control::Resume(InRoom { room }) => {
            desk(&room).await?.set("pace", "free", "Everyone may play freely.").await
        }
        Control::Freeze(InRoom { room }) => {
            desk(&room).await?.set("learning", "off", "The machine has stopped learning.").await
        }
        Control::Thaw(InRoom { room }) => {
            desk(&room).await?.set("learning", "on", "The machine learns again.").await
        }
        Control::Lock(InRoom { room }) => {
            desk(&room).await?.set("locked", "on", "The room is locked.").await
        }
        Control::Unlock(InRoom { room }) => {
            desk(&room).await?.set("locked", "off", "The room is open.").await
        }
        Control::Round(InRoom { room }) => {
            desk(&room)
                .await?
                .act(HostAction::NextRound {}, "Each visitor may play one more game.")
                .await
        }
        Control::Step(InRoom { room }) => desk(&room).await?.step().await,
        Control::Reset(InRoom { room }) => desk(&room).await?.act(HostAction::Reset {}, "").await,
        Control::Rewind { room, lesson } => {
            desk(&room).await?.act(HostAction::Rewind { lesson }, "").await
        }
        Control::Undo(OfVisitor { room, visitor }) => {
            let mut desk = desk(&room).await?;
            let visitor = desk.find(&visitor).await?;
            desk.act(HostAction::UndoVisitor { visitor }, "").await
        }
        Control::Remove(OfVisitor { room, visitor }) => {
            let mut desk = desk(&room).await?;
            let visitor = desk.find(&visitor).await?;
            let done = format!(
                "Removed. To undo that: cupmachine room readmit {} {visitor}",
                desk.snapshot.room.name
            );
            desk.act(HostAction::RemoveVisitor { visitor }, &done).await
        }
        Control::Readmit(OfVisitor { room, visitor }) => {
            let mut desk = desk(&room).await?;
            let visitor = desk.find(&visitor).await?;
            desk.act(HostAction::ReadmitVisitor { visitor }, "That visitor may enter again.").await
        }
        Control::Copy { room, name, rule } => {
            let copy = Request::Host(HostAction::Copy { key: new_key(), name });
            let copy = Extended::with(copy, |extras| extras.rule = rule);
            let mut connection = desk(&room).await?.connection;
            let reply = connection.request_extended(copy).await?;
            hand_over(
                reply.message,
                &remote.profile_for(&room)?,
                connection.link_server(),
                output,
            )?;
            anyhow::ensure!(
                reply.extras.ignored.is_none(),
                "the server is too old for --rule, so the copy keeps its rule; upgrade the server"
            );
            Ok(())
        }
        Control::Delete { yes: false, .. } => Err(bad_input(
            "this deletes the room, its machine and its games for good; add --yes to go ahead",
        )),
        Control::Delete { room, .. } => {
            desk(&room).await?.act(HostAction::Delete {}, "The room is deleted.").await
        }
        Control::Train { room, agent, games, pace } => {
            train(&room, agent, games, pace, output, remote).await
        }
    }
}

async fn train(
    room: &RoomLink,
    agent: String,
    games: u32,
    pace: Duration,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    let (session, snapshot) = remote.stay(room, None, Follow::default()).await?;
    anyhow::ensure!(
        snapshot.host,
        "only the room's host may train its machine; give its key with --host-key"
    );
    let seat = snapshot.room.settings.get("machine_seat").map_or("", String::as_str);
    let mut players = vec![player::MACHINE.to_owned(), agent];
    players.truncate(plain::narrator(&snapshot, output.look)?.game.seats().len());
    if seat == "second" {
        players.reverse();
    }
    let pace_ms = pace.as_millis().try_into().unwrap_or(u32::MAX);
    let order = NewMatch {
        key: new_key(),
        players,
        games,
        pace_ms,
        swap: seat == "alternate",
        rated: false,
    };
    let (console, stop) = (Console::new(output.json), crate::interrupt::awaited()?);
    Ok(plain::run_teaching_match(session, snapshot, order, None, console, stop).await?)
}

impl Desk {
    async fn set(self, setting: &str, value: &str, done: &str) -> anyhow::Result<()> {
        self.ask(Request::Configure { setting: setting.to_owned(), value: value.to_owned() }, done)
            .await
    }

    async fn act(self, action: HostAction, done: &str) -> anyhow::Result<()> {
        self.ask(Request::Host(action), done).await
    }

    async fn step(self) -> anyhow::Result<()> {
        if self.snapshot.room.settings.get("pace").is_some_and(|pace| pace == "steps") {
            return self.act(HostAction::Step {}, "The machine drew a ball.").await;
        }
        self.set(
            "pace",
            "steps",
            "The machine now waits for you. Step again for each draw, and resume to let it go.",
        )
        .await
    }

    async fn ask(mut self, request: Request, done: &str) -> anyhow::Result<()> {
        let output = self.output;
        let mut bar = None;
        let show = |done, total| {
            // No estimate of the time left: the first lessons are measured, and take much longer.
            let bar = bar.get_or_insert_with(|| crate::progress::spinner(""));
            bar.set_message(format!("Rebuilding the machine: {done} of {total} lessons"));
        };
        let reply = self.connection.request_with_progress(request, show).await?;
        drop(bar);
        Ok(match reply {
            Reply::Archived { archive, machine } if output.json => {
                output.object(&json!({ "archive": archive, "games": machine.games }))
            }
            Reply::Archived { archive, machine } => {
                output.lines([plain::narrator(&self.snapshot, output.look)?.tally(&machine)])?;
                output.say(format!("The old machine is archived. To play it again:\n  cupmachine room copy {archive} NAME"))
            }
            Reply::Room(room) if output.json => output.object(&room),
            _ if output.json => output.object(&json!({ "done": true })),
            _ => output.say(done),
        }?)
    }

    /// Looks among the class, those who are in the room and those who trained its machine most.
    async fn find(&mut self, typed: &str) -> anyhow::Result<VisitorId> {
        let (_, trainers) = self.connection.history().await?;
        let class = class::read(&mut self.connection, topic::CLASS).await?.unwrap_or_default();
        let present = self.snapshot.presence.iter().flat_map(|presence| &presence.visitors);
        let known = present
            .map(|visitor| (visitor.id, &*visitor.name))
            .chain(class::names(&class))
            .chain(trainers.iter().map(|trainer| (trainer.visitor, &*trainer.name)));
        visitor_named(typed, known, &self.snapshot.room.name)
    }
}
