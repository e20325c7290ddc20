//! Position cups: one cup a position, one colour a move.

use std::collections::BTreeMap;

use super::file::{StoredCup, StoredCups, canonical_position};
use super::learner::{Learner, Situation};
use super::{Choice, Cup, CupChange, CupRule, Draw, Lesson, Thought};
use crate::game::quoted;
use crate::{AnyGame, AnyPosition, Game, Move, MoveSet, Random, Seat, Symmetry};

/// Counts by canonical position, in the order of its [`colours`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PositionCups {
    rule: CupRule,
    counts: BTreeMap<AnyPosition, Box<[u32]>>,
}

impl PositionCups {
    pub fn new(rule: CupRule) -> PositionCups {
        PositionCups { rule, counts: BTreeMap::new() }
    }

    /// A tree's nodes are at worst half full, and an allocation has up to 32 bytes of overhead.
    pub fn max_bytes(game: &AnyGame, rule: &CupRule) -> usize {
        let most_moves = game.moves(&game.start()).len().max(32);
        let cup = 5 * size_of::<(AnyPosition, Box<[u32]>)>() / 2 + 32 + 4 * most_moves;
        cup.saturating_mul(rule.max_cups as usize)
    }

    pub fn is_full(&self) -> bool {
        self.cups_used() >= self.max_cups()
    }

    pub fn by_position(&self) -> &BTreeMap<AnyPosition, Box<[u32]>> {
        &self.counts
    }

    /// A missing cup reads as a fresh one, and so does an empty one that the rule refills.
    fn for_drawing(&self, game: &AnyGame, canonical: AnyPosition, moves_made: usize) -> Cup {
        match self.counts.get(&canonical).filter(|counts| !self.needs_refill(counts)) {
            Some(counts) => cup(game, canonical, counts),
            None => cup(game, canonical, &self.fresh(game, &canonical, moves_made)),
        }
    }

    /// Makes the cup if there is room for it, and says whether it had to be refilled.
    fn prepare(&mut self, game: &AnyGame, canonical: AnyPosition, moves_made: usize) -> bool {
        let found = self.counts.get(&canonical);
        let refill = found.is_some_and(|counts| self.needs_refill(counts));
        if refill || found.is_none() && !self.is_full() {
            self.counts.insert(canonical, self.fresh(game, &canonical, moves_made));
        }
        refill
    }

    /// `None` where a full machine has no cup.
    fn reward(
        &mut self,
        game: &AnyGame,
        drawn: &Drawn,
        reward: i32,
        capacity: Option<u32>,
    ) -> Option<CupChange> {
        let Drawn { canonical, ball, refilled, .. } = *drawn;
        let counts = self.counts.get_mut(&canonical)?;
        // From a cup that stays empty no ball was drawn.
        let reward = if !self.rule.refills() && is_empty(counts) { 0 } else { reward };
        let count = &mut counts[colours(game, &canonical).iter().position(|m| m == ball)?];
        let before = std::mem::replace(count, count.saturating_add_signed(reward));
        let added = count.wrapping_sub(before).cast_signed();
        let halved = capacity.is_some_and(|capacity| halve_past(counts, capacity));
        Some(CupChange { cup: cup(game, canonical, counts), ball, added, refilled, halved })
    }

    fn needs_refill(&self, counts: &[u32]) -> bool {
        self.rule.refills() && is_empty(counts)
    }

    fn fresh(&self, game: &AnyGame, canonical: &AnyPosition, moves_made: usize) -> Box<[u32]> {
        vec![self.rule.fresh_balls(moves_made); colours(game, canonical).len()].into()
    }
}

impl Learner for PositionCups {
    fn cup(&self, Situation { game, position, turns, .. }: Situation<'_>) -> Cup {
        let own_turns =
            turns.into_iter().flatten().filter(|turn| turn.mover == game.mover(position));
        self.for_drawing(game, game.canonical(position).0, own_turns.count())
    }

    fn think(&self, situation: Situation<'_>, random: &mut Random) -> Option<Thought> {
        let (Situation { game, position, .. }, cup) = (situation, self.cup(situation));
        let ball = cup.draw(random)?;
        let colour_of = colour_of(game, &cup.position, game.canonical(position).1);
        let chosen =
            random.pick(game.moves(position).iter().filter(|m| colour_of(*m) == ball).collect())?;
        Some(Thought::of(Draw { chosen, cup, ball }))
    }

