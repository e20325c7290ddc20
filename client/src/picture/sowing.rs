use cupmachine_engine::games::{Beans, Bohnenspiel, Kalah, Pits};
use cupmachine_engine::{Game, Move, MoveSet, Seat};

use super::{View, ink_of};
use crate::text::{Ink, Line, Target};

pub(super) fn kalah(game: &Kalah, position: &Pits, view: View) -> Vec<Line> {
    let (mover, legal) = (game.mover(position), view.offered(game, position));
    Board { position, pits: game.pits(), mover, legal, view }.lines()
}

pub(super) fn bohnenspiel(game: &Bohnenspiel, position: &Beans, view: View) -> Vec<Line> {
    let (mover, legal) = (game.mover(position), view.offered(game, position));
    let board = Board { position: position.pits(), pits: Bohnenspiel::PITS, mover, legal, view };
    let mut lines = board.lines();
    if game.skips() > 0 {
        let mut line = Line::of("Skips left:", Ink::Faint);
        for (seat, side) in [(view.seat.other(), "above,"), (view.seat, "below")] {
            let star = if view.last_move == Some((seat, Bohnenspiel::SKIP)) { "*" } else { "" };
            line.push(format!(" {}{star}", position.skips(seat)), ink_of(seat));
            line.push(format!(" {side}"), Ink::Faint);
        }
        if legal.contains(Bohnenspiel::SKIP) {
            line.push("  ", Ink::Plain);
            line.push_target("[skip]", Ink::Strong, Some(Target::Move(Bohnenspiel::SKIP)));
        }
        lines.push(line);
    }
    lines
}

struct Board<'a> {
    position: &'a Pits,
    pits: u8,
    mover: Seat,
    legal: MoveSet,
    view: View,
}

impl Board<'_> {
    fn lines(&self) -> Vec<Line> {
        let (near, far, look) = (self.view.seat, self.view.seat.other(), self.view.look);
        let border = |[left, joint, right]: [&str; 3]| {
            let store = self.rule(4);
            Line::of(
                format!("{left}{store}{joint}{}{joint}{store}{right}", self.rules(joint)),
                Ink::Faint,
            )
        };
        vec![
            self.labels(far, look.symbol("←", "<"), ""),
            border(look.symbol(["╭", "┬", "╮"], ["+"; 3])),
            self.row(far),
            self.stores(),
            self.row(near),
            border(look.symbol(["╰", "┴", "╯"], ["+"; 3])),
            self.labels(near, "", look.symbol("→", ">")),
        ]
    }

    /// A seat's pits from left to right, each with the move to offer there.
    fn pits_of(&self, seat: Seat) -> impl Iterator<Item = (u8, Option<Move>)> {
        (0..self.pits).map(move |column| {
            let pit = if seat == self.view.seat { column } else { self.pits - 1 - column };
            (pit, self.legal.iter().find(|legal| seat == self.mover && legal.index() == pit))
        })
    }

    fn labels(&self, seat: Seat, before: &str, after: &str) -> Line {
        let mut line = Line::of(format!("{before:>4}  "), Ink::Faint);
        for (pit, legal) in self.pits_of(seat) {
            match legal {
                Some(_) => line.push(format!("[{}] ", pit + 1), Ink::Strong),
                None => line.push(format!(" {}  ", pit + 1), Ink::Faint),
            }
        }
        line.with(format!(" {after}"), Ink::Faint)
    }

    fn row(&self, seat: Seat) -> Line {
        let wall = self.view.look.symbol("│", "|");
        let mut line = Line::of(format!("{wall}    {wall}"), Ink::Faint);
        for (pit, legal) in self.pits_of(seat) {
            let is_last =
                self.view.last_move.is_some_and(|(by, last)| (by, last.index()) == (seat, pit));
            let seeds =
                format!("{:>2}{}", self.position.seeds(seat, pit), if is_last { "*" } else { " " });
            let ink = if is_last { Ink::Strong } else { ink_of(seat) };
            line.push_target(&seeds[..3], ink, legal.map(Target::Move));
            line.push(wall, Ink::Faint);
        }
        line.with(format!("    {wall}"), Ink::Faint)
    }

    fn stores(&self) -> Line {
        let [wall, left, joint, right] =
            self.view.look.symbol(["│", "├", "┼", "┤"], ["|", "+", "+", "+"]);
        let store = |seat: Seat| format!("{:>3} ", self.position.store(seat));
        let (near, far) = (self.view.seat, self.view.seat.other());
        Line::of(wall, Ink::Faint)
            .with(store(far), ink_of(far))
            .with(format!("{left}{}{right}", self.rules(joint)), Ink::Faint)
            .with(store(near), ink_of(near))
            .with(wall, Ink::Faint)
    }

    fn rule(&self, columns: usize) -> String {
        self.view.look.symbol("─", "-").repeat(columns)
    }

    /// A rule along all the pits.
    fn rules(&self, joint: &str) -> String {
        vec![self.rule(3); self.pits.into()].join(joint)
    }
}
