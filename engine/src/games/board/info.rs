use super::masks::{FILLED, sets_of};
use super::move_table::Matches;
use super::{BoardGame, Piece, Pieces};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::search::Heuristic;
use crate::training::Seating;
use crate::tuned::{Engine, General, Tuned};
use crate::{Effect, Game, GameInfo, Move, Random, Seat};

/// Up to this many positions, the same ones come back often enough for position cups.
const FEW_POSITIONS: f64 = 1e5;
/// Up to this many, perfect play is quick enough to examine a machine.
const SOLVED_AT_ONCE: f64 = 5e6;

impl BoardGame {
    /// The rule that the file names, or else `classic` in a small game and `for_large` in any other.
    fn rule_or(&self, for_large: Rule) -> Rule {
        let is_small = self.positions_ahead(&self.start()) <= FEW_POSITIONS;
        self.0.book.rule.clone().unwrap_or(if is_small { Rule::classic() } else { for_large })
    }
}

impl GameInfo for BoardGame {
    fn title(&self) -> String {
        self.0.book.name.clone()
    }

    fn has_points(&self) -> bool {
        false
    }

    fn default_rule(&self) -> Rule {
        self.rule_or(Rule::patterns())
    }

    fn default_seating(&self) -> Seating {
        match self.0.book.is_solitaire {
            true => Seating::First,
            false => self.0.book.seating.unwrap_or(Seating::Alternate),
        }
    }

    fn default_examiner(&self) -> &'static str {
        if self.positions_ahead(&self.start()) <= SOLVED_AT_ONCE { "perfect" } else { "cautious" }
    }

    fn count(&self, _position: &Pieces) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Pieces) -> u32 {
        sets_of(position.planes)[FILLED].count_ones()
    }

    /// A piece that leaves one square as another of its kind arrives has only moved.
    fn effects(&self, position: &Pieces, chosen: Move) -> Vec<Effect> {
        let (before, after) = (position.planes, self.play(position, chosen).planes);
        let [own, other, stones] =
            [Piece::of(position.mover), Piece::of(position.mover.other()), Piece::Stone]
                .map(|p| p as usize);
        let gain =
            |plane: usize| after[plane].count_ones() as i32 - before[plane].count_ones() as i32;
        let changed_sides = (before[other] & after[own]).count_ones() as i32;
        let turned = changed_sides.min(gain(own)).min(-gain(other)).max(0);
        let gains = [gain(own) - turned, gain(other) + turned, gain(stones)];
        let sum =
            |sign: i32, gains: &[i32]| gains.iter().map(|gain| (sign * gain).max(0) as u32).sum();
        let effects = [
            Effect::Placed(sum(1, &gains)),
            Effect::Turned(turned as u32),
            Effect::Captured(sum(-1, &[gains[1]])),
            Effect::Took(sum(-1, &[gains[0], gains[2]])),
        ];
        Effect::list(self, position, chosen, effects)
    }
}

impl Module for BoardGame {
    fn room_rule(&self) -> Rule {
        self.rule_or(Rule::thinker())
    }

    fn patterns(&self) -> Option<&dyn Patterns<Pieces>> {
        Some(self)
    }

    fn contains(&self, other: &BoardGame) -> bool {
        let is_resized = self.0.is_shipped && other.0.is_shipped && self.title() == other.title();
        self == other
            || is_resized && self.rows() >= other.rows() && self.columns() >= other.columns()
    }
}

impl Tuned for BoardGame {
    fn engine(&self) -> Box<dyn Engine<BoardGame>> {
        Box::new(General)
    }

    fn playout(&self, position: &Pieces, random: &mut Random) -> i32 {
        let (mut position, mut room) = (*position, Matches::new());
        while position.result.is_none()
            && let Some(rewrite) =
                self.moves_of(position.mover).pick(position.planes, &mut room, random)
        {
            position = self.after(&position, rewrite);
        }
        self.final_margin(&position, Seat::First)
    }
}
