//! What the machine's games proved: who wins from their last positions, whatever the other does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::recent::Recent;
use crate::game::quoted;
use crate::machine::file::canonical_position;
use crate::{AnyGame, AnyPosition, Game, Move, Playthrough};

/// How many positions it may try in proving one lesson's ending.
const POSITIONS_A_LESSON: u32 = 500;

/// For the player to move: 1 for a win, 0 for a draw and -1 for a loss.
pub(super) type Verdict = i8;

type Verdicts = Recent<AnyPosition, Verdict, 20_000>;

/// Verdicts by canonical position.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Proofs(Verdicts);

impl Proofs {
    pub const MAX_BYTES: usize = Verdicts::MAX_BYTES;

    pub fn new() -> Proofs {
        Proofs(Verdicts::new())
    }

    /// What a move is known to give the player who makes it.
    pub fn of_move(&self, game: &AnyGame, position: &AnyPosition, chosen: Move) -> Option<Verdict> {
        of_move(game, position, chosen, |child| self.0.get(child))
    }

    /// Works backwards from the end of a game, for as long as it can prove each position.
    pub fn learn(&mut self, played: &Playthrough, number: u64) {
        let game = played.game();
        let mut prover =
            Prover { game, found: FxHashMap::default(), tries_left: POSITIONS_A_LESSON };
        for turn in played.turns().iter().rev() {
            let position = game.canonical(&turn.before).0;
            let Some(verdict) = prover.prove(&self.0, &position) else { break };
            self.0.insert(position, verdict, number);
        }
    }

    pub fn stored(&self, game: &AnyGame) -> BTreeMap<String, (Verdict, u64)> {
        self.0.iter().map(|(position, proof)| (game.position_text(position), *proof)).collect()
    }

    pub fn restore(
        &mut self,
        game: &AnyGame,
        stored: BTreeMap<String, (Verdict, u64)>,
    ) -> Result<(), String> {
        for (text, (verdict, lesson)) in stored {
            if !(-1..=1).contains(&verdict) {
                return Err(format!("proof {} must say 1, 0 or -1", quoted(&text)));
            }
            self.0.insert(canonical_position(game, "proof", &text)?, verdict, lesson);
        }
        Ok(())
    }
}

/// A plain search to the end. It is kept apart from the look-ahead, which may then be improved
/// without changing what lessons teach.
struct Prover<'a> {
    game: &'a AnyGame,
    /// What it has proved in this lesson. Only the game's own positions are kept for later.
    found: FxHashMap<AnyPosition, Verdict>,
    tries_left: u32,
}

impl Prover<'_> {
    /// The verdict on a canonical position of an unfinished game. `None` once the tries run out.
    fn prove(&mut self, known: &Verdicts, position: &AnyPosition) -> Option<Verdict> {
        if let Some(verdict) = self.recall(known, position) {
            return Some(verdict);
        }
        let (game, moves) = (self.game, self.game.moves(position));
        let wins =
            |chosen| of_move(game, position, chosen, |child| self.recall(known, child)) == Some(1);
        let mut best = if moves.iter().any(wins) { 1 } else { -1 };
        for chosen in moves {
            if best < 1 {
                self.tries_left = self.tries_left.checked_sub(1)?;
                best = best.max(of_move(game, position, chosen, |child| self.prove(known, child))?);
            }
        }
        self.found.insert(*position, best);
        Some(best)
    }

    fn recall(&self, known: &Verdicts, position: &AnyPosition) -> Option<Verdict> {
        self.found.get(position).copied().or_else(|| known.get(position))
    }
}

/// What a move gives its maker. Unless it ends the game, `judge` is asked about the canonical position after it.
fn of_move(
    game: &AnyGame,
    position: &AnyPosition,
    chosen: Move,
    judge: impl FnOnce(&AnyPosition) -> Option<Verdict>,
) -> Option<Verdict> {
    let (mover, child) = (game.mover(position), game.play(position, chosen));
    if game.is_over(&child) {
        return Some(game.margin(&child, mover).signum() as Verdict);
    }
    let verdict = judge(&game.canonical(&child).0)?;
    Some(if game.mover(&child) == mover { verdict } else { -verdict })
}
