//! The whole tree of a small textbook search, to be drawn.
//!
//! ```
//! use cupmachine_engine::{AnyGame, Game, tree::SearchTree};
//!
//! let game: AnyGame = "sticks:4".parse()?;
//! let tree = SearchTree::new(&game, &game.start(), &"alphabeta".parse()?)?;
//! assert_eq!(tree.nodes[0].value, Some(1.0));
//! assert!(tree.nodes.iter().any(|node| node.value.is_none()), "a branch is cut");
//! # Ok::<(), cupmachine_engine::SpecError>(())
//! ```

use crate::agents::AgentSpec;
use crate::registry::{Registered, with_game};
use crate::search::{Heuristic, INFINITY, POINT, Style};
use crate::{AnyGame, AnyPosition, Game, Move, Seat, SpecError};

/// The most that is drawn on request, and when the depth is left to us.
const MOST_NODES: usize = 1000;
const USUAL_NODES: usize = 150;

/// What `minimax` or `alphabeta` visits, and the branches that it cuts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchTree {
    /// In the order that the search meets them, the root first.
    pub nodes: Vec<TreeNode>,
    /// How many moves ahead it looked.
    pub depth: u32,
}

/// One position of a [`SearchTree`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeNode {
    /// The node above, and the move from there.
    pub parent: Option<(usize, Move)>,
    /// Where that move leads.
    pub position: AnyPosition,
    /// Whether its mover is the root's, who wants high values.
    pub maximises: bool,
    /// For the root's mover. `None` if the branch was cut.
    pub value: Option<f64>,
    /// Whether the value is a guess at the horizon, and not a result or a value passed up.
    pub is_estimate: bool,
}

impl SearchTree {
    /// If the agent has no depth, it looks as far as keeps the tree small.
    pub fn new(game: &AnyGame, root: &AnyPosition, agent: &AgentSpec) -> Result<Self, SpecError> {
        let (style, depth) =
            agent.textbook().filter(|(style, _)| style.noise == 0.0).ok_or_else(|| {
                SpecError("a tree is drawn for minimax or alphabeta, without noise".to_owned())
            })?;
        let grow = |depth, most| {
            let mut search =
                Grower { game, seat: game.mover(root), style, most, nodes: Vec::new() };
            search.value(None, root, depth, [-INFINITY, INFINITY])?;
            Some(SearchTree { nodes: search.nodes, depth })
        };
        if let Some(depth) = depth {
            return grow(depth, MOST_NODES).ok_or_else(|| {
                SpecError(format!("this tree has over {MOST_NODES} positions; give a smaller depth or a later position"))
            });
        }
        let mut tree = grow(1, usize::MAX).expect("nothing limits it");
        while tree.nodes.iter().any(|node| node.is_estimate)
            && let Some(deeper) = grow(tree.depth + 1, USUAL_NODES)
        {
            tree = deeper;
        }
        Ok(tree)
    }
}

struct Grower<'a> {
    game: &'a AnyGame,
    seat: Seat,
    style: Style,
    most: usize,
    nodes: Vec<TreeNode>,
}

impl Grower<'_> {
    /// `None` once the tree is too large.
    fn value(
        &mut self,
        parent: Option<(usize, Move)>,
        position: &AnyPosition,
        depth: u32,
        [mut alpha, mut beta]: [i32; 2],
    ) -> Option<i32> {
        let (game, here) = (self.game, self.add(parent, position)?);
        let sign = if self.nodes[here].maximises { 1 } else { -1 };
        let mut best = -sign * INFINITY;
        if game.is_over(position) {
            best = POINT * game.margin(position, self.seat);
        } else if depth == 0 {
            let evaluation = self.style.evaluation;
            best = sign * with_game!(game, |game: G| game.evaluate(G::own(position), evaluation));
            self.nodes[here].is_estimate = true;
        } else {
            for chosen in game.moves(position) {
                let (parent, child) = (Some((here, chosen)), game.play(position, chosen));
                if self.style.prunes && alpha >= beta {
                    self.add(parent, &child)?;
                    continue;
                }
                let value = self.value(parent, &child, depth - 1, [alpha, beta])?;
                match sign {
                    1 => (best, alpha) = (best.max(value), alpha.max(value)),
                    _ => (best, beta) = (best.min(value), beta.min(value)),
                }
            }
        }
        self.nodes[here].value = Some(f64::from(best) / f64::from(POINT));
        Some(best)
    }

    fn add(&mut self, parent: Option<(usize, Move)>, position: &AnyPosition) -> Option<usize> {
        let (here, maximises) = (self.nodes.len(), self.game.mover(position) == self.seat);
        let node =
            TreeNode { parent, position: *position, maximises, value: None, is_estimate: false };
        self.nodes.push(node);
        (here < self.most).then_some(here)
    }
}
