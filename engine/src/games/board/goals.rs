//! The patterns and counts that end a game.

use super::grid::members;
use super::masks::{Condition, EMPTY, Planes, Shape, sets_of};
use super::move_table::MoveTable;
use super::rulebook::{Mark, Rulebook, Target};
use super::{Piece, placing};
use crate::Seat;
use crate::games::problem::{Problem, problem};

const MAX_SHAPES: usize = 256;

/// One line of the file, for one seat.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub line: Option<usize>,
    pub seat: Seat,
    /// Whether `seat` wins by it, before `misere` turns that round.
    pub wins: bool,
    pub conditions: Vec<Condition>,
    pub shapes: Vec<Shape>,
    count: Option<(Piece, u32)>,
}

#[derive(Debug)]
pub(super) struct Goals {
    /// By seat, with its wins before its losses.
    all: Vec<Goal>,
    /// For each seat, the goals that a move of its own can meet, in the order in which they count.
    after_move: [Vec<Goal>; 2],
}

impl Goal {
    fn of_patterns(
        line: Option<usize>,
        seat: Seat,
        wins: bool,
        conditions: Vec<Condition>,
    ) -> Goal {
        let shapes = Shape::group(conditions.iter().copied());
        Goal { line, seat, wins, conditions, shapes, count: None }
    }

    pub fn winner(&self) -> Seat {
        if self.wins { self.seat } else { self.seat.other() }
    }

    /// All but whose it is.
    pub fn meaning(&self) -> (bool, &[Condition], Option<(Piece, u32)>) {
        (self.wins, &self.conditions, self.count)
    }

    #[inline]
    fn is_met(&self, planes: Planes) -> bool {
        let sets = sets_of(planes);
        self.shapes.iter().fold(0, |found, shape| found | shape.matches(&sets)) != 0
            || self.count.is_some_and(|(piece, count)| planes[piece as usize].count_ones() == count)
    }

    /// Whether it can come true when squares join these sets.
    fn depends_on(&self, gains: [bool; 4]) -> bool {
        let tests = |set: usize| self.conditions.iter().any(|condition| condition.0[set] != 0);
        self.count.is_some() || (0..4).any(|set| gains[set] && tests(set))
    }
}

impl Goals {
    pub fn new(book: &Rulebook, moves: &MoveTable) -> Result<Goals, Problem> {
        let mut all = Vec::new();
        for seat in book.seats() {
            all.extend(written(book, *seat)?);
            all.extend(poison(book, *seat));
        }
        all.sort_by_key(|goal| (goal.seat, !goal.wins));
        if all.iter().map(|goal| goal.shapes.len()).sum::<usize>() > MAX_SHAPES {
            return Err(problem!(
                many_goals,
                "there are over {most} goals, counting each player and direction; use fewer",
                most = MAX_SHAPES
            ));
        }
        let after_move = Seat::BOTH.map(|seat| {
            let rewrites = || moves.seats[seat.index()].rewrites.iter().map(|(_, rewrite)| rewrite);
            let gains = [0, 1, 2, EMPTY].map(|set| {
                rewrites().any(|rewrite| sets_of(rewrite.puts)[set] & rewrite.clears != 0)
            });
            in_order(&all, seat).filter(|goal| goal.depends_on(gains)).cloned().collect()
        });
        Ok(Goals { all, after_move })
    }

    pub fn all(&self) -> &[Goal] {
        &self.all
    }

    /// The goal that decides a board on which `seat` has just moved.
    pub fn met(&self, planes: Planes, seat: Seat) -> Option<&Goal> {
        in_order(&self.all, seat).find(|goal| goal.is_met(planes))
    }

    /// The same, but quicker because no goal was met before the move.
    #[inline]
    pub fn met_by_move(&self, planes: Planes, seat: Seat) -> Option<&Goal> {
        self.after_move[seat.index()].iter().find(|goal| goal.is_met(planes))
    }
}

/// The goals of the seat that moved count first.
fn in_order(all: &[Goal], seat: Seat) -> impl Iterator<Item = &Goal> {
    [seat, seat.other()].into_iter().flat_map(|seat| all.iter().filter(move |g| g.seat == seat))
}

fn written(book: &Rulebook, seat: Seat) -> Result<Vec<Goal>, Problem> {
    let (grid, mut goals, mut places) = (book.grid(), Vec::new(), 0);
    for clause in book.goals.iter().filter(|clause| clause.is_for(seat)) {
        let goal =
            |conditions| Goal::of_patterns(Some(clause.line), seat, clause.says.wins, conditions);
        goals.push(match &clause.says.target {
            Target::Count(piece, count) => {
                Goal { count: Some((clause.piece(*piece, seat), *count)), ..goal(Vec::new()) }
            }
            Target::Pattern(pattern, directions) => {
                let conditions = placing::conditions(clause, pattern, directions, &grid, seat)?;
                places += conditions.len();
                placing::check_count(places, clause.line)?;
                goal(conditions)
            }
        });
    }
    Ok(goals)
}

/// A loss for the seat after whose move a poisoned square holds anything but its stone.
fn poison(book: &Rulebook, seat: Seat) -> Option<Goal> {
    let poisoned = book.squares_where(|mark| mark == Mark::Poison);
    let conditions = members(poisoned).flat_map(|square| {
        [Piece::X as usize, Piece::O as usize, EMPTY]
            .map(|set| Condition(std::array::from_fn(|each| u64::from(each == set) << square)))
    });
    (poisoned != 0).then(|| Goal::of_patterns(None, seat, false, conditions.collect()))
}
