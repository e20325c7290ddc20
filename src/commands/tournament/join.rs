use std::time::Duration;

use cupmachine_client::plain::{self, Console, PlayOptions};
use cupmachine_client::screen::{self, Opening};
use cupmachine_engine::Game;
use cupmachine_engine::agents::Limits;
use cupmachine_protocol::Follow;

use super::{Which, tournament_in};
use crate::online::Remote;
use crate::output::Output;
use crate::player::Player;

/// The part of a move's limit that a built-in agent thinks for. The rest is for the network.
const THINKING_SHARE: f64 = 0.8;

/// Enter a tournament, or return to it, and play your games as they come
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    which: Which,

    /// The name that others see, from now on
    #[arg(long)]
    name: Option<String>,

    /// Have this agent or program play for you
    #[arg(long)]
    agent: Option<String>,
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    let Arguments { which, name, agent } = arguments;
    let on_screen = output.full_screen && agent.is_none();
    let follow = if on_screen { screen::follow(None) } else { Follow::default() };
    let (mut session, snapshot) = remote.stay(&which.room, name, follow).await?;
    let tournament = tournament_in(session.request(which.request()).await?)?;
    let mut options = PlayOptions::default();
    options.tournament = Some(tournament.id);
    if on_screen {
        return Ok(output.lines(screen::run(session, snapshot, Opening::Play(options)).await?)?);
    }
    if let Some(agent) = agent {
        let game = plain::narrator(&snapshot, output.look)?.game;
        let time = Duration::from_millis(tournament.rules.move_ms.into()).mul_f64(THINKING_SHARE);
        let player = Player::parse(&agent, &game)?;
        // A program is told what its clock shows, and leaves its own margin.
        let time = Some(time).filter(|_| !matches!(player, Player::Program(_)));
        let limits = Limits { time, ..Limits::default() };
        options.agent = Some(player.agent(&game, &game.start(), &limits)?);
    }
    Ok(plain::play(session, snapshot, options, Console::new(output.json)).await?)
}
