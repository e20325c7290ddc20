//! What a rules file says. Written out, it is the file in its standard spelling.

use std::fmt;

use super::direction::{self, Direction};
use super::grid::Grid;
use super::{Look, Piece};
use crate::Seat;
use crate::machine::Rule;
use crate::training::Seating;

/// One character of a board or a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Piece(Piece),
    /// A stone that loses the game for whoever takes it.
    Poison,
    Empty,
    /// A wall, or any place off the board.
    Wall,
    /// A square, whatever it holds.
    Any,
}

impl Mark {
    pub fn parse(typed: char) -> Option<Mark> {
        Some(match typed {
            'x' | 'X' | '×' => Mark::Piece(Piece::X),
            'o' | 'O' | '0' => Mark::Piece(Piece::O),
            '*' => Mark::Piece(Piece::Stone),
            '!' => Mark::Poison,
            '.' | '_' | '-' | '·' => Mark::Empty,
            '#' => Mark::Wall,
            '?' => Mark::Any,
            _ => return None,
        })
    }

    pub fn symbol(self) -> char {
        match self {
            Mark::Piece(piece) => piece.symbol(),
            Mark::Poison => '!',
            Mark::Empty => '.',
            Mark::Wall => '#',
            Mark::Any => '?',
        }
    }
}

/// Marks in rows.
pub(super) type Pattern = Vec<Vec<Mark>>;

/// A line about moves or goals.
#[derive(Clone, Debug)]
pub(super) struct Clause<T> {
    pub line: usize,
    /// A line for one seat means its X and O as written. One for both swaps them for O.
    pub seat: Option<Seat>,
    pub says: T,
}

#[derive(Clone, Debug)]
pub(super) struct MoveRule {
    pub before: Pattern,
    pub after: Pattern,
    pub directions: Vec<Direction>,
    /// Any number of empty squares may lie between the first mark and the second.
    pub slides: bool,
    /// The square below must not be empty.
    pub falls: bool,
    /// It also empties all squares that steps in these directions lead to.
    pub clears: Vec<Direction>,
}

#[derive(Clone, Debug)]
pub(super) struct GoalRule {
    pub wins: bool,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Pattern(Pattern, Vec<Direction>),
    /// Exactly so many are on the board.
    Count(Piece, u32),
}

/// What happens to a player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stuck {
    #[default]
    Lose,
    Win,
    Draw,
    /// Whoever has more pieces wins.
    Count,
}

impl Stuck {
    pub const NAMES: [&str; 4] = ["lose", "win", "draw", "count"];
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rulebook {
    pub name: String,
    pub about: Vec<String>,
    pub is_solitaire: bool,
    pub is_triangular: bool,
    pub look: Option<Look>,
    pub board: Pattern,
    pub moves: Vec<Clause<MoveRule>>,
    pub goals: Vec<Clause<GoalRule>>,
    pub stuck: Stuck,
    pub misere: bool,
    /// After this many moves it is a draw.
    pub limit: Option<u16>,
    pub rule: Option<Rule>,
    pub seating: Option<Seating>,
}

impl Rulebook {
    pub fn seats(&self) -> &'static [Seat] {
        if self.is_solitaire { &[Seat::First] } else { &Seat::BOTH }
    }

    pub fn grid(&self) -> Grid {
        let columns = self.board.iter().map(Vec::len).max().unwrap_or(0) as u8;
        let squares = self.squares_where(|mark| mark != Mark::Wall);
        Grid { rows: self.board.len() as u8, columns, squares, is_triangular: self.is_triangular }
    }

    /// The squares of the board whose mark is `wanted`. A short row ends in walls.
    pub fn squares_where(&self, wanted: impl Fn(Mark) -> bool) -> u64 {
        let columns = self.board.iter().map(Vec::len).max().unwrap_or(0);
        let rows = (0..).step_by(columns.max(1)).zip(&self.board);
        let marks = rows.flat_map(|(first, row)| (first..).zip(row));
        marks.filter(|(_, mark)| wanted(**mark)).fold(0, |set, (index, _)| set | 1 << index)
    }
}

