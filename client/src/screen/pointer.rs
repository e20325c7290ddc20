//! The cursor on a board. It rests only where a move can be made.

use unicode_width::UnicodeWidthStr;

use super::input::Direction;
use crate::text::{Line, Target};

/// Where a target is in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub target: Target,
    pub row: u16,
    pub column: u16,
    pub width: u16,
}

impl Spot {
    /// The targets of a picture, in reading order.
    pub fn all_in(picture: &[Line]) -> Vec<Spot> {
        let mut spots: Vec<Spot> = Vec::new();
        for (row, line) in (0..).zip(picture) {
            let mut column = 0;
            for span in &line.0 {
                let width = span.text.width() as u16;
                match (span.target, spots.last_mut()) {
                    (Some(target), Some(last)) if last.target == target && last.row == row => {
                        last.width += width
                    }
                    (Some(target), _) => spots.push(Spot { target, row, column, width }),
                    (None, _) => {}
                }
                column += width;
            }
        }
        spots
    }

    /// Its middle, in units that are as wide as they are high.
    fn centre(self) -> (i32, i32) {
        (i32::from(2 * self.column + self.width), 4 * i32::from(self.row))
    }
}

#[derive(Debug, Default)]
pub struct Pointer {
    /// Where it last was. If there is no move there now, it is shown at the nearest one.
    rest: Option<Spot>,
    /// The hole of the peg that is about to jump.
    pub held: Option<u8>,
}

impl Pointer {
    pub fn among(&self, spots: &[Spot]) -> Option<Spot> {
        let Some(rest) = self.rest else { return spots.first().copied() };
        spots.iter().copied().min_by_key(|spot| {
            let (across, down) = offset(rest, *spot);
            across * across + down * down
        })
    }

    pub fn go_to(&mut self, target: Target, spots: &[Spot]) {
        self.rest = spots.iter().copied().find(|spot| spot.target == target).or(self.rest);
    }

    pub fn step(&mut self, direction: Direction, spots: &[Spot]) {
        let Some(from) = self.among(spots) else { return };
        let cost = |spot: Spot| {
            let (across, down) = offset(from, spot);
            let (ahead, aside) = match direction {
                Direction::Left => (-across, down),
                Direction::Right => (across, down),
                Direction::Up => (-down, across),
                Direction::Down => (down, across),
            };
            (ahead > 0).then(|| 2 * ahead + 3 * aside.abs())
        };
        let nearest = spots
            .iter()
            .filter_map(|spot| Some((cost(*spot)?, *spot)))
            .min_by_key(|(cost, _)| *cost);
        self.rest = Some(nearest.map_or(from, |(_, spot)| spot));
    }

    /// Goes on to the next spot in reading order, and from the last to the first.
    pub fn cycle(&mut self, spots: &[Spot]) {
        let from = self.among(spots);
        self.rest = spots
            .iter()
            .copied()
            .skip_while(|spot| Some(*spot) != from)
            .nth(1)
            .or(spots.first().copied());
    }

    pub fn put_down(&mut self) {
        self.held = None;
    }
}

fn offset(from: Spot, to: Spot) -> (i32, i32) {
    (to.centre().0 - from.centre().0, to.centre().1 - from.centre().1)
}
