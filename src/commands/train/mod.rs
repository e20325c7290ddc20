mod learner;
mod records;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use cupmachine_client::text::counted;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::arena::Arena;
use cupmachine_engine::machine::{Machine, Rule};
use cupmachine_engine::training::{Exam, Level, LevelTest, Results, Seating, Sparring, Trainer};
use cupmachine_engine::{Game, GameInfo, Playthrough, SpecError};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;

use self::learner::{Learner, Spread};
use crate::game_spec;
use crate::output::{Output, note};
use crate::plot::{self, Axis, Chart, Mark, Series};
use crate::seed::Seed;
use crate::target_file::TargetFile;
use crate::{interrupt, machine_file, progress};

/// The tests on the way are this many times shorter than the last.
const QUICK_TEST: u64 = 5;
const GAMES_A_STEP: u64 = 20;
const USUAL_GAMES: u64 = 1000;

/// Train a machine offline, then test it frozen
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cupmachine train kalah --games 1000 --opponent greedy:noise=0.3 --test greedy
  cupmachine train reversi --rule thinker --games 300 --test hard --opening 4 --level
  cupmachine train kalah --rule thinker --records games.jsonl --save kalah.json
  cupmachine train reversi --games 100000 --opponent self --test alphabeta:depth=4 --save reversi.json
  cupmachine train sticks --opponent perfect --learner q_learner.py --runs 10 --svg race.svg
  cupmachine train pegs:cross --games 500")]
pub struct Arguments {
    /// A game's spec, such as kalah or dots:3x3
    game: String,

    /// classic, menace, gardner, patterns or thinker, with any options [default: classic in small
    /// games, otherwise patterns]
    #[arg(long, conflicts_with = "from")]
    rule: Option<String>,

    /// How many games to play and learn from [default: 1000, or 0 with --records]
    #[arg(long, value_parser = value_parser!(u64).range(0..=1_000_000_000))]
    games: Option<u64>,

    /// First learn from the finished games in this file, as `replay` reads it, or - for standard input
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,

    /// The agent to train against, or `self`
    #[arg(long, default_value = "self", value_name = "AGENT")]
    opponent: String,

    /// The agent to test against [default: perfect in the counting games, otherwise greedy]
    #[arg(long, value_name = "AGENT")]
    test: Option<String>,

    /// How many games the last test has; those on the way have a fifth
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    test_games: u64,

    /// Random moves at the start of each test game [default: as in arena against minimax and
    /// alphabeta, which would repeat a few games with pattern cups; otherwise 0]
    #[arg(long, value_name = "MOVES")]
    opening: Option<u32>,

    /// At the end, also find how far up the ladder from easy to best it has come
    #[arg(long, conflicts_with = "runs")]
    level: bool,

    /// first, second or alternate [default: first at sticks, otherwise alternate]
    #[arg(long)]
    seat: Option<String>,

    /// Train this many machines, with consecutive seeds, and report their mean
    #[arg(long, default_value_t = 1, conflicts_with = "save", value_parser = value_parser!(u64).range(1..=100))]
    runs: u64,

    /// Also train and test this program of your own, such as my_bot.py, on the same schedule
    #[arg(long, value_name = "PROGRAM", conflicts_with = "records")]
    learner: Option<String>,

    /// The longest that the learner may think about a move [default: 10s]
    #[arg(long, requires = "learner", value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    #[command(flatten)]
    seed: Seed,