impl<T> Clause<T> {
    pub fn is_for(&self, seat: Seat) -> bool {
        self.seat.is_none_or(|only| only == seat)
    }

    /// The piece that `written` stands for when `seat` follows this line.
    pub fn piece(&self, written: Piece, seat: Seat) -> Piece {
        match (written, self.seat, seat) {
            (Piece::X, None, Seat::Second) => Piece::O,
            (Piece::O, None, Seat::Second) => Piece::X,
            _ => written,
        }
    }

    /// `move`, or `X moves`.
    fn key(&self, verb: &str) -> String {
        self.seat.map_or(verb.to_owned(), |seat| format!("{} {verb}s", Piece::of(seat).symbol()))
    }
}

fn row_text(row: &[Mark]) -> String {
    row.iter().map(|mark| mark.symbol().to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn pattern_text(pattern: &Pattern) -> String {
    let rows: Vec<String> = pattern.iter().map(|row| row_text(row)).collect();
    rows.join(" / ").replace(Mark::Wall.symbol(), "edge")
}

/// The directions after a pattern. One mark has none.
fn directions_text(pattern: &Pattern, directions: &[Direction]) -> String {
    match pattern.concat().len() {
        1 => String::new(),
        _ => format!(" {}", direction::list_text(directions)),
    }
}

impl fmt::Display for MoveRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} -> {}", pattern_text(&self.before), pattern_text(&self.after))?;
        out.write_str(&directions_text(&self.before, &self.directions))?;
        out.write_str(if self.slides { " sliding" } else { "" })?;
        out.write_str(if self.falls { " falling" } else { "" })?;
        if !self.clears.is_empty() {
            write!(out, " clearing {}", direction::list_text(&self.clears))?;
        }
        Ok(())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Pattern(pattern, directions) => {
                write!(out, "{}{}", pattern_text(pattern), directions_text(pattern, directions))
            }
            Target::Count(piece, 0) => write!(out, "no {}", piece.symbol()),
            Target::Count(piece, count) => write!(out, "only {count} {}", piece.symbol()),
        }
    }
}

/// Specs hold this text and name ratings and machines, so its spelling can never change.
impl fmt::Display for Rulebook {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "name: {}", self.name)?;
        self.about.iter().try_for_each(|about| writeln!(out, "about: {about}"))?;
        out.write_str(if self.is_solitaire { "players: 1\n" } else { "" })?;
        out.write_str(if self.is_triangular { "grid: triangle\n" } else { "" })?;
        self.look.iter().try_for_each(|look| writeln!(out, "look: {}", look.name()))?;
        writeln!(out, "board:")?;
        for (number, row) in self.board.iter().enumerate() {
            let indent = 2 + if self.is_triangular { self.board.len() - 1 - number } else { 0 };
            writeln!(out, "{:indent$}{}", "", row_text(row))?;
        }
        for clause in &self.moves {
            writeln!(out, "{}: {}", clause.key("move"), clause.says)?;
        }
        for clause in &self.goals {
            let key = clause.key(if clause.says.wins { "win" } else { "lose" });
            writeln!(out, "{key}: {}", clause.says.target)?;
        }
        writeln!(out, "stuck: {}", Stuck::NAMES[self.stuck as usize])?;
        out.write_str(if self.misere { "misere: yes\n" } else { "" })?;
        self.limit.iter().try_for_each(|limit| writeln!(out, "limit: {limit}"))?;
        let machine =
            [self.rule.as_ref().map(Rule::to_string), self.seating.map(|s| s.to_string())];
        let machine: Vec<String> = machine.into_iter().flatten().collect();
        if machine.is_empty() { Ok(()) } else { writeln!(out, "machine: {}", machine.join(", ")) }
    }
}
