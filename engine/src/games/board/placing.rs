//! Lays each pattern of a rulebook on the board, at every place and in every direction where it fits.

use rustc_hash::FxHashSet;

use super::direction::{self, Direction};
use super::grid::{Grid, Offset, members};
use super::masks::{Condition, EMPTY, FILLED, Rewrite};
use super::rulebook::{Clause, Mark, MoveRule, Pattern, Rulebook};
use crate::Seat;
use crate::game::quoted;
use crate::games::problem::{Problem, problem};

/// Each seat's moves, and its goals, may fit the board in this many ways.
const MAX_PLACES: usize = 2000;

/// A mark of a pattern on a square: its place in the pattern, and the square's number.
type Laid = (usize, u8);

/// The different moves of a seat, each with the line that allows it.
pub(super) fn rewrites(book: &Rulebook, seat: Seat) -> Result<Vec<(usize, Rewrite)>, Problem> {
    let (grid, mut seen, mut found) = (book.grid(), FxHashSet::default(), Vec::new());
    let mut count = 0;
    for clause in book.moves.iter().filter(|clause| clause.is_for(seat)) {
        let steps = steps_of(clause.line, &clause.says.directions, &grid, seat)?;
        let clears = steps_of(clause.line, &clause.says.clears, &grid, seat)?;
        let before = count;
        for rule in stretched(&clause.says, &grid) {
            let laid = layings(&rule.before, &steps, &grid);
            for rewrite in laid.map(|laid| rewrite(clause, &rule, &laid, &clears, &grid, seat)) {
                count += 1;
                found.extend(seen.insert(rewrite).then_some((clause.line, rewrite)));
            }
            check_count(count, clause.line)?;
        }
        check_fit(count > before, clause.line)?;
    }
    Ok(found)
}

/// The different ways to meet a goal's pattern.
pub(super) fn conditions<T>(
    clause: &Clause<T>,
    pattern: &Pattern,
    directions: &[Direction],
    grid: &Grid,
    seat: Seat,
) -> Result<Vec<Condition>, Problem> {
    let (steps, marks) = (steps_of(clause.line, directions, grid, seat)?, pattern.concat());
    let mut seen = FxHashSet::default();
    let all = layings(pattern, &steps, grid).map(|laid| condition(clause, &marks, &laid, seat));
    let found: Vec<Condition> = all.filter(|condition| seen.insert(*condition)).collect();
    check_fit(!found.is_empty(), clause.line).map(|()| found)
}

pub(super) fn check_count(count: usize, line: usize) -> Result<(), Problem> {
    let message = || {
        problem!(
            many_places,
            "the patterns fit the board in over {most} ways; use fewer, or a smaller board",
            most = MAX_PLACES
        )
    };
    if count <= MAX_PLACES { Ok(()) } else { Err(Problem::on(line, message())) }
}

fn check_fit(fits: bool, line: usize) -> Result<(), Problem> {
    let message = || {
        problem!(
            no_fit,
            "this pattern fits nowhere on the board; shorten it, or make the board larger"
        )
    };
    if fits { Ok(()) } else { Err(Problem::on(line, message())) }
}

fn steps_of(
    line: usize,
    directions: &[Direction],
    grid: &Grid,
    seat: Seat,
) -> Result<Vec<Offset>, Problem> {
    match directions.iter().find(|direction| direction.steps(grid, seat).is_empty()) {
        None => Ok(direction::steps(directions, grid, seat)),
        Some(impossible) => Err(Problem::on(
            line,
            problem!(
                no_step,
                "no step goes {text}; put commas between directions, as in 'up, down'",
                text = quoted(&impossible.text())
            ),
        )),
    }
}

/// The rule, and if it slides, the rule with each number of empty squares after its first mark.
fn stretched(rule: &MoveRule, grid: &Grid) -> impl Iterator<Item = MoveRule> {
    let count = if rule.slides { grid.rows.max(grid.columns) } else { 1 };
    let longer = |rule: &MoveRule| {
        let mut rule = rule.clone();
        rule.before[0].insert(1, Mark::Empty);
        rule.after[0].insert(1, Mark::Empty);
        Some(rule)
    };
    std::iter::successors(Some(rule.clone()), longer).take(count.into())
}

/// Each way to put a pattern's walls on walls and all its other marks on squares.
fn layings(pattern: &Pattern, steps: &[Offset], grid: &Grid) -> impl Iterator<Item = Vec<Laid>> {
    let rows = (0..).zip(pattern);
    let marks: Vec<(Offset, Mark)> =
        rows.flat_map(|(row, marks)| (0..).zip(marks).map(move |(c, m)| ((row, c), *m))).collect();
    let first = marks.iter().find(|(_, mark)| *mark != Mark::Wall).map_or((0, 0), |(at, _)| *at);
    let steps = if marks.len() == 1 { &steps[..1] } else { steps };
    let starts = steps.iter().flat_map(|step| members(grid.squares).map(move |at| (*step, at)));
    starts.filter_map(move |(along, at)| {
        let (origin, below) = (grid.offset(at), grid.turned(along));
        let mut laid = Vec::new();
        for (place, ((row, column), mark)) in marks.iter().enumerate() {
            let (row, column) = (row - first.0, column - first.1);
            let down = origin.0 + row * below.0 + column * along.0;
            let square = grid.square_at((down, origin.1 + row * below.1 + column * along.1));
            if square.is_none() != (*mark == Mark::Wall) {
                return None;
            }
            laid.extend(square.map(|square| (place, square)));
        }
        Some(laid)
    })
}

fn condition<T>(clause: &Clause<T>, marks: &[Mark], laid: &[Laid], seat: Seat) -> Condition {
    let mut condition = Condition::default();
    for (place, square) in laid {
        match marks[*place] {
            Mark::Piece(piece) => condition.0[clause.piece(piece, seat) as usize] |= 1 << square,
            Mark::Empty => condition.0[EMPTY] |= 1 << square,
            Mark::Poison | Mark::Wall | Mark::Any => {}
        }
    }
    condition
}

fn rewrite(
    clause: &Clause<MoveRule>,
    rule: &MoveRule,
    laid: &[Laid],
    clears: &[Offset],
    grid: &Grid,
    seat: Seat,
) -> Rewrite {
    let (before, after) = (rule.before.concat(), rule.after.concat());
    let mut rewrite =
        Rewrite { needs: condition(clause, &before, laid, seat), ..Rewrite::default() };
    let mut last = 0;
    for (place, square) in laid.iter().filter(|(place, _)| before[*place] != after[*place]) {
        rewrite.clears |= 1 << square;
        if let Mark::Piece(piece) = after[*place] {
            rewrite.puts[clause.piece(piece, seat) as usize] |= 1 << square;
        }
        last = *square;
    }
    let (row, column) = grid.offset(last);
    if let Some(below) = grid.square_at((row + 1, column)).filter(|_| rule.falls) {
        rewrite.needs.0[FILLED] |= 1 << below;
    }
    rewrite.clears |= grid.reached(last, clears) & !rewrite.needs.squares();
    rewrite
}
