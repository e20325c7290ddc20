mod entrant;
mod journal;
mod mistakes;
mod pages;
mod round_robin;
mod standings;
mod submissions;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use anyhow::Context;
use clap::value_parser;
use cupmachine_client::external::{Python, Sandbox};
use cupmachine_client::review::Critic;
use cupmachine_client::text::{counted, printable};
use cupmachine_engine::agents::Limits;
use cupmachine_engine::arena::Arena;
use cupmachine_engine::{AnyGame, Game};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use self::entrant::Entrant;
use self::journal::Journal;
use self::standings::Standing;
use self::submissions::{Kind, Submission};
use crate::failure::bad_input;
use crate::figures::{elapsed, table};
use crate::interrupt;
use crate::output::{Output, note};
use crate::{game_spec, progress};

const MOST_SUBMISSIONS: usize = 2000;
const CRITIC_MEMORY_BYTES: usize = 16 << 20;
const PROBLEM_COLUMNS: usize = 60;

/// Grade a folder of bots, with a CSV for a gradebook and a page for each student
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each Python file, executable and subfolder is an entrant. If a run is interrupted, run it again.

Examples:
  cupmachine grade kalah submissions --games 4 --seed 1 --out grades
  cupmachine grade kalah submissions --reference random greedy hard --references-only --games 20"
)]
pub struct Arguments {
    /// A game's spec, such as kalah
    game: String,

    /// The folder of submissions
    folder: PathBuf,

    /// Games between each two entrants, in pairs with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=10_000))]
    games: u32,

    /// Decides the openings, and the chance of the agents and of Python's `random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,

    /// Agents that play too, such as random or hard
    #[arg(long, alias = "references", num_args = 1.., value_name = "AGENT")]
    reference: Vec<String>,

    /// Have each submission play the references, and not the other submissions
    #[arg(long, requires = "reference")]
    references_only: bool,

    /// The class that plays, or score for a search with the file's score [default: the last class]
    #[arg(long, alias = "class", value_name = "CLASS")]
    player: Option<String>,

    /// Random moves at the start of each pair [default: 4, fewer in short games]
    #[arg(long, value_name = "MOVES", value_parser = value_parser!(u32).range(..=1000))]
    opening: Option<u32>,

    /// The search that finds each student's worst moves
    #[arg(long, value_name = "AGENT", default_value = "best:nodes=20000")]
    critic: String,

    /// Matches played at once [default: one for each core]
    #[arg(long, alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// The longest that a bot may think about a move
    #[arg(long, default_value = "1s", value_parser = crate::limits::wait, help_heading = "Limits")]
    time: Duration,

    /// The most memory for a bot, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(32..), help_heading = "Limits")]
    memory: u32,

    /// The most processes that a bot may have at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..=512), help_heading = "Limits")]
    processes: u32,
}

/// All that decides a match, beside its two entrants.
#[derive(Debug)]
struct Terms {
    game: AnyGame,
    games: u32,
    seed: u64,
    opening: u32,
    time: Duration,
    memory_mib: u32,
    processes: u32,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let began = Instant::now();
    let terms = Terms::of(&arguments)?;
    let limits = Limits { memory_bytes: CRITIC_MEMORY_BYTES, ..Limits::default() };
    let critic = Critic::new(&terms.game, &arguments.critic, limits)?;
    let references = arguments.reference.iter().map(|typed| Entrant::of_reference(typed, &terms));
    let references: Vec<Entrant> = references.collect::<Result<_, _>>()?;
    let submissions = find_submissions(&arguments)?;

    let out = &arguments.out;
    fs::create_dir_all(out)
        .map_err(|cause| bad_input(format!("cannot make {}: {cause}", out.display())))?;
    let journal = Arc::new(Journal::open(&out.join("journal.txt"))?);
    let work = WorkFolder::new(out)?;
    exit_at_interrupt(journal.clone(), work.0.clone())?;
    let (mut entrants, confinement) = confine(submissions, &arguments, &terms, &work)?;
    note(printable(&confinement));
    entrants.extend(references);

    let jobs = arguments.jobs.map_or(rayon::current_num_threads(), usize::from);
    let tables = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let admissions = tables.install(|| round_robin::admit(&entrants, &terms, &journal))?;
    let only = arguments.references_only;
    let pairings =
        tables.install(|| round_robin::play(&entrants, &admissions, only, &terms, &journal))?;
    let standings = standings::standings(&entrants, &admissions, &pairings, terms.games);

    write(&out.join("grades.csv"), standings::csv(&standings)?)?;
    write(&out.join("index.html"), pages::index(&standings, &terms, &confinement))?;
    tables.install(|| write_pages(&standings, &critic, &terms, &out.join(pages::FOLDER)))?;
    if output.json {
        return Ok(standings.iter().try_for_each(|each| output.object(&each.object()))?);
    }
    output.say(format!("{terms}\n"))?;
    show(&standings, output)?;
    Ok(output.say(format!(
        "\nGraded in {}. In {} are grades.csv, index.html and a page for each student.",
        elapsed(began.elapsed()),
        out.display()
    ))?)
}

/// The bots need no word from us: each one's watchdog kills it when we have gone.
fn exit_at_interrupt(journal: Arc<Journal>, work: PathBuf) -> std::io::Result<()> {
    interrupt::on_first(move || {
        // A bot that fails because its files are gone must not be blamed for it.
        journal.close();
        drop(WorkFolder(work));
        note("\nInterrupted. The same command goes on from here.");
        interrupt::exit()
    })
}

