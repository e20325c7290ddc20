//! A graph as the short text inside its spec. Specs name ratings and machines, so it can never change.
//!
//! The first line is the title. The second is the start, then `misere` if it applies. Each further line
//! is a vertex, then the distance that each of its arrows goes. A vertex with no arrow has `.`, and one
//! whose distances repeat the last ones given has nothing. Distances are between the vertices' names if
//! those all are numbers, and else between their lines.

use rustc_hash::FxHashMap;

use super::drawing::Drawing;
use crate::games::problem::Problem;

fn places(drawing: &Drawing) -> Vec<i64> {
    drawing.values().unwrap_or_else(|| (0..drawing.names.len() as i64).collect())
}

pub(super) fn pack(drawing: &Drawing, start: u16) -> String {
    let misere = if drawing.misere { " misere" } else { "" };
    let mut text = format!("{}\n{}{misere}", drawing.title, drawing.names[usize::from(start)]);
    let (places, mut last) = (places(drawing), String::new());
    for ((name, targets), from) in drawing.names.iter().zip(&drawing.arrows).zip(&places) {
        let distances: String =
            targets.iter().map(|to| format!(" {}", places[usize::from(*to)] - from)).collect();
        text = text + "\n" + name;
        if distances.is_empty() {
            text += " .";
        } else if distances != last {
            text += &distances;
            last = distances;
        }
    }
    text
}

/// The graph, and the name of its start.
pub(super) fn unpack(text: &str) -> Result<(Drawing, &str), Problem> {
    let mut lines = text.split('\n');
    let mut drawing = Drawing::new(lines.next().unwrap_or_default());
    let (start, options) = split(lines.next().unwrap_or_default());
    drawing.misere = options == "misere";
    let vertices: Vec<(u16, &str)> = (lines.map(split))
        .map(|(name, distances)| drawing.vertex(name).map(|vertex| (vertex, distances)))
        .collect::<Result<_, _>>()
        .map_err(Problem::overall)?;
    let places = places(&drawing);
    let by_place: FxHashMap<i64, u16> = places.iter().copied().zip(0..).collect();
    let mut last = "";
    for (from, distances) in vertices.into_iter().filter(|(_, distances)| *distances != ".") {
        last = if distances.is_empty() { last } else { distances };
        for distance in last.split(' ') {
            let place =
                distance.parse().ok().and_then(|d| places[usize::from(from)].checked_add(d));
            let to = place.and_then(|place| by_place.get(&place));
            let to = to.ok_or_else(|| Problem::overall("an arrow leads nowhere"))?;
            drawing.arrow(from, *to).map_err(Problem::overall)?;
        }
    }
    Ok((drawing, start))
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}
