//! The list of a class, and what its teacher puts before it.

use std::time::Duration;

use cupmachine_client::text::{Line, counted};
use cupmachine_client::{ClientError, Connection, RoomLink};
use cupmachine_protocol::{
    Class, Extended, Follow, Guess, HostAction, Pupil, Reply, Request, Trainer, VisitorId, topic,
};
use serde_json::json;

use crate::failure::bad_input;
use crate::figures::table;
use crate::online::{Remote, visitor_named};
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct InRoom {
    /// The room's name or link
    room: RoomLink,
}

#[derive(Debug, clap::Subcommand)]
pub enum Action {
    /// List the class, present or not, with games, wins and lessons
    Class(InRoom),
    /// Put one pupil's games on the projector; in steps, only that pupil may play
    Spotlight {
        #[command(flatten)]
        at: InRoom,
        /// A name or number, as `room class` shows them [default: nobody]
        visitor: Option<String>,
    },
    /// Show a countdown on the projector
    Countdown {
        #[command(flatten)]
        at: InRoom,
        /// Such as 90s or 2m; 0 takes it down
        #[arg(value_parser = humantime::parse_duration)]
        time: Duration,
    },
    /// Choose what the projector shows
    Show {
        #[command(flatten)]
        at: InRoom,
        /// The cups, what this round has changed in them, the podium, or how to join
        #[arg(value_parser = ["cups", "changes", "podium", "join"])]
        scene: String,
    },
    /// Take the class to a step of a guided lesson
    Guide {
        #[command(flatten)]
        at: InRoom,
        /// The lesson's name [default: end the lesson]
        lesson: Option<String>,
        /// The step, from 0
        #[arg(default_value_t = 0)]
        step: u32,
    },
    /// Put a question to the class, or show the present one
    Guess {
        #[command(flatten)]
        at: InRoom,
        /// Such as "Which ball will it draw?"
        #[arg(requires = "options")]
        question: Option<String>,
        /// Two to nine answers to choose from
        options: Vec<String>,
    },
    /// Close the present question, and show its tally to everyone
    Reveal {
        #[command(flatten)]
        at: InRoom,
        /// The right option, or its letter
        right: Option<String>,
    },
    /// As a pupil, answer the present question
    Answer {
        #[command(flatten)]
        at: InRoom,
        /// An option, or its letter
        option: String,
    },
    /// As a pupil, hand the teacher a line, such as the name of your own room
    HandIn {
        #[command(flatten)]
        at: InRoom,
        /// It replaces the last
        text: String,
    },
    /// As a pupil, tell the teacher your first name
    FirstName {
        #[command(flatten)]
        at: InRoom,
        /// Only the teacher sees it
        name: String,
    },
}

pub async fn run(action: Action, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let (Action::Class(at)
    | Action::Spotlight { at, .. }
    | Action::Countdown { at, .. }
    | Action::Show { at, .. }
    | Action::Guide { at, .. }
    | Action::Guess { at, .. }
    | Action::Reveal { at, .. }
    | Action::Answer { at, .. }
    | Action::HandIn { at, .. }
    | Action::FirstName { at, .. }) = &action;
    // Following the guide puts a visitor on the list.
    let is_pupils =
        matches!(action, Action::Answer { .. } | Action::HandIn { .. } | Action::FirstName { .. });
    let followed = if is_pupils { topic::GUIDE } else { topic::CLASS };
    let (mut connection, snapshot) = remote.visit(&at.room, &[followed]).await?;
    let class = read(&mut connection, followed).await?.ok_or_else(too_old)?;
    let (request, done) = match action {
        Action::Class(_) => return list(class, &trainers(&mut connection).await?, output),
        Action::Guess { question: None, .. } => return show(asked(&class)?, output),
        Action::Guess { question: Some(question), options, .. } => (
            Request::Host(HostAction::AskGuess { question, options }),
            "It is on the phones. `room guess` shows the tally, and `room reveal` closes it.",
        ),
        Action::Reveal { right, .. } => {
            let guess = asked(&class)?;
            let right = right.map(|typed| option_named(guess, &typed)).transpose()?;
            let question = guess.question.clone();
            connection.request(Request::Host(HostAction::CloseGuess { question, right })).await?;
            return show(&Guess { open: false, right, ..guess.clone() }, output);
        }
        Action::Answer { option, .. } => {
            let guess = asked(&class)?;
            let (question, option) = (guess.question.clone(), option_named(guess, &option)?);
            (Request::AnswerGuess { question, option }, "Your first answer counts.")
        }
        Action::HandIn { text, .. } => (Request::HandIn { text }, "Handed in."),
        Action::FirstName { name, .. } => {
            (Request::GiveFirstName { name }, "Only the teacher sees it.")
        }
        Action::Spotlight { visitor, .. } => {
            let find = |typed: String| visitor_named(&typed, names(&class), &snapshot.room.name);
            let visitor = visitor.map(find).transpose()?;
            (Request::Host(HostAction::Spotlight { visitor }), "The projector follows.")
        }
        Action::Countdown { time, .. } => {
            let seconds = time.as_secs().try_into().unwrap_or(u32::MAX);
            (Request::Host(HostAction::Countdown { seconds }), "The countdown is set.")
        }
        Action::Show { scene, .. } => {
            (Request::Host(HostAction::Show { scene: Some(scene) }), "The projector follows.")
        }
        Action::Guide { lesson, step, .. } => {
            (Request::Host(HostAction::Guide { lesson, step }), "The class follows.")
        }
    };
    connection.request(request).await?;
    Ok(if output.json { output.object(&json!({ "done": true })) } else { output.say(done) }?)
}