fn find_submissions(
    Arguments { folder, out, reference, .. }: &Arguments,
) -> anyhow::Result<Vec<Submission>> {
    let (name, out) = (folder.display(), out.canonicalize().unwrap_or_default());
    if folder.canonicalize().is_ok_and(|folder| folder == out) {
        return Err(bad_input(format!("{name} holds the submissions; give --out another folder")));
    }
    let (submissions, others) = submissions::find(folder, &out)
        .map_err(|cause| bad_input(format!("cannot read the folder {name}: {cause}")))?;
    if !others.is_empty() {
        note(format!("Not graded, being documents: {}", others.join(", ")));
    }
    let problem = match submissions.len() {
        0 => "holds no Python file, executable or subfolder".to_owned(),
        1 if reference.is_empty() => {
            "holds one submission; add an opponent with --reference random".to_owned()
        }
        1..=MOST_SUBMISSIONS => return Ok(submissions),
        _ => format!("holds more than {MOST_SUBMISSIONS} submissions; split it"),
    };
    Err(bad_input(format!("{name} {problem}")))
}

/// The submissions as entrants, and a sentence on how well they are confined.
fn confine(
    submissions: Vec<Submission>,
    arguments: &Arguments,
    terms: &Terms,
    WorkFolder(work): &WorkFolder,
) -> anyhow::Result<(Vec<Entrant>, String)> {
    let is_python =
        |each: &Submission| each.contents.as_ref().is_ok_and(|all| all.kind != Kind::Executable);
    // An executable may be a script that starts Python, too.
    let python = match Python::find(work) {
        Err(cause) if submissions.iter().any(is_python) => return Err(cause.into()),
        found => found.ok().map(Arc::new),
    };
    let secret = [&*arguments.folder, &*arguments.out];
    let sandbox = Arc::new(Sandbox::new(
        terms.memory_mib,
        terms.processes,
        work,
        &secret,
        python.as_deref(),
    )?);
    let confinement = match sandbox.why_unconfined() {
        None => "The bots are confined with bubblewrap: they have no network, and see none of your files.".to_owned(),
        Some(why) => format!(
            "The bots are NOT confined, because {why}. They can read and change your files and \
             use the network, and a process that hides from its parent may outlive the run."
        ),
    };
    let class = arguments.player.as_deref();
    let entrant = |each| Entrant::of_submission(each, class, python.as_ref(), &sandbox, terms);
    Ok((submissions.into_iter().map(entrant).collect(), confinement))
}

fn write_pages(
    standings: &[Standing<'_>],
    critic: &Critic,
    terms: &Terms,
    folder: &Path,
) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let students: Vec<_> = standings.iter().filter(|each| !each.entrant.is_reference).collect();
    let bar = progress::bar(students.len() as u64, "pages");
    students.par_iter().with_max_len(1).try_for_each(|each| {
        let page =
            pages::student(each, &mistakes::worst(each, critic, terms), students.len(), terms);
        write(&folder.join(pages::file_name(each)), page).inspect(|()| bar.inc(1))
    })
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn show(standings: &[Standing<'_>], output: Output) -> std::io::Result<()> {
    let row = |each: &Standing| {
        [
            each.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            each.entrant.name.clone(),
            format!("{:.1}", each.points()),
            each.results.games().to_string(),
            each.faults().count().to_string(),
            match each.problem() {
                long if long.chars().count() > PROBLEM_COLUMNS => {
                    format!("{long:.PROBLEM_COLUMNS$}...")
                }
                short => short,
            },
        ]
    };
    let headings = [">Rank", "Name", ">Points", ">Games", ">Faults", "First problem"];
    output.lines(table(headings, &standings.iter().map(row).collect::<Vec<_>>()))
}

impl Terms {
    fn of(arguments: &Arguments) -> anyhow::Result<Terms> {
        let game = game_spec::read(&arguments.game)?;
        let games = arguments.games.next_multiple_of(2);
        if games != arguments.games {
            note(format!(
                "Each two entrants play {games} games, so that both start equally often."
            ));
        }
        let usual_opening = Arena::new(game.clone(), games, arguments.seed)?.opening;
        Ok(Terms {
            game,
            games,
            seed: arguments.seed,
            opening: arguments.opening.unwrap_or(usual_opening),
            time: arguments.time,
            memory_mib: arguments.memory,
            processes: arguments.processes,
        })
    }

    /// A name in the journal, which changes with these terms and with each of `parts`.
    fn key(&self, parts: &[&[u8]]) -> String {
        let mut digest = Sha256::new_with_prefix(format!("{} {self}", self.game.spec()));
        parts.iter().for_each(|part| digest.update(Sha256::digest(part)));
        digest.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}: {} games a match, after {}, with seed {}. Limits: {} a move, {} MiB, {}.",
            self.game,
            self.games,
            counted(self.opening, "random move"),
            self.seed,
            humantime::format_duration(self.time),
            self.memory_mib,
            counted(self.processes, "process"),
        )
    }
}

/// Holds the copies that bots run in. What an interrupted run left there is cleared by the next.
struct WorkFolder(PathBuf);

impl WorkFolder {
    fn new(out: &Path) -> anyhow::Result<WorkFolder> {
        let path = out.canonicalize()?.join(".cupmachine-work");
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(WorkFolder(path))
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
