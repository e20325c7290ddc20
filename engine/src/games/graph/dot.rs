//! Reads a Graphviz digraph. Of its attributes only `misere` matters.

use super::drawing::Drawing;
use crate::game::quoted;
use crate::games::problem::Problem;

const MAX_FILE_BYTES: usize = 2 << 20;
const MAX_NESTING: usize = 16;
/// Counting repeats, since `{a b} -> {c d}` draws many arrows with few words.
const MAX_ARROWS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Word(String),
    /// A name in quotes or angle brackets, which is never a keyword.
    Text(String),
    Arrow,
    Mark(char),
    /// A quote or a comment that is never closed.
    Unclosed,
    End,
}

struct Reader<'a> {
    text: &'a str,
    /// What follows `token`.
    rest: &'a str,
    token: Token,
    /// Where in `text` the token begins.
    place: usize,
    drawing: Drawing,
    arrows: usize,
}

/// `None` unless the text starts like a Graphviz file.
pub(super) fn read(text: &str) -> Option<Result<Drawing, Problem>> {
    let mut reader = Reader {
        text,
        rest: text,
        token: Token::End,
        place: 0,
        drawing: Drawing::new(""),
        arrows: 0,
    };
    reader.advance();
    reader.keyword("strict");
    let is_directed = reader.keyword("digraph");
    if !(is_directed || reader.keyword("graph") && text.contains('{')) {
        return None;
    }
    if text.len() > MAX_FILE_BYTES {
        let most = MAX_FILE_BYTES >> 20;
        return Some(Err(Problem::overall(format!(
            "a digraph has at most {most} MiB; shorten it"
        ))));
    }
    Some(match reader.graph(is_directed) {
        Ok(()) => Ok(reader.drawing),
        Err(message) => Err(Problem::on(1 + text[..reader.place].matches('\n').count(), message)),
    })
}

impl Reader<'_> {
    fn graph(&mut self, is_directed: bool) -> Result<(), String> {
        if !is_directed {
            return Err("this graph has no arrows; write digraph, and -> in place of --".to_owned());
        }
        self.drawing = Drawing::new(&self.name().unwrap_or_default());
        self.block(0)?;
        self.mark(';');
        if self.token == Token::End { Ok(()) } else { Err(self.expected("the end of the file")) }
    }

    /// The statements between braces. Gives the vertices that they mention.
    fn block(&mut self, depth: usize) -> Result<Vec<u16>, String> {
        if depth > MAX_NESTING {
            return Err(format!("braces go at most {MAX_NESTING} deep; remove some"));
        }
        if !self.mark('{') {
            return Err(self.expected("{"));
        }
        let mut mentioned = Vec::new();
        while !self.mark('}') {
            let is_about_graph = self.keyword("graph");
            if !(is_about_graph || self.keyword("node") || self.keyword("edge") || self.mark(';')) {
                self.chain(depth, &mut mentioned)?;
            }
            self.attributes(is_about_graph)?;
        }
        mentioned.sort_unstable();
        mentioned.dedup();
        Ok(mentioned)
    }

    /// `a -> b -> {c d}`, a lone vertex, or `key = value`.
    fn chain(&mut self, depth: usize, mentioned: &mut Vec<u16>) -> Result<(), String> {
        let mut sources = self.vertices(depth)?;
        mentioned.extend(&sources);
        while self.token == Token::Arrow {
            self.advance();
            let targets = self.vertices(depth)?;
            self.arrows += sources.len() * targets.len();
            if self.arrows > MAX_ARROWS {
                return Err(format!("a graph has at most {MAX_ARROWS} arrows; make it smaller"));
            }
            for from in &sources {
                targets.iter().try_for_each(|to| self.drawing.arrow(*from, *to))?;
            }
            mentioned.extend(&targets);
            sources = targets;
        }
        Ok(())
    }

    fn vertices(&mut self, depth: usize) -> Result<Vec<u16>, String> {
        if self.keyword("subgraph") {
            self.name();
        }
        if self.token == Token::Mark('{') {
            return self.block(depth + 1);
        }
        let mut vertices = Vec::new();
        while vertices.is_empty() || self.mark(',') {
            let name = self.name().ok_or_else(|| self.expected("a vertex, an arrow -> or }"))?;
            if self.mark('=') {
                return self.attribute(&name, true).map(|()| vertices);
            }
            vertices.push(self.drawing.vertex(&name)?);
            // Ports only say where an arrow touches the vertex.
            while self.mark(':') {
                self.name();
            }
        }
        Ok(vertices)
    }

    fn attributes(&mut self, is_about_graph: bool) -> Result<(), String> {
        while self.mark('[') {
            while !self.mark(']') {
                let key = self.name().ok_or_else(|| self.expected("]"))?;
                if self.mark('=') {
                    self.attribute(&key, is_about_graph)?;
                }
                let _ = self.mark(',') || self.mark(';');
            }
        }
        Ok(())
    }

    fn attribute(&mut self, key: &str, is_about_graph: bool) -> Result<(), String> {
        let value = self.name().ok_or_else(|| self.expected("a value"))?.to_ascii_lowercase();
        if is_about_graph && key.eq_ignore_ascii_case("misere") {
            self.drawing.misere = matches!(value.as_str(), "true" | "yes" | "1");
        }
        Ok(())
    }

    fn expected(&self, what: &str) -> String {
        let found = match &self.token {
            Token::Word(text) | Token::Text(text) => quoted(text),
            Token::Arrow => "'->'".to_owned(),
            Token::Mark(mark) => quoted(&mark.to_string()),
            Token::Unclosed => {
                return "a quote or a comment starts here and never ends; close it".to_owned();
            }
            Token::End => "the end of the file".to_owned(),
        };
        format!("expected {what}, but found {found}; a graph looks like 'digraph {{ a -> b }}'")
    }

    fn name(&mut self) -> Option<String> {
        let (Token::Word(name) | Token::Text(name)) = self.token.clone() else { return None };
        self.advance();
        Some(name)
    }

    fn keyword(&mut self, wanted: &str) -> bool {
        let found = matches!(&self.token, Token::Word(word) if word.eq_ignore_ascii_case(wanted));
        found && self.name().is_some()
    }

    fn mark(&mut self, wanted: char) -> bool {
        let found = self.token == Token::Mark(wanted);
        if found {
            self.advance();
        }
        found
    }

    fn advance(&mut self) {
        let rest = past_comments(self.rest);
        self.place = self.text.len() - rest.len();
        (self.token, self.rest) = first_token(rest).unwrap_or((Token::Unclosed, ""));
    }
}

