use std::sync::OnceLock;

use crate::Random;
use crate::games::dots::grid::members;

/// The least number that every count up to this one divides.
const FACES: [usize; 9] = [1, 1, 2, 6, 12, 60, 60, 420, 840];

/// Picks one of a few moves with a single look-up. The throw need not wait for the moves to be known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dice {
    /// By the throw, then by the set of moves.
    picks: &'static [[u8; 256]],
}

impl Dice {
    /// For moves numbered below `moves`, which is at most 8.
    pub fn among(moves: u8) -> Dice {
        static PICKS: [OnceLock<Vec<[u8; 256]>>; 9] = [const { OnceLock::new() }; 9];
        let picks = PICKS[usize::from(moves)].get_or_init(|| {
            let mut picks = vec![[0; 256]; FACES[usize::from(moves)]];
            for set in 1..1 << moves {
                let in_turn: Vec<u8> = members(set as u64).collect();
                picks
                    .iter_mut()
                    .zip(in_turn.iter().cycle())
                    .for_each(|(row, pick)| row[set] = *pick);
            }
            picks
        });
        Dice { picks }
    }

    /// One of the bits of a set that is not empty, each as likely as the next.
    #[inline(always)]
    pub fn pick(self, set: u8, random: &mut Random) -> u8 {
        self.picks[random.below(self.picks.len() as u64) as usize][usize::from(set)]
    }
}
