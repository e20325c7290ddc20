//! The patterns of Kalah and Bohnenspiel.
//!
//! Pits are numbered round the board in sowing direction, the mover's first. Each has four cells,
//! which tell its seeds more or less exactly: large patterns use the rough ones, and so stay small.

use crate::Seat;
use crate::games::{Beans, Bohnenspiel, Kalah, Pits};
use crate::machine::patterns::{Cells, Layout, MAX_CELLS, Patterns, Tuning};

const RING: u8 = 16;
// The cells. Each pit's are numbered from the first four.
const EXACT: u8 = 0;
/// Exact for as long as it matters where the last seed falls.
const LAP: u8 = RING;
/// Kalah: exact up to one seed past the store. Bohnenspiel: up to one past the largest capture.
const FEW: u8 = 2 * RING;
const FILLED: u8 = 3 * RING;
/// Two cells: the seeds on the mover's side, and on the other.
const TOTAL: u8 = 4 * RING;
/// Three cells: each side's skips left, and whether the last move was one.
const SKIPS: u8 = TOTAL + 2;

/// The highest values of a pit's four cells.
type Tops = [u8; 4];
const BEAN_TOPS: Tops = [35, 23, 7, 1];

impl Patterns<Pits> for Kalah {
    fn layout(&self) -> Layout {
        kalah_layout(self.pits)
    }

    fn cells(&self, position: &Pits) -> Cells {
        kalah_cells(self.pits, position)
    }

    fn describe(&self, position: &Pits, viewer: Seat, cells: &[u8]) -> String {
        describe(self.pits, position, viewer, cells)
    }

    fn tuning(&self) -> Tuning {
        Tuning { settle: 4000, spread: 50, decisive: 12, win_bonus: 0, trace_percent: 0 }
    }
}

impl Patterns<Beans> for Bohnenspiel {
    fn layout(&self) -> Layout {
        bohnenspiel_layout()
    }

    fn cells(&self, position: &Beans) -> Cells {
        bohnenspiel_cells(position)
    }

    fn describe(&self, position: &Beans, viewer: Seat, cells: &[u8]) -> String {
        describe(Bohnenspiel::PITS, position.pits(), viewer, cells)
    }

    fn tuning(&self) -> Tuning {
        Tuning { settle: 4000, spread: 50, decisive: 20, win_bonus: 0, trace_percent: 0 }
    }
}

fn kalah_tops(pits: u8, pit: u8) -> Tops {
    [23, 2 * pits + 2, (pits - pit % pits + 1).min(7), 1]
}

fn with_cells(tops: impl Fn(u8) -> Tops) -> Layout {
    let pits = (0..TOTAL).map(|cell| tops(cell % RING)[usize::from(cell / RING)] + 1);
    Layout::with_cells(pits.chain([32, 32, 3, 3, 2]))
}

/// Adds a table with one place, named after its pits: `a1` is the mover's first, `b1` the other's.
fn add(layout: &mut Layout, pits: u8, kind: &str, pull: i32, cells: Vec<u8>) {
    let names = cells
        .iter()
        .map(|cell| cell % RING)
        .map(|pit| format!(" {}{}", if pit < pits { 'a' } else { 'b' }, pit % pits + 1));
    layout.add(format!("{kind}{}", names.collect::<String>()), pull, [cells]);
}

fn kalah_layout(pits: u8) -> Layout {
    let mut layout = with_cells(|pit| kalah_tops(pits, pit));
    let mut add = |kind: &str, pull, cells| add(&mut layout, pits, kind, pull, cells);
    let ring = 2 * pits;
    let opposite = |pit: u8| ring - 1 - pit;
    for a in 0..ring {
        let side = a / pits * pits..(a / pits + 1) * pits;
        add("pit", 32, vec![EXACT + a]);
        for b in a + 1..ring {
            add("pair", if b == a + 1 || b == opposite(a) { 8 } else { 1 }, vec![LAP + a, LAP + b]);
            for c in b + 1..side.end {
                add("triple", if a < pits { 4 } else { 2 }, vec![LAP + a, LAP + b, LAP + c]);
            }
        }
        for to in side.filter(|to| *to != a) {
            add("capture", 4, vec![LAP + a, FILLED + to, LAP + opposite(to)]);
        }
    }
    // The pits before a store decide how many extra moves can be strung together.
    let before = |store: u8, count: u8| (store - count.min(pits)..store).map(|pit| FEW + pit);
    for store in [pits, ring] {
        add("row", 16, before(store, 6).collect());
        add("end", 8, before(store, 4).collect());
    }
    for other in (0..pits.saturating_sub(4)).chain(pits..ring) {
        add("end and pit", 4, before(pits, 4).chain([LAP + other]).collect());
    }
    layout.add("totals", 4, [vec![TOTAL, TOTAL + 1]]);
    layout
}

