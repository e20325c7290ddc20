use super::pits::{self, Pits};
use crate::game::{legal_move_named, quoted};
use crate::games::notation::{self, all_of, counted};
use crate::spec::{Spec, write_spec};
use crate::{Game, Move, MoveError, MoveSet, PositionError, Seat, SpecError};

const PITS: u8 = Bohnenspiel::PITS;
const BEANS_IN_A_PIT: u8 = 6;
const STANDARD_SKIPS: u8 = 2;
const MAX_SKIPS: u8 = 9;
const LAST_PLY: u16 = Bohnenspiel::LAST_PLY;

/// The sowing game in which pits of 2, 4 or 6 beans are captured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bohnenspiel {
    skips: u8,
}

/// A position of Bohnenspiel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Beans {
    pub(crate) pits: Pits,
    pub(crate) skips: [u8; 2],
    pub(crate) just_skipped: bool,
    pub(crate) plies: u16,
}

impl Beans {
    /// The pits and stores.
    pub fn pits(&self) -> &Pits {
        &self.pits
    }

    /// How many skips a seat has left.
    pub fn skips(&self, seat: Seat) -> u8 {
        self.skips[seat.index()]
    }

    /// Whether the last move was a skip, which forbids another.
    pub fn just_skipped(&self) -> bool {
        self.just_skipped
    }

    #[inline]
    fn may_skip(&self) -> bool {
        !self.just_skipped && self.skips(self.pits.mover) > 0
    }

    /// A move, without the sweep that follows if it leaves the opponent stuck.
    #[inline]
    pub(super) fn after(mut self, chosen: Move) -> Beans {
        self.just_skipped = chosen == Bohnenspiel::SKIP;
        if self.just_skipped {
            self.skips[self.pits.mover.index()] -= 1;
        } else {
            let (side, pit) = sow(&mut self.pits, chosen.index());
            capture(&mut self.pits, side, pit);
        }
        self.pits.mover = self.pits.mover.other();
        self.plies += 1;
        self
    }

    #[inline]
    fn swept(mut self) -> Beans {
        if self.pits.sides().0.is_empty() && !self.may_skip() && self.plies < LAST_PLY {
            let other = self.pits.mover.other();
            self.pits.sweep(other, other);
        }
        self
    }
}

/// Returns the side and the pit in which the last bean fell.
#[inline]
fn sow(board: &mut Pits, pit: u8) -> (Seat, u8) {
    let mut side = board.mover;
    let mut hand = board.rows[side.index()].take(pit);
    let mut first = pit + 1;
    loop {
        let dropped = hand.min(PITS - first);
        board.rows[side.index()].sow(first, dropped);
        hand -= dropped;
        if hand == 0 {
            return (side, first + dropped - 1);
        }
        (side, first) = (side.other(), 0);
    }
}

#[inline]
fn capture(board: &mut Pits, mut side: Seat, mut pit: u8) {
    while matches!(board.rows[side.index()].seeds(pit), 2 | 4 | 6) {
        board.stores[board.mover.index()] += board.rows[side.index()].take(pit);
        (side, pit) = if pit == 0 { (side.other(), PITS - 1) } else { (side, pit - 1) };
    }
}

impl Bohnenspiel {
    /// How many pits each side has.
    pub const PITS: u8 = 6;

    /// The move that leaves the board as it is.
    pub const SKIP: Move = Move::new(Bohnenspiel::PITS);

    pub(crate) const LAST_PLY: u16 = 402;

    /// How many skips each player starts with.
    pub fn skips(&self) -> u8 {
        self.skips
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Bohnenspiel, SpecError> {
        let skips = spec.take_number("skips", 0..=MAX_SKIPS)?.unwrap_or(STANDARD_SKIPS);
        Ok(Bohnenspiel { skips })
    }

    fn read_position(&self, text: &str) -> Result<Beans, String> {
        let text = pits::tidy(text);
        let [first, second, stores, mover, skips, skipped, plies] = notation::fields(&text)?;
        let beans = 2 * PITS * BEANS_IN_A_PIT;
        let pits = Pits::parse([first, second, stores, mover], PITS, beans..=beans)?;
        let skips = pits::numbers("the skips left", skips, 2, self.skips)?;
        let just_skipped = match skipped {
            "0" | "1" => skipped == "1",
            _ => return Err(format!("the skip flag must be 0 or 1, not {}", quoted(skipped))),
        };
        let plies = plies.parse().ok().filter(|plies| *plies <= LAST_PLY).ok_or_else(|| {
            format!("the moves made must be from 0 to {LAST_PLY}, not {}", quoted(plies))
        })?;
        Ok(Beans { pits, skips: [skips[0], skips[1]], just_skipped, plies }.swept())
    }
}

impl Game for Bohnenspiel {
    type Position = Beans;