    /// Go on training the machine in this file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Write the trained machine to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write the learning curve as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Draw the learning curve as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// The machines being trained, and what they are tested with.
struct Course {
    trainers: Vec<Trainer>,
    /// The lessons from records, and those from games that follow them.
    recorded: u64,
    played: u64,
    opponent: Sparring,
    exam: Exam,
    learner: Option<Learner>,
}

/// One point of the learning curve.
struct Point {
    games: u64,
    /// The training games since the point before.
    training: Results,
    test: Results,
    spread: Spread,
    learner: Option<Spread>,
    cups: usize,
    level: Option<Level>,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    interrupt::catch()?;
    let mut course = Course::new(&arguments)?;
    let [save, csv, svg] = [&arguments.save, &arguments.csv, &arguments.svg]
        .map(|path| TargetFile::check(path.as_deref()));
    let (save, csv, svg) = (save?, csv?, svg?);
    if !output.json {
        let learner = course.learner.as_ref().map(|learner| format!("  {}", learner.name));
        let columns =
            format!("     games  score  test games      cups{}", learner.unwrap_or_default());
        output.say(format!("{}\n\n{columns}", course.heading()))?;
    }
    let lessons = course.recorded + course.played;
    let bar = progress::bar(lessons * arguments.runs, "games");
    let mut curve: Vec<Point> = Vec::new();
    for games in checkpoints(lessons) {
        let more = games - curve.last().map_or(0, |point| point.games);
        let training = course.teach(more, &bar)?;
        let last = games == lessons;
        if let Some(file) = save.as_ref().filter(|_| last) {
            file.write(course.machine().save())?;
        }
        let exams = course.exams(if last { 1 } else { QUICK_TEST });
        let Some(tests) = course.test(&exams, &bar).transpose()? else { break };
        let (spread, test) = (Spread::of(&tests), tests.into_iter().sum());
        let learner = course.learner.as_mut().map(|own| own.advance(more, &exams)).transpose()?;
        let learner = learner.flatten();
        let level = (last && arguments.level).then(|| course.level()).flatten();
        let cups = course.machine().cups_used();
        let point = Point { games, training, test, spread, learner, cups, level };
        bar.suspend(|| course.print(&point, output))?;
        curve.push(point);
    }
    let taught = bar.position() / arguments.runs;
    drop(bar);
    if interrupt::has_come() {
        save.map(|file| file.write(course.machine().save())).transpose()?;
        note(format!("It has learned from {}.", counted(taught, "game")));
    }
    if course.machine().is_full() {
        let cups = counted(course.machine().max_cups() as u64, "cup");
        note(format!(
            "The machine is full at {cups} and plays new positions at random; the rule's option cups= allows more."
        ));
    }
    csv.map(|file| file.write(curve_csv(&curve))).transpose()?;
    svg.filter(|_| !curve.is_empty())
        .map(|file| file.write(course.curve_svg(&curve)?))
        .transpose()?;
    Ok(())
}

/// 0, 10, 30, 100, 300 and so on, and then `last`.
fn checkpoints(last: u64) -> impl Iterator<Item = u64> {
    let round = (1..10).flat_map(|power| [1, 3].map(|digit| digit * 10u64.pow(power)));
    std::iter::once(0).chain(round).take_while(move |games| *games < last).chain([last])
}

fn usual_opening(machine: &Machine, exam: &Exam) -> u32 {
    let examiner = exam.opponent.to_string();
    let repeats_itself = ["minimax", "alphabeta"].iter().any(|name| examiner.starts_with(name));
    let arena = Arena::new(machine.game().clone(), 0, 0).ok();
    arena
        .filter(|_| repeats_itself && machine.rule().uses_patterns())
        .map_or(0, |arena| arena.opening)
}

impl Course {
    fn new(arguments: &Arguments) -> anyhow::Result<Course> {
        let game = game_spec::read(&arguments.game)?;
        let rule =
            arguments.rule.as_deref().map_or_else(|| Ok(Rule::default_for(&game)), str::parse)?;
        rule.check(&game)?;
        let seating =
            arguments.seat.as_deref().map_or(Ok(Seating::default_for(&game)), str::parse)?;
        let examiner = arguments.test.as_deref().unwrap_or(game.default_examiner());
        let seed = arguments.seed.choose();
        let mut exam = Exam { seed, ..Exam::new(examiner.parse()?, seating, arguments.test_games) };
        let opponent: Sparring = arguments.opponent.parse()?;
        if game.seats().len() > 1 {
            exam.opponent.check(&game, &Limits::default())?;
            if let Sparring::Agent(agent) = &opponent {
                agent.check(&game, &Limits::default())?;
            }
        }
        let records = arguments.records.as_deref().map(|path| records::read(path, &game));
        let records: Arc<[Playthrough]> = records.transpose()?.unwrap_or_default().into();
        let played = arguments.games.unwrap_or(if records.is_empty() { USUAL_GAMES } else { 0 });
        let machine = match &arguments.from {
            Some(path) => machine_file::read(path, Some(&game))?,
            None => Machine::new(game, rule),
        };
        exam.opening = arguments.opening.unwrap_or_else(|| usual_opening(&machine, &exam));
        let trainers = (0..arguments.runs).map(|run| {
            Trainer::new(machine.clone(), opponent.clone(), seating, seed.wrapping_add(run))
                .with_records(records.clone())
        });
        let learner = arguments.learner.as_ref().map(|typed| {
            Learner::start(typed, machine.game(), &opponent, &exam, arguments.runs, arguments.time)
        });
        Ok(Course {
            learner: learner.transpose()?,
            trainers: trainers.collect(),
            recorded: records.len() as u64,
            played,
            opponent,
            exam,
        })
    }

    fn machine(&self) -> &Machine {
        self.trainers[0].machine()
    }

    fn is_alone(&self) -> bool {
        self.machine().game().seats().len() == 1
    }

    fn heading(&self) -> String {
        let (game, rule) = (self.machine().game(), self.machine().rule());
        if self.is_alone() {
            return format!("{game}: {rule}, alone; the score is the share solved");
        }
        let opening = match self.exam.opening {
            0 => String::new(),
            moves => format!(" after {}", counted(moves, "random move")),
        };
        let trained = match (counted(self.recorded, "record"), &self.opponent) {
            (_, opponent) if self.recorded == 0 => format!("against {opponent}"),
            (records, _) if self.played == 0 => format!("on {records}"),
            (records, opponent) => format!("on {records} and against {opponent}"),
        };
        format!("{game}: {rule}, trained {trained}, tested against {}{opening}", self.exam.opponent)
    }

