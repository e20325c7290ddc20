//! The whole graph of a counting game, which is small enough to list and to draw.

use cupmachine_engine::solve::GameGraph;
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Move};

const TEXT_COLUMNS: usize = 78;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Export {
    /// For Graphviz. The mover wins at green and loses at red, and winning moves are bold
    Dot,
    /// An adjacency matrix as CSV, with 1 where a move leads from the row to the column
    Matrix,
}

#[derive(Debug)]
pub struct Graph {
    game: AnyGame,
    solved: GameGraph<AnyGame>,
    /// Each position's number, in rising order.
    nodes: Vec<(u16, AnyPosition)>,
}

impl Graph {
    /// All that can be reached from `root`. `None` unless it is a counting game.
    pub fn of(game: &AnyGame, root: &AnyPosition) -> Option<Graph> {
        let solved = game.count(root).and_then(|_| GameGraph::solve(game, root, usize::MAX))?;
        let numbered =
            solved.positions().iter().map(|position| Some((game.count(position)?, *position)));
        let mut nodes: Vec<_> = numbered.collect::<Option<_>>()?;
        nodes.sort_unstable();
        Some(Graph { game: game.clone(), solved, nodes })
    }

    /// The unfinished positions that the mover wins, or those that it loses.
    pub fn numbers(&self, won: bool) -> Vec<u16> {
        let fits = |position| !self.game.is_over(position) && self.is_won(position) == won;
        self.nodes
            .iter()
            .filter(|(_, position)| fits(position))
            .map(|(number, _)| *number)
            .collect()
    }

    pub fn in_words(&self) -> String {
        let sentence = |(won, verb): (bool, &str)| {
            let numbers: Vec<String> = self.numbers(won).iter().map(u16::to_string).collect();
            let list = if numbers.is_empty() { "none".to_owned() } else { numbers.join(", ") };
            let options = textwrap::Options::new(TEXT_COLUMNS).subsequent_indent("  ");
            textwrap::fill(&format!("{verb} positions: {list}"), options)
        };
        [(true, "Winning"), (false, "Losing")].map(sentence).join("\n")
    }

    /// Whether a player who cannot move has won.
    pub fn is_misere(&self) -> bool {
        self.nodes.iter().any(|(_, position)| self.game.is_over(position) && self.is_won(position))
    }

    pub fn export(&self, format: Export) -> String {
        match format {
            Export::Dot => self.dot(),
            Export::Matrix => self.matrix(),
        }
        .join("\n")
    }

    fn dot(&self) -> Vec<String> {
        let mut lines =
            vec![format!("digraph \"{}\" {{", self.game), "  node [style=filled];".to_owned()];
        lines.extend(self.is_misere().then(|| "  misere=true;".to_owned()));
        for (from, position) in &self.nodes {
            let colour = if self.is_won(position) { "palegreen" } else { "lightpink" };
            let shape = if self.game.is_over(position) { "doublecircle" } else { "circle" };
            lines.push(format!("  {from} [fillcolor={colour}, shape={shape}];"));
            for (chosen, to) in self.edges(position) {
                let wins = self.solved.move_value(position, chosen) > Some(0);
                let (label, style) =
                    (self.game.move_text(chosen), if wins { "bold" } else { "dashed" });
                lines.push(format!("  {from} -> {to} [label={label}, style={style}];"));
            }
        }
        lines.push("}".to_owned());
        lines
    }

    fn matrix(&self) -> Vec<String> {
        let columns = || self.nodes.iter().map(|(number, _)| *number);
        let header = columns().fold("position".to_owned(), |line, to| line + &format!(",{to}"));
        let row = |(from, position): &(u16, AnyPosition)| {
            let reached: Vec<u16> = self.edges(position).map(|(_, to)| to).collect();
            columns().fold(from.to_string(), |line, to| {
                line + if reached.contains(&to) { ",1" } else { ",0" }
            })
        };
        [header].into_iter().chain(self.nodes.iter().map(row)).collect()
    }

    fn edges(&self, position: &AnyPosition) -> impl Iterator<Item = (Move, u16)> {
        let edge =
            move |chosen| Some((chosen, self.game.count(&self.game.play(position, chosen))?));
        self.game.moves(position).iter().filter_map(edge)
    }

    fn is_won(&self, position: &AnyPosition) -> bool {
        self.solved.value(position) > Some(0)
    }
}
