use cupmachine_client::coach::{classes, mobility, proof_lines};
use cupmachine_client::picture::{self, View};
use cupmachine_engine::games::{Holes, Pegs};
use cupmachine_engine::records::split_moves;
use cupmachine_engine::solitaire::{Coach, Proof, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
use serde_json::{Value, json};

use super::problem::Problem;
use crate::ceilings::Ceilings;
use crate::output::Output;
use crate::seed::NeedlessSeed;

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

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let (game, limits) = (arguments.problem.game()?, arguments.ceilings.limits());
    let any = AnyGame::Pegs(game);
    let played = Playthrough::replay(any.clone(), split_moves(&any, &arguments.moves))?;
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
    output.say(in_words(verdict, hint.map(|hint| game.move_text(hint))))?;
    if let Verdict::Lost { proof, .. } = verdict {
        output.lines(proof_lines(proof, pegs, game.goal(), output.look))?;
    }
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

fn in_words(verdict: Verdict, hint: Option<String>) -> String {
    let Verdict::Lost { way_back, .. } = verdict else {
        return match (verdict, hint) {
            (Verdict::Won, _) => "This is the goal.".to_owned(),
            (Verdict::Winnable, Some(hint)) => format!("This can still be won. Try {hint}."),
            (Verdict::Winnable, None) => "This can still be won.".to_owned(),
            _ => "The coach is still thinking; allow more with --time.".to_owned(),
        };
    };
    match way_back {
        WayBack::After(jumps) => format!("This cannot be won. Jump {} lost it.", jumps + 1),
        WayBack::Never => "This cannot be won, and neither can its start.".to_owned(),
        WayBack::Thinking => "This cannot be won.".to_owned(),
    }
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
