use cupmachine_engine::Game;
use cupmachine_engine::games::{Holes, Pegs};
use cupmachine_engine::solitaire::{Proof, Verdict};

use super::words::{proof_lines, verdict_line};
use crate::text::{Line, Look};

/// Puts one verdict after another into words, without repeating a proof after every jump.
#[derive(Clone, Debug)]
pub(super) struct Commentary {
    game: Pegs,
    look: Look,
    /// The proof last given, while the game stays lost.
    given: Option<Proof>,
}

impl Commentary {
    /// A commentary on attempts at `game`.
    pub fn new(game: Pegs, look: Look) -> Commentary {
        Commentary { game, look, given: None }
    }

    /// The verdict on `pegs`, with the proof if the loss is new or can at last be shown briefly.
    pub fn remark(&mut self, verdict: Verdict, pegs: Holes) -> Vec<Line> {
        let mut lines =
            vec![verdict_line(verdict, self.game.start().len().saturating_sub(pegs.len()))];
        let Verdict::Lost { proof, .. } = verdict else {
            self.given = None;
            return lines;
        };
        let is_news = match self.given {
            None => true,
            Some(Proof::Search) => proof != Proof::Search,
            Some(_) => proof == Proof::Stuck,
        };
        if is_news {
            self.given = Some(proof);
            lines.extend(proof_lines(proof, pegs, self.game.goal(), self.look));
        }
        lines
    }

    /// The verdict on `pegs`, always with its proof.
    pub fn explain(&mut self, verdict: Verdict, pegs: Holes) -> Vec<Line> {
        self.given = None;
        self.remark(verdict, pegs)
    }
}