/// `None` from a server that keeps no list.
pub async fn read(connection: &mut Connection, followed: &str) -> anyhow::Result<Option<Class>> {
    let follow = Request::Follow(Follow::topics(&[followed]));
    Ok(connection.request_extended(follow.into()).await?.extras.class.as_deref().cloned())
}

/// Every name that a pupil goes by.
pub fn names(class: &Class) -> impl Iterator<Item = (VisitorId, &str)> {
    class.pupils.iter().flat_map(|pupil| {
        [&pupil.name].into_iter().chain(&pupil.first_name).map(|name| (pupil.visitor, &**name))
    })
}

fn too_old() -> anyhow::Error {
    anyhow::anyhow!("the server is too old to keep a class; upgrade it")
}

async fn trainers(connection: &mut Connection) -> anyhow::Result<Vec<Trainer>> {
    let request = Extended::with(Request::GetHistory {}, |extras| extras.all_trainers = Some(true));
    match connection.request_extended(request).await?.message {
        Reply::History { trainers, .. } => Ok(trainers),
        _ => Err(ClientError::Unexpected.into()),
    }
}

fn list(class: Class, trainers: &[Trainer], output: Output) -> anyhow::Result<()> {
    let lessons = |pupil: &Pupil| {
        trainers.iter().find(|one| one.visitor == pupil.visitor).map_or(0, |one| one.lessons)
    };
    if output.json {
        let mut object = json!(class);
        for (index, pupil) in class.pupils.iter().enumerate() {
            object["pupils"][index]["lessons"] = json!(lessons(pupil));
        }
        return Ok(output.object(&object)?);
    }
    let present = class.pupils.iter().filter(|pupil| pupil.present).count();
    output.say(format!("{}, {present} here.\n", counted(class.pupils.len() as u64, "pupil")))?;
    let row = |pupil: &Pupil| {
        let now = match pupil {
            Pupil { removed: true, .. } => "removed",
            Pupil { present: false, .. } => "away",
            Pupil { playing: true, .. } => "playing",
            _ => "here",
        };
        [
            pupil.name.clone(),
            pupil.first_name.clone().unwrap_or_default(),
            now.to_owned(),
            (pupil.wins + pupil.draws + pupil.losses).to_string(),
            pupil.wins.to_string(),
            lessons(pupil).to_string(),
            pupil.thrown.to_string(),
            pupil.visitor.to_string(),
        ]
    };
    output.lines(table(
        ["pupil", "first name", "now", ">games", ">wins", ">lessons", ">thrown", ">number"],
        &Vec::from_iter(class.pupils.iter().map(row)),
    ))?;
    for pupil in class.pupils.iter().filter(|pupil| pupil.suspect && lessons(pupil) > 0) {
        let name = &pupil.name;
        output.say(format!("\n{name} keeps throwing won games; `room undo` forgets them."))?;
    }
    Ok(())
}

fn asked(class: &Class) -> anyhow::Result<&Guess> {
    let found = class.guesses.iter().find(|guess| Some(&guess.question) == class.asking.as_ref());
    found.ok_or_else(|| {
        bad_input("no question is before the class; the host asks with `room guess`")
    })
}

fn option_named(guess: &Guess, typed: &str) -> anyhow::Result<u32> {
    let is_typed = |text: &str| text.to_lowercase() == typed.trim().to_lowercase();
    let by_text = guess.options.iter().position(|option| is_typed(option));
    let by_letter = ('a'..).take(guess.options.len()).position(|it| is_typed(&it.to_string()));
    let refusal = || bad_input(format!("choose one of: {}", guess.options.join(", ")));
    by_text.or(by_letter).map(|index| index as u32).ok_or_else(refusal)
}

fn show(guess: &Guess, output: Output) -> anyhow::Result<()> {
    if output.json {
        return Ok(output.object(guess)?);
    }
    let row = |((index, letter), option): ((usize, char), &String)| {
        let mark = if guess.right == Some(index as u32) { "right" } else { "" };
        let count = guess.tally.get(index).map(ToString::to_string).unwrap_or_default();
        [letter.to_string(), option.clone(), count, mark.to_owned()]
    };
    let rows = Vec::from_iter(('a'..).enumerate().zip(&guess.options).map(row));
    output.lines([Line::plain(&guess.question)])?;
    Ok(output.lines(table(["", "option", ">answers", ""], &rows))?)
}
