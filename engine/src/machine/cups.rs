//! Position cups: one cup a position, one colour a move.

use std::collections::BTreeMap;

use super::{Draw, Lesson, Rule};
use crate::{AnyGame, AnyPosition, Game, Move, Random};

/// A cup and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cup {
    /// The canonical position that it serves.
    pub position: AnyPosition,
    /// How many balls it holds for each legal move.
    pub balls: Vec<(Move, u32)>,
}

impl Cup {
    /// How many balls it holds in all.
    pub fn total(&self) -> u64 {
        self.balls.iter().map(|(_, count)| u64::from(*count)).sum()
    }
}

/// What a lesson did to the cup of one drawn ball.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupChange {
    /// The cup afterwards.
    pub cup: Cup,
    /// The ball that had been drawn.
    pub ball: Move,
    /// Balls of that colour added, or removed if negative.
    pub added: i32,
    /// The cup was empty and was filled again first.
    pub refilled: bool,
    /// The cup went over its capacity, so every colour was halved.
    pub halved: bool,
}

/// Counts by canonical position, in the order of its legal moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PositionCups(BTreeMap<AnyPosition, Vec<u32>>);

impl PositionCups {
    pub fn insert(&mut self, position: AnyPosition, counts: Vec<u32>) {
        self.0.insert(position, counts);
    }

    pub fn iter(&self, game: &AnyGame) -> impl ExactSizeIterator<Item = Cup> {
        self.0.iter().map(|(position, counts)| cup(game, *position, counts))
    }

    /// A missing or empty cup reads as a fresh one.
    pub fn for_drawing(&self, game: &AnyGame, rule: &Rule, canonical: AnyPosition) -> Cup {
        match self.0.get(&canonical).filter(|counts| !is_empty(counts)) {
            Some(counts) => cup(game, canonical, counts),
            None => cup(game, canonical, &fresh(game, rule, &canonical)),
        }
    }

    pub fn draw(
        &self,
        game: &AnyGame,
        rule: &Rule,
        position: &AnyPosition,
        random: &mut Random,
    ) -> Option<Draw> {
        let (canonical, symmetry) = game.canonical(position);
        let cup = self.for_drawing(game, rule, canonical);
        let drawn = random.below(cup.total());
        let mut passed = 0;
        let (ball, _) = *cup.balls.iter().find(|(_, count)| {
            passed += u64::from(*count);
            drawn < passed
        })?;
        let chosen =
            game.moves(position).iter().find(|m| game.transform_move(*m, symmetry) == ball)?;
        Some(Draw { chosen, cup, ball })
    }

    pub fn learn(&mut self, game: &AnyGame, rule: &Rule, lesson: Lesson<'_>) -> Vec<CupChange> {
        let end = lesson.played.position();
        let drawn = lesson.played.turns().iter().filter(|turn| lesson.seats.contains(&turn.mover));
        let changes = drawn.map(|turn| {
            let (canonical, symmetry) = game.canonical(&turn.before);
            let ball = game.transform_move(turn.chosen, symmetry);
            let reward = match game.margin(end, turn.mover) {
                1.. => rule.win,
                0 => rule.draw,
                _ => rule.loss,
            };
            let counts = self.0.entry(canonical).or_insert_with(|| fresh(game, rule, &canonical));
            let refilled = is_empty(counts);
            if refilled {
                *counts = fresh(game, rule, &canonical);
            }
            let count =
                &mut counts[game.moves(&canonical).iter().take_while(|m| *m != ball).count()];
            let before = std::mem::replace(count, count.saturating_add_signed(reward));
            let added = count.wrapping_sub(before).cast_signed();
            let halved = lesson.capacity.is_some_and(|capacity| halve_past(counts, capacity));
            CupChange { cup: cup(game, canonical, counts), ball, added, refilled, halved }
        });
        changes.collect()
    }
}

fn cup(game: &AnyGame, position: AnyPosition, counts: &[u32]) -> Cup {
    Cup { position, balls: game.moves(&position).iter().zip(counts.iter().copied()).collect() }
}

fn fresh(game: &AnyGame, rule: &Rule, position: &AnyPosition) -> Vec<u32> {
    vec![rule.first_balls; game.moves(position).len()]
}

fn is_empty(counts: &[u32]) -> bool {
    counts.iter().all(|count| *count == 0)
}

fn halve_past(counts: &mut [u32], capacity: u32) -> bool {
    let over = counts.iter().copied().map(u64::from).sum::<u64>() > u64::from(capacity);
    if over {
        counts.iter_mut().for_each(|count| *count = count.div_ceil(2));
    }
    over
}
