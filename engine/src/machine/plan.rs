//! The cups that a machine of real cups needs.

use std::collections::{BTreeSet, VecDeque};

use super::{Cup, Machine, Rule};
use crate::{AnyGame, Game, Seat};

/// A position's cup in a new machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlannedCup {
    /// With its first balls.
    pub cup: Cup,
    /// The earliest of the machine's moves, from 1, at which it can be needed.
    pub turn: u32,
}

/// Every cup that a machine in `seat` can need, earliest first.
/// `None` if there are over `most`, or the rule keeps no cups for positions.
pub fn plan_cups(game: &AnyGame, rule: &Rule, seat: Seat, most: usize) -> Option<Vec<PlannedCup>> {
    /// Bounds the work where the other seat has nearly all the choices.
    const POSITIONS_A_CUP: usize = 20;

    let fresh = rule.for_position_cups()?;
    let machine = Machine::new(game.clone(), rule.clone());
    let (mut planned, mut met) = (Vec::new(), BTreeSet::new());
    let mut open = VecDeque::from([(game.start(), 0)]);
    while let Some((position, made)) = open.pop_front() {
        let is_own = game.mover(&position) == seat;
        if game.is_over(&position) || !met.insert((game.canonical(&position).0, is_own)) {
            continue;
        }
        if is_own {
            let mut cup = machine.cup(&position);
            cup.balls.iter_mut().for_each(|(_, count)| *count = fresh.fresh_balls(made as usize));
            planned.push(PlannedCup { cup, turn: made + 1 });
        }
        if planned.len() > most || met.len() > POSITIONS_A_CUP * most {
            return None;
        }
        let next = |chosen| (game.play(&position, chosen), made + u32::from(is_own));
        open.extend(game.moves(&position).iter().map(next));
    }
    planned.sort_by_key(|planned| planned.turn);
    Some(planned)
}
