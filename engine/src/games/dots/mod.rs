mod chains;
mod features;
pub(crate) mod grid;
mod heuristic;
mod info;
mod patterns;
mod shape;
mod tuned;

use std::sync::Arc;

use grid::{Grid, members, set_of};

use super::notation::{self, parse_point, point_text};
use crate::game::quoted;
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat, SpecError, Symmetry};

const STANDARD_SIZE: (u8, u8) = (3, 3);
const MAX_SIDE: u8 = 6;
/// With no more boxes than this, the lines fit 64 bits.
const MAX_BOXES: u8 = 25;

/// Dots and Boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dots {
    pub(crate) grid: Arc<Grid>,
}

/// A position of Dots and Boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Boxes {
    /// The lines drawn. A line's bit is the number of the move that draws it.
    pub(crate) drawn: u64,
    /// Each seat's boxes, a bit each.
    pub(crate) owned: [u32; 2],
    pub(crate) mover: Seat,
}

impl Boxes {
    /// Whether a line has been drawn.
    pub fn is_drawn(&self, line: Move) -> bool {
        MoveSet::from_bits(self.drawn.into()).contains(line)
    }
}

impl Dots {
    /// How many rows of boxes there are.
    pub fn rows(&self) -> u8 {
        self.grid.rows
    }

    /// How many columns of boxes there are.
    pub fn columns(&self) -> u8 {
        self.grid.columns
    }

    /// The move that joins two neighbouring dots, each a column and a row from 0 at the top left.
    pub fn line(&self, from: (u8, u8), to: (u8, u8)) -> Option<Move> {
        self.grid.line(from, to).map(Move::new)
    }

    /// Who has taken a box, counted from 0 at the top left.
    pub fn owner(&self, position: &Boxes, column: u8, row: u8) -> Option<Seat> {
        let on_board = column < self.columns() && row < self.rows();
        let the_box = on_board.then(|| 1 << (row * self.columns() + column))?;
        Seat::BOTH.into_iter().find(|seat| position.owned[seat.index()] & the_box != 0)
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Dots, SpecError> {
        let (rows, columns) = match notation::take_dimensions(spec, "rows x columns, such as 3x3")?
        {
            Some((rows, columns)) => (
                spec.number("the rows of boxes", &rows, 1..=MAX_SIDE)?,
                spec.number("the columns of boxes", &columns, 1..=MAX_SIDE)?,
            ),
            None => STANDARD_SIZE,
        };
        if rows * columns > MAX_BOXES {
            return Err(spec.error(format!(
                "{rows}x{columns} has more than {MAX_BOXES} boxes; the largest are 5x5, 4x6 and 6x4"
            )));
        }
        Ok(Dots { grid: Arc::new(Grid::new(rows, columns)) })
    }

    fn read_position(&self, text: &str) -> Result<Boxes, String> {
        let [horizontal, vertical, owners, mover] = notation::fields(text)?;
        let (rows, columns) = (self.rows(), self.columns());
        let horizontal = read_rows("the horizontal lines", horizontal, (rows + 1, columns), "01")?;
        let vertical = read_rows("the vertical lines", vertical, (rows, columns + 1), "01")?;
        let owners = read_rows("the boxes", owners, (rows, columns), "-01")?;
        let drawn = set_of(horizontal.chars().chain(vertical.chars()).map(|mark| mark == '1'));
        let owned = ['0', '1'].map(|seat| set_of(owners.chars().map(|mark| mark == seat)) as u32);
        let mismatched = self.grid.closed(drawn, self.grid.all_boxes()) ^ (owned[0] | owned[1]);
        if let Some(the_box) = members(mismatched.into()).next() {
            let corner = point_text(the_box % columns, the_box / columns);
            return Err(format!(
                "the box below and right of {corner} must have an owner exactly if it has four sides"
            ));
        }
        Ok(Boxes { drawn, owned, mover: notation::parse_seat(mover)? })
    }
}

/// The marks of a field such as `010/000`, without its slashes.
fn read_rows(what: &str, field: &str, shape: (u8, u8), marks: &str) -> Result<String, String> {
    let (rows, length) = shape;
    let fits =
        |row: &str| row.len() == usize::from(length) && row.chars().all(|c| marks.contains(c));
    if field.split('/').count() == usize::from(rows) && field.split('/').all(fits) {
        return Ok(field.replace('/', ""));
    }
    Err(format!(
        "{what} must be {rows} rows of {length} marks from '{marks}', not {}",
        quoted(field)
    ))
}

fn write_rows(marks: &[char], length: u8) -> String {
    marks.chunks(length.into()).map(String::from_iter).collect::<Vec<_>>().join("/")
}

impl Game for Dots {
    type Position = Boxes;

    fn spec(&self) -> String {
        let size @ (rows, columns) = (self.rows(), self.columns());
        write_spec("dots", [(size != STANDARD_SIZE).then(|| format!("{rows}x{columns}"))])
    }

    fn rules(&self) -> String {
        format!(
            "The dots mark out a board of {} by {} boxes. In turn, each player joins two \
             neighbouring dots with a line. Name them by column and row, such as a1-b1 or a1-a2.\n\
             Whoever draws the fourth side of a box takes it and must move again, only once even \
             if the line closed two boxes. Nobody has to take a box.\n\
             When every line is drawn, the player with more boxes wins.",
            self.rows(),
            self.columns(),
        )
    }

