//! Asking why the machine made one of its moves at the current table.

use cupmachine_engine::{Game, Playthrough};
use cupmachine_protocol::{Choice, Extended, Reasons, Request, player};

use super::Room;
use crate::text::{Ink, Line};

/// One of the machine's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineMove {
    pub chosen: String,
    /// The position that it answered, and the moves that led there.
    position: String,
    moves_before: Vec<String>,
}

impl MachineMove {
    /// Its place in the game, from 1.
    pub fn number(&self) -> usize {
        self.moves_before.len() + 1
    }

    pub fn request(&self) -> Extended<Request> {
        let request = Request::GetChoices { position: self.position.clone(), lesson: None };
        Extended::with(request, |extras| extras.moves = Some(self.moves_before.clone()))
    }
}

impl Room {
    /// Newest first. None during a rated game, in which the machine's plans would be a hint.
    pub fn machine_moves(&self) -> Vec<MachineMove> {
        let game = &self.narrator.game;
        let Some(table) = self.table().filter(|table| !table.rated || table.record().is_some())
        else {
            return Vec::new();
        };
        let Ok(played) = Playthrough::replay(game.clone(), &table.moves) else { return Vec::new() };
        let (texts, turns) = (played.move_texts(), played.turns().iter().enumerate().rev());
        let own = turns.filter(|(_, turn)| {
            table.player(turn.mover.number()).is_some_and(|mover| mover.kind == player::MACHINE)
        });
        own.map(|(index, turn)| MachineMove {
            chosen: texts[index].clone(),
            position: game.position_text(&turn.before),
            moves_before: texts[..index].to_vec(),
        })
        .collect()
    }

    /// The answer to [`MachineMove::request`], in words.
    pub fn narrate_why(
        &self,
        asked: &MachineMove,
        choices: &[Choice],
        reasons: &[Reasons],
    ) -> Vec<Line> {
        let heading = format!(
            "At move {} it played {}. As it sees that position now:",
            asked.number(),
            asked.chosen
        );
        [
            vec![Line::of(heading, Ink::Plain)],
            self.narrator.position(&asked.position),
            self.narrator.choices_with_reasons(choices, reasons),
        ]
        .concat()
    }
}
