use super::count::{self, Count, MAX_COUNT};
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveSet, PositionError, Seat, SpecError};

/// A heap of sticks from which the players take in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sticks {
    pub(crate) heap: u16,
    pub(crate) takes: MoveSet,
    pub(crate) misere: bool,
}

impl Sticks {
    /// How many sticks there are at the start.
    pub fn heap(&self) -> u16 {
        self.heap
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Sticks, SpecError> {
        Sticks::standard().changed_by(spec)
    }

    pub(crate) fn takeaway_from_spec(spec: &mut Spec) -> Result<Sticks, SpecError> {
        Sticks::takeaway().changed_by(spec)
    }

    fn standard() -> Sticks {
        Sticks { heap: 8, takes: count::amounts(&[1, 2]), misere: false }
    }

    pub(super) fn takeaway() -> Sticks {
        Sticks { heap: 16, takes: count::amounts(&[1, 2, 3, 4]), misere: false }
    }

    fn changed_by(mut self, spec: &mut Spec) -> Result<Sticks, SpecError> {
        if let Some(size) = spec.take_size() {
            self.heap = spec.number("the size", &size, 1..=MAX_COUNT)?;
        }
        self.takes = count::take_amounts(spec, "take")?.unwrap_or(self.takes);
        self.misere = spec.take_flag("misere")?;
        if self.is_over(&self.start()) {
            return Err(spec
                .error("every take is larger than the heap; add sticks or allow a smaller take"));
        }
        Ok(self)
    }
}

impl Game for Sticks {
    type Position = Count;

    fn spec(&self) -> String {
        if *self == Sticks::takeaway() {
            return "takeaway".to_owned();
        }
        let standard = Sticks::standard();
        let parts = [
            (*self != standard).then(|| self.heap.to_string()),
            (self.takes != standard.takes).then(|| count::amounts_option("take", self.takes)),
            self.misere.then(|| "misere".to_owned()),
        ];
        write_spec("sticks", parts)
    }

    fn rules(&self) -> String {
        let last = if self.takes.contains(Move::new(1)) {
            "takes the last stick"
        } else {
            "makes the last possible take"
        };
        format!(
            "The heap starts with {}. In turn, each player takes {}. Whoever {last} {}.",
            sticks(self.heap),
            count::amounts_in_words(self.takes),
            if self.misere { "loses" } else { "wins" },
        )
    }

    fn start(&self) -> Count {
        Count::first_to_move(self.heap)
    }

    fn mover(&self, position: &Count) -> Seat {
        position.mover
    }

    #[inline]
    fn moves(&self, position: &Count) -> MoveSet {
        let up_to_the_heap = u128::MAX >> 127u16.saturating_sub(position.number);
        MoveSet::from_bits(self.takes.bits() & up_to_the_heap)
    }

    #[inline]
    fn play(&self, position: &Count, chosen: Move) -> Count {
        Count { number: position.number - u16::from(chosen.index()), mover: position.mover.other() }
    }

    fn score(&self, position: &Count) -> [i32; 2] {
        if !self.is_over(position) {
            return [0, 0];
        }
        (if self.misere { position.mover } else { position.mover.other() }).winning_score()
    }

    fn move_text(&self, chosen: Move) -> String {
        chosen.index().to_string()
    }

    fn narrate(&self, _position: &Count, chosen: Move) -> String {
        format!("took {}", sticks(chosen.index().into()))
    }

    fn position_text(&self, position: &Count) -> String {
        position.text()
    }

    fn parse_position(&self, text: &str) -> Result<Count, PositionError> {
        Count::parse(text, self.heap)
    }

    fn with_first_to_move(&self, position: &Count) -> Count {
        Count::first_to_move(position.number)
    }
}

fn sticks(number: u16) -> String {
    format!("{number} {}", if number == 1 { "stick" } else { "sticks" })
}