    fn choices(&self, situation: Situation<'_>) -> Vec<Choice> {
        let (Situation { game, position, .. }, cup) = (situation, self.cup(situation));
        let (colour_of, moves) =
            (colour_of(game, &cup.position, game.canonical(position).1), game.moves(position));
        let choices = moves.iter().filter_map(|chosen| {
            let colour = cup.choices().find(|colour| colour.chosen == colour_of(chosen))?;
            let alike = moves.iter().filter(|other| colour_of(*other) == colour.chosen).count();
            Some(Choice {
                chosen,
                share: colour.share / alike as f64,
                line: vec![chosen],
                ..colour
            })
        });
        choices.collect()
    }

    fn learn(&mut self, game: &AnyGame, lesson: Lesson<'_>, _number: u64) -> Vec<CupChange> {
        // Every cup is made or refilled before any is changed, as if that happened at the draw.
        let mut moves_made = [0; 2];
        let mut drawn = Vec::new();
        for turn in lesson.played.turns().iter().filter(|turn| lesson.seats.contains(&turn.mover)) {
            let (canonical, symmetry) = game.canonical(&turn.before);
            let ball = colour_of(game, &canonical, symmetry)(turn.chosen);
            let refilled = self.prepare(game, canonical, moves_made[turn.mover.index()]);
            drawn.push(Drawn { mover: turn.mover, canonical, ball, refilled });
            moves_made[turn.mover.index()] += 1;
        }
        let margins = Seat::BOTH.map(|seat| game.margin(lesson.played.position(), seat));
        let mut rewards = margins.map(|margin| match margin {
            1.. => self.rule.win,
            0 => self.rule.draw,
            _ => self.rule.loss,
        });
        let mut changes = Vec::new();
        for drawn in drawn.iter().rev() {
            let seat = drawn.mover.index();
            let change = self.reward(game, drawn, rewards[seat], lesson.capacity);
            let emptied = change.as_ref().is_some_and(|change| change.cup.total() == 0);
            if margins[seat] < 0 && self.rule.blames_last_ball() && !emptied {
                rewards[seat] = 0;
            }
            changes.extend(change);
        }
        changes.reverse();
        changes
    }

    fn cups_used(&self) -> usize {
        self.counts.len()
    }

    fn max_cups(&self) -> usize {
        self.rule.max_cups as usize
    }

    fn store(&self, game: &AnyGame) -> StoredCups {
        let cups = self.counts.iter().map(|(position, counts)| {
            let colours = colours(game, position).iter().map(|ball| game.move_text(ball));
            let balls = colours.zip(counts.iter().copied()).collect();
            StoredCup { position: game.position_text(position), balls }
        });
        StoredCups { cups: cups.collect(), ..StoredCups::default() }
    }

    fn restore(&mut self, game: &AnyGame, stored: &mut StoredCups) -> Result<(), String> {
        for stored in std::mem::take(&mut stored.cups) {
            let problem = |what: &str| format!("cup {} {what}", quoted(&stored.position));
            let position = canonical_position(game, "cup", &stored.position)?;
            let colours = colours(game, &position).iter();
            let counts: Option<Box<[u32]>> =
                colours.map(|ball| stored.balls.get(&game.move_text(ball)).copied()).collect();
            let counts = counts
                .filter(|counts| !counts.is_empty() && counts.len() == stored.balls.len())
                .ok_or_else(|| problem("does not have one colour for each move"))?;
            if self.is_full() {
                let most = self.max_cups();
                return Err(format!("it has more than the {most} cups that its rule allows"));
            }
            if self.counts.insert(position, counts).is_some() {
                return Err(problem("is there twice"));
            }
        }
        Ok(())
    }
}

struct Drawn {
    mover: Seat,
    canonical: AnyPosition,
    ball: Move,
    refilled: bool,
}

/// The moves that have a colour in a cup. Of those that mirror each other, the lowest stands for all.
pub(super) fn colours(game: &AnyGame, canonical: &AnyPosition) -> MoveSet {
    game.moves(canonical).iter().map(colour_of(game, canonical, Symmetry::IDENTITY)).collect()
}

/// The colour of each move of a position that `symmetry` turns into `canonical`.
fn colour_of<'a>(
    game: &'a AnyGame,
    canonical: &AnyPosition,
    symmetry: Symmetry,
) -> impl Fn(Move) -> Move + use<'a> {
    let mirrors: Vec<Symmetry> = (1..game.symmetry_count())
        .map(Symmetry)
        .filter(|mirror| game.transform(canonical, *mirror) == *canonical)
        .collect();
    move |chosen| {
        let turned = game.transform_move(chosen, symmetry);
        mirrors.iter().map(|mirror| game.transform_move(turned, *mirror)).fold(turned, Move::min)
    }
}

pub(super) fn cup(game: &AnyGame, position: AnyPosition, counts: &[u32]) -> Cup {
    Cup { position, balls: colours(game, &position).iter().zip(counts.iter().copied()).collect() }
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
