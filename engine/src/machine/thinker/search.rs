//! Alpha-beta over the learnt values. All that it knows of a game beyond the rules, the order of
//! its moves included, comes from the cups.

use super::evaluator::Evaluator;
use super::{Features, Settings};
use crate::agents::Cancel;
use crate::machine::patterns::Weights;
use crate::random::mixed;
use crate::search::order::promising_first;
use crate::{Move, MoveSet};

pub(super) const INFINITY: i32 = 1 << 30;
/// No line is followed further, which bounds the stack.
const MAX_PLY: u32 = 100;
/// The depth of an entry that rests on no estimate, and so holds at any depth.
const PROVEN: u8 = u8::MAX;

/// What an earlier visit found of a position. The bounds leave out what was banked.
#[derive(Clone, Copy)]
struct Entry {
    check: u32,
    lower: i32,
    upper: i32,
    depth: u8,
    best: Move,
}

/// How a position is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub ply: u32,
    pub depth: u8,
    pub alpha: i32,
    pub beta: i32,
}

pub(super) struct Search<'a, G: Features> {
    game: &'a G,
    settings: &'a Settings,
    weights: &'a Weights,
    pub evaluator: Evaluator<'a, G>,
    cancel: &'a Cancel,
    /// The search gives `None` once it has visited more positions than this.
    pub limit: u64,
    pub visited: u64,
    /// How often a value came from the cups and not from the rules.
    pub estimates: u64,
    table: Vec<Option<Entry>>,
    /// By seat and move, how often it was best of late.
    history: [[i32; Move::COUNT]; 2],
    /// The moves of all open positions, so that a visit allocates nothing.
    queue: Vec<(i32, Move)>,
}

impl<'a, G: Features> Search<'a, G> {
    /// A search whose table has at least this many entries.
    pub fn new(
        game: &'a G,
        settings: &'a Settings,
        weights: &'a Weights,
        cancel: &'a Cancel,
        entries: u64,
    ) -> Self {
        Search {
            game,
            settings,
            weights,
            evaluator: Evaluator::new(game, settings, weights),
            cancel,
            limit: u64::MAX,
            visited: 0,
            estimates: 0,
            table: vec![None; (entries as usize).next_power_of_two()],
            history: [[0; Move::COUNT]; 2],
            queue: Vec::new(),
        }
    }

    /// The value of a move for its maker. `window` is that of the position before it.
    #[inline]
    pub fn value_of(
        &mut self,
        position: &G::Position,
        chosen: Move,
        window: Window,
    ) -> Option<i32> {
        let Window { ply, depth, alpha, beta } = window;
        let child = self.game.play(position, chosen);
        let moves_again = self.game.mover(&child) == self.game.mover(position);
        // A move that earns another is part of the same turn, and costs no depth.
        let depth = depth.saturating_sub(u8::from(!moves_again || self.game.seats().len() == 1));
        let (alpha, beta) = if moves_again { (alpha, beta) } else { (-beta, -alpha) };
        let value = self.value(&child, Window { ply: ply + 1, depth, alpha, beta })?;
        Some(if moves_again { value } else { -value })
    }

    /// [`Search::value_of`] for a move that is not expected to beat alpha. A null window, `reduction`
    /// moves less deep, tries to show that first.
    #[inline]
    pub fn scout(
        &mut self,
        position: &G::Position,
        chosen: Move,
        window: Window,
        reduction: u8,
    ) -> Option<i32> {
        let narrow = Window { beta: window.alpha + 1, ..window };
        if reduction > 0 {
            let value = self.value_of(
                position,
                chosen,
                Window { depth: window.depth - reduction, ..narrow },
            )?;
            if value <= window.alpha {
                return Some(value);
            }
        }
        if window.depth > 1 && narrow.beta < window.beta {
            let value = self.value_of(position, chosen, narrow)?;
            if value <= window.alpha || value >= window.beta {
                return Some(value);
            }
        }
        self.value_of(position, chosen, window)
    }

    /// The play that it expects after a move. It ends early where an entry was overwritten.
    pub fn line(&self, mut position: G::Position, first: Move) -> Vec<Move> {
        let line = std::iter::successors(Some(first), |last| {
            position = self.game.play(&position, *last);
            let next = self.entry(self.key(&position))?.best;
            self.game.moves(&position).contains(next).then_some(next)
        });
        line.take(MAX_PLY as usize).collect()
    }

