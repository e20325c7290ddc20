//! The rule `thinker`: pattern cups that practise, look ahead, and remember what was proved.
//!
//! Lessons use `practice`, `proofs` and `lost`, whose arithmetic is the rule's version. Moves use
//! `look_ahead` and `search`, which change no cup and so may be improved freely.

mod evaluator;
mod features;
mod look_ahead;
mod lost;
mod practice;
mod proofs;
mod recent;
mod rule;
mod search;

pub(crate) use features::{Features, Settings};
pub(super) use rule::ThinkerRule;

use std::mem::take;

use super::file::StoredCups;
use super::learner::{Learner, Situation};
use super::patterns::{Layout, POINT, Weights, add_heaviest, points, squashed};
use super::{Choice, Cup, CupChange, Draw, Lesson, Thought};
use crate::agents::best_by;
use crate::registry::{Registered, with_game};
use crate::search::Heuristic;
use crate::{AnyGame, Game, GameInfo, MoveSet, Random};
use look_ahead::{LookAhead, Ranked};
use lost::LostGames;
use practice::Practice;
use proofs::Proofs;
use search::Search;

/// Reading this many cups takes under 20 ms, however large a board from a file may be.
const CUPS_READ_A_MOVE: u64 = 10_000_000;
/// The table of a search that is near the end of the game needs no more entries than this.
const SMALL_TABLE: u64 = 4096;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Thinker {
    settings: Settings,
    fixed_look: Option<u64>,
    weights: Weights,
    proofs: Proofs,
    lost: LostGames,
}

/// Which moves are to have an exact value.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    WithBalls,
    Every,
}

/// What the machine makes of a position.
#[derive(Default)]
struct Ranking {
    /// Every legal move, in the order of their numbers.
    moves: Vec<Ranked>,
    depth: u32,
    positions: u64,
}

fn layout(game: &AnyGame) -> Layout {
    with_game!(game, |game: G| game.feature_layout())
}

impl Thinker {
    pub fn new(game: &AnyGame, rule: ThinkerRule) -> Thinker {
        Thinker {
            settings: rule.settings(game),
            fixed_look: rule.look,
            weights: Weights::new(layout(game)),
            proofs: Proofs::new(),
            lost: LostGames::new(),
        }
    }

    pub fn max_bytes(game: &AnyGame) -> usize {
        layout(game).cup_count() * Weights::BYTES_A_CUP + Proofs::MAX_BYTES + LostGames::MAX_BYTES
    }

    /// About how many positions it visits for a move after this many lessons.
    pub fn look_ahead(&self, lessons: u64) -> u64 {
        let Settings { look_a_lesson, max_look, .. } = self.settings;
        let most = max_look.min(CUPS_READ_A_MOVE / self.weights.layout().place_count().max(1));
        self.fixed_look.unwrap_or(lessons.saturating_mul(look_a_lesson).min(most))
    }

    /// The moves that may have balls. Those that would repeat a lost game go first; of the rest
    /// it keeps the proven wins if there are any, and else all but the proven losses.
    fn candidates(&self, Situation { game, position, turns, .. }: Situation<'_>) -> MoveSet {
        let legal = game.moves(position);
        let untried = turns.map(|turns| self.lost.untried(turns, legal));
        let moves = untried.filter(|moves| !moves.is_empty()).unwrap_or(legal);
        best_by(moves, |chosen| self.proofs.of_move(game, position, chosen).unwrap_or(0))
    }

    fn rank(&self, situation: Situation<'_>, scope: Scope) -> Ranking {
        let (candidates, effort) = (self.candidates(situation), situation.effort);
        if candidates.is_empty() {
            return Ranking::default();
        }
        let budget = self.look_ahead(situation.lessons).min(effort.positions);
        let others =
            situation.game.moves(situation.position).iter().filter(|m| !candidates.contains(*m));
        let mut ranking = with_game!(situation.game, |game: G| {
            let position = G::own(situation.position);
            let entries = budget.min(SMALL_TABLE.max(game.positions_ahead(position) as u64));
            let search = Search::new(game, &self.settings, &self.weights, &effort.cancel, entries);
            let mut look = LookAhead::new(search, position, &self.settings, budget);
            let mut moves = look.rank(candidates, scope == Scope::Every);
            let (depth, positions) = look.work();
            moves.extend(others.map(Ranked::unsearched));
            for ranked in
                moves.iter_mut().filter(|ranked| scope == Scope::Every && ranked.balls == 0)
            {
                *ranked = look.value_in_full(ranked);
            }
            Ranking { moves, depth, positions }
        });
        ranking.moves.sort_by_key(|ranked| ranked.chosen);
        ranking
    }

