use std::time::Duration;

use cupmachine_client::narration::parse_clock;
use cupmachine_client::plain::{self, Console, Opponent, PlayOptions};
use cupmachine_client::screen::{self, Opening};
use cupmachine_client::{RoomLink, Session};
use cupmachine_engine::Game;
use cupmachine_engine::agents::Limits;
use cupmachine_protocol::{Follow, Reply, Request, Snapshot, TableId, Terms, player, topic};

use super::{quick, room};
use crate::failure::bad_input;
use crate::online::{Remote, visitor_named};
use crate::output::Output;
use crate::player::Player;
use crate::{game_spec, invitation};

const EXAMPLES: &str = "\
Examples:
  cupmachine play sticks                               against the room's machine
  cupmachine play kalah --vs hard                      against an agent
  cupmachine play reversi --vs human --clock 3+2 --rated
  cupmachine play dots --invite                        prints a link for a friend
  cupmachine play kalah --invite --clock 3d/move       a slow game; see `me games`
  cupmachine play connect4 --guest Bo                  two people at this screen
  cupmachine play file:mine.txt                        a game of your own
  cupmachine play sticks --agent perfect --games 50    an agent plays for you";

/// Play in a room, or go on with a game that you left open there
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The room's name or link, an invitation, or file:PATH for the room of a game of your own
    room: String,

    #[command(flatten)]
    wishes: Wishes,
}

#[derive(Debug, Default, clap::Args)]
pub struct Wishes {
    /// The opponent: machine, human, an agent such as hard, machine@200 or room:NAME[@200] [default: machine]
    #[arg(long, value_name = "WHOM", group = "opponent")]
    vs: Option<String>,

    /// Challenge a visitor, by name or number: one who is in the room, or whom you have played there
    #[arg(long, value_name = "VISITOR", group = "opponent")]
    challenge: Option<String>,

    /// Print a link, and play whoever follows it
    #[arg(long, group = "opponent")]
    invite: bool,

    /// Play this person, who is at the same screen
    #[arg(long, value_name = "NAME", group = "opponent", conflicts_with = "rated")]
    guest: Option<String>,

    /// Go on with this game of yours, as `me games` lists it
    #[arg(long, value_name = "ID", group = "opponent")]
    table: Option<TableId>,

    /// The name that others see, from now on
    #[arg(long)]
    name: Option<String>,

    /// Have this agent play your side, without pauses
    #[arg(long)]
    agent: Option<String>,

    /// The longest that your agent may think about a move [default: the clock; for a program without one, 10s]
    #[arg(long, requires = "agent", value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// Stop after this many games [default: until you quit; 1 with --agent]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Your seat: 0 moves first [default: the room chooses]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    seat: Option<u8>,

    /// 3+2 (minutes, and seconds added after each move), 10s/move, 3d/move or untimed [default: untimed]
    #[arg(long)]
    clock: Option<String>,

    /// Ask for a rated game. It is rated if every visitor in it asks
    #[arg(long)]
    rated: bool,

    /// Take over your open game even if another window is at it
    #[arg(long)]
    resume: bool,
}

pub async fn run(
    Arguments { room, wishes }: Arguments,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    if !game_spec::is_file(&room) {
        return in_room(room.parse()?, wishes, output, remote).await;
    }
    let game = game_spec::read(&room)?;
    quick::with_a_server(remote, async |server| {
        in_room(room::of_file::open(&game, server, remote).await?, wishes, output, remote).await
    })
    .await
}

pub async fn in_room(
    room: RoomLink,
    mut wishes: Wishes,
    output: Output,
    remote: &Remote,
) -> anyhow::Result<()> {
    let clock = wishes.clock.as_deref().map(parse_clock).transpose().map_err(bad_input)?.flatten();
    if let Some(seek) = &room.invitation {
        let mut profile = remote.profile_for(&room)?;
        profile.name.clone_from(&wishes.name);
        let may_ask = wishes.agent.is_none() && !output.json;
        let Some(answer) = invitation::consider(&profile, &room.room, seek, may_ask).await? else {
            return Ok(output.say("The invitation stays open.")?);
        };
        wishes.rated |= answer.rated;
        (wishes.name, wishes.table) = (wishes.name.or(answer.name), answer.table);
    }
    let mut topics = vec![topic::MISSED];
    topics.extend(
        wishes
            .agent
            .is_none()
            .then_some([topic::CHAT, topic::MACHINE, topic::OWN])
            .into_iter()
            .flatten(),
    );
    let seeks_anyone = wishes.agent.is_none() && wishes.vs.as_deref() == Some(player::HUMAN);
    topics.extend((wishes.challenge.is_some() || seeks_anyone).then_some(topic::PRESENCE));
    let full_screen = output.full_screen && wishes.agent.is_none();
    let follow = if full_screen { screen::follow(None) } else { Follow::topics(&topics) };
    let (mut session, snapshot) = remote.stay(&room, wishes.name, follow).await?;

    let mut options = PlayOptions::default();
    options.opponent = match (room.invitation, wishes.challenge, wishes.vs) {
        (Some(seek), ..) => Opponent::Seek(seek),
        (_, Some(visitor), _) => challenged(&visitor, &mut session, &snapshot).await?,
        (.., Some(opponent)) => Opponent::Named(opponent),
        _ if wishes.invite => Opponent::Invited,
        _ if wishes.guest.is_some() => Opponent::Named(player::LOCAL.to_owned()),
        _ => Opponent::Any,
    };
    options.terms = Terms { seat: wishes.seat, clock, rated: wishes.rated };
    (options.games, options.take_over) = (wishes.games, wishes.resume);
    (options.table, options.guest) = (wishes.table, wishes.guest);
    if let Some(agent) = wishes.agent {
        let game = plain::narrator(&snapshot, output.look)?.game;
        let limits = Limits { time: wishes.time, ..Limits::default() };
        options.agent = Some(Player::parse(&agent, &game)?.agent(&game, &game.start(), &limits)?);
    }
    if full_screen {
        return Ok(output.lines(screen::run(session, snapshot, Opening::Play(options)).await?)?);
    }
    Ok(plain::play(session, snapshot, options, Console::new(output.json)).await?)
}

/// Someone who is in the room, or else whom the visitor plays or has played there.
async fn challenged(
    typed: &str,
    session: &mut Session,
    snapshot: &Snapshot,
) -> anyhow::Result<Opponent> {
    let (me, room) = (session.welcome().visitor, &snapshot.room.name);
    let present = snapshot.presence.iter().flat_map(|presence| &presence.visitors);
    let present = present.map(|visitor| (visitor.id, visitor.name.as_str()));
    let not_here = match visitor_named(typed, present.filter(|(id, _)| *id != me), room) {
        Ok(visitor) => return Ok(Opponent::Visitor(visitor)),
        Err(error) => error,
    };
    let mine = Request::ListGames { after: None, before: None, limit: None, mine: true };
    let Reply::Games { games, .. } = session.request(mine).await? else { return Err(not_here) };
    let seats = games.iter().flat_map(|game| game.visitors.iter().zip(&game.players));
    let met = seats.filter_map(|(id, name)| Some((id.filter(|id| *id != me)?, name.as_str())));
    let playing = snapshot.seats.iter().flat_map(|seated| &seated.table.players);
    let playing =
        playing.filter_map(|it| Some((it.visitor.filter(|id| *id != me)?, it.name.as_str())));
    visitor_named(typed, met.chain(playing), room).map(Opponent::Visitor).map_err(|_| not_here)
}