    fn value(&mut self, position: &G::Position, window: Window) -> Option<i32> {
        self.visited += 1;
        let moves = self.game.moves(position);
        if moves.is_empty() {
            return Some(self.evaluator.of_result(self.game.result(position)));
        }
        let (low, high) = self.evaluator.bounds(position);
        if let Some(value) = settled(low, high, window) {
            return Some(value);
        }
        if window.depth == 0 || window.ply == MAX_PLY {
            self.estimates += 1;
            return Some(self.evaluator.estimate(self.weights, position));
        }
        if self.visited > self.limit || self.cancel.is_cancelled() {
            return None;
        }

        let (key, banked) = (self.key(position), self.evaluator.banked(position));
        let known = self.entry(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= window.depth)
            && let Some(value) = settled(banked + entry.lower, banked + entry.upper, window)
        {
            self.estimates += u64::from(entry.depth != PROVEN);
            return Some(value);
        }
        let (estimates, favourite) = (self.estimates, known.map(|entry| entry.best));
        let window = Window { beta: window.beta.min(high), ..window };
        let (value, best) = self.best_of(position, moves, favourite, window)?;
        let slot = key as usize & (self.table.len() - 1);
        self.table[slot] = Some(Entry {
            check: (key >> 32) as u32,
            lower: if value > window.alpha { value } else { low } - banked,
            upper: if value < window.beta { value } else { high } - banked,
            depth: if self.estimates == estimates { PROVEN } else { window.depth },
            best: favourite.filter(|_| value <= window.alpha).unwrap_or(best),
        });
        Some(value)
    }

    fn best_of(
        &mut self,
        position: &G::Position,
        moves: MoveSet,
        favourite: Option<Move>,
        window: Window,
    ) -> Option<(i32, Move)> {
        let favourite = favourite.filter(|chosen| moves.contains(*chosen));
        let mut best = (-INFINITY, Move::new(0));
        // The favourite often settles the matter, which spares putting the others in order.
        if let Some(chosen) = favourite {
            best = (self.value_of(position, chosen, window)?, chosen);
        }
        let base = self.queue.len();
        if best.0 < window.beta {
            self.enqueue(
                position,
                moves.iter().filter(|chosen| Some(*chosen) != favourite),
                window.depth,
            );
        }
        for (place, tried) in (base..self.queue.len()).zip(usize::from(favourite.is_some())..) {
            let chosen = self.queue[place].1;
            let window = Window { alpha: window.alpha.max(best.0), ..window };
            let value = match tried {
                0 => self.value_of(position, chosen, window),
                _ => self.scout(position, chosen, window, reduction(window.depth, tried)),
            };
            let Some(value) = value else {
                self.queue.truncate(base);
                return None;
            };
            if value > best.0 {
                best = (value, chosen);
            }
            if value >= window.beta {
                break;
            }
        }
        self.queue.truncate(base);
        if best.0 > window.alpha {
            let seat = self.game.mover(position).index();
            self.history[seat][usize::from(best.1.index())] += i32::from(window.depth);
        }
        Some(best)
    }

    /// Appends moves to the queue, the most promising first.
    fn enqueue(&mut self, position: &G::Position, moves: impl Iterator<Item = Move>, depth: u8) {
        let (base, history) = (self.queue.len(), &self.history[self.game.mover(position).index()]);
        if depth > 1 {
            self.queue
                .extend(moves.map(|m| (self.evaluator.of_move(self.weights, position, m), m)));
            self.visited += (self.queue.len() - base) as u64;
        } else {
            self.queue.extend(moves.map(|m| (history[usize::from(m.index())], m)));
        }
        promising_first(&mut self.queue[base..]);
    }

    /// With a bonus for winning, what is still to gain depends on what is banked.
    #[inline]
    fn key(&self, position: &G::Position) -> u64 {
        let [first, second] = self.game.key(position);
        let banked = self.game.banked(position) * self.settings.win_bonus.signum();
        mixed(mixed(first).wrapping_add(second)).wrapping_add((banked as u64) << 32)
    }

    #[inline]
    fn entry(&self, key: u64) -> Option<Entry> {
        self.table[key as usize & (self.table.len() - 1)]
            .filter(|entry| entry.check == (key >> 32) as u32)
    }
}

/// Moves that the cups think little of are searched less deeply, unless they surprise.
fn reduction(depth: u8, tried: usize) -> u8 {
    u8::from(depth >= 3 && tried >= 2) + u8::from(depth >= 4 && tried >= 5)
}

/// The value to give without search, if these bounds leave nothing inside the window.
#[inline]
fn settled(lower: i32, upper: i32, window: Window) -> Option<i32> {
    if lower >= window.beta || lower == upper {
        return Some(lower);
    }
    (upper <= window.alpha).then_some(upper)
}
