//! The loop of `cupmachine play`.

use cupmachine_protocol::Snapshot;
use futures::future::OptionFuture;

use super::Console;
use super::commands::is_quit;
use super::keyboard::Keyboard;
use super::player::{Phase, Player};
use crate::attention::Attention;
use crate::options::PlayOptions;
use crate::room::Room;
use crate::text::is_at_a_terminal;
use crate::{ClientError, Session};

/// Plays in the room that the session has entered, whose snapshot is given.
pub async fn play(
    session: Session,
    snapshot: Snapshot,
    options: PlayOptions,
    mut console: Console,
) -> Result<(), ClientError> {
    let mut keyboard = options.agent.is_none().then(Keyboard::of_stdin);
    let is_live = keyboard.as_ref().is_some_and(|keyboard| keyboard.is_live);
    if is_live {
        console.narrate_anyway();
    }
    let mut room = Room::new(&snapshot, console.look())?;
    room.apply_extras(session.snapshot_extras());
    room.set_visitor(session.welcome().visitor);
    let mut attention =
        (is_live && !console.is_json() && is_at_a_terminal()).then(Attention::default);
    let mut player = Player::new(session, console, room, options, is_live);
    player.arrive(&snapshot)?;
    let mut interrupted = std::pin::pin!(tokio::signal::ctrl_c());
    while !matches!(player.phase, Phase::Done) {
        if player.move_unprompted().await? {
            continue;
        }
        attention.iter_mut().try_for_each(|attention| attention.follow(&player.room))?;
        let prompt = player.prompt().filter(|_| keyboard.is_some());
        if let Some(prompt) = &prompt {
            player.console.prompt(prompt)?;
        }
        // While an answer is awaited, a typed line is left unread, so that it is not lost.
        let listens = prompt.is_some() || is_live && player.takes_commands();
        let keyboard = keyboard.as_mut().filter(|_| listens || player.may_wait_for_days());
        let typing =
            OptionFuture::from(keyboard.map(|it| it.line_if(|line| listens || is_quit(line))));
        tokio::select! {
            biased;
            update = player.session.next_extended() => match player.options.tournament {
                Some(_) => player.update_as_entrant(update?)?,
                None => player.update(update?)?,
            },
            Some(line) = typing => match line {
                Some(line) => player.read(&line).await?,
                None => player.quit()?,
            },
            Ok(()) = &mut interrupted, if is_live => player.quit()?,
        }
    }
    Ok(player.console.end_prompt()?)
}
