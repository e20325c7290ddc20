//! Every move that a game's rules allow anywhere, with its number and its name.

use std::collections::BTreeMap;

use super::grid::{Grid, Square, members};
use super::masks::{Planes, Rewrite, Sets, Shape, sets_of};
use super::rulebook::Rulebook;
use super::{Piece, placing};
use crate::games::problem::{Problem, problem};
use crate::{Move, MoveSet, Random, Seat};

/// One fewer than a [`MoveSet`] holds, so that the legal moves can be counted in a byte.
const MAX_MOVES: usize = Move::COUNT - 1;
/// Finding the legal moves takes a few instructions for each shape.
const MAX_SHAPES: usize = 128;

/// The squares that name a move: `b2`, `a3-a2`, or `b2=O` where there is a choice of piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    pub squares: Vec<Square>,
    pub leaves: Option<char>,
}

#[derive(Debug, Default)]
pub(super) struct SeatMoves {
    /// In the order of their moves.
    pub rewrites: Vec<(Move, Rewrite)>,
    /// Where each move's rewrites begin.
    firsts: Vec<u16>,
    shapes: Vec<Shape>,
    /// Whether two rewrites of one move can apply at once.
    overlaps: bool,
}

#[derive(Debug)]
pub(super) struct MoveTable {
    pub names: Vec<Name>,
    pub seats: [SeatMoves; 2],
}

/// A rewrite and the line that allows it.
type Allowed = (usize, Rewrite);

impl MoveTable {
    pub fn new(book: &Rulebook) -> Result<MoveTable, Problem> {
        let (grid, mut named) = (book.grid(), BTreeMap::<Name, [Vec<Allowed>; 2]>::new());
        for seat in book.seats() {
            for (line, rewrite) in placing::rewrites(book, *seat)? {
                let name = Name { squares: squares_of(&rewrite, *seat, &grid), leaves: None };
                named.entry(name).or_default()[seat.index()].push((line, rewrite));
            }
        }
        let has_choice =
            |by_seat: &mut [Vec<Allowed>; 2]| by_seat.iter().any(|a| clash(a).is_some());
        for (name, by_seat) in named.extract_if(.., |_, all| has_choice(all)).collect::<Vec<_>>() {
            for (seat, allowed) in
                (0..).zip(by_seat).flat_map(|(s, a)| a.into_iter().map(move |a| (s, a)))
            {
                let name = Name { leaves: Some(left_by(&allowed.1, &name, &grid)), ..name.clone() };
                named.entry(name).or_default()[seat].push(allowed);
            }
        }
        check(&named)?;
        let seats = [0, 1].map(|seat| SeatMoves::new(named.values().map(|all| &all[seat][..])));
        if seats.iter().any(|moves| moves.shapes.len() > MAX_SHAPES) {
            return Err(problem!(
                many_kinds,
                "a player has over {most} kinds of move, counting each direction and distance; \
                 use fewer",
                most = MAX_SHAPES
            ));
        }
        Ok(MoveTable { names: named.into_keys().collect(), seats })
    }

    pub fn rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        self.seats.iter().flat_map(|seat| seat.rewrites.iter().map(|(_, rewrite)| rewrite))
    }
}

fn check(named: &BTreeMap<Name, [Vec<Allowed>; 2]>) -> Result<(), Problem> {
    if named.len() > MAX_MOVES {
        return Err(problem!(
            many_moves,
            "there are {count} different moves on this board, and a game may have {most}; \
             make the board smaller, or allow fewer directions",
            count = named.len(),
            most = MAX_MOVES
        ));
    }
    for (name, by_seat) in named {
        if let Some((first, second)) = by_seat.iter().find_map(|allowed| clash(allowed)) {
            let text = Name { leaves: None, ..name.clone() }.text();
            let message = problem!(
                same_name,
                "this line and line {first} allow different moves that would both be called {text}; \
                 change one of them",
                first = first,
                text = text
            );
            return Err(Problem::on(second, message));
        }
    }
    Ok(())
}

impl Name {
    pub fn text(&self) -> String {
        let squares: Vec<String> = self.squares.iter().map(Square::to_string).collect();
        squares.join("-") + &self.leaves.map(|symbol| format!("={symbol}")).unwrap_or_default()
    }
}

/// The pairs of rewrites that can apply at once.
fn rivals(allowed: &[Allowed]) -> impl Iterator<Item = (&Allowed, &Allowed)> {
    let pairs =
        (1..).zip(allowed).flat_map(|(next, a)| allowed[next..].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.1.needs.fits_with(&b.1.needs))
}

/// The lines of two rewrites that can apply at once, and do different things.
fn clash(allowed: &[Allowed]) -> Option<(usize, usize)> {
    let differ = |(a, b): &(&Allowed, &Allowed)| (a.1.clears, a.1.puts) != (b.1.clears, b.1.puts);
    rivals(allowed).find(differ).map(|(a, b)| (a.0, b.0))
}

