//! The shape of a board with no box on offer: its chains and loops, and how they are joined.
//!
//! A box with two open sides is a link of a chain. One with more is a junction.

use super::grid::{Grid, members};
use crate::random::mixed;

/// A run of links, as long as it goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    pub boxes: u32,
    pub is_loop: bool,
    /// The junction at each end, or `None` at the edge of the board.
    pub ends: [Option<u8>; 2],
}

#[derive(Debug)]
pub(super) struct Shape<'a> {
    grid: &'a Grid,
    open: u64,
    pub links: u32,
    pub junctions: u32,
    /// The lines beside no link, which offer no box.
    pub safe_lines: u64,
}

impl<'a> Shape<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, drawn: u64) -> Shape<'a> {
        let open = grid.all_lines & !drawn;
        let (mut links, mut junctions, mut safe_lines) = (0, 0, open);
        for (the_box, sides) in grid.sides.iter().enumerate() {
            let without_lowest = |lines: u64| lines & lines.wrapping_sub(1);
            let is_junction = without_lowest(without_lowest(sides & open)) != 0;
            junctions |= u32::from(is_junction) << the_box;
            links |= u32::from(!is_junction && sides & open != 0) << the_box;
            safe_lines &= if is_junction { u64::MAX } else { !sides };
        }
        Shape { grid, open, links, junctions, safe_lines }
    }

    #[inline]
    pub fn chains(&self) -> impl Iterator<Item = Chain> {
        let mut unseen = self.links;
        std::iter::from_fn(move || {
            let chain = self.chain_through(members(unseen.into()).next()?);
            unseen &= !chain.boxes;
            Some(chain)
        })
    }

    #[inline]
    fn chain_through(&self, first: u8) -> Chain {
        let mut chain = Chain { boxes: 1 << first, is_loop: false, ends: [None; 2] };
        for (end, mut line) in chain.ends.iter_mut().zip(members(self.open_sides(first))) {
            // Each step crosses `line` into the box beyond it.
            let mut at = first;
            *end = loop {
                match self.beyond(at, line) {
                    Some(next) if next == first => {
                        return Chain { is_loop: true, ends: [None; 2], ..chain };
                    }
                    Some(next) if self.links >> next & 1 == 1 => {
                        chain.boxes |= 1 << next;
                        (at, line) =
                            (next, (self.open_sides(next) ^ 1 << line).trailing_zeros() as u8);
                    }
                    end => break end,
                }
            };
        }
        chain
    }

    #[inline]
    fn open_sides(&self, the_box: u8) -> u64 {
        self.grid.sides[usize::from(the_box)] & self.open
    }

    #[inline]
    fn beyond(&self, the_box: u8, line: u8) -> Option<u8> {
        members((self.grid.beside[usize::from(line)] & !(1 << the_box)).into()).next()
    }
}

/// A hash of a shape that does not depend on where its parts lie, built up part by part.
#[derive(Debug, Default)]
pub(super) struct Signature {
    /// Of the parts that touch no junction.
    apart: u64,
    /// For each junction, of what leads away from it.
    arms: [u64; 32],
}

impl Signature {
    #[inline]
    pub fn add(&mut self, Chain { boxes, is_loop, ends }: Chain) {
        let joined = ends.iter().flatten().count() as u64;
        let comes_back = is_loop || joined == 2 && ends[0] == ends[1];
        let hash = mixed(u64::from(boxes.count_ones()) << 3 | joined << 1 | u64::from(comes_back));
        for junction in ends.into_iter().flatten() {
            let arms = &mut self.arms[usize::from(junction)];
            *arms = arms.wrapping_add(hash);
        }
        self.apart = self.apart.wrapping_add(if joined == 0 { hash } else { 0 });
    }

    /// Adds the safe lines, each as a chain of no boxes, and gives the hash.
    #[inline]
    pub fn finish(mut self, shape: &Shape<'_>) -> u64 {
        for line in members(shape.safe_lines) {
            let mut beside = members(shape.grid.beside[usize::from(line)].into());
            self.add(Chain { boxes: 0, is_loop: false, ends: [beside.next(), beside.next()] });
        }
        let junctions = members(shape.junctions.into()).map(|at| mixed(self.arms[usize::from(at)]));
        mixed(junctions.fold(self.apart, u64::wrapping_add))
    }
}
