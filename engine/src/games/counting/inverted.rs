use super::count::{self, Count, MAX_COUNT};
use crate::game::one_of;
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveSet, PositionError, Seat, SpecError};

const SMALLEST_TARGET: u16 = 4;

/// A total that the players add to, racing to a square number or past a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inverted {
    steps: MoveSet,
    limit: u16,
}

impl Inverted {
    /// Whoever passes this total wins.
    pub fn limit(&self) -> u16 {
        self.limit
    }

    /// The totals that win when reached, lowest first.
    pub fn targets(&self) -> impl Iterator<Item = u16> {
        (0..=self.limit).filter(|total| is_target(*total))
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Inverted, SpecError> {
        let standard = Inverted::standard();
        let steps = count::take_amounts(spec, "steps")?.unwrap_or(standard.steps);
        let limit = match (spec.take_size(), spec.take_text("limit")?) {
            (Some(_), Some(_)) => {
                return Err(spec.error("the size is the limit; give only one of them"));
            }
            (Some(text), None) | (None, Some(text)) => {
                spec.number("the limit", &text, 1..=MAX_COUNT)?
            }
            (None, None) => standard.limit,
        };
        Ok(Inverted { steps, limit })
    }

    fn standard() -> Inverted {
        Inverted { steps: count::amounts(&[1, 2, 5]), limit: 40 }
    }
}

fn is_target(total: u16) -> bool {
    total >= SMALLEST_TARGET && total.isqrt().pow(2) == total
}

impl Game for Inverted {
    type Position = Count;

    fn spec(&self) -> String {
        let standard = Inverted::standard();
        let parts = [
            (self.steps != standard.steps).then(|| count::amounts_option("steps", self.steps)),
            (self.limit != standard.limit).then(|| format!("limit={}", self.limit)),
        ];
        write_spec("inverted", parts)
    }

    fn rules(&self) -> String {
        let targets: Vec<u16> = self.targets().collect();
        let reaches = if targets.is_empty() {
            String::new()
        } else {
            format!("brings it to {}, or ", one_of(&targets))
        };
        format!(
            "The total starts at 0. In turn, each player adds {}. Whoever {reaches}takes it past {} wins.",
            count::amounts_in_words(self.steps),
            self.limit,
        )
    }

    fn start(&self) -> Count {
        Count::first_to_move(0)
    }

    fn mover(&self, position: &Count) -> Seat {
        position.mover
    }

    fn moves(&self, position: &Count) -> MoveSet {
        let won = position.number > self.limit || is_target(position.number);
        if won { MoveSet::EMPTY } else { self.steps }
    }

    fn play(&self, position: &Count, chosen: Move) -> Count {
        Count { number: position.number + u16::from(chosen.index()), mover: position.mover.other() }
    }

    fn score(&self, position: &Count) -> [i32; 2] {
        if self.is_over(position) { position.mover.other().winning_score() } else { [0, 0] }
    }

    fn move_text(&self, chosen: Move) -> String {
        chosen.index().to_string()
    }

    fn narrate(&self, position: &Count, chosen: Move) -> String {
        format!("added {} to make {}", chosen.index(), self.play(position, chosen).number)
    }

    fn position_text(&self, position: &Count) -> String {
        position.text()
    }

    fn parse_position(&self, text: &str) -> Result<Count, PositionError> {
        let longest_step = self.steps.iter().last().map_or(0, Move::index);
        Count::parse(text, self.limit + u16::from(longest_step))
    }

    fn with_first_to_move(&self, position: &Count) -> Count {
        Count::first_to_move(position.number)
    }
}