    /// The result that a move is expected to give, as [`Choice::value`], and whether that is proven.
    fn expected(
        &self,
        Situation { game, position, .. }: Situation<'_>,
        ranked: &Ranked,
    ) -> (f64, bool) {
        let (value, bonus) = (i64::from(ranked.value), i64::from(self.settings.win_bonus));
        let expected = if ranked.certain || game.has_points() || bonus == 0 {
            // The bonus comes off a win in full, and in proportion off less than one point.
            points(value.signum() * (value.abs() - bonus * POINT).max(value.abs() / (1 + bonus)))
        } else {
            points(squashed(value, POINT))
        };
        match self.proofs.of_move(game, position, ranked.chosen) {
            Some(1) => (expected.max(1.0), true),
            Some(0) => (0.0, true),
            Some(_) => (expected.min(-1.0), true),
            None => (expected, ranked.certain),
        }
    }
}

impl Ranking {
    fn cup(&self, Situation { game, position, .. }: Situation<'_>) -> Cup {
        let balls = self.moves.iter().map(|ranked| (ranked.chosen, ranked.balls));
        Cup { position: game.with_first_to_move(position), balls: balls.collect() }
    }
}

impl Learner for Thinker {
    fn cup(&self, situation: Situation<'_>) -> Cup {
        self.rank(situation, Scope::WithBalls).cup(situation)
    }

    fn think(&self, situation: Situation<'_>, random: &mut Random) -> Option<Thought> {
        let ranking = self.rank(situation, Scope::WithBalls);
        let draw = Draw::out_of(ranking.cup(situation), random)?;
        let Ranking { moves, depth, positions } = ranking;
        let drawn = moves.into_iter().find(|ranked| ranked.chosen == draw.chosen)?;
        let (value, proven) = self.expected(situation, &drawn);
        Some(Thought { draw, value: Some(value), proven, line: drawn.line, depth, positions })
    }

    fn choices(&self, situation: Situation<'_>) -> Vec<Choice> {
        let ranking = self.rank(situation, Scope::Every);
        let cup = ranking.cup(situation);
        let choices = cup.choices().zip(ranking.moves).map(|(choice, ranked)| {
            let (value, proven) = self.expected(situation, &ranked);
            Choice { value: Some(value), proven, line: ranked.line, ..choice }
        });
        choices.collect()
    }

    fn add_patterns(&self, situation: Situation<'_>, choices: &mut [Choice]) {
        let cells = |after: &_| with_game!(situation.game, |game: G| game.features(G::own(after)));
        add_heaviest(&self.weights, situation, cells, choices);
    }

    fn learn(&mut self, game: &AnyGame, lesson: Lesson<'_>, number: u64) -> Vec<CupChange> {
        self.lost.learn(lesson, number);
        self.proofs.learn(lesson.played, number);
        if !self.weights.layout().is_empty() {
            let (settings, turns) = (&self.settings, lesson.played.turns());
            with_game!(game, |game: G| Practice::run(
                game,
                settings,
                &mut self.weights,
                turns,
                number
            ));
        }
        Vec::new()
    }

    fn cups_used(&self) -> usize {
        self.weights.used()
    }

    fn max_cups(&self) -> usize {
        self.weights.layout().cup_count()
    }

    fn store(&self, game: &AnyGame) -> StoredCups {
        StoredCups {
            cups: Vec::new(),
            patterns: self.weights.stored(),
            proofs: self.proofs.stored(game),
            lost: self.lost.stored(),
        }
    }

    fn restore(&mut self, game: &AnyGame, stored: &mut StoredCups) -> Result<(), String> {
        self.lost.restore(take(&mut stored.lost));
        self.proofs.restore(game, take(&mut stored.proofs))?;
        self.weights.restore(take(&mut stored.patterns))
    }
}