    fn teach(&mut self, games: u64, bar: &ProgressBar) -> Result<Results, SpecError> {
        let teach = |trainer: &mut Trainer| -> Result<Results, SpecError> {
            let steps = (0..games)
                .step_by(GAMES_A_STEP as usize)
                .take_while(|_| !interrupt::has_come())
                .map(|done| GAMES_A_STEP.min(games - done));
            steps.map(|step| trainer.teach(step).inspect(|_| bar.inc(step))).sum()
        };
        self.trainers.par_iter_mut().map(teach).sum()
    }

    /// One for each run.
    fn exams(&self, shortened: u64) -> Vec<Exam> {
        let games = self.exam.games.div_ceil(shortened);
        let exam =
            |run| Exam { games, seed: self.exam.seed.wrapping_add(run), ..self.exam.clone() };
        (0..self.trainers.len() as u64).map(exam).collect()
    }

    /// `None` if it is interrupted.
    fn test(&self, exams: &[Exam], bar: &ProgressBar) -> Option<Result<Vec<Results>, SpecError>> {
        bar.set_message("(testing)");
        let machines = self.trainers.iter().map(|trainer| trainer.machine().clone());
        let sittings: Vec<_> = exams.iter().cloned().zip(machines).collect();
        let results = interrupt::unless(move || {
            sittings.iter().map(|(exam, machine)| exam.sit(machine)).collect()
        });
        bar.set_message("");
        results
    }

    fn level(&self) -> Option<Level> {
        let (machine, seating) = (self.machine().clone(), self.exam.seating);
        interrupt::unless(move || LevelTest::new(machine.into(), seating, 0).finish())
    }

    fn print(&self, point: &Point, output: Output) -> std::io::Result<()> {
        let Point { games, test, cups, level, .. } = point;
        if !output.json {
            let learner = point.learner.map(|learner| format!("  {:.3}", learner.score));
            output.say(format!(
                "{games:10}  {:.3}  {:10}  {cups:8}{}",
                test.score(),
                test.games(),
                learner.unwrap_or_default()
            ))?;
            return level.iter().try_for_each(|level| {
                let rating = level.rating.map(|rating| format!(" (about {rating:.0})"));
                output.say(format!("\nLevel: {level}{}", rating.unwrap_or_default()))
            });
        }
        let mut row = json!({
            "games": games,
            "score": test.score(),
            "lowest": point.spread.lowest,
            "highest": point.spread.highest,
            "wins": test.wins,
            "draws": test.draws,
            "losses": test.losses,
            "training_score": point.training_score(),
            "cups": cups,
            "full": self.machine().is_full(),
            "rule": self.machine().rule().to_string(),
            "opening": self.exam.opening,
            "seed": self.exam.seed,
        });
        if let Some(learner) = point.learner {
            row["learner"] = json!(learner);
        }
        if let Some(level) = level {
            (row["level"], row["rating"]) = (json!(level.to_string()), json!(level.rating));
        }
        output.object(&row)
    }

    fn curve_svg(&self, curve: &[Point]) -> anyhow::Result<String> {
        let along = |spread: fn(&Point) -> Option<Spread>| -> Vec<_> {
            curve.iter().filter_map(|point| Some((point.games, spread(point)?))).collect()
        };
        let training =
            curve.iter().filter_map(|point| Some((point.games as f64, point.training_score()?)));
        let name = if self.learner.is_some() { "machine" } else { "test" };
        let mut series = Vec::from(Spread::series(name, 0, &along(|point| Some(point.spread))));
        if let Some(learner) = &self.learner {
            series.extend(Spread::series(&learner.name, 1, &along(|point| point.learner)));
        } else if matches!(self.opponent, Sparring::Agent(_)) {
            series.push(Series::new("while training", 1, Mark::Dashes, training));
        }
        let chart = Chart {
            title: "",
            x: Axis::Log("games (the first point is before any)"),
            y: Axis::Share(match self.trainers.len() {
                1 => "score",
                _ => "score (shaded: worst run to best)",
            }),
            series,
        };
        plot::svg(&self.heading(), &[chart])
    }
}

impl Point {
    fn training_score(&self) -> Option<f64> {
        (self.training.games() > 0).then(|| self.training.score())
    }
}

fn curve_csv(curve: &[Point]) -> String {
    let rows = curve.iter().map(|point| {
        let Point { games, test: test @ Results { wins, draws, losses }, cups, .. } = point;
        let training = point.training_score().map(|score| score.to_string()).unwrap_or_default();
        let race = point.learner.map(|Spread { score, lowest, highest }| {
            format!(",{},{},{score},{lowest},{highest}", point.spread.lowest, point.spread.highest)
        });
        let race = race.unwrap_or_default();
        format!("{games},{},{wins},{draws},{losses},{training},{cups}{race}\n", test.score())
    });
    let race = match curve.iter().any(|point| point.learner.is_some()) {
        true => ",lowest,highest,learner_score,learner_lowest,learner_highest",
        false => "",
    };
    format!("games,score,wins,draws,losses,training_score,cups{race}\n") + &rows.collect::<String>()
}