    fn spec(&self) -> String {
        let skips = (self.skips != STANDARD_SKIPS).then(|| format!("skips={}", self.skips));
        write_spec("bohnenspiel", [skips])
    }

    fn rules(&self) -> String {
        let skips = match self.skips {
            0 => String::new(),
            skips => format!(
                "Each player has {}: play 'skip' in place of a pit, but never straight after the \
                 opponent's skip.\n",
                counted(skips, "skip")
            ),
        };
        format!(
            "Each player has a row of {PITS} pits with {BEANS_IN_A_PIT} beans in each. Name one of \
             your pits, numbered from the left. Its beans are sown one by one counter-clockwise \
             over all the pits, and never into a store.\n\
             If the last pit then holds 2, 4 or 6, on either side, you capture those beans. You \
             also capture the pits before it, for as long as they hold 2, 4 or 6.\n\
             {skips}\
             When a player has no move, the other takes the beans that are left. After {LAST_PLY} \
             moves the game stops and nobody gets them. The fuller store wins."
        )
    }

    fn start(&self) -> Beans {
        let pits = Pits::filled(PITS, BEANS_IN_A_PIT);
        Beans { pits, skips: [self.skips; 2], just_skipped: false, plies: 0 }
    }

    #[inline]
    fn mover(&self, position: &Beans) -> Seat {
        position.pits.mover
    }

    #[inline]
    fn moves(&self, position: &Beans) -> MoveSet {
        if position.plies >= LAST_PLY {
            return MoveSet::EMPTY;
        }
        let skip = u128::from(position.may_skip()) << Bohnenspiel::SKIP.index();
        MoveSet::from_bits(position.pits.sides().0.filled().bits() | skip)
    }

    #[inline]
    fn play(&self, position: &Beans, chosen: Move) -> Beans {
        position.after(chosen).swept()
    }

    #[inline]
    fn score(&self, position: &Beans) -> [i32; 2] {
        position.pits.stores.map(i32::from)
    }

    fn move_text(&self, chosen: Move) -> String {
        if chosen == Bohnenspiel::SKIP { "skip".to_owned() } else { pits::pit_text(chosen) }
    }

    fn parse_move(&self, position: &Beans, typed: &str) -> Result<Move, MoveError> {
        legal_move_named(self, position, typed, |typed| {
            if !typed.eq_ignore_ascii_case("skip") {
                pits::refusal(typed, PITS)
            } else if position.skips(position.pits.mover) == 0 {
                "needs a skip, and there is none left"
            } else {
                "cannot follow the opponent's skip"
            }
        })
    }

    fn narrate(&self, position: &Beans, chosen: Move) -> String {
        let me = position.pits.mover;
        let after = position.after(chosen);
        let mut deeds = vec![if chosen == Bohnenspiel::SKIP {
            format!("skipped ({} left)", counted(after.skips(me), "skip"))
        } else {
            let beans = counted(position.pits.seeds(me, chosen.index()), "bean");
            format!("sowed {beans} from pit {}", self.move_text(chosen))
        }];
        let captured = after.pits.store(me) - position.pits.store(me);
        if captured > 0 {
            deeds.push(format!("captured {captured}"));
        }
        let swept = after.swept().pits.store(me) - after.pits.store(me);
        if swept > 0 {
            deeds.push(format!("took the last {swept}, as the opponent had no move"));
        } else if after.plies == LAST_PLY {
            deeds.push(format!("reached the limit of {LAST_PLY} moves"));
        }
        all_of(&deeds)
    }

    fn position_text(&self, position: &Beans) -> String {
        let Beans { pits, skips, just_skipped, plies } = *position;
        format!("{} {} {} {plies}", pits.text(PITS), pits::list(skips), u8::from(just_skipped))
    }

    fn parse_position(&self, text: &str) -> Result<Beans, PositionError> {
        const LAYOUT: &str = "the pits of seat 0, those of seat 1, the stores, the seat to move, \
                              the skips left, 1 after a skip or else 0, and the moves made";
        self.read_position(text).map_err(|problem| notation::bad_position(self, &problem, LAYOUT))
    }

    #[inline]
    fn with_first_to_move(&self, position: &Beans) -> Beans {
        let me = position.pits.mover;
        let skips = [position.skips(me), position.skips(me.other())];
        Beans { pits: position.pits.with_first_to_move(), skips, ..*position }
    }
}
