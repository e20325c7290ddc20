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
pub(crate) mod patterns;
mod rule;

pub use cup::{Choice, Cup, CupChange, Draw, Weight};
pub(crate) use cup_rule::CupRule;
pub use exact::ExactStrength;
pub use file::LoadError;
pub use formula::StrengthFormula;
pub use frozen::Frozen;
pub use rule::Rule;

use crate::{AnyGame, AnyPosition, Game, Playthrough, Random, Seat};
use cups::PositionCups;
use patterns::PatternCups;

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

    /// Draws the next move of `played`, or `None` if that game is over.
    pub fn draw(&self, played: &Playthrough, random: &mut Random) -> Option<Draw> {
        self.draw_at(played.position(), played.moves_by(played.mover()?), random)
    }

    /// Rewards or punishes the balls that the lesson drew, and says what changed in position cups.
    pub fn learn(&mut self, lesson: Lesson<'_>) -> Vec<CupChange> {
        self.lessons = self.lessons.saturating_add(1);
        match &mut self.memory {
            Memory::Positions(cups) => cups.learn(&self.game, lesson),
            Memory::Patterns(cups) => {
                cups.learn(&self.game, lesson.played, self.lessons);
                Vec::new()
            }
        }
    }

    /// The cup that a draw in this position would use. One not yet made is filled as for a first move.
    pub fn cup(&self, position: &AnyPosition) -> Cup {
        match &self.memory {
            Memory::Positions(cups) => {
                cups.for_drawing(&self.game, self.game.canonical(position).0, 0)
            }
            Memory::Patterns(cups) => cups.fill(&self.game, position),
        }
    }

    /// Each legal move's share of the draw in this position and the reasons for it, likeliest first.
    pub fn choices(&self, position: &AnyPosition) -> Vec<Choice> {
        let mut choices = match &self.memory {
            Memory::Positions(cups) => cups.choices(&self.game, position),
            Memory::Patterns(cups) => cups.choices(&self.game, position),
        };
        let merit = |choice: &Choice| (choice.share, choice.value);
        choices
            .sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        choices
    }

    /// The position cups that lessons have made, in order of position. Pattern cups are not among them.
    pub fn cups(&self) -> impl ExactSizeIterator<Item = Cup> {
        self.cups_from(0)
    }

    /// [`Machine::cups`] without the first `skipped`, which cost almost nothing.
    pub fn cups_from(&self, skipped: usize) -> impl ExactSizeIterator<Item = Cup> {
        let made = match &self.memory {
            Memory::Positions(cups) => cups.by_position().iter(),
            Memory::Patterns(_) => Default::default(),
        };
        made.skip(skipped).map(|(position, counts)| cups::cup(&self.game, *position, counts))
    }

    /// How many cups, of either kind, lessons have touched.
    pub fn cups_used(&self) -> usize {
        match &self.memory {
            Memory::Positions(cups) => cups.len(),
            Memory::Patterns(cups) => cups.used(),
        }
    }

    /// The most cups that it can have.
    pub fn max_cups(&self) -> usize {
        match &self.memory {
            Memory::Positions(cups) => cups.max_len(),
            Memory::Patterns(cups) => cups.max_len(),
        }
    }

    /// Whether it has no room for another cup. It then plays new positions at random, and learns the rest.
    pub fn is_full(&self) -> bool {
        matches!(&self.memory, Memory::Positions(cups) if cups.len() >= cups.max_len())
    }

    fn draw_at(
        &self,
        position: &AnyPosition,
        moves_made: usize,
        random: &mut Random,
    ) -> Option<Draw> {
        match &self.memory {
            Memory::Positions(cups) => cups.draw(&self.game, position, moves_made, random),
            Memory::Patterns(cups) => {
                let cup = cups.fill(&self.game, position);
                cup.draw(random).map(|ball| Draw { chosen: ball, cup, ball })
            }
        }
    }
}
