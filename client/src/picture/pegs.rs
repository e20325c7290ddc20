use cupmachine_engine::Game;
use cupmachine_engine::games::{Hole, Holes, Jump, Pegs};

use super::View;
use crate::text::{Ink, Line, Look, Target, counted};

const SIDE: i8 = 7;
const CELL_COLUMNS: usize = 6;

pub(super) fn board(game: &Pegs, pegs: Holes, view: View) -> Vec<Line> {
    let last = view.last().map(Jump::of);
    let jumpers: Holes = game.moves(&pegs).iter().map(|legal| Jump::of(legal).from).collect();
    let mut lines = grid(|hole, line| {
        let (mark, ink) = match last {
            Some(jump) if jump.to == hole => (view.look.symbol("◉", "#"), Ink::Strong),
            Some(jump) if jump.over == hole => (view.look.symbol("×", "x"), Ink::Faint),
            _ => mark(pegs, hole, view.look),
        };
        let target = view.show_moves.then_some(Target::Hole(hole.number()));
        let (open, close) = if game.goal().contains(hole) { ("[", "]") } else { (" ", " ") };
        let can_jump = view.show_moves && jumpers.contains(hole);
        line.push(open, Ink::Good);
        line.push_target(mark, ink, target);
        line.push_target(
            format!("{hole:<2}"),
            if can_jump { Ink::Strong } else { Ink::Faint },
            target,
        );
        line.push(close, Ink::Good);
    });
    let left = counted(pegs.len() as u64, "peg");
    lines.push(Line::plain(format!(" {left}")).with("; [ ] marks the goal", Ink::Faint));
    lines
}

/// How a hole is drawn, filled or empty.
pub(crate) fn mark(pegs: Holes, hole: Hole, look: Look) -> (&'static str, Ink) {
    if pegs.contains(hole) {
        (look.symbol("●", "@"), Ink::First)
    } else {
        (look.symbol("·", "."), Ink::Faint)
    }
}

/// The cross, a line a row. `cell` adds up to five columns for a hole.
pub(crate) fn grid(mut cell: impl FnMut(Hole, &mut Line)) -> Vec<Line> {
    let draw_row = |row: i8| {
        let mut line = Line::default();
        for (hole, column) in (0..SIDE).filter_map(|column| Some((Hole::at(row, column)?, column)))
        {
            let indent = (column as usize * CELL_COLUMNS).saturating_sub(line.width());
            line.push(" ".repeat(indent), Ink::Plain);
            cell(hole, &mut line);
        }
        line
    };
    (0..SIDE).map(draw_row).collect()
}
