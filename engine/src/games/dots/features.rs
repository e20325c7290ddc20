//! How `thinker` reads Dots and Boxes: the boxes on offer, and the chains that are left once those
//! are taken. The cells only count and measure; what any of it is worth has to be learnt.

use super::grid::members;
use super::shape::{Shape, Signature};
use super::{Boxes, Dots};
use crate::Seat;
use crate::games::notation::{counted, point_text};
use crate::machine::patterns::{Cells, Layout, MAX_CELLS};
use crate::machine::thinker::{Features, Settings};

// The cells, which follow those of `patterns`.
const OFFERED: u8 = 96;
/// 1 if a chain of two boxes or more is on offer, and else 2 if a loop is.
const OFFER_KIND: u8 = 97;
const BOXES_LEFT: u8 = 98;
/// Whether the lines left less the boxes left is odd, which tells who has the last turn.
const PARITY: u8 = 99;
const SAFE_LINES: u8 = 100;
const JUNCTIONS: u8 = 101;
/// Three cells: the chains of one box, of two, and of more.
const SINGLES: u8 = 102;
const PAIRS: u8 = 103;
const LONG_CHAINS: u8 = 104;
const LOOPS: u8 = 105;
/// The boxes in long chains and loops.
const LONG_BOXES: u8 = 106;
/// Two cells: a hash of the whole shape, or 0 while it has too many junctions to come back.
const SIGNATURE: u8 = 107;
const STATES: [u8; 13] = [26, 3, 26, 2, 12, 6, 4, 4, 4, 3, 26, 255, 255];
const MOST_SIGNED_JUNCTIONS: u32 = 9;

impl Features for Dots {
    fn feature_layout(&self) -> Layout {
        let mut layout = Layout::with_cells([1; OFFERED as usize].into_iter().chain(STATES));
        let mut add =
            |name, pull, cells: &[u8]| layout.add(name, pull, [[cells, &[OFFER_KIND]].concat()]);
        add("offer", 8, &[OFFERED]);
        add("turns", 4, &[PARITY, SAFE_LINES, BOXES_LEFT]);
        add("long chains", 4, &[PARITY, LONG_CHAINS, LOOPS, JUNCTIONS]);
        add("long boxes", 4, &[PARITY, LONG_CHAINS, LONG_BOXES, JUNCTIONS]);
        add("short chains", 4, &[SINGLES, PAIRS, SAFE_LINES, LONG_BOXES]);
        add("chains", 4, &[PARITY, SINGLES, PAIRS, LONG_CHAINS, LOOPS, JUNCTIONS, SAFE_LINES]);
        add("shape", 16, &[SIGNATURE, SIGNATURE + 1]);
        layout
    }

    #[inline]
    fn features(&self, position: &Boxes) -> Cells {
        let offer = self.grid.take_all(position.drawn, self.grid.all_boxes());
        let shape = Shape::new(&self.grid, offer.drawn);
        let (mut by_length, mut loops, mut long_boxes) = ([0; 3], 0, 0);
        let mut signature = Signature::default();
        for chain in shape.chains() {
            let length = chain.boxes.count_ones();
            signature.add(chain);
            loops += u32::from(chain.is_loop);
            by_length[length.min(3) as usize - 1] += u32::from(!chain.is_loop);
            long_boxes += if length >= 3 { length } else { 0 };
        }
        let (left, junctions) =
            ((shape.links | shape.junctions).count_ones(), shape.junctions.count_ones());
        let signature =
            if junctions <= MOST_SIGNED_JUNCTIONS { signature.finish(&shape) } else { 0 };
        // Whose turn comes next depends on whether a count is odd, so a large one keeps that much.
        let up_to = |even: u32, count: u32| count.min(even + count % 2);
        let values = [
            offer.boxes.unsigned_abs(),
            offer.decline.map_or(0, |boxes| boxes.unsigned_abs() / 2),
            left,
            ((self.grid.all_lines & !offer.drawn).count_ones() + left) % 2,
            up_to(10, shape.safe_lines.count_ones()),
            junctions.min(5),
            up_to(2, by_length[0]),
            up_to(2, by_length[1]),
            up_to(2, by_length[2]),
            loops.min(2),
            long_boxes,
            (signature % 255) as u32,
            ((signature >> 32) % 255) as u32,
        ];
        let mut cells = [0; MAX_CELLS];
        cells[usize::from(OFFERED)..][..STATES.len()]
            .copy_from_slice(&values.map(|value| value as u8));
        cells
    }

    /// `then chains of 1 and 4 boxes, with 2 safe lines`
    fn in_words(&self, position: &Boxes, _viewer: Seat, cells: &[u8]) -> String {
        let offer = self.grid.take_all(position.drawn, self.grid.all_boxes());
        let shape = Shape::new(&self.grid, offer.drawn);
        let on_offer = format!("boxes on offer = {}", offer.boxes);
        let safe = counted(shape.safe_lines.count_ones(), "safe line");
        let mut lengths: Vec<u32> = shown_chains(&shape, cells).map(u32::count_ones).collect();
        lengths.sort_unstable();
        let lengths: String = lengths.iter().map(|length| format!(" {length}")).collect();
        let lengths = if lengths.is_empty() { " none" } else { &lengths };
        match cells {
            _ if cells.contains(&OFFERED) => on_offer,
            _ if cells.contains(&BOXES_LEFT) => format!("{safe} left"),
            _ if cells.contains(&SIGNATURE) => format!("the whole shape, with chains ={lengths}"),
            _ if cells.contains(&SINGLES) => format!("chains ={lengths}, with {safe}"),
            _ => format!("long chains ={lengths}"),
        }
    }

    fn on_board(&self, position: &Boxes, cells: &[u8]) -> Vec<String> {
        let (grid, columns) = (&self.grid, self.columns());
        let offer = grid.take_all(position.drawn, grid.all_boxes());
        let boxes = if cells.contains(&OFFERED) {
            grid.closed(offer.drawn, grid.all_boxes()) ^ position.owned[0] ^ position.owned[1]
        } else {
            shown_chains(&Shape::new(grid, offer.drawn), cells).sum()
        };
        members(boxes.into())
            .map(|the_box| point_text(the_box % columns, the_box / columns))
            .collect()
    }

    fn settings(&self) -> Settings {
        // Walking the chains takes longer with every box.
        let max_look = Settings::WITH_POINTS.max_look.min(600_000 / self.grid.sides.len() as u64);
        Settings { decisive: 8, spread: 20, max_look, ..Settings::WITH_POINTS }
    }
}

/// The boxes of each chain and loop that these cells count.
fn shown_chains(shape: &Shape<'_>, cells: &[u8]) -> impl Iterator<Item = u32> {
    let all = cells.contains(&SINGLES) || cells.contains(&SIGNATURE);
    let long = cells.contains(&LONG_CHAINS);
    shape
        .chains()
        .map(|chain| chain.boxes)
        .filter(move |boxes| all || long && boxes.count_ones() >= 3)
}
