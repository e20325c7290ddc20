//! The learning machine: cups of balls that are rewarded and punished.
//!
//! A draw changes nothing, so one machine can play at many tables. It changes only by a [`Lesson`],
//! in whole numbers, so the same lessons give the same machine on any platform.
//!
//! ```
//! use cupmachine_engine::machine::{Lesson, Machine};
//! use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
//!
//! let game: AnyGame = "sticks:2".parse()?;
//! let mut machine = Machine::new(game.clone(), "classic".parse()?);
//! let played = Playthrough::replay(game.clone(), ["2"])?;
//! machine.learn(Lesson { played: &played, seats: &[Seat::First], capacity: None });
//! assert_eq!(machine.cup(&game.start()).total(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cup;
mod cup_rule;
mod cups;
mod exact;
mod file;
mod formula;
mod frozen;
mod insight;
mod learner;
pub(crate) mod patterns;
mod plan;
mod rule;
pub(crate) mod thinker;
mod thought;

pub use cup::{Choice, Cup, CupChange, Draw, Weight};
pub(crate) use cup_rule::CupRule;
pub use exact::ExactStrength;
pub use file::LoadError;
pub use formula::StrengthFormula;
pub use frozen::Frozen;
pub use insight::Insight;
pub use plan::{PlannedCup, plan_cups};
pub use rule::Rule;
pub use thought::{Effort, Thought};

use crate::{AnyGame, AnyPosition, Playthrough, Random, Seat, Turn};
use cups::PositionCups;
use learner::{Learner, Situation};
use patterns::PatternCups;
use thinker::Thinker;

/// One game's learner.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    game: AnyGame,
    rule: Rule,
    lessons: u64,
    memory: Memory,
}

#[derive(Clone, Debug, PartialEq)]
enum Memory {
    Positions(PositionCups),
    Patterns(PatternCups),
    Thinker(Thinker),
}

impl Memory {
    fn learner_mut(&mut self) -> &mut dyn Learner {
        match self {
            Memory::Positions(cups) => cups,
            Memory::Patterns(cups) => cups,
            Memory::Thinker(thinker) => thinker,
        }
    }
}

/// One finished game to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<'a> {
    /// The game, played to its end.
    pub played: &'a Playthrough,
    /// The seats whose moves count as the machine's draws: both in self-play. Patterns learn from all.
    pub seats: &'a [Seat],
    /// A position cup with more balls than this has every colour halved, rounding up.
    pub capacity: Option<u32>,
}

impl Machine {
    /// A machine that knows nothing yet. It never learns a game that [`Rule::check`] refuses.
    pub fn new(game: AnyGame, rule: Rule) -> Machine {
        let memory = match &rule.0 {
            rule::Kind::Positions(rule) => Memory::Positions(PositionCups::new(rule.clone())),
            rule::Kind::Patterns(rule) => Memory::Patterns(PatternCups::new(&game, *rule)),
            rule::Kind::Thinker(rule) => Memory::Thinker(Thinker::new(&game, *rule)),
        };
        Machine { game, rule, lessons: 0, memory }
    }

    /// The game that it plays.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The rule that it learns by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many lessons it has had in its life.
    pub fn lessons(&self) -> u64 {
        self.lessons
    }

    /// About how many positions it visits for a move at its present age: 0 unless it [thinks](Rule::thinks).
    pub fn look_ahead(&self) -> u64 {
        match &self.memory {
            Memory::Thinker(thinker) => thinker.look_ahead(self.lessons),
            _ => 0,
        }
    }

    /// Draws the next move of `played`, or `None` if that game is over.
    pub fn draw(&self, played: &Playthrough, random: &mut Random) -> Option<Draw> {
        self.think(played, &Effort::default(), random).map(|thought| thought.draw)
    }

    /// [`Machine::draw`] within a limit, and with what the machine saw.
    pub fn think(
        &self,
        played: &Playthrough,
        effort: &Effort,
        random: &mut Random,
    ) -> Option<Thought> {
        played.mover()?;
        self.learner()
            .think(self.situation(played.position(), Some(played.turns()), effort), random)
    }

    /// Rewards or punishes the balls that the lesson drew, and says what changed in position cups.
    /// A machine that [thinks](Rule::thinks) also practises.
    pub fn learn(&mut self, lesson: Lesson<'_>) -> Vec<CupChange> {
        self.lessons = self.lessons.saturating_add(1);
        self.memory.learner_mut().learn(&self.game, lesson, self.lessons)
    }

    /// The cup that a draw in this position would use. One not yet made is filled as for a first move.
    pub fn cup(&self, position: &AnyPosition) -> Cup {
        self.learner().cup(self.situation(position, None, &Effort::default()))
    }

    /// Each legal move's share of the draw in this position and the reasons for it, likeliest first.
    pub fn choices(&self, position: &AnyPosition) -> Vec<Choice> {
        self.choices_within(position, &Effort::default())
    }

    /// [`Machine::choices`] within a limit. Valuing every move costs a few times as much as a draw.
    pub fn choices_within(&self, position: &AnyPosition, effort: &Effort) -> Vec<Choice> {
        self.explained(self.situation(position, None, effort))
    }

    /// The choices for the next move of `played`. Their shares are those that [`Machine::think`]
    /// draws by with the same effort, which can depend on the moves that led here.
    pub fn explain(&self, played: &Playthrough, effort: &Effort) -> Vec<Choice> {
        self.explained(self.situation(played.position(), Some(played.turns()), effort))
    }

    /// The position cups that lessons have made, in order of position. Pattern cups are not among them.
    pub fn cups(&self) -> impl ExactSizeIterator<Item = Cup> {
        self.cups_from(0)
    }

    /// [`Machine::cups`] without the first `skipped`, which cost almost nothing.
    pub fn cups_from(&self, skipped: usize) -> impl ExactSizeIterator<Item = Cup> {
        let made = match &self.memory {
            Memory::Positions(cups) => cups.by_position().iter(),
            _ => Default::default(),
        };
        made.skip(skipped).map(|(position, counts)| cups::cup(&self.game, *position, counts))
    }

    /// How many cups, of either kind, lessons have touched.
    pub fn cups_used(&self) -> usize {
        self.learner().cups_used()
    }

    /// The most cups that it can have.
    pub fn max_cups(&self) -> usize {
        self.learner().max_cups()
    }

    /// Whether it has no room for another cup. It then plays new positions at random, and learns the rest.
    pub fn is_full(&self) -> bool {
        matches!(&self.memory, Memory::Positions(cups) if cups.is_full())
    }

    fn learner(&self) -> &dyn Learner {
        match &self.memory {
            Memory::Positions(cups) => cups,
            Memory::Patterns(cups) => cups,
            Memory::Thinker(thinker) => thinker,
        }
    }

    fn situation<'a>(
        &'a self,
        position: &'a AnyPosition,
        turns: Option<&'a [Turn]>,
        effort: &'a Effort,
    ) -> Situation<'a> {
        Situation { game: &self.game, position, turns, lessons: self.lessons, effort }
    }

    fn explained(&self, situation: Situation<'_>) -> Vec<Choice> {
        let mut choices = self.learner().choices(situation);
        self.learner().add_patterns(situation, &mut choices);
        choices.sort_by(Choice::likeliest_first);
        choices
    }
}
