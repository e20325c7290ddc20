use cupmachine_engine::games::{Discs, Reversi};
use cupmachine_engine::{Game, Seat};

use super::{View, ink_of};
use crate::text::{Ink, Line, Target};

pub(super) fn board(game: &Reversi, position: &Discs, view: View) -> Vec<Line> {
    let legal = view.offered(game, position);
    let disc = |seat: Seat| view.look.symbol(["●", "○"], ["X", "O"])[seat.index()];
    let letters: String =
        ('a'..).take(game.size().into()).map(|letter| format!(" {letter} ")).collect();
    let mut lines = vec![Line::of(format!("  {letters}"), Ink::Faint)];
    for row in 0..game.size() {
        let mut line = Line::of(format!("{} ", row + 1), Ink::Faint);
        for column in 0..game.size() {
            let square = Reversi::square(column, row);
            let offered = square.filter(|square| legal.contains(*square));
            let (mark, ink) = match position.owner(column, row) {
                Some(owner) => (disc(owner), ink_of(owner)),
                None if offered.is_some() => ("+", Ink::Strong),
                None => (view.look.symbol("·", "."), Ink::Faint),
            };
            let cell =
                if view.last() == square { format!("({mark})") } else { format!(" {mark} ") };
            line.push_target(cell, ink, offered.map(Target::Move));
        }
        lines.push(line);
    }

    let mut caption = Line::plain("   ");
    for (seat, name) in Seat::BOTH.into_iter().zip(["Black", "White"]) {
        let discs = game.score(position)[seat.index()];
        caption.push(format!("{} {name} {discs}  ", disc(seat)), ink_of(seat));
    }
    if legal.contains(Reversi::PASS) {
        caption.push_target("[pass]", Ink::Strong, Some(Target::Move(Reversi::PASS)));
    } else if view.last() == Some(Reversi::PASS) {
        caption.push("(passed)", Ink::Faint);
    }
    lines.push(caption);
    lines
}