/// From where and to where a piece travels, if one does. Of several that leave, it is the farthest.
pub(super) fn journey(rewrite: &Rewrite, seat: Seat, grid: &Grid) -> Option<(u8, u8)> {
    [Piece::of(seat), Piece::Stone, Piece::of(seat.other())].into_iter().find_map(|piece| {
        let arrivals = rewrite.puts[piece as usize];
        let to = members(arrivals).next().filter(|_| arrivals.count_ones() == 1)?;
        let distance = |from: &u8| {
            let (from, to) = (grid.offset(*from), grid.offset(to));
            (from.0 - to.0).abs() + (from.1 - to.1).abs()
        };
        members(rewrite.takes(piece)).max_by_key(distance).map(|from| (from, to))
    })
}

fn squares_of(rewrite: &Rewrite, seat: Seat, grid: &Grid) -> Vec<Square> {
    match journey(rewrite, seat, grid) {
        Some((from, to)) => vec![grid.square(from), grid.square(to)],
        None => members(rewrite.changes()).map(|index| grid.square(index)).collect(),
    }
}

/// What a rewrite leaves on the last square of its name.
fn left_by(rewrite: &Rewrite, name: &Name, grid: &Grid) -> char {
    let is_last = |index: u8| Some(&grid.square(index)) == name.squares.last();
    let piece = Piece::ALL.into_iter().find(|p| members(rewrite.puts[*p as usize]).any(is_last));
    piece.map_or('.', Piece::symbol)
}

impl SeatMoves {
    fn new<'a>(by_move: impl Iterator<Item = &'a [Allowed]>) -> SeatMoves {
        let mut moves = SeatMoves::default();
        for (number, allowed) in (0..=u8::MAX).zip(by_move) {
            moves.firsts.push(moves.rewrites.len() as u16);
            moves.rewrites.extend(allowed.iter().map(|(_, rewrite)| (Move::new(number), *rewrite)));
            moves.overlaps |= rivals(allowed).next().is_some();
        }
        moves.shapes = Shape::group(moves.rewrites.iter().map(|(_, rewrite)| rewrite.needs));
        moves
    }

    /// The rewrites that apply, with their moves.
    #[inline]
    pub fn applying<'a>(&'a self, sets: &'a Sets) -> impl Iterator<Item = &'a (Move, Rewrite)> {
        self.shapes.iter().flat_map(move |shape| {
            members(shape.matches(sets)).map(move |anchor| &self.rewrites[shape.place(anchor)])
        })
    }

    #[inline]
    pub fn legal(&self, planes: Planes) -> MoveSet {
        let mut words = [0; 4];
        self.applying(&sets_of(planes)).for_each(|(chosen, _)| {
            words[usize::from(chosen.index() / 64)] |= 1 << (chosen.index() % 64);
        });
        MoveSet::from_words(words)
    }

    /// How many rewrites apply. It is the number of legal moves, or a little more.
    #[inline]
    pub fn mobility(&self, sets: &Sets) -> u32 {
        self.shapes.iter().map(|shape| shape.matches(sets).count_ones()).sum()
    }

    #[inline]
    pub fn rewrites_of(&self, chosen: Move) -> impl Iterator<Item = &Rewrite> {
        let from_first = &self.rewrites[self.firsts[usize::from(chosen.index())].into()..];
        from_first.iter().take_while(move |(each, _)| *each == chosen).map(|(_, rewrite)| rewrite)
    }

    /// What a legal move does on this board.
    #[inline]
    pub fn rewrite(&self, chosen: Move, planes: Planes) -> &Rewrite {
        let sets = sets_of(planes);
        self.rewrites_of(chosen)
            .find(|rewrite| rewrite.needs.holds(&sets))
            .expect("the move is legal")
    }

    /// A legal move, each as likely as the next. It is much quicker than listing them.
    #[inline]
    pub fn pick(
        &self,
        planes: Planes,
        room: &mut Matches,
        random: &mut Random,
    ) -> Option<&Rewrite> {
        if self.overlaps {
            return random.pick(self.legal(planes)).map(|chosen| self.rewrite(chosen, planes));
        }
        let (sets, mut count) = (sets_of(planes), 0);
        for (shape, (anchors, before)) in self.shapes.iter().zip(&mut room.0) {
            (*anchors, *before) = (shape.matches(&sets), count);
            count += anchors.count_ones();
        }
        if count == 0 {
            return None;
        }
        let drawn = random.below(count.into()) as u32;
        let found = &room.0[..self.shapes.len()];
        let number = found.iter().filter(|(_, before)| *before <= drawn).count() - 1;
        let (anchors, before) = found[number];
        let anchor = members(anchors).nth((drawn - before) as usize)?;
        Some(&self.rewrites[self.shapes[number].place(anchor)].1)
    }
}

/// Working space for [`SeatMoves::pick`]: each shape's matches, and how many came before them.
pub(super) struct Matches([(u64, u32); MAX_SHAPES]);

impl Matches {
    pub fn new() -> Matches {
        Matches([(0, 0); MAX_SHAPES])
    }
}