fn past_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with("//") || text.starts_with('#') {
            text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
        } else if let Some((_, rest)) = text.strip_prefix("/*").and_then(|t| t.split_once("*/")) {
            text = rest;
        } else {
            return text;
        }
    }
}

/// The token and what follows it. `None` if it is never closed.
fn first_token(text: &str) -> Option<(Token, &str)> {
    if let Some(rest) = ["->", "–>", "—>", "→"].iter().find_map(|arrow| text.strip_prefix(arrow))
    {
        return Some((Token::Arrow, rest));
    }
    let Some(first) = text.chars().next() else { return Some((Token::End, "")) };
    let rest = &text[first.len_utf8()..];
    let is_letter = |c: char| {
        c.is_alphanumeric()
            || "_.".contains(c)
            || !c.is_ascii() && !c.is_whitespace() && !"–—→“”„".contains(c)
    };
    match first {
        '"' => in_quotes(rest, "\""),
        '“' | '”' | '„' => in_quotes(rest, "“”\""),
        '<' => {
            let mut depth = 1;
            let end = rest.find(|c| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            })?;
            Some((Token::Text(rest[..end].to_owned()), &rest[end + 1..]))
        }
        '/' if rest.starts_with('*') => None,
        _ if is_letter(first) || first == '-' && rest.starts_with(|c: char| c.is_ascii_digit()) => {
            let after = rest.trim_start_matches(is_letter);
            Some((Token::Word(text[..text.len() - after.len()].to_owned()), after))
        }
        _ => Some((Token::Mark(first), rest)),
    }
}

fn in_quotes<'a>(text: &'a str, closers: &str) -> Option<(Token, &'a str)> {
    let (mut name, mut marks) = (String::new(), text.chars());
    loop {
        match marks.next()? {
            '\\' => name.push(Some(marks.next()?).filter(|c| !"nlr".contains(*c)).unwrap_or(' ')),
            mark if closers.contains(mark) => return Some((Token::Text(name), marks.as_str())),
            mark => name.push(mark),
        }
    }
}
