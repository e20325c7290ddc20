//! Which start and goal a spec names.

use super::{Holes, Pegs, notation};
use crate::SpecError;
use crate::spec::{Spec, write_spec};

const CENTRE: Holes = Holes::numbered(&[17]);

/// The named patterns: each one's start and goal.
const PATTERNS: [(&str, Holes, Holes); 3] = [
    ("submarine", Holes::numbered(&[10, 15, 16, 17, 18, 19]), Holes::numbered(&[24])),
    ("cross", Holes::numbered(&[5, 10, 15, 16, 17, 18, 19, 24, 29]), CENTRE),
    (
        "pyramid",
        Holes::numbered(&[5, 9, 10, 11, 15, 16, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27]),
        CENTRE,
    ),
];

impl Pegs {
    /// The central game: only the centre is empty at the start, and only it is filled at the end.
    pub fn central() -> Pegs {
        Pegs::new(!CENTRE, CENTRE)
    }

    pub(crate) fn from_spec(spec: &mut Spec) -> Result<Pegs, SpecError> {
        let mut starts = Vec::new();
        for (name, start, _) in PATTERNS {
            starts.extend(spec.take_flag(name)?.then_some(start));
        }
        starts.extend(take_holes(spec, "empty")?.map(|empty| !empty));
        starts.extend(take_holes(spec, "start")?);
        let start = match starts[..] {
            [] => !CENTRE,
            [start] => start,
            _ => return Err(spec.error("the start is given twice; keep a pattern, empty or start")),
        };
        let goal = take_holes(spec, "goal")?.unwrap_or_else(|| usual_goal(start));
        if start.jumps().is_empty() {
            return Err(spec.error(
                "this start has no jump; it needs two pegs side by side, in line with an empty hole",
            ));
        }
        if goal.len() >= start.len() {
            return Err(spec.error("every jump takes a peg; give the goal fewer than the start"));
        }
        Ok(Pegs::new(start, goal))
    }

    pub(super) fn write_spec(&self) -> String {
        let start = match PATTERNS.iter().find(|(_, start, _)| *start == self.start) {
            Some((name, ..)) => Some((*name).to_owned()),
            None if self.start == !CENTRE => None,
            None if (!self.start).len() < self.start.len() => Some(option("empty", !self.start)),
            None => Some(option("start", self.start)),
        };
        let goal = (self.goal != usual_goal(self.start)).then(|| option("goal", self.goal));
        write_spec("pegs", [start, goal])
    }
}

/// A pattern has its own goal, a single vacancy is reversed, and all else ends in the centre.
fn usual_goal(start: Holes) -> Holes {
    match PATTERNS.iter().find(|(_, pattern, _)| *pattern == start) {
        Some((.., goal)) => *goal,
        None if (!start).len() == 1 => !start,
        None => CENTRE,
    }
}

fn take_holes(spec: &mut Spec, key: &'static str) -> Result<Option<Holes>, SpecError> {
    let text = spec.take_text(key)?;
    let read = |text: String| {
        notation::hole_list(&text).map_err(|problem| {
            spec.error(format!("{key} {problem}; list holes from 1 to 33, as in {key}=10/15-19"))
        })
    };
    text.map(read).transpose()
}

fn option(key: &str, holes: Holes) -> String {
    let numbers: Vec<String> = holes.iter().map(|hole| hole.to_string()).collect();
    format!("{key}={}", numbers.join("/"))
}
