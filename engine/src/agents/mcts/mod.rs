//! Monte Carlo tree search: UCT with uniformly random playouts.

mod tree;

use std::cmp::Reverse;

use self::tree::{Node, ROOT, Tree};
use super::{Decision, Limits, Searcher};
use crate::search::{Budget, Meter, Scope};
use crate::tuned::Tuned;
use crate::{Game, Move, Random, Seat};

/// Few enough that a node's points fit 32 bits.
pub(super) const MOST_PLAYOUTS: u64 = 2_000_000_000;
/// Most leaves get no more than these, so the tree stays small enough for the cache.
const PLAYOUTS_BEFORE_EXPANDING: u32 = 4;

#[derive(Debug)]
pub(super) struct Mcts<G: Game> {
    /// Its nodes are playouts, and its depth is that of the tree.
    budget: Budget,
    /// The weight of exploration, for results from 0 to 1.
    exploration: f32,
    limits: Limits,
    /// Kept from move to move, with the position at its root.
    tree: Tree,
    root: G::Position,
}

impl<G: Tuned> Mcts<G> {
    pub fn new(game: &G, budget: Budget, exploration: f64, limits: Limits) -> Mcts<G> {
        let budget = Budget { nodes: budget.nodes.or(Some(MOST_PLAYOUTS)), ..budget };
        let (tree, root) = (Tree::new(), game.start());
        Mcts { budget, exploration: exploration as f32, limits, tree, root }
    }

    /// Keeps the part of the tree that play has led into, if there is one.
    fn move_root(&mut self, game: &G, position: &G::Position) {
        // Each entry has the turns that may still pass: the agent's own and the opponent's.
        let mut open = vec![(ROOT, self.root, 2)];
        self.root = *position;
        while let Some((place, here, turns)) = open.pop() {
            let node = &self.tree.nodes[place];
            let has_room = u64::from(node.visits) < MOST_PLAYOUTS / 16;
            if here == *position && place != ROOT && has_room {
                return self.tree.keep(place);
            }
            for child in node.children().filter(|_| turns > 0) {
                let next = game.play(&here, self.tree.nodes[child].chosen);
                let goes_on = game.mover(&next) == game.mover(&here) && game.seats().len() > 1;
                open.push((child, next, turns - i32::from(!goes_on)));
            }
        }
        self.tree = Tree::new();
    }

    fn simulate(&mut self, game: &G, random: &mut Random) {
        let (mut place, mut position) = (ROOT, self.root);
        self.tree.path.clear();
        let margin = loop {
            self.tree.path.push(place);
            let node = &self.tree.nodes[place];
            // Of the proven moves, only a draw is ever chosen again.
            if node.proof.is_some() && place != ROOT {
                break 0;
            }
            if node.children().is_empty() {
                if place != ROOT && (node.visits < PLAYOUTS_BEFORE_EXPANDING || !self.may_grow()) {
                    break game.playout(&position, random);
                }
                let moves = game.moves(&position);
                if moves.is_empty() {
                    let margin = game.margin(&position, Seat::First);
                    self.tree.prove(margin);
                    break margin;
                }
                self.tree.expand(place, game.mover(&position), moves, random);
            }
            place = self.tree.most_urgent_child(&self.tree.nodes[place], self.exploration);
            position = game.play(&position, self.tree.nodes[place].chosen);
        };
        self.tree.back_up(margin);
    }

    fn may_grow(&self) -> bool {
        // A vector that doubles holds three times its contents for a moment.
        let most_nodes = (self.limits.memory_bytes / size_of::<Node>() / 3).min(1 << 31);
        self.tree.nodes.len() + Move::COUNT <= most_nodes
            && self.budget.depth.is_none_or(|depth| self.tree.path.len() <= depth as usize)
    }
}

impl<G: Tuned> Searcher<G> for Mcts<G> {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        _scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let (mut meter, mut depth) = (Meter::start(self.budget, &self.limits), 0);
        self.move_root(game, position);
        // The meter never refuses ply 1, so there is always one playout.
        while !self.tree.is_settled() && meter.visit(1 + u32::from(meter.nodes > 0)).is_ok() {
            self.simulate(game, random);
            depth = depth.max(self.tree.path.len() as u32 - 1);
        }
        decisions(&self.tree, depth, meter.nodes)
    }
}

fn decisions(tree: &Tree, depth: u32, nodes: u64) -> Vec<Decision> {
    let mut children = tree.children(&tree.nodes[ROOT]).to_vec();
    children.sort_by_key(|child| Reverse(child.standing()));
    let decision = |node: &Node| {
        let line = std::iter::successors(Some(node), |node| {
            let tried = tree.children(node).iter().filter(|child| child.visits > 0);
            tried.max_by_key(|child| child.standing())
        });
        let hundredths = (100 * node.margins).checked_div(node.visits.into());
        Decision {
            value: hundredths.map(|hundredths| hundredths as f64 / 100.0),
            depth,
            nodes,
            line: line.map(|node| node.chosen).collect(),
            ..Decision::of(node.chosen)
        }
    };
    children.iter().map(decision).collect()
}