    fn start(&self) -> Boxes {
        Boxes { drawn: 0, owned: [0, 0], mover: Seat::First }
    }

    #[inline]
    fn mover(&self, position: &Boxes) -> Seat {
        position.mover
    }

    #[inline]
    fn moves(&self, position: &Boxes) -> MoveSet {
        MoveSet::from_bits((self.grid.all_lines & !position.drawn).into())
    }

    #[inline]
    fn play(&self, position: &Boxes, chosen: Move) -> Boxes {
        let Boxes { drawn, mut owned, mover } = *position;
        let drawn = drawn | 1 << chosen.index();
        let closed = self.grid.closed(drawn, self.grid.beside[usize::from(chosen.index())]);
        owned[mover.index()] |= closed;
        Boxes { drawn, owned, mover: if closed == 0 { mover.other() } else { mover } }
    }

    #[inline]
    fn score(&self, position: &Boxes) -> [i32; 2] {
        position.owned.map(|boxes| boxes.count_ones() as i32)
    }

    fn move_text(&self, chosen: Move) -> String {
        self.grid.ends[usize::from(chosen.index())].map(|(x, y)| point_text(x, y)).join("-")
    }

    fn parse_move(&self, position: &Boxes, typed: &str) -> Result<Move, MoveError> {
        let marks: String = typed.chars().filter(|c| !c.is_whitespace() && *c != '-').collect();
        let ends = marks.as_bytes().split_at_checked(2);
        let ends = ends.and_then(|(from, to)| parse_point(from).zip(parse_point(to)));
        let reason = match ends.map(|(from, to)| self.line(from, to)) {
            Some(Some(line)) if !position.is_drawn(line) => return Ok(line),
            Some(Some(_)) => "is already drawn",
            Some(None) => "does not join two neighbouring dots of the board",
            None => "is not a line",
        };
        Err(MoveError::new(self, position, typed.trim(), reason))
    }

    fn narrate(&self, position: &Boxes, chosen: Move) -> String {
        let (line, me) = (self.move_text(chosen), position.mover.index());
        let after = self.play(position, chosen);
        let boxes = match (after.owned[me] ^ position.owned[me]).count_ones() {
            0 => return format!("drew {line}"),
            1 => "a box",
            _ => "two boxes",
        };
        if self.is_over(&after) {
            format!("drew {line} and took {boxes}")
        } else {
            format!("drew {line}, took {boxes} and earned another move")
        }
    }

    fn position_text(&self, position: &Boxes) -> String {
        let (rows, columns) = (self.rows(), self.columns());
        let mark = |line: usize| if position.drawn >> line & 1 == 1 { '1' } else { '0' };
        let lines: Vec<char> = (0..self.grid.ends.len()).map(mark).collect();
        let (horizontal, vertical) = lines.split_at(usize::from((rows + 1) * columns));
        let owners: Vec<char> = (0..rows * columns)
            .map(|the_box| self.owner(position, the_box % columns, the_box / columns))
            .map(|owner| owner.map_or('-', |seat| char::from(b'0' + seat.number())))
            .collect();
        let fields = [(horizontal, columns), (vertical, columns + 1), (&owners, columns)];
        let fields = fields.map(|(marks, length)| write_rows(marks, length));
        format!("{} {}", fields.join(" "), position.mover)
    }

    fn parse_position(&self, text: &str) -> Result<Boxes, PositionError> {
        const LAYOUT: &str =
            "the horizontal lines, the vertical lines, the boxes' owners and the seat to move";
        self.read_position(text).map_err(|problem| notation::bad_position(self, &problem, LAYOUT))
    }

    fn with_first_to_move(&self, position: &Boxes) -> Boxes {
        let owned =
            [position.mover, position.mover.other()].map(|seat| position.owned[seat.index()]);
        Boxes { drawn: position.drawn, owned, mover: Seat::First }
    }

    fn symmetry_count(&self) -> u8 {
        self.grid.symmetry_count()
    }

    fn transform(&self, position: &Boxes, symmetry: Symmetry) -> Boxes {
        Boxes {
            drawn: self.grid.image_of_lines(position.drawn, symmetry),
            owned: position.owned.map(|boxes| self.grid.image_of_boxes(boxes, symmetry)),
            mover: position.mover,
        }
    }

    fn transform_move(&self, chosen: Move, symmetry: Symmetry) -> Move {
        Move::new(self.grid.image_of_lines(1 << chosen.index(), symmetry).trailing_zeros() as u8)
    }

    /// Only how many boxes a player has matters, not which, so the mover gets the first of them.
    fn canonical(&self, position: &Boxes) -> (Boxes, Symmetry) {
        let (drawn, symmetry) = (1..self.symmetry_count())
            .map(Symmetry)
            .map(|symmetry| (self.grid.image_of_lines(position.drawn, symmetry), symmetry))
            .fold((position.drawn, Symmetry::IDENTITY), Ord::min);
        let closed = self.grid.image_of_boxes(position.owned[0] | position.owned[1], symmetry);
        let movers_count = position.owned[position.mover.index()].count_ones();
        let others = (0..movers_count).fold(closed, |boxes, _| boxes & (boxes - 1));
        (Boxes { drawn, owned: [closed ^ others, others], mover: Seat::First }, symmetry)
    }
}
