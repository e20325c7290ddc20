use std::io::{self, IsTerminal};

use clap::builder::PossibleValuesParser;
use cupmachine_client::coach::proof_lines;
use cupmachine_client::picture::{self, View};
use cupmachine_client::text::{Ink, Line};
use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::{Coach, DEAD_ENDS, DeadEnd, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
use serde_json::json;

use super::play::read_line;
use crate::output::Output;
use crate::seed::NeedlessSeed;

/// List the known ways to get stuck, or replay one to see where it went wrong
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The dead end to replay
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(DEAD_ENDS.iter().map(|d| d.name)))]
    name: Option<String>,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let wanted = |end: &&DeadEnd| {
        arguments.name.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(end.name))
    };
    for end in DEAD_ENDS.iter().filter(wanted) {
        let played = Playthrough::replay(AnyGame::Pegs(Pegs::central()), end.jumps.split(' '))?;
        if output.json {
            let left = played.position().pegs().unwrap_or_default().numbers();
            let (game, moves) = (played.game().spec(), played.move_texts());
            output
                .object(&json!({ "name": end.name, "game": game, "moves": moves, "left": left }))?;
        } else if arguments.name.is_some() {
            replay(&played, output)?;
        } else {
            output.say(format!("{:<14}{}", end.name, end.title))?;
        }
    }
    Ok(())
}

fn replay(whole: &Playthrough, output: Output) -> io::Result<()> {
    let (game, limits) = (Pegs::central(), Limits::default());
    let mut coach = Coach::new(&game);
    let mut played = Playthrough::new(whole.game().clone());
    let mut pauses = io::stdin().is_terminal() && io::stdout().is_terminal();
    for (done, turn) in whole.turns().iter().enumerate() {
        let better = coach.hint(&played, &limits).ok().flatten();
        played.play(turn.chosen);
        output.lines([Line::of(
            format!("Jump {}: {}", done + 1, game.move_text(turn.chosen)),
            Ink::Strong,
        )])?;
        let view = View {
            seat: Seat::First,
            last_move: Some((turn.mover, turn.chosen)),
            show_moves: false,
            look: output.look,
        };
        output.lines(picture::draw(played.game(), played.position(), view))?;
        if let Some(better) = better
            && let Verdict::Lost { proof, way_back: WayBack::After(_) } =
                coach.judge(&played, &limits)
        {
            let mistake =
                format!("This jump loses the game. {} would have kept it.", game.move_text(better));
            output.lines([Line::of(mistake, Ink::Bad)])?;
            let pegs = played.position().pegs().unwrap_or_default();
            if played.mover().is_some() {
                output.lines(proof_lines(proof, pegs, game.goal(), output.look))?;
            }
        }
        if played.mover().is_some() {
            pauses = pauses && read_line("Press Enter for the next jump ")?.is_some();
            output.say("")?;
        }
    }
    output.say("No jump is left.")
}
