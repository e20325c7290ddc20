//! Reasoning about chains: runs of boxes that fall one after another once the first is offered.

use super::grid::{Grid, members};

/// What a player gets by taking boxes for as long as there are any to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    /// The lines drawn afterwards.
    pub drawn: u64,
    pub boxes: i32,
    /// How many boxes it costs to stop short and keep control, where that is possible:
    /// two of a chain, or four of a loop.
    pub decline: Option<i32>,
}

impl Offer {
    /// The taker's gain, if whoever must move on the rest of the board gains `rest`.
    pub fn value(self, rest: i32) -> i32 {
        let declining = self.decline.map(|left| self.boxes - 2 * left - rest);
        declining.into_iter().fold(self.boxes + rest, i32::max)
    }
}

impl Grid {
    /// The lines that neither take a box nor offer one.
    pub fn safe_lines(&self, drawn: u64) -> u64 {
        let near_closing = self.sides.iter().filter(|sides| (*sides & !drawn).count_ones() <= 2);
        near_closing.fold(self.all_lines & !drawn, |safe, sides| safe & !sides)
    }

    /// With a box on offer, the only lines worth a thought: take it, or leave the last two of its
    /// chain with one stroke. Empty if nothing is on offer.
    pub fn answers_to_offer(&self, drawn: u64) -> u64 {
        let mut answers = 0;
        for the_box in members(self.all_boxes().into()) {
            let Some((line, beyond)) = self.last_side(drawn, the_box) else { continue };
            match beyond.filter(|next| self.open_sides(drawn, *next) == 2) {
                Some(next) => answers |= self.sides[usize::from(next)] & !drawn,
                // It leads to no other box, so taking it gives nothing up.
                None => return line,
            }
        }
        answers
    }

    /// Takes every box that can be had by starting from one of `boxes`.
    pub fn take_all(&self, drawn: u64, boxes: u32) -> Offer {
        let mut offer = Offer { drawn, boxes: 0, decline: None };
        for first in members(boxes.into()) {
            let (mut next, mut length, mut cost) = (Some(first), 0, 2);
            while let Some((line, beyond)) = next.and_then(|at| self.last_side(offer.drawn, at)) {
                offer.drawn |= line;
                length += 1;
                next = beyond;
                if beyond.is_some_and(|last| self.sides[usize::from(last)] & !offer.drawn == 0) {
                    (length, cost) = (length + 1, 4);
                }
            }
            offer.boxes += length;
            if length >= cost {
                offer.decline = Some(offer.decline.map_or(cost, |other| other.min(cost)));
            }
        }
        offer
    }

    /// The mover's gain from the boxes on offer and, once no line is safe, from the chains.
    pub fn outlook(&self, drawn: u64) -> i32 {
        let offer = self.take_all(drawn, self.all_boxes());
        let is_endgame = self.safe_lines(offer.drawn) == 0;
        offer.value(if is_endgame { self.endgame_value(offer.drawn) } else { 0 })
    }

    /// The gain of a mover with no safe line, if the shortest chain is always the one given away.
    pub fn endgame_value(&self, drawn: u64) -> i32 {
        let mut untried = self.all_lines & !drawn;
        let mut shortest: Option<Offer> = None;
        while let Some(line) = members(untried).next() {
            let offer = self.take_all(drawn | 1 << line, self.beside[usize::from(line)]);
            untried &= !offer.drawn;
            shortest = Some(shortest.filter(|best| best.boxes <= offer.boxes).unwrap_or(offer));
        }
        shortest.map_or(0, |offer| {
            // Two boxes are offered by the line between them, which cannot be declined.
            let offer = Offer { decline: offer.decline.filter(|_| offer.boxes > 2), ..offer };
            -offer.value(self.endgame_value(offer.drawn))
        })
    }

    /// If a box lacks just one side: that line as a bit, and the box beyond it.
    #[inline]
    fn last_side(&self, drawn: u64, the_box: u8) -> Option<(u64, Option<u8>)> {
        let open = self.sides[usize::from(the_box)] & !drawn;
        open.is_power_of_two().then(|| {
            let others = self.beside[open.trailing_zeros() as usize] & !(1 << the_box);
            (open, members(others.into()).next())
        })
    }
}
