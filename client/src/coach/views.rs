//! The board seen by mobility and by colour class.

use cupmachine_engine::Game;
use cupmachine_engine::games::{Hole, Holes, Jump, Pegs};
use cupmachine_engine::solitaire::Diagonals;

use crate::picture::pegs::{grid, mark};
use crate::text::{Ink, Line, Look, counted};

/// Each hole's jumps: those that its peg can make now, out of those that the board has room for.
pub fn mobility(game: &Pegs, pegs: Holes, look: Look) -> Vec<Line> {
    let legal: Vec<Jump> = game.moves(&pegs).iter().map(Jump::of).collect();
    let mut lines = grid(|hole, line| {
        let now = legal.iter().filter(|jump| jump.from == hole).count();
        let ever = Jump::all().filter(|jump| jump.from == hole).count();
        let (mark, ink) = mark(pegs, hole, look);
        line.push(format!(" {mark}"), ink);
        line.push(format!("{now}/{ever}"), if now == 0 { Ink::Faint } else { Ink::Strong });
    });
    lines.push(Line::of(" Jumps from each hole: now / at most", Ink::Faint));
    lines.push(Line::plain(format!(" {} to choose from", counted(legal.len() as u64, "jump"))));
    lines
}

/// Each hole's colour on both kinds of diagonal, and what the position's class allows.
pub fn classes(game: &Pegs, pegs: Holes, look: Look) -> Vec<Line> {
    let mut lines = grid(|hole, line| {
        let (mark, ink) = mark(pegs, hole, look);
        line.push(format!(" {mark}"), ink);
        for diagonals in Diagonals::BOTH {
            let colour = diagonals.colour(hole);
            line.push(colour_names(diagonals)[colour], Ink::Ball(colour as u8));
        }
    });
    lines.push(tally("Now ", pegs));
    lines.push(tally("Goal", game.goal()));
    lines.push(Line::of(" A jump changes all six counts by one.", Ink::Faint));
    let in_class = |hole: &Hole| Diagonals::separating(pegs, (*hole).into()).is_none();
    let ends: Vec<String> = Holes::ALL.iter().filter(in_class).map(|end| end.to_string()).collect();
    lines.push(Line::plain(if ends.is_empty() {
        " This class never comes down to one peg.".to_owned()
    } else {
        format!(" A last peg must be in: {}", ends.join(" "))
    }));
    lines
}

pub(super) fn colour_names(diagonals: Diagonals) -> [&'static str; 3] {
    if diagonals == Diagonals::Rising { ["A", "B", "C"] } else { ["x", "y", "z"] }
}

fn tally(heading: &str, pegs: Holes) -> Line {
    let mut line = Line::plain(format!(" {heading}"));
    for diagonals in Diagonals::BOTH {
        for (colour, count) in diagonals.counts(pegs).into_iter().enumerate() {
            line.push(format!("  {} ", colour_names(diagonals)[colour]), Ink::Ball(colour as u8));
            line.push(format!("{count:<2}"), Ink::Plain);
        }
    }
    line
}
