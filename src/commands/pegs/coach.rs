use cupmachine_client::coach::{Commentary, classes, hint_line, mobility};
use cupmachine_client::picture::{self, View};
use cupmachine_engine::games::{Holes, Pegs};
use cupmachine_engine::solitaire::{Coach, Proof, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
use serde_json::{Value, json};

use super::problem::Problem;
use crate::ceilings::Ceilings;
use crate::output::Output;
use crate::start::split_moves;

/// Say whether an attempt can still be won, with a hint or a proof
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    /// The jumps so far, such as "15-17 28-16"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,

    /// Also show the jumps from each hole
    #[arg(long)]
    mobility: bool,

    /// Also show the colours of each hole
    #[arg(long)]
    classes: bool,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let (game, limits) = (arguments.problem.game()?, arguments.ceilings.limits());
    let played = Playthrough::replay(AnyGame::Pegs(game), split_moves(&arguments.moves))?;
    let pegs = played.position().pegs().unwrap_or_default();
    let mut coach = Coach::new(&game);
    let verdict = coach.judge(&played, &limits);
    let hint = (verdict == Verdict::Winnable).then(|| coach.hint(&played, &limits).ok()?).flatten();
    if output.json {
        let mut object = verdict_object(&game, pegs, verdict);
        object["hint"] = json!(hint.map(|hint| game.move_text(hint)));
        return Ok(output.object(&object)?);
    }
    let last_move = played.turns().last().map(|turn| (turn.mover, turn.chosen));
    let view = View { seat: Seat::First, last_move, show_moves: true, look: output.look };
    output.lines(picture::draw(played.game(), played.position(), view))?;
    output.lines(Commentary::new(game, output.look).explain(verdict, pegs))?;
    output.lines(hint.map(hint_line))?;
    if arguments.mobility {
        output.say("")?;
        output.lines(mobility(&game, pegs, output.look))?;
    }
    if arguments.classes {
        output.say("")?;
        output.lines(classes(&game, pegs, output.look))?;
    }
    Ok(())
}

fn verdict_object(game: &Pegs, pegs: Holes, verdict: Verdict) -> Value {
    let mut object =
        json!({ "game": game.spec(), "left": pegs.numbers(), "verdict": verdict.name() });
    let Verdict::Lost { proof, way_back } = verdict else { return object };
    object["proof"] = json!(proof.name());
    if let Proof::Pagoda(pagoda) = proof {
        let (value, needed) = (pagoda.value(pegs), pagoda.value(game.goal()));
        object["pagoda"] =
            json!({ "weights": pagoda.weights()[..], "value": value, "needed": needed });
    }
    if let WayBack::After(jumps) = way_back {
        object["back_to"] = json!(jumps);
    }
    object
}
