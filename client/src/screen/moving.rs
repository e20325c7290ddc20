//! Making a move: by pointing, by typing, or after a hint.

use cupmachine_engine::{AnyPosition, Game, Move};
use cupmachine_protocol::{Request, Table};

use super::app::{App, Effect};
use super::pointer::{Pointer, Spot};
use super::view::picture_of;
use crate::picture;
use crate::room::CurrentTable;
use crate::text::Target;

impl App {
    /// The places on the board that the visitor can choose now.
    pub fn spots(&self) -> Vec<Spot> {
        let Some(table) = self.table_to_move() else { return Vec::new() };
        let (mut spots, jumps) =
            (Spot::all_in(&picture_of(self.room.narrator(), table)), self.jumps());
        spots.retain(|spot| match spot.target {
            Target::Hole(hole) => jumps.iter().any(|(from, to, _)| {
                *from == hole || (Some(*from), *to) == (self.visit.pointer.held, hole)
            }),
            _ => true,
        });
        spots
    }

    pub fn move_pointer(&mut self, change: impl FnOnce(&mut Pointer, &[Spot])) {
        let spots = self.spots();
        change(&mut self.visit.pointer, &spots);
    }

    pub fn pointed_at(&self) -> Option<Target> {
        Some(self.visit.pointer.among(&self.spots())?.target)
    }

    pub fn point_at(&mut self, target: Target) {
        if !self.spots().iter().any(|spot| spot.target == target) {
            return;
        }
        self.typing = None;
        self.move_pointer(|pointer, spots| pointer.go_to(target, spots));
        match target {
            Target::Move(chosen) => self.send_moves(&[chosen]),
            Target::Hole(hole) => self.choose_hole(hole),
        }
    }

    /// False if the text should stay, because the move is early or cannot be made.
    pub fn play_typed(&mut self, typed: &str) -> bool {
        self.catch_up();
        let Some(position) = self.position_to_move() else {
            if self.room.own_game().is_some() {
                self.complain("it is not your turn yet; press Enter again when it is");
            }
            return self.room.own_game().is_none();
        };
        match self.room.narrator().game.parse_moves(&position, typed) {
            Ok(moves) => self.send_moves(&moves),
            Err(error) => self.complain(error),
        }
        true
    }

    /// Puts the cursor on the move that `text` names, if it names one.
    pub fn point_out(&mut self, text: &str) {
        let game = &self.room.narrator().game;
        let Some(chosen) =
            self.position_to_move().and_then(|position| game.parse_move(&position, text).ok())
        else {
            return;
        };
        match self.jumps().into_iter().find(|(.., jump)| *jump == chosen) {
            Some((from, to, _)) => self.pick_up(from, to),
            None => self.move_pointer(|pointer, spots| pointer.go_to(Target::Move(chosen), spots)),
        }
    }

    /// Whether a typed move can start with this character, which is then not a command.
    pub fn starts_a_move(&self, letter: char) -> bool {
        if self.room.own_game().is_none_or(|table| table.turn.is_none()) {
            return false;
        }
        // `h` moves the cursor, until a digit after it shows that a square was meant.
        let is_column = matches!(letter, 'a'..='g' | 'A'..='T')
            && picture::has_lettered_columns(&self.room.narrator().game);
        letter.is_ascii_digit() || is_column || self.starts_a_named_move(letter)
    }

    /// Whether it begins a legal move that is no square, such as `skip` or a graph's vertex.
    pub fn starts_a_named_move(&self, letter: char) -> bool {
        let has_squares = picture::has_lettered_columns(&self.room.narrator().game);
        let turn = self.room.own_game().and_then(|table| table.turn.as_ref());
        turn.iter().flat_map(|turn| &turn.legal).any(|legal| {
            legal.starts_with(letter) && (!has_squares || legal.chars().all(char::is_alphabetic))
        })
    }

    pub fn ask_for_hint(&mut self) {
        self.catch_up();
        let Some((table, seat)) = self.room.own_game().zip(self.room.narrator().seat) else {
            return;
        };
        self.effects.push(Effect::Hint(
            self.room.narrator().game.clone(),
            Box::new(Table::clone(table)),
            seat,
        ));
        self.tell("Thinking...");
    }

    pub fn show_hint(&mut self, position: &str, advice: Result<String, &str>) {
        match advice {
            _ if self.room.own_game().is_none_or(|table| table.position != position) => {}
            Ok(chosen) => {
                self.point_out(&chosen);
                self.tell(format!("Try {chosen}. The cursor is on it."));
            }
            Err(why) => self.complain(why),
        }
    }

    fn table_to_move(&self) -> Option<&CurrentTable> {
        self.room.table().filter(|table| table.awaits_own_move() && self.room.outage().is_none())
    }

    fn position_to_move(&self) -> Option<AnyPosition> {
        self.room.narrator().game.parse_position(&self.table_to_move()?.position).ok()
    }

    /// Each legal move that is made in two steps, after the places that it leads from and to.
    fn jumps(&self) -> Vec<(u8, u8, Move)> {
        let (game, position) = (&self.room.narrator().game, self.position_to_move());
        position.map(|position| picture::two_step_moves(game, &position)).unwrap_or_default()
    }

    fn choose_hole(&mut self, hole: u8) {
        let (held, jumps) = (self.visit.pointer.held, self.jumps());
        if let Some((.., jump)) =
            jumps.iter().find(|(from, to, _)| (Some(*from), *to) == (held, hole))
        {
            self.send_moves(&[*jump]);
        } else if held == Some(hole) {
            self.move_pointer(|pointer, _| pointer.put_down());
        } else if let Some((from, to, _)) = jumps.iter().find(|(from, ..)| *from == hole) {
            self.pick_up(*from, *to);
        }
    }

    fn pick_up(&mut self, from: u8, to: u8) {
        self.move_pointer(|pointer, _| pointer.held = Some(from));
        self.move_pointer(|pointer, spots| pointer.go_to(Target::Hole(to), spots));
    }

    fn send_moves(&mut self, moves: &[Move]) {
        let Some(current) = self.room.table() else { return };
        let (table, mut version) = (current.id, current.version);
        for chosen in moves.iter().map(|chosen| self.room.narrator().game.move_text(*chosen)) {
            self.effects.push(Effect::Send(Request::Move { table, version, chosen }.into()));
            version += 1;
        }
        self.room.expect_version(version);
        self.visit.log.scrolled = 0;
    }
}
