use super::pits::{self, MAX_PITS, Pits};
use crate::game::{legal_move_named, quoted};
use crate::games::notation::{self, all_of, counted};
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat, SpecError};

/// With eight pits a side, all the seeds still fit one byte.
const MAX_SEEDS: u8 = 15;
const STANDARD: Kalah = Kalah { pits: 6, seeds: 4, captures_empty: false };

/// The sowing game with stores on the path, extra moves and captures across the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kalah {
    pub(crate) pits: u8,
    pub(crate) seeds: u8,
    pub(crate) captures_empty: bool,
}

/// What became of the last seed of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landing {
    Pit,
    Store,
    Capture { seeds: u8 },
}

impl Kalah {
    /// How many pits each side has.
    pub fn pits(&self) -> u8 {
        self.pits
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Kalah, SpecError> {
        let mut game = STANDARD;
        if let Some((pits, seeds)) = notation::take_dimensions(spec, "pits x seeds, such as 6x4")? {
            game.pits = spec.number("the pits a side", &pits, 1..=MAX_PITS)?;
            game.seeds = spec.number("the seeds a pit", &seeds, 1..=MAX_SEEDS)?;
        }
        game.captures_empty = match spec.take_text("capture")?.as_deref() {
            None | Some("standard") => false,
            Some("empty") => true,
            Some(other) => {
                let other = quoted(other);
                return Err(spec.error(format!("capture must be standard or empty, not {other}")));
            }
        };
        Ok(game)
    }

    /// These rules on a board that can hold a position in the form of the Kalah Game Protocol.
    pub fn sized_for(&self, position: &str) -> Option<Kalah> {
        let (pits, numbers) = board_literal(position)?;
        let total: u32 = numbers.iter().copied().map(u32::from).sum();
        let seeds = total.div_ceil(2 * u32::from(pits)).clamp(1, MAX_SEEDS.into()) as u8;
        (pits <= MAX_PITS).then_some(Kalah { pits, seeds, ..*self })
    }

    /// A position as we write it. In the Kalah Game Protocol's form, South is seat 0 and is to move.
    fn own_form(&self, text: &str) -> Result<String, String> {
        let Some((pits, numbers)) = board_literal(text) else {
            return match text.trim_start().starts_with('<') {
                true => {
                    Err("between < and > go the pits a side, both stores and every pit".to_owned())
                }
                false => Ok(pits::tidy(text)),
            };
        };
        if pits != self.pits {
            return Err(format!("it has {} a side, not {}", counted(pits, "pit"), self.pits));
        }
        let (stores, rows) = numbers.split_at(2);
        let (south, north) = rows.split_at(pits.into());
        Ok([south, north, stores, &[0]].map(|part| pits::list(part.iter().copied())).join(" "))
    }

    /// A move without the final sweep.
    #[inline]
    pub(super) fn sow(&self, position: &Pits, pit: u8) -> (Pits, Landing) {
        let (mut own, mut far) = position.sides();
        let mut hand = own.take(pit);
        let mut first = pit + 1;
        let mut stored = 0;
        let landing = loop {
            let dropped = hand.min(self.pits - first);
            own.sow(first, dropped);
            hand -= dropped;
            if hand == 0 {
                let last = first + dropped - 1;
                let opposite = self.pits - 1 - last;
                if own.seeds(last) > 1 || far.seeds(opposite) == 0 && !self.captures_empty {
                    break Landing::Pit;
                }
                let seeds = own.take(last) + far.take(opposite);
                stored += seeds;
                break Landing::Capture { seeds };
            }
            stored += 1;
            hand -= 1;
            if hand == 0 {
                break Landing::Store;
            }
            let dropped = hand.min(self.pits);
            far.sow(0, dropped);
            hand -= dropped;
            if hand == 0 {
                break Landing::Pit;
            }
            first = 0;
        };
        let (me, [store_0, store_1]) = (position.mover, position.stores);
        let (rows, stores) = match me {
            Seat::First => ([own, far], [store_0 + stored, store_1]),
            Seat::Second => ([far, own], [store_0, store_1 + stored]),
        };
        let mover = if landing == Landing::Store { me } else { me.other() };
        (Pits { rows, stores, mover }, landing)
    }
}

/// The size in `<3,0,0,2,2,2,2,2,2>`, and the stores and pits that follow it.
fn board_literal(text: &str) -> Option<(u8, Vec<u8>)> {
    let inside = text.trim().strip_prefix('<')?.strip_suffix('>')?;
    let mut numbers = inside.split(',').map(|number| number.trim().parse::<u8>().ok());
    let (pits, rest) = (numbers.next()??, numbers.collect::<Option<Vec<u8>>>()?);
    (pits > 0 && rest.len() == 2 + 2 * usize::from(pits)).then_some((pits, rest))
}

/// Ends the game if either side is empty.
#[inline]
fn swept(mut position: Pits) -> Pits {
    if position.rows[0].is_empty() || position.rows[1].is_empty() {
        position.sweep(Seat::First, Seat::First);
        position.sweep(Seat::Second, Seat::Second);
    }
    position
}

impl Game for Kalah {
    type Position = Pits;

