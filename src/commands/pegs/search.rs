use std::time::Duration;

use clap::ValueEnum;
use cupmachine_client::text::{Ink, Line};
use cupmachine_engine::Game;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::{Effort, Pruning, Solver};
use serde::Serialize;
use serde_json::json;

use super::problem::{Problem, with_remedy};
use super::shortest::{solution_object, solution_text};
use crate::ceilings::Ceilings;
use crate::figures::grouped;
use crate::output::Output;

/// Without some kinds of pruning a search would run for years, so each comparison stops here.
const COMPARISON_TIME: Duration = Duration::from_secs(2);

/// Solve by backtracking, and report what each kind of pruning saved
///
/// Each kind's saving is measured by solving again without it, for at most 2 seconds or --time.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    /// Switch off these kinds of pruning
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    without: Vec<Kind>,

    #[command(flatten)]
    ceilings: Ceilings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// Mirror images are one position
    Symmetry,
    /// Dead positions are remembered
    Memory,
    /// No jump changes a position's class
    Classes,
    /// No jump raises a pagoda's total
    Pagodas,
}

#[derive(Debug, Serialize)]
struct Saving {
    kind: Kind,
    cuts: u64,
    nodes_without: u64,
    /// If false, the search without it was stopped, and would have needed more nodes still.
    finished_without: bool,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let (game, off) = (arguments.problem.game()?, &arguments.without);
    let mut limits = arguments.ceilings.limits();
    let mut solver = Solver::new(&game, pruning_without(off));
    let solution = solver.solve(game.start(), &limits).map_err(with_remedy)?;
    let effort = { solver }.effort();
    limits.time.get_or_insert(COMPARISON_TIME);
    let in_use = Kind::value_variants().iter().filter(|kind| !off.contains(kind));
    let savings: Vec<Saving> =
        in_use.map(|kind| measure(*kind, off, effort, &game, &limits)).collect();
    if output.json {
        let mut object = solution_object(&game, solution.as_deref());
        object["nodes"] = json!(effort.nodes);
        object["pruning"] = json!(savings);
        return Ok(output.object(&object)?);
    }
    output.say(solution_text(solution.as_deref()))?;
    output.say(format!("\nPositions expanded: {}", grouped(effort.nodes)))?;
    if !savings.is_empty() {
        output.lines([Line::of(
            row(["Pruning", "Branches cut", "Expanded without it"]),
            Ink::Strong,
        )])?;
    }
    Ok(output.lines(savings.iter().map(Saving::line))?)
}

fn pruning_without(off: &[Kind]) -> Pruning {
    let mut pruning = Pruning::ALL;
    pruning.symmetry = !off.contains(&Kind::Symmetry);
    pruning.memory = !off.contains(&Kind::Memory);
    pruning.classes = !off.contains(&Kind::Classes);
    pruning.pagodas = !off.contains(&Kind::Pagodas);
    pruning
}

fn measure(kind: Kind, off: &[Kind], effort: Effort, game: &Pegs, limits: &Limits) -> Saving {
    let mut solver = Solver::new(game, pruning_without(&[off, &[kind]].concat()));
    let finished_without = solver.solve(game.start(), limits).is_ok();
    let cuts = match kind {
        Kind::Symmetry => effort.symmetry,
        Kind::Memory => effort.memory,
        Kind::Classes => effort.classes,
        Kind::Pagodas => effort.pagodas,
    };
    Saving { kind, cuts, nodes_without: solver.effort().nodes, finished_without }
}

impl Saving {
    fn line(&self) -> Line {
        let over = if self.finished_without { "" } else { "over " };
        let without = format!("{over}{}", grouped(self.nodes_without));
        Line::plain(row([
            &format!("{:?}", self.kind).to_lowercase(),
            &grouped(self.cuts),
            &without,
        ]))
    }
}

fn row([kind, cuts, without]: [&str; 3]) -> String {
    format!("{kind:<10}{cuts:>14}{without:>22}")
}
