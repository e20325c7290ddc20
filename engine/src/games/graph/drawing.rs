//! A graph as a file gives it, and the checks that make it a game.

use rustc_hash::FxHashMap;

use super::MAX_MOVES;
use crate::game::quoted;
use crate::games::problem::{Problem, problem};
use crate::games::written::{MAX_NAME_CHARS, plain_text};

const MAX_VERTICES: usize = 2000;
/// No game lasts longer. A search can follow this many moves.
const MAX_LENGTH: usize = 1001;
/// How many vertices an error lists.
const MOST_SHOWN: usize = 12;

#[derive(Debug)]
pub(in crate::games) struct Drawing {
    pub(super) title: String,
    pub(super) misere: bool,
    pub(super) names: Vec<String>,
    /// Where the arrows from each vertex lead, in rising order.
    pub(super) arrows: Vec<Vec<u16>>,
    numbers: FxHashMap<String, u16>,
}

/// Lists of moves have spaces or commas between them, so a name gets `_` in place of those.
pub(super) fn vertex_name(typed: &str) -> String {
    plain_text(typed).replace([' ', ',', ';'], "_")
}

impl Drawing {
    pub(super) fn new(title: &str) -> Drawing {
        let title = plain_text(&plain_text(title).chars().take(MAX_NAME_CHARS).collect::<String>());
        let title = if title.is_empty() { "Token game".to_owned() } else { title };
        Drawing {
            title,
            misere: false,
            names: Vec::new(),
            arrows: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    /// The vertex of this name, which is added if it is new.
    pub(super) fn vertex(&mut self, typed: &str) -> Result<u16, String> {
        let name = vertex_name(typed);
        if let Some(known) = self.numbers.get(&name) {
            return Ok(*known);
        }
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Err(format!(
                "{} cannot name a vertex; use 1 to {MAX_NAME_CHARS} letters",
                quoted(typed)
            ));
        }
        if self.names.len() == MAX_VERTICES {
            return Err(format!("a graph has at most {MAX_VERTICES} vertices; make it smaller"));
        }
        let number = self.names.len() as u16;
        self.numbers.insert(name.clone(), number);
        self.names.push(name);
        self.arrows.push(Vec::new());
        Ok(number)
    }

    pub(super) fn arrow(&mut self, from: u16, to: u16) -> Result<(), String> {
        let targets = &mut self.arrows[usize::from(from)];
        if let Err(place) = targets.binary_search(&to) {
            targets.insert(place, to);
        }
        if targets.len() > MAX_MOVES {
            let name = quoted(&self.names[usize::from(from)]);
            return Err(format!("over {MAX_MOVES} arrows leave {name}; remove some"));
        }
        Ok(())
    }

    /// By its exact name, or else in any letter case.
    pub(super) fn find(&self, typed: &str) -> Option<u16> {
        let wanted = vertex_name(typed);
        let loosely = || self.names.iter().position(|name| name.eq_ignore_ascii_case(&wanted));
        self.numbers.get(&wanted).copied().or_else(|| loosely().map(|place| place as u16))
    }

    /// Each vertex's name as a number, if they all are numbers.
    pub(super) fn values(&self) -> Option<Vec<i64>> {
        let value =
            |name: &String| name.parse::<u32>().ok().filter(|value| value.to_string() == *name);
        self.names.iter().map(|name| value(name).map(i64::from)).collect()
    }

    /// The part that a token can reach from its start, and that start. Numbered vertices are put in order.
    pub(super) fn played_from(&self, start: Option<&str>) -> Result<(Drawing, u16), Problem> {
        let lengths = self.longest_games()?;
        let start = usize::from(self.start(start)?);
        if !(1..=MAX_LENGTH).contains(&lengths[start]) {
            return Err(Problem::overall(format!(
                "the longest game from {} has {} moves; it must have from 1 to {MAX_LENGTH}",
                quoted(&self.names[start]),
                lengths[start]
            )));
        }
        let (mut is_reached, mut open) = (vec![false; self.names.len()], vec![start]);
        while let Some(vertex) = open.pop() {
            if !std::mem::replace(&mut is_reached[vertex], true) {
                open.extend(self.arrows[vertex].iter().map(|to| usize::from(*to)));
            }
        }
        let mut kept: Vec<usize> =
            (0..self.names.len()).filter(|vertex| is_reached[*vertex]).collect();
        if kept.iter().all(|vertex| self.names[*vertex].parse::<u32>().is_ok()) {
            kept.sort_by_key(|vertex| self.names[*vertex].parse::<u32>().ok());
        }
        self.part(&kept, start).map_err(Problem::overall)
    }

    fn part(&self, kept: &[usize], start: usize) -> Result<(Drawing, u16), String> {
        let mut part = Drawing { misere: self.misere, ..Drawing::new(&self.title) };
        let mut numbers = vec![0; self.names.len()];
        for vertex in kept {
            numbers[*vertex] = part.vertex(&self.names[*vertex])?;
        }
        for from in kept {
            for to in &self.arrows[*from] {
                part.arrow(numbers[*from], numbers[usize::from(*to)])?;
            }
        }
        Ok((part, numbers[start]))
    }

    /// A vertex without any arrow is no candidate.
    fn start(&self, named: Option<&str>) -> Result<u16, Problem> {
        if let Some(name) = named {
            return self.find(name).ok_or_else(|| {
                problem!(no_vertex, "there is no vertex {text} to start on", text = quoted(name))
            });
        }
        let mut is_source: Vec<bool> =
            self.arrows.iter().map(|targets| !targets.is_empty()).collect();
        self.arrows.iter().flatten().for_each(|to| is_source[usize::from(*to)] = false);
        let sources: Vec<usize> =
            (0..self.names.len()).filter(|vertex| is_source[*vertex]).collect();
        match sources[..] {
            [] => Err(problem!(no_arrows, "the graph has no arrow; draw one, as in 'a -> b'")),
            [only] => Ok(only as u16),
            [first, ..] => Err(problem!(
                many_starts,
                "the token could start on any of {words}, since no arrow enters them; choose one, as in file:PATH,start={first}",
                words = self.shown(&sources).join(", "),
                first = self.names[first]
            )),
        }
    }

    /// The most moves that can follow from each vertex, or the error that shows a cycle.
    fn longest_games(&self) -> Result<Vec<usize>, Problem> {
        let mut lengths: Vec<Option<usize>> = vec![None; self.names.len()];
        let mut is_on_path = vec![false; self.names.len()];
        for root in 0..self.names.len() {
            let mut path = vec![(root, self.arrows[root].iter())];
            while let Some((vertex, untried)) = path.last_mut() {
                let vertex = *vertex;
                is_on_path[vertex] = true;
                match untried.map(|to| usize::from(*to)).find(|to| lengths[*to].is_none()) {
                    Some(to) if is_on_path[to] => {
                        let cycle = path.iter().map(|(vertex, _)| *vertex).skip_while(|v| *v != to);
                        return Err(problem!(
                            cycle,
                            "the arrows {path} -> {first} go round in a cycle, so a game might never end; remove one",
                            path = self.shown(&cycle.collect::<Vec<_>>()).join(" -> "),
                            first = self.names[to]
                        ));
                    }
                    Some(to) => path.push((to, self.arrows[to].iter())),
                    None => {
                        let below =
                            self.arrows[vertex].iter().filter_map(|to| lengths[usize::from(*to)]);
                        lengths[vertex] = Some(below.max().map_or(0, |length| length + 1));
                        is_on_path[vertex] = false;
                        path.pop();
                    }
                }
            }
        }
        Ok(lengths.into_iter().flatten().collect())
    }

    fn shown(&self, vertices: &[usize]) -> Vec<&str> {
        let names = vertices.iter().take(MOST_SHOWN).map(|vertex| self.names[*vertex].as_str());
        names.chain((vertices.len() > MOST_SHOWN).then_some("...")).collect()
    }
}
