use std::time::{Duration, Instant};

use cupmachine_engine::agents::{Decision, Limits, Question};
use cupmachine_engine::tree::SearchTree;
use cupmachine_engine::{AnyGame, Game, Random};
use serde_json::{Value, json};

use super::tree::{self, TreeFormat};
use crate::ceilings::{Ceilings, Threads};
use crate::failure::bad_input;
use crate::figures::{elapsed, grouped, json_number, move_texts, signed, table};
use crate::output::Output;
use crate::player::Player;
use crate::seed::Seed;
use crate::start::{Start, board};
use crate::{interrupt, progress};

const MOVES_OF_A_LINE_SHOWN: usize = 10;

/// Ask an agent for one move, and see what it found
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine think kalah --agent alphabeta:depth=8 --moves \"3 6\"
  cupmachine think reversi --agent best:time=2s --all
  cupmachine think sticks:5 --agent alphabeta --tree dot | dot -Tsvg > tree.svg")]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// An agent's spec, such as minimax:depth=6, mcts:time=1s or exec:./my-bot
    #[arg(long, default_value = "best")]
    agent: String,

    /// Give the value of every legal move
    #[arg(long)]
    all: bool,

    /// Print the tree of minimax or alphabeta, with its values and the branches that are cut
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["all", "json"])]
    tree: Option<TreeFormat>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    ceilings: Ceilings,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let (game, position) = arguments.start.read()?;
    if game.is_over(&position) {
        return Err(bad_input("the game is over, so there is no move; give an earlier position"));
    }
    if let Some(TreeFormat::Dot) = arguments.tree {
        let searched = SearchTree::new(&game, &position, &arguments.agent.parse()?)?;
        return Ok(output.say(tree::dot(&game, &searched))?);
    }
    let seed = arguments.seed.choose();
    let player = Player::parse(&arguments.agent, &game)?.seeded(seed);
    let mut limits = Limits { threads: arguments.threads.or_all(), ..arguments.ceilings.limits() };
    limits.cancel = interrupt::catch()?;
    let spinner =
        progress::of_search("Thinking (Ctrl-C settles for the best move so far)", &mut limits);
    let mut agent = player.agent(&game, &position, &limits)?;
    let mut random = Random::seeded(seed);

    let started = Instant::now();
    // Another program gives only its own choice.
    let views = if arguments.all && !matches!(player, Player::Program(_)) {
        agent.analyse(&position, &mut random)
    } else {
        let (moves, mut question) = (arguments.start.moves(&game), Question::new(&position));
        question.moves = moves.as_deref();
        let answer = agent.answer(question, &mut random);
        vec![answer.map_err(|forfeit| bad_input(format!("{player} {forfeit}")))?]
    };
    let time = started.elapsed();
    drop(spinner);
    let choice = &views[0];

    if output.json {
        let mut object = choice_object(&game, choice, time);
        object["agent"] = json!(player.to_string());
        if arguments.all {
            object["moves"] = views.iter().map(|view| move_object(&game, view)).collect();
        }
        return Ok(output.object(&object)?);
    }
    output.lines(board(&game, &position, output.look))?;
    let (mover, deed) = (game.mover(&position), game.narrate(&position, choice.chosen));
    output.say(format!("{player}, in seat {mover}, {deed}.\n"))?;
    let rows: Vec<_> = views.iter().map(|view| row(&game, view)).collect();
    output.lines(table(["Move", ">Value", "Line"], &rows))?;
    choice.remark.iter().try_for_each(|remark| output.say(format!("\nIt says: {remark}")))?;
    Ok(output.say(match player {
        Player::Program(_) => format!("\nIt answered in {}.", elapsed(time)),
        _ => format!("\n{}", effort(choice, time)),
    })?)
}

fn move_object(game: &AnyGame, view: &Decision) -> Value {
    let line = move_texts(game, view.line.iter().copied());
    json!({ "move": game.move_text(view.chosen), "value": json_number(view.value), "line": line })
}

fn choice_object(game: &AnyGame, choice: &Decision, time: Duration) -> Value {
    let mut object = move_object(game, choice);
    object["game"] = json!(game.spec());
    object["exact"] = json!(choice.exact);
    object["depth"] = json!(choice.depth);
    object["nodes"] = json!(choice.nodes);
    object["cutoffs"] = json!(choice.cutoffs);
    if let Some(remark) = &choice.remark {
        object["remark"] = json!(remark);
    }
    object["seconds"] = json!(time.as_secs_f64());
    object
}

fn row(game: &AnyGame, view: &Decision) -> [String; 3] {
    let shown = move_texts(game, view.line.iter().copied().take(MOVES_OF_A_LINE_SHOWN)).join(" ");
    let more = if view.line.len() > MOVES_OF_A_LINE_SHOWN { " ..." } else { "" };
    [game.move_text(view.chosen), signed(view.value), shown + more]
}

fn effort(choice: &Decision, time: Duration) -> String {
    if choice.nodes == 0 {
        return "It chose without searching.".to_owned();
    }
    format!(
        "{} at depth {}: {} nodes, {} cut-offs, {}.",
        if choice.exact { "Exact" } else { "Estimated" },
        choice.depth,
        grouped(choice.nodes),
        grouped(choice.cutoffs),
        elapsed(time),
    )
}
