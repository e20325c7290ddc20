use std::path::PathBuf;
use std::time::Duration;

use cupmachine_client::narration::Narrator;
use cupmachine_client::text::{Ink, Line, counted};
use cupmachine_client::{Connection, RoomLink, plain};
use cupmachine_engine::machine::Rule;
use cupmachine_engine::{AnyGame, AnyPosition, Game};
use cupmachine_protocol::{
    Choice, Cup, Extended, Level, MachineSummary, Milestone, Reply, Request, RoomInfo, Trainer,
};
use serde_json::{Map, Value, json};

use crate::failure::bad_input;
use crate::online::Remote;
use crate::output::Output;
use crate::start::{board, position_after};
use crate::target_file::TargetFile;

const CUPS_FOR_READING: usize = 50;
/// A large game's strength is measured in the background, which is worth waiting a little for.
const PATIENCE: Duration = Duration::from_secs(5);
const BETWEEN_ASKING: Duration = Duration::from_millis(100);

/// Show a room's machine: its level, its life, its trainers and its cups
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine machine sticks --lesson 10
  cupmachine machine reversi --moves \"d3 c5\"
  cupmachine machine kalah --export kalah.json")]
pub struct Arguments {
    /// The room's name or link
    room: RoomLink,

    /// Show it as it was after this lesson; 0 is before the first
    #[arg(long, value_name = "N")]
    lesson: Option<u64>,

    /// Show at most this many cups [default: 50, or all with --json]
    #[arg(long, value_name = "N")]
    cups: Option<usize>,

    /// Show each move's share of the draw in this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,

    /// Show each move's share of the draw after these moves, such as "3 6 1"
    #[arg(long)]
    moves: Option<String>,

    /// Write the machine to a file, for `room create --from` or the agent machine:FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cups", "position", "moves"])]
    export: Option<PathBuf>,
}

/// All that is told of a machine.
struct Portrait {
    machine: MachineSummary,
    cups: Vec<Cup>,
    milestones: Vec<Milestone>,
    trainers: Vec<Trainer>,
    levels: Vec<Level>,
    own_lessons: u64,
    unpractised: u64,
    draw: Option<(AnyPosition, Extended<Vec<Choice>>)>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let file = TargetFile::check(arguments.export.as_deref())?;
    let (mut connection, snapshot) = remote.visit(&arguments.room, &[]).await?;
    let (room, lesson) = (&snapshot.room, arguments.lesson);
    if let Some((file, path)) = file.zip(arguments.export.as_deref()) {
        let lesson = lesson.unwrap_or(snapshot.machine.games);
        file.write(connection.export_machine(lesson).await?)?;
        let path = path.display().to_string();
        if output.json {
            return Ok(output.object(&json!({ "room": room.name, "games": lesson, "file": path }))?);
        }
        return Ok(output.say(format!(
            "Wrote {path}: the machine of room {} after {}.",
            room.name,
            counted(lesson, "lesson")
        ))?);
    }

    let narrator = plain::narrator(&snapshot, output.look)?;
    let game = &narrator.game;
    let position = position_after(game, arguments.position.as_deref(), arguments.moves.as_deref())?;
    if game.is_over(&position) {
        return Err(bad_input("the game is over, so there is no draw; give an earlier position"));
    }
    let asks_for_a_draw = arguments.position.is_some() || arguments.moves.is_some();
    let mut unpractised = 0;
    if lesson.is_none() {
        let recent =
            (!asks_for_a_draw).then(|| snapshot.machine.games - snapshot.machine.games / 5);
        let _ = tokio::time::timeout(PATIENCE, catch_up(&mut connection, recent, &mut unpractised))
            .await;
    }
    let most = arguments.cups.unwrap_or(if output.json { usize::MAX } else { CUPS_FOR_READING });
    let (machine, cups) = connection.machine(lesson, most).await?;
    let Extended { message: (mut milestones, trainers), extras } =
        connection.history_extended().await?;
    let (mut levels, own_lessons) =
        (extras.levels.clone().unwrap_or_default(), extras.own_lessons.unwrap_or(0));
    levels.retain(|level| level.lesson <= machine.games);
    milestones.retain(|milestone| milestone.games <= machine.games);
    let mut portrait = Portrait {
        machine,
        cups,
        milestones,
        trainers,
        levels,
        own_lessons,
        unpractised,
        draw: None,
    };
    // Pattern cups belong to no position, so the first draw is shown in place of a shelf.
    if asks_for_a_draw || room.rule.parse().is_ok_and(|rule: Rule| rule.uses_patterns()) {
        portrait.draw = Some((
            position,
            connection.choices_extended(game.position_text(&position), lesson).await?,
        ));
    }
    if output.json {
        return Ok(output.object(&portrait.object(room, &narrator))?);
    }
    Ok(output.lines(portrait.lines(room, &narrator, lesson, asks_for_a_draw))?)
}

