//! An attempt at peg solitaire that needs no server.

use std::time::Duration;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::{Holes, Jump, Pegs};
use cupmachine_engine::solitaire::{Coach, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Move, Playthrough, Seat};

use super::ask::help_line;
use super::words::{NOTHING_TO_REDO, NOTHING_TO_UNDO, switch_line};
use super::{Ask, Commentary, Redo, classes, hint_line, mobility};
use crate::picture::{self, View};
use crate::text::{Ink, Line, Look, counted};

/// How long a player is kept waiting before being told that the coach is still thinking.
const THINKING_TIME: Duration = Duration::from_secs(5);
const COACH_MEMORY_BYTES: usize = 256 << 20;

/// One player, one board and a coach. Typed lines go in, and lines to show come out.
#[derive(Debug)]
pub struct Practice {
    game: Pegs,
    played: Playthrough,
    coach: Coach,
    limits: Limits,
    look: Look,
    redo: Redo,
    coach_speaks: bool,
    commentary: Commentary,
    assisted: bool,
}

impl Practice {
    /// An attempt from the game's start.
    pub fn new(game: Pegs, look: Look) -> Practice {
        Practice {
            game,
            played: Playthrough::new(AnyGame::Pegs(game)),
            coach: Coach::new(&game),
            limits: Limits {
                time: Some(THINKING_TIME),
                memory_bytes: COACH_MEMORY_BYTES,
                ..Limits::default()
            },
            look,
            redo: Redo::default(),
            coach_speaks: true,
            commentary: Commentary::new(game, look),
            assisted: false,
        }
    }

    /// The attempt so far.
    pub fn played(&self) -> &Playthrough {
        &self.played
    }

    /// The pegs on the board.
    pub fn pegs(&self) -> Holes {
        self.played.position().pegs().unwrap_or_default()
    }

    /// Whether the goal has been reached.
    pub fn is_solved(&self) -> bool {
        self.pegs() == self.game.goal()
    }

    /// Whether a hint was given or a jump taken back.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// The board, and what the coach has to say about it.
    pub fn show(&mut self) -> Vec<Line> {
        let last_move = self.played.turns().last().map(|turn| (turn.mover, turn.chosen));
        let view = View { seat: Seat::First, last_move, show_moves: true, look: self.look };
        let mut lines = picture::draw(self.played.game(), self.played.position(), view);
        if self.is_solved() {
            lines.push(self.congratulation());
        } else if self.coach_speaks || self.played.mover().is_none() {
            lines.extend(self.remark());
        }
        lines
    }

    /// Answers a jump, a chain, something asked of the coach, `restart` or `help`.
    pub fn respond(&mut self, typed: &str) -> Vec<Line> {
        if let Some(ask) = Ask::parse(typed) {
            return self.ask(ask);
        }
        match typed.trim().to_lowercase().as_str() {
            "" => Vec::new(),
            "?" | "help" => self.help(),
            "restart" => {
                let lines = self.take_back_to(0);
                self.assisted = false;
                lines
            }
            _ => match self.game.parse_moves(&self.pegs(), typed) {
                Ok(jumps) => self.play(&jumps),
                Err(refusal) => vec![Line::of(refusal.to_string(), Ink::Bad)],
            },
        }
    }

    /// Answers something asked of the coach.
    pub(crate) fn ask(&mut self, ask: Ask) -> Vec<Line> {
        match ask {
            Ask::Hint => self.hint(),
            Ask::Why => {
                let verdict = self.coach.judge(&self.played, &self.limits);
                self.commentary.explain(verdict, self.pegs())
            }
            Ask::Undo => match self.played.turns().len().checked_sub(1) {
                Some(kept) => self.take_back_to(kept),
                None => vec![Line::plain(NOTHING_TO_UNDO)],
            },
            Ask::Redo => match self.redo.next(&self.played) {
                Some(jump) => self.play(&[jump]),
                None => vec![Line::plain(NOTHING_TO_REDO)],
            },
            Ask::Back => match self.coach.judge(&self.played, &self.limits) {
                Verdict::Lost { way_back: WayBack::After(kept), .. } => self.take_back_to(kept),
                verdict => self.commentary.remark(verdict, self.pegs()),
            },
            Ask::Mobility => mobility(&self.game, self.pegs(), self.look),
            Ask::Classes => classes(&self.game, self.pegs(), self.look),
            Ask::Coach => {
                self.coach_speaks = !self.coach_speaks;
                vec![switch_line(self.coach_speaks)]
            }
        }
    }

    fn play(&mut self, jumps: &[Move]) -> Vec<Line> {
        for jump in jumps {
            self.played.play(*jump);
        }
        self.redo.follow(&self.played);
        self.show()
    }

    fn take_back_to(&mut self, kept: usize) -> Vec<Line> {
        while self.played.turns().len() > kept {
            self.played.undo();
        }
        self.assisted = true;
        self.show()
    }

    fn hint(&mut self) -> Vec<Line> {
        match self.coach.hint(&self.played, &self.limits) {
            Ok(Some(hint)) => {
                self.assisted = true;
                vec![hint_line(self.game.move_text(hint))]
            }
            Ok(None) => self.remark(),
            Err(_) => self.commentary.remark(Verdict::Thinking, self.pegs()),
        }
    }

    fn remark(&mut self) -> Vec<Line> {
        let verdict = self.coach.judge(&self.played, &self.limits);
        self.commentary.remark(verdict, self.pegs())
    }

    fn congratulation(&self) -> Line {
        let jumps: Vec<Move> = self.played.turns().iter().map(|turn| turn.chosen).collect();
        let moves = counted(Jump::chains(&jumps).len() as u64, "move");
        let how = if self.assisted { "with the coach's help" } else { "with no hint or undo" };
        Line::of(format!("Solved in {moves}, {how}."), Ink::Good)
    }

    fn help(&self) -> Vec<Line> {
        let mut lines = vec![help_line("15-17", "jump from 15 to 17; 32-24-26 is two jumps")];
        lines.extend(Ask::help());
        lines.push(help_line("restart", "begin again"));
        lines
    }
}
