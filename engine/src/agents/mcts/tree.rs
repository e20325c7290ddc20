//! The statistics of UCT, and the wins and losses that it has proven. Nothing here knows the game.

use std::cmp::Ordering;
use std::ops::Range;

use crate::{Move, MoveSet, Random, Seat};

pub(super) const ROOT: usize = 0;
/// Added to every result, so that a proven loss ranks below any move that is still open.
const OPEN: f32 = 1.0;

/// A move in the tree, with the results of its playouts as seen by the seat that made it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub chosen: Move,
    pub mover: Seat,
    /// Whether the move wins, draws or loses, once that is certain.
    pub proof: Option<Ordering>,
    child_count: u8,
    first_child: u32,
    pub visits: u32,
    /// Two for a win and one for a draw.
    points: u32,
    pub margins: i64,
    /// The two terms of UCT, kept so that choosing a child takes no division.
    mean: f32,
    doubt: f32,
}

impl Node {
    fn new(chosen: Move, mover: Seat) -> Node {
        Node {
            chosen,
            mover,
            proof: None,
            child_count: 0,
            first_child: 0,
            visits: 0,
            points: 0,
            margins: 0,
            mean: f32::MAX,
            doubt: 0.0,
        }
    }

    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// The best move to play has the highest.
    pub fn standing(&self) -> (Ordering, u32, u32) {
        (self.proof.unwrap_or(Ordering::Equal), self.visits, self.points)
    }

    #[inline]
    fn add(&mut self, margin: i32) {
        self.visits += 1;
        self.points += (1 + margin.signum()) as u32;
        self.margins += i64::from(margin);
        let share = 1.0 / self.visits as f32;
        (self.mean, self.doubt) = match self.proof {
            None => (OPEN + 0.5 * self.points as f32 * share, share.sqrt()),
            Some(Ordering::Equal) => (OPEN + 0.5, 0.0),
            Some(_) => (0.0, 0.0),
        };
    }
}

/// All nodes in one vector, the children of each side by side.
#[derive(Debug)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The nodes of the present simulation, from the root down.
    pub path: Vec<usize>,
}

impl Tree {
    pub fn new() -> Tree {
        Tree { nodes: vec![Node::new(Move::new(0), Seat::First)], path: Vec::new() }
    }

    /// Keeps only what lies below one node, which becomes the root.
    pub fn keep(&mut self, root: usize) {
        let (mut kept, mut done) = (vec![self.nodes[root]], 0);
        while let Some(children) = kept.get(done).map(Node::children) {
            kept[done].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            done += 1;
        }
        self.nodes = kept;
    }

    pub fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children()]
    }

    pub fn expand(&mut self, place: usize, mover: Seat, moves: MoveSet, random: &mut Random) {
        let first = self.nodes.len();
        self.nodes.extend(moves.iter().map(|chosen| Node::new(chosen, mover)));
        random.shuffle(&mut self.nodes[first..]);
        self.nodes[place].first_child = first as u32;
        self.nodes[place].child_count = (self.nodes.len() - first) as u8;
    }

    /// One that has had no playout, or else the one with the highest bound.
    #[inline]
    pub fn most_urgent_child(&self, parent: &Node, exploration: f32) -> usize {
        let curiosity = exploration * rough_ln(parent.visits.max(1)).sqrt();
        // Positive floats order as their bits do, so the highest is found without a branch.
        let urgencies = self.children(parent).iter().zip(0..).map(|(child, number)| {
            u64::from((child.mean + curiosity * child.doubt).to_bits()) << 8 | number
        });
        parent.first_child as usize + usize::from(urgencies.max().unwrap_or(0) as u8)
    }

    /// Counts a result along the path. `margin` is the first seat's.
    pub fn back_up(&mut self, margin: i32) {
        for place in &self.path {
            let node = &mut self.nodes[*place];
            node.add(margin * (1 - 2 * node.mover.index() as i32));
        }
    }

    /// Notes that the path ends in a finished game, and draws the conclusions above it.
    pub fn prove(&mut self, margin: i32) {
        let mut result = (Seat::First, margin.cmp(&0));
        for depth in (0..self.path.len()).rev() {
            let node = &mut self.nodes[self.path[depth]];
            node.proof = Some(if node.mover == result.0 { result.1 } else { result.1.reverse() });
            let (mover, Some(parent)) = (node.mover, depth.checked_sub(1)) else { return };
            let proofs =
                self.children(&self.nodes[self.path[parent]]).iter().map(|node| node.proof);
            match proofs.clone().flatten().max() {
                Some(best) if best.is_gt() || proofs.clone().all(|proof| proof.is_some()) => {
                    result = (mover, best);
                }
                _ => return,
            }
        }
    }

    /// Whether the result is proven, and every move has some value to show.
    pub fn is_settled(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.proof.is_some() && self.children(root).iter().all(|child| child.visits > 0)
    }
}

/// The natural logarithm to within 0.06, read from the bits of a float. It is the same on every platform.
#[inline]
fn rough_ln(count: u32) -> f32 {
    const MANTISSA: f32 = (1 << 23) as f32;
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / MANTISSA)
}
