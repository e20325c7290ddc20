use std::cmp::Reverse;
use std::ops::Range;

use super::{Decision, Limits, Searcher};
use crate::search::{Budget, Meter, Scope};
use crate::tuned::Tuned;
use crate::{Game, Move, Random, Seat};

/// Few enough that a node's points fit 32 bits.
pub(super) const MOST_PLAYOUTS: u64 = 2_000_000_000;

/// Monte Carlo tree search: UCT with uniformly random playouts.
#[derive(Debug)]
pub(super) struct Mcts {
    /// Its nodes are playouts, and its depth is that of the tree.
    pub budget: Budget,
    /// The weight of exploration, for results from 0 to 1.
    pub exploration: f64,
    pub limits: Limits,
}

/// A move in the tree, with the results of its playouts as seen by the seat that made it.
#[derive(Clone, Copy, Debug)]
struct Node {
    chosen: Move,
    mover: Seat,
    child_count: u8,
    first_child: u32,
    visits: u32,
    /// Two for a win and one for a draw.
    points: u32,
    margins: i64,
}

impl Node {
    fn new(chosen: Move, mover: Seat) -> Node {
        Node { chosen, mover, child_count: 0, first_child: 0, visits: 0, points: 0, margins: 0 }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    fn standing(&self) -> (u32, u32) {
        (self.visits, self.points)
    }
}

struct Tree<'a, G: Game> {
    game: &'a G,
    root: G::Position,
    agent: &'a Mcts,
    nodes: Vec<Node>,
    /// The nodes of the present playout, from the root down.
    path: Vec<usize>,
}

impl<G: Tuned> Tree<'_, G> {
    fn simulate(&mut self, random: &mut Random) {
        let margin = self.game.playout(&self.descend(random), random);
        let margins = [margin, -margin];
        for place in &self.path {
            let node = &mut self.nodes[*place];
            let margin = margins[node.mover.index()];
            node.visits += 1;
            node.points += (1 + margin.signum()) as u32;
            node.margins += i64::from(margin);
        }
    }

    /// Walks down to a node that has had no playout, or as far as the tree may grow.
    fn descend(&mut self, random: &mut Random) -> G::Position {
        let (mut place, mut position) = (0, self.root);
        self.path.clear();
        loop {
            self.path.push(place);
            let node = self.nodes[place];
            if node.child_count == 0 && (place == 0 || node.visits > 0 && self.may_grow()) {
                self.expand(place, &position, random);
            }
            let Some(child) = self.most_urgent_child(place) else { return position };
            (place, position) = (child, self.game.play(&position, self.nodes[child].chosen));
        }
    }

    fn may_grow(&self) -> bool {
        // A vector that doubles holds three times its contents for a moment.
        let most_nodes = (self.agent.limits.memory_bytes / size_of::<Node>() / 3).min(1 << 31);
        self.nodes.len() + Move::COUNT <= most_nodes
            && self.agent.budget.depth.is_none_or(|depth| self.path.len() <= depth as usize)
    }

    fn expand(&mut self, place: usize, position: &G::Position, random: &mut Random) {
        let (first, mover, moves) =
            (self.nodes.len(), self.game.mover(position), self.game.moves(position));
        self.nodes.extend(moves.iter().map(|chosen| Node::new(chosen, mover)));
        random.shuffle(&mut self.nodes[first..]);
        self.nodes[place].first_child = first as u32;
        self.nodes[place].child_count = moves.len() as u8;
    }

    fn most_urgent_child(&self, place: usize) -> Option<usize> {
        let parent = &self.nodes[place];
        let curiosity = self.agent.exploration * f64::from(parent.visits).ln().sqrt();
        let (mut best, mut highest) = (None, f64::NEG_INFINITY);
        for child in parent.children() {
            let Node { visits, points, .. } = self.nodes[child];
            if visits == 0 {
                return Some(child);
            }
            let visits = f64::from(visits);
            let urgency = f64::from(points) / (2.0 * visits) + curiosity / visits.sqrt();
            if urgency > highest {
                (best, highest) = (Some(child), urgency);
            }
        }
        best
    }

    fn decision(&self, node: &Node, meter: &Meter) -> Decision {
        let line = std::iter::successors(Some(node), |node| {
            let tried = self.nodes[node.children()].iter().filter(|child| child.visits > 0);
            tried.max_by_key(|child| child.standing())
        });
        let hundredths = (100 * node.margins).checked_div(node.visits.into());
        Decision {
            value: hundredths.map(|hundredths| hundredths as f64 / 100.0),
            depth: meter.deepest,
            nodes: meter.nodes,
            line: line.map(|node| node.chosen).collect(),
            ..Decision::of(node.chosen)
        }
    }
}

impl<G: Tuned> Searcher<G> for Mcts {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        _scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let budget = Budget { nodes: self.budget.nodes.or(Some(MOST_PLAYOUTS)), ..self.budget };
        let mut meter = Meter::start(budget, &self.limits);
        let nodes = vec![Node::new(Move::new(0), game.mover(position))];
        let mut tree = Tree { game, root: *position, agent: self, nodes, path: Vec::new() };
        while meter.nodes == 0 || meter.check().is_ok() {
            tree.simulate(random);
            meter.nodes += 1;
            meter.deepest = meter.deepest.max(tree.path.len() as u32 - 1);
        }
        let mut children = tree.nodes[tree.nodes[0].children()].to_vec();
        children.sort_by_key(|child| Reverse(child.standing()));
        children.iter().map(|child| tree.decision(child, &meter)).collect()
    }
}
