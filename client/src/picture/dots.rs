use cupmachine_engine::games::{Boxes, Dots};
use cupmachine_engine::{Game, Seat};

use super::{View, ink_of};
use crate::text::{Ink, Line, Target, counted};

const OWNERS: [&str; 2] = ["X", "O"];

pub(super) fn board(game: &Dots, position: &Boxes, view: View) -> Vec<Line> {
    let board = Board { game, position, view };
    let letters: String =
        ('a'..).take(usize::from(game.columns()) + 1).map(|c| format!("{c}   ")).collect();
    let mut lines = vec![Line::of(format!("  {letters}"), Ink::Faint), board.dots(0)];
    for row in 0..game.rows() {
        lines.extend([board.boxes(row), board.dots(row + 1)]);
    }
    // The tallest board fills every line allowed, so the score stands beside it.
    for (seat, line) in [view.seat, view.seat.other()].into_iter().zip(lines.iter_mut().rev()) {
        let boxes = counted(game.score(position)[seat.index()].unsigned_abs(), "box");
        line.push(format!("     {}: {boxes}", OWNERS[seat.index()]), ink_of(seat));
    }
    lines
}

struct Board<'a> {
    game: &'a Dots,
    position: &'a Boxes,
    view: View,
}

impl Board<'_> {
    fn dots(&self, row: u8) -> Line {
        let looks = self.view.look.symbol(["   ", "───", "═══"], ["   ", "---", "==="]);
        let mut line = Line::of(format!("{} ", row + 1), Ink::Faint);
        for column in 0..=self.game.columns() {
            line.push(self.view.look.symbol("•", "+"), Ink::Plain);
            self.push_side(&mut line, [(column, row), (column + 1, row)], looks);
        }
        line
    }

    fn boxes(&self, row: u8) -> Line {
        let looks = self.view.look.symbol([" ", "│", "║"], [" ", "|", "#"]);
        let mut line = Line::plain("  ");
        for column in 0..=self.game.columns() {
            self.push_side(&mut line, [(column, row), (column, row + 1)], looks);
            if column < self.game.columns() {
                let owner: Option<Seat> = self.game.owner(self.position, column, row);
                let mark = owner.map_or(" ", |seat| OWNERS[seat.index()]);
                line.push(format!(" {mark} "), owner.map_or(Ink::Plain, ink_of));
            }
        }
        line
    }

    /// Adds the side between two dots, if the board has one there.
    fn push_side(
        &self,
        line: &mut Line,
        [from, to]: [(u8, u8); 2],
        [open, drawn, last]: [&str; 3],
    ) {
        let Some(side) = self.game.line(from, to) else { return };
        if self.view.last() == Some(side) {
            line.push(last, Ink::Strong);
        } else if self.position.is_drawn(side) {
            line.push(drawn, Ink::Plain);
        } else {
            line.push_target(open, Ink::Faint, self.view.show_moves.then_some(Target::Move(side)));
        }
    }
}