fn bohnenspiel_layout() -> Layout {
    let mut layout = with_cells(|_| BEAN_TOPS);
    let (pits, ring) = (Bohnenspiel::PITS, 2 * Bohnenspiel::PITS);
    let mut add = |kind: &str, pull, cells| add(&mut layout, pits, kind, pull, cells);
    for from in 0..ring {
        let urgency = if from < pits { 2 } else { 1 };
        let ahead = |steps: u8| FEW + (from + steps) % ring;
        add("pit", 8, vec![EXACT + from]);
        add("run", 2, (0..3).map(ahead).collect());
        (1..ring).for_each(|steps| add("landing", 2 * urgency, vec![LAP + from, ahead(steps)]));
        (2..ring).for_each(|steps| {
            add("capture", urgency, vec![LAP + from, ahead(steps), ahead(steps - 1)])
        });
    }
    layout.add("totals", 8, [vec![TOTAL, TOTAL + 1]]);
    layout.add("skips", 4, [vec![SKIPS, SKIPS + 1, SKIPS + 2]]);
    layout
}

#[inline]
fn pit_cells(pits: u8, board: &Pits, tops: impl Fn(u8) -> Tops) -> Cells {
    let mut cells = [0; MAX_CELLS];
    for (side, row) in (0..).zip(<[_; 2]>::from(board.sides())) {
        for pit in 0..pits {
            for (first, top) in [EXACT, LAP, FEW, FILLED].into_iter().zip(tops(pit)) {
                cells[usize::from(first + side * pits + pit)] = row.seeds(pit).min(top);
            }
        }
        cells[usize::from(TOTAL + side)] = row.total().min(31);
    }
    cells
}

#[inline]
pub(super) fn kalah_cells(pits: u8, board: &Pits) -> Cells {
    pit_cells(pits, board, |pit| kalah_tops(pits, pit))
}

#[inline]
pub(super) fn bohnenspiel_cells(beans: &Beans) -> Cells {
    let mut cells = pit_cells(Bohnenspiel::PITS, beans.pits(), |_| BEAN_TOPS);
    let [own, other] =
        [beans.pits.mover, beans.pits.mover.other()].map(|seat| beans.skips(seat).min(2));
    cells[usize::from(SKIPS)..][..3].copy_from_slice(&[own, other, beans.just_skipped.into()]);
    cells
}

/// Those of a seat's pits that some cells tell of.
pub(super) fn pits_of(
    seat: Seat,
    pits: u8,
    board: &Pits,
    cells: &[u8],
) -> impl Iterator<Item = u8> {
    let first = if seat == board.mover { 0 } else { pits };
    (0..pits)
        .filter(move |pit| cells.iter().any(|cell| *cell < TOTAL && cell % RING == first + pit))
}

/// `own pits 3 4 = 5 0, far pit 2 = 7`, where the own pits are `viewer`'s.
fn describe(pits: u8, board: &Pits, viewer: Seat, cells: &[u8]) -> String {
    let sides = [("own", viewer), ("far", viewer.other())];
    if cells.contains(&SKIPS) {
        return "the skips left".to_owned();
    }
    if cells.contains(&TOTAL) {
        let totals =
            sides.map(|(name, seat)| format!("{name} side = {}", board.rows[seat.index()].total()));
        return totals.join(", ");
    }
    let parts = sides.into_iter().filter_map(|(name, seat)| {
        let shown: Vec<u8> = pits_of(seat, pits, board, cells).collect();
        let list = |number: &dyn Fn(u8) -> u8| {
            shown.iter().map(|pit| format!(" {}", number(*pit))).collect::<String>()
        };
        let noun = if shown.len() == 1 { "pit" } else { "pits" };
        (!shown.is_empty()).then(|| {
            format!(
                "{name} {noun}{} ={}",
                list(&|pit| pit + 1),
                list(&|pit| board.seeds(seat, pit))
            )
        })
    });
    parts.collect::<Vec<_>>().join(", ")
}