    fn spec(&self) -> String {
        let parts = [
            (*self != STANDARD).then(|| format!("{}x{}", self.pits, self.seeds)),
            self.captures_empty.then(|| "capture=empty".to_owned()),
        ];
        write_spec("kalah", parts)
    }

    fn rules(&self) -> String {
        let condition = if self.captures_empty {
            "even if that pit is empty"
        } else {
            "provided that pit holds any"
        };
        format!(
            "Each player has a row of {} with {} in each, and a store on the right. Name one of \
             your pits, numbered from the left. Its seeds are sown one by one counter-clockwise, \
             into your store but past the other.\n\
             If the last seed falls in your store, you move again. If it falls in an empty pit of \
             yours, it goes to your store with the seeds of the opposite pit, {condition}.\n\
             When either row is empty, the seeds of the other row go to their owner's store. The \
             fuller store wins.",
            counted(self.pits, "pit"),
            counted(self.seeds, "seed"),
        )
    }

    fn start(&self) -> Pits {
        Pits::filled(self.pits, self.seeds)
    }

    #[inline]
    fn mover(&self, position: &Pits) -> Seat {
        position.mover
    }

    #[inline]
    fn moves(&self, position: &Pits) -> MoveSet {
        position.sides().0.filled()
    }

    #[inline]
    fn play(&self, position: &Pits, chosen: Move) -> Pits {
        swept(self.sow(position, chosen.index()).0)
    }

    #[inline]
    fn score(&self, position: &Pits) -> [i32; 2] {
        position.stores.map(i32::from)
    }

    fn move_text(&self, chosen: Move) -> String {
        pits::pit_text(chosen)
    }

    fn parse_move(&self, position: &Pits, typed: &str) -> Result<Move, MoveError> {
        legal_move_named(self, position, typed, |typed| pits::refusal(typed, self.pits))
    }

    fn narrate(&self, position: &Pits, chosen: Move) -> String {
        let seeds = counted(position.seeds(position.mover, chosen.index()), "seed");
        let mut deeds = vec![format!("sowed {seeds} from pit {}", self.move_text(chosen))];
        let (sown, landing) = self.sow(position, chosen.index());
        let ends = self.is_over(&swept(sown));
        match landing {
            Landing::Capture { seeds } => deeds.push(format!("captured {seeds}")),
            Landing::Store if !ends => deeds.push("earned another move".to_owned()),
            Landing::Store | Landing::Pit => {}
        }
        if ends {
            deeds.push(match sown.rows[0].total() + sown.rows[1].total() {
                0 => "ended the game".to_owned(),
                left => format!("ended the game: the last {left} went to the store of that side"),
            });
        }
        all_of(&deeds)
    }

    fn position_text(&self, position: &Pits) -> String {
        position.text(self.pits)
    }

    fn parse_position(&self, text: &str) -> Result<Pits, PositionError> {
        const LAYOUT: &str = "the pits of seat 0, those of seat 1, the stores and the seat to move";
        self.own_form(text)
            // A puzzle may have fewer seeds than a whole game.
            .and_then(|text| {
                Pits::parse(notation::fields(&text)?, self.pits, 0..=2 * self.pits * self.seeds)
            })
            .map(swept)
            .map_err(|problem| notation::bad_position(self, &problem, LAYOUT))
    }

    #[inline]
    fn with_first_to_move(&self, position: &Pits) -> Pits {
        position.with_first_to_move()
    }
}
