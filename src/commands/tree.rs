//! A search's tree, for Graphviz.

use std::fmt::Write;

use cupmachine_engine::tree::SearchTree;
use cupmachine_engine::{AnyGame, Game};

use crate::figures::signed;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum TreeFormat {
    Dot,
}

pub fn dot(game: &AnyGame, SearchTree { nodes, depth, .. }: &SearchTree) -> String {
    let mut text = format!(
        "digraph search {{\n  label=\"Depth {depth}. Boxes take the highest value below them, and ovals \
         the lowest.\\nBold: the value passed up. Dashed: cut. ~: an estimate.\"\n  ordering=out\n"
    );
    let mut has_source = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        let guess = if node.is_estimate { "~" } else { "" };
        let value = node.value.map_or("cut".to_owned(), |value| signed(Some(value)));
        let label = quoted(&format!("{}\n{guess}{value}", game.position_text(&node.position)));
        let shape = if node.maximises { "box" } else { "oval" };
        let mut style = if node.value.is_none() { "dashed" } else { "solid" };
        let _ = writeln!(text, "  n{index} [label={label}, shape={shape}, style={style}]");
        if let Some((parent, chosen)) = node.parent {
            if node.value == nodes[parent].value
                && !std::mem::replace(&mut has_source[parent], true)
            {
                style = "bold";
            }
            let label = quoted(&game.move_text(chosen));
            let _ = writeln!(text, "  n{parent} -> n{index} [label={label}, style={style}]");
        }
    }
    text + "}"
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