/// Returns once every lesson is practised, and with `recent` once the level is up to date and
/// the strength is of that lesson or a later one.
async fn catch_up(connection: &mut Connection, recent: Option<u64>, unpractised: &mut u64) {
    let request = Extended::from(Request::GetMachine { offset: None, limit: Some(1) });
    while let Ok(Extended { message: Reply::Machine { machine, .. }, extras }) =
        connection.request_extended(request.clone()).await
    {
        *unpractised = extras.unpractised.unwrap_or(0);
        let is_outgrown =
            extras.level.as_ref().is_some_and(|level| level.is_outgrown(machine.games));
        let is_measured =
            !is_outgrown && machine.strength.map(|strength| strength.lesson) >= recent;
        if *unpractised == 0 && (recent.is_none() || is_measured) {
            return;
        }
        tokio::time::sleep(BETWEEN_ASKING).await;
    }
}

impl Portrait {
    fn object(&self, room: &RoomInfo, narrator: &Narrator) -> Value {
        let mut object = json!(self.machine);
        object["measured"] = object["strength"].take();
        object["strength"] = object["measured"]["value"].clone();
        object["cups"] = self.cups.iter().map(cup_object).collect();
        (object["room"], object["game"]) = (json!(room.name), json!(room.game));
        (object["history"], object["trainers"]) = (json!(self.milestones), json!(self.trainers));
        (object["level"], object["levels"]) = (json!(self.levels.last()), json!(self.levels));
        (object["own_lessons"], object["unpractised"]) =
            (json!(self.own_lessons), json!(self.unpractised));
        if let Some((position, choices)) = &self.draw {
            object["position"] = json!(narrator.game.position_text(position));
            object["choices"] = json!(choices.message);
            object["reasons"] = json!(choices.extras.reasons);
        }
        object
    }

    fn lines(
        &self,
        room: &RoomInfo,
        narrator: &Narrator,
        lesson: Option<u64>,
        only_the_draw: bool,
    ) -> Vec<Line> {
        let machine = &self.machine;
        let when =
            lesson.map(|lesson| format!(", as it was after lesson {lesson}")).unwrap_or_default();
        let heading = format!(
            "The machine of room {} (game {}, rule {}){when}",
            room.name,
            AnyGame::short_spec(&room.game),
            machine.rule
        );
        let mut parts = vec![vec![Line::of(heading, Ink::Strong), narrator.tally(machine)]];
        if !only_the_draw {
            parts[0].extend(narrator.backlog(self.unpractised));
            parts[0].extend(self.levels.last().into_iter().flat_map(|level| narrator.level(level)));
            parts[0].extend(narrator.strength(machine).into_iter().chain(narrator.memory(machine)));
            parts.push(narrator.level_curve(if machine.seats.is_empty() {
                &self.levels
            } else {
                &[]
            }));
            parts.push(narrator.curves(machine, &self.milestones));
            if lesson.is_none() {
                let own = (self.own_lessons > 0).then(|| {
                    Line::plain(format!(
                        "You have given it {}.",
                        counted(self.own_lessons, "lesson")
                    ))
                });
                parts.push(narrator.trainers(&self.trainers).into_iter().chain(own).collect());
            }
        }
        parts.push(match &self.draw {
            Some((position, choices)) => board(&narrator.game, position, narrator.look)
                .chain(narrator.choices_with_reasons(
                    &choices.message,
                    choices.extras.reasons.as_deref().unwrap_or_default(),
                ))
                .collect(),
            None => narrator.shelf(machine, &self.cups),
        });
        parts.retain(|part| !part.is_empty());
        parts.join(&Line::default())
    }
}

fn cup_object(cup: &Cup) -> Value {
    let balls: Map<String, Value> =
        cup.balls.iter().map(|balls| (balls.chosen.clone(), balls.count.into())).collect();
    json!({ "position": cup.position, "balls": balls })
}
