use std::time::Duration;

use clap::ValueEnum;
use cupmachine_engine::Game;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::{Effort, Pruning, Solver};
use serde::Serialize;
use serde_json::json;

use super::problem::Problem;
use super::solution::{self, await_search};
use crate::ceilings::Ceilings;
use crate::figures::{grouped, table};
use crate::output::Output;
use crate::seed::NeedlessSeed;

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

    #[command(flatten)]
    _seed: NeedlessSeed,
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
    let mut solver = Solver::new(&game, pruning_without(off));
    let jumps =
        await_search("Solving", || solver.solve(game.start(), &arguments.ceilings.limits()))?;
    let effort = solver.effort();
    drop(solver);
    let limits = arguments.ceilings.limits_or(COMPARISON_TIME);
    let in_use = Kind::value_variants().iter().filter(|kind| !off.contains(kind));
    let savings: Vec<Saving> =
        in_use.map(|kind| measure(*kind, off, effort, &game, &limits)).collect();
    if output.json {
        let mut object = solution::object(&game, jumps.as_deref());
        object["nodes"] = json!(effort.nodes);
        object["pruning"] = json!(savings);
        return Ok(output.object(&object)?);
    }
    output.lines(solution::lines(&game, game.start(), jumps.as_deref(), output.look))?;
    output.say(format!("\nPositions expanded: {}", grouped(effort.nodes)))?;
    let rows: Vec<_> = savings.iter().map(Saving::row).collect();
    if !rows.is_empty() {
        output.lines(table(["Pruning", ">Branches cut", ">Expanded without it"], &rows))?;
    }
    Ok(())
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
    fn row(&self) -> [String; 3] {
        let over = if self.finished_without { "" } else { "over " };
        let without = format!("{over}{}", grouped(self.nodes_without));
        [format!("{:?}", self.kind).to_lowercase(), grouped(self.cuts), without]
    }
}
