//! One key for all the boards that are turns or reflections of each other, or differ only in twins.
//!
//! Twins are lines beside the same boxes, such as the two outer lines of a corner. A key counts how
//! many of them are open, and not which.

use super::board::lowest;
use crate::Symmetry;
use crate::games::dots::grid::{Grid, members, set_of};

const SYMMETRIES: usize = 8;

#[derive(Debug)]
pub(super) struct Images {
    /// For each line, the lowest bit of its count in the key of each image.
    places: Vec<[u8; SYMMETRIES]>,
    /// For each four lines and each set of them, what it adds to the key of each image.
    terms: Vec<[[u64; SYMMETRIES]; 16]>,
    twins: Vec<u64>,
}

impl Images {
    /// For boards on which no lines but `keyed` are open.
    pub fn new(grid: &Grid, keyed: u64) -> Images {
        let keeps_them = |symmetry: &Symmetry| grid.image_of_lines(keyed, *symmetry) == keyed;
        let symmetries: Vec<_> =
            (0..grid.symmetry_count()).map(Symmetry).filter(keeps_them).collect();
        let twins_of = |boxes: &u32| keyed & set_of(grid.beside.iter().map(|other| other == boxes));
        let mut groups: Vec<u64> = grid.beside.iter().map(twins_of).collect();
        groups.sort_unstable();
        groups.dedup();
        let place_of = |line: u64| -> u32 {
            groups
                .iter()
                .take_while(|group| *group & line == 0)
                .map(|group| group.count_ones())
                .sum()
        };
        let places_of = |line: u8| {
            std::array::from_fn(|number| {
                let symmetry = symmetries[number % symmetries.len()];
                place_of(grid.image_of_lines(1 << line, symmetry)) as u8
            })
        };
        let places: Vec<[u8; SYMMETRIES]> = members(grid.all_lines).map(places_of).collect();
        let term = |four: &[[u8; SYMMETRIES]], set: usize| {
            std::array::from_fn(|image| {
                let lines = members(set as u64).filter_map(|line| four.get(usize::from(line)));
                lines.map(|places| 1 << places[image]).sum()
            })
        };
        let terms =
            places.chunks(4).map(|four| std::array::from_fn(|set| term(four, set))).collect();
        groups.retain(|group| group.count_ones() > 1);
        Images { places, terms, twins: groups }
    }

    /// The key, and the number of the image that has it.
    #[inline]
    pub fn least(&self, mut open: u64) -> (u64, usize) {
        let mut keys = [0; SYMMETRIES];
        for by_set in &self.terms {
            keys = std::array::from_fn(|image| keys[image] + by_set[open as usize % 16][image]);
            open >>= 4;
        }
        // A board has at most 60 lines, which leaves room for the number.
        let least = keys.iter().zip(0..).map(|(key, image)| key << 3 | image).min().unwrap_or(0);
        (least >> 3, least as usize % SYMMETRIES)
    }

    /// A number for a line and its twins, as they lie in one image.
    #[inline]
    pub fn of_line(&self, line: u8, image: usize) -> u8 {
        self.places[usize::from(line)][image]
    }

    #[inline]
    pub fn without_twins(&self, lines: u64) -> u64 {
        self.twins.iter().fold(lines, |kept, twins| kept & !twins | lowest(lines & twins))
    }
}
