//! A machine's exact strength as a formula over its cups, so that its game is solved only once.

use rustc_hash::FxHashMap;

use super::cups::colours;
use super::exact::QUICK_POSITIONS;
use super::{ExactStrength, Machine, Memory};
use crate::solve::GameGraph;
use crate::{AnyPosition, Game, Move};

/// Gives what [`Machine::exact_strength`] gives, in microseconds, for use after every lesson.
///
/// Against perfect play one mistake loses, so the formula keeps only the moves that are no mistake,
/// and the positions that those lead to. It holds no counts, so no lesson makes it stale.
///
/// ```
/// use cupmachine_engine::machine::{Machine, StrengthFormula};
///
/// let machine = Machine::new("sticks".parse()?, "classic".parse()?);
/// let formula = StrengthFormula::new(&machine).expect("sticks is a small game");
/// assert_eq!(formula.evaluate(&machine)[0].win_chance, 3.0 / 16.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StrengthFormula {
    /// For each seat: its result under perfect play, and its state at the start.
    seats: Vec<(i32, State)>,
    /// Each comes before all that it leads to.
    nodes: Box<[Node]>,
    /// The edges of all nodes, in the order of the nodes.
    edges: Box<[Edge]>,
    states: usize,
}

/// Twice a position's number, plus 1 if the opponent is to move there and not the machine.
type State = u16;

/// A state in which the game goes on.
#[derive(Clone, Copy, Debug)]
struct Node {
    state: State,
    /// The position of the machine's cup. `None` where the opponent moves.
    cup: Option<AnyPosition>,
    /// The colours in the cup, or the number of the opponent's best moves.
    choices: u16,
    /// How many of those are no mistake.
    edges: u16,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    /// Which of the node's choices it is.
    choice: u16,
    to: State,
}

impl StrengthFormula {
    /// The formula for this machine's game. `None` where [`Machine::exact_strength`] has no answer.
    pub fn new(machine: &Machine) -> Option<StrengthFormula> {
        let Memory::Positions(_) = machine.memory else { return None };
        let (game, start) = (&machine.game, machine.game.start());
        let graph = GameGraph::solve(game, &start, QUICK_POSITIONS)?;
        let numbers: FxHashMap<_, State> = graph.positions().iter().zip(0..).collect();
        let state_of = |position: &AnyPosition, opponent_moves: bool| {
            2 * numbers[&game.canonical(position).0] + State::from(opponent_moves)
        };
        let value = graph.value(&start)?;
        let mut seats = vec![(value, state_of(&start, false)), (-value, state_of(&start, true))];
        seats.truncate(game.seats().len());
        // The machine has to win, or to draw if perfect play gets no more.
        let least_margin = i32::from(value != 0);

        let mut is_reached = vec![false; 2 * numbers.len()];
        seats.iter().for_each(|(value, state)| is_reached[usize::from(*state)] = *value >= 0);
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        for position in graph.positions().iter().rev().filter(|position| !game.is_over(position)) {
            for opponent_moves in [false, true] {
                let state = state_of(position, opponent_moves);
                if !is_reached[usize::from(state)] {
                    continue;
                }
                let choices = if opponent_moves {
                    graph.best_moves(position)
                } else {
                    colours(game, position)
                };
                let is_sound = |chosen: Move| {
                    opponent_moves || graph.move_value(position, chosen) >= Some(least_margin)
                };
                let first_edge = edges.len();
                for (chosen, choice) in choices.iter().zip(0..).filter(|(m, _)| is_sound(*m)) {
                    let child = game.play(position, chosen);
                    let turn_passes = game.mover(&child) != game.mover(position);
                    let to = state_of(&child, opponent_moves != turn_passes);
                    is_reached[usize::from(to)] = true;
                    edges.push(Edge { choice, to });
                }
                nodes.push(Node {
                    state,
                    cup: (!opponent_moves).then_some(*position),
                    choices: choices.len() as u16,
                    edges: (edges.len() - first_edge) as u16,
                });
            }
        }
        let (nodes, edges) = (nodes.into(), edges.into());
        Some(StrengthFormula { seats, nodes, edges, states: is_reached.len() })
    }

    /// The strength from each of the game's seats, for any machine with position cups for that game.
    pub fn evaluate(&self, machine: &Machine) -> Vec<ExactStrength> {
        let counts_at = |position: &AnyPosition| match &machine.memory {
            Memory::Positions(cups) => cups.by_position().get(position),
            _ => None,
        };
        // A game that ends with no mistake made is a success.
        let mut chances = vec![1.0; self.states];
        let mut unread = &self.edges[..];
        for node in self.nodes.iter().rev() {
            let edges;
            (unread, edges) = unread.split_at(unread.len() - usize::from(node.edges));
            let after = |edge: &Edge| chances[usize::from(edge.to)];
            let choices = f64::from(node.choices);
            // The arithmetic follows `exact.rs` step by step, so that the two round alike.
            chances[usize::from(node.state)] = match node.cup.as_ref().map(counts_at) {
                None => edges.iter().map(after).sum::<f64>() / choices,
                Some(counts) => {
                    let counts = counts.map_or(&[][..], |counts| counts);
                    let total: u64 = counts.iter().copied().map(u64::from).sum();
                    let share = |edge: &Edge| match total {
                        0 => 1.0 / choices,
                        _ => f64::from(counts[usize::from(edge.choice)]) / total as f64,
                    };
                    edges.iter().map(|edge| share(edge) * after(edge)).sum()
                }
            };
        }
        let strength = |&(value, start): &(i32, State)| {
            let chance = chances[usize::from(start)];
            ExactStrength {
                win_chance: if value > 0 { chance } else { 0.0 },
                can_win: value > 0,
                par_chance: (value >= 0).then_some(chance),
            }
        };
        self.seats.iter().map(strength).collect()
    }

    /// The memory that it takes. It never grows.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.seats)
            + size_of_val(&*self.nodes)
            + size_of_val(&*self.edges)
    }
}
