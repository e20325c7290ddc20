//! The whole graph of a game whose positions have short names, so that it can be listed and drawn.

use cupmachine_engine::solve::GameGraph;
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Move};
use serde_json::Value;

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
    /// In rising order, with the first seat to move.
    vertices: Vec<AnyPosition>,
}

impl Graph {
    /// All that can be reached from `root`. `None` unless it is a counting game or a graph.
    pub fn of(game: &AnyGame, root: &AnyPosition) -> Option<Graph> {
        let has_names = game.count(root).is_some() || matches!(game, AnyGame::GraphGame(_));
        let solved = has_names.then(|| GameGraph::solve(game, root, usize::MAX))??;
        let mut vertices = solved.positions().to_vec();
        vertices.sort_unstable();
        Some(Graph { game: game.clone(), solved, vertices })
    }

    /// The unfinished positions that the mover wins, or those that it loses, as numbers or names.
    pub fn json(&self, won: bool) -> Value {
        let value =
            |vertex| self.game.count(vertex).map_or_else(|| self.name(vertex).into(), Value::from);
        self.unfinished(won).map(value).collect()
    }

    pub fn in_words(&self) -> String {
        let sentence = |(won, verb): (bool, &str)| {
            let names: Vec<String> = self.unfinished(won).map(|vertex| self.name(vertex)).collect();
            let list = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let options = textwrap::Options::new(TEXT_COLUMNS).subsequent_indent("  ");
            textwrap::fill(&format!("{verb} positions: {list}"), options)
        };
        [(true, "Winning"), (false, "Losing")].map(sentence).join("\n")
    }

    /// Whether a player who cannot move has won.
    pub fn is_misere(&self) -> bool {
        self.vertices.iter().any(|vertex| self.game.is_over(vertex) && self.is_won(vertex))
    }

    pub fn export(&self, format: Export) -> anyhow::Result<String> {
        match format {
            Export::Dot => Ok(self.dot()),
            Export::Matrix => self.matrix(),
        }
    }

    fn dot(&self) -> String {
        let title = dot_name(self.game.label());
        let mut lines = vec![format!("digraph {title} {{"), "  node [style=filled];".to_owned()];
        lines.extend(self.is_misere().then(|| "  misere=true;".to_owned()));
        for vertex in &self.vertices {
            let from = dot_name(self.name(vertex));
            let colour = if self.is_won(vertex) { "palegreen" } else { "lightpink" };
            let shape = if self.game.is_over(vertex) { "doublecircle" } else { "circle" };
            lines.push(format!("  {from} [fillcolor={colour}, shape={shape}];"));
            for (chosen, to) in self.arrows(vertex) {
                let wins = self.solved.move_value(vertex, chosen) > Some(0);
                let [to, label] = [self.name(&to), self.game.move_text(chosen)].map(dot_name);
                let style = if wins { "bold" } else { "dashed" };
                lines.push(format!("  {from} -> {to} [label={label}, style={style}];"));
            }
        }
        lines.join("\n") + "\n}"
    }

    fn matrix(&self) -> anyhow::Result<String> {
        let names: Vec<String> =
            self.vertices.iter().map(|vertex| cell(self.name(vertex))).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_field("position")?;
        writer.write_record(&names)?;
        for (name, from) in names.iter().zip(&self.vertices) {
            let reached: Vec<AnyPosition> = self.arrows(from).map(|(_, to)| to).collect();
            writer.write_field(name)?;
            writer.write_record(
                self.vertices.iter().map(|to| if reached.contains(to) { "1" } else { "0" }),
            )?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?.trim_end().to_owned())
    }

    fn arrows(&self, from: &AnyPosition) -> impl Iterator<Item = (Move, AnyPosition)> {
        let arrow =
            move |chosen| (chosen, self.game.with_first_to_move(&self.game.play(from, chosen)));
        self.game.moves(from).iter().map(arrow)
    }

    fn unfinished(&self, won: bool) -> impl Iterator<Item = &AnyPosition> {
        self.vertices
            .iter()
            .filter(move |vertex| !self.game.is_over(vertex) && self.is_won(vertex) == won)
    }

    fn name(&self, vertex: &AnyPosition) -> String {
        self.game.position_text(vertex)
    }

    fn is_won(&self, vertex: &AnyPosition) -> bool {
        self.solved.value(vertex) > Some(0)
    }
}

/// Only a number needs no quotes.
fn dot_name(name: String) -> String {
    match name.bytes().all(|byte| byte.is_ascii_digit()) {
        true => name,
        false => format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}

/// A spreadsheet would run a name that starts like a formula.
fn cell(name: String) -> String {
    if name.starts_with(char::is_alphanumeric) { name } else { format!("'{name}") }
}
