//! Reads a rules file line by line. Every faulty line is reported, not just the first.

use std::collections::BTreeMap;

use super::clause::{self, marks_of};
use super::grid::check_size;
use super::rulebook::{Clause, GoalRule, Mark, Rulebook, Stuck};
use super::{Look, MAX_LENGTH};
use crate::Seat;
use crate::game::quoted;
use crate::games::problem::{Problem, RulesError, problem};
use crate::games::written::{MAX_NAME_CHARS, is_quote, numbered_lines, plain_text};
use crate::machine::Rule;
use crate::training::Seating;

const MAX_FILE_BYTES: usize = 32 << 10;
const MAX_CLAUSES: usize = 40;
const MAX_ABOUT_CHARS: usize = 1000;
const MAX_PROBLEMS: usize = 10;
const KEYS: [&str; 13] = [
    "name", "about", "board", "move", "win", "lose", "stuck", "players", "grid", "look", "misere",
    "limit", "machine",
];

#[derive(Default)]
struct Reader {
    book: Rulebook,
    /// The line on which each key was first used.
    seen: BTreeMap<&'static str, usize>,
    is_in_board: bool,
}

pub(super) fn rulebook(text: &str) -> Result<Rulebook, RulesError> {
    if text.len() > MAX_FILE_BYTES {
        let most = MAX_FILE_BYTES >> 10;
        return Err(problem!(
            file_too_long,
            "a rules file has at most {most} KiB; shorten it",
            most = most
        )
        .into());
    }
    let mut reader = Reader::default();
    let faults = numbered_lines(text)
        .filter_map(|(number, line)| Some(Problem::on(number, reader.line(number, line).err()?)));
    let mut problems: Vec<Problem> = faults.take(MAX_PROBLEMS).collect();
    if problems.is_empty() {
        problems.extend(reader.missing());
    }
    if reader.book.name.is_empty() {
        "My game".clone_into(&mut reader.book.name);
    }
    if problems.is_empty() { Ok(reader.book) } else { Err(RulesError(problems)) }
}

impl Reader {
    fn line(&mut self, number: usize, line: &str) -> Result<(), Problem> {
        let line = line.trim();
        let code = without_comment(line);
        if code.is_empty() || line.starts_with('#') && marks_of(&code).is_err() {
            return Ok(());
        }
        let Some((typed_key, value)) = line.split_once(':').filter(|_| code.contains(':')) else {
            return match code.as_str() {
                "misere" | "misère" => self.value("misere", None, number, "yes"),
                _ if self.is_in_board && !starts_with_key(&code) => self.board_row(&code),
                _ => Err(problem!(
                    no_key,
                    "{text} needs a word and a colon first, as in 'move: . -> X'; \
                     a note to yourself starts with //",
                    text = quoted(line)
                )),
            };
        };
        let (key, seat) = key_of(typed_key)?;
        self.is_in_board = key == "board";
        self.value(key, seat, number, value)
    }

    fn value(
        &mut self,
        key: &'static str,
        seat: Option<Seat>,
        line: usize,
        typed: &str,
    ) -> Result<(), Problem> {
        let first = *self.seen.entry(key).or_insert(line);
        let is_clause = matches!(key, "move" | "win" | "lose");
        if first != line && !is_clause && key != "about" {
            return Err(problem!(
                key_twice,
                "line {first} says '{key}:' already; keep one of the two",
                first = first,
                key = key
            ));
        }
        if is_clause && self.book.moves.len() + self.book.goals.len() == MAX_CLAUSES {
            return Err(problem!(
                many_lines,
                "a game has at most {most} lines of moves and goals",
                most = MAX_CLAUSES
            ));
        }
        let (book, code) = (&mut self.book, without_comment(typed));
        let words: Vec<&str> =
            code.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        match key {
            "name" => book.name = limited(prose(typed), MAX_NAME_CHARS, key)?,
            "about" => {
                book.about.extend(Some(prose(typed)).filter(|text| !text.is_empty()));
                limited(book.about.concat(), MAX_ABOUT_CHARS, key)?;
            }
            "board" => return self.board(&code),
            "move" => book.moves.push(Clause { line, seat, says: clause::move_rule(&code)? }),
            "win" | "lose" => {
                let says = GoalRule { wins: key == "win", target: clause::target(&code)? };
                book.goals.push(Clause { line, seat, says });
            }
            "stuck" => book.stuck = stuck(&words)?,
            "players" => {
                book.is_solitaire = choice(key, &words, &["2", "1", "two", "one"], 2)? == 1
            }
            "grid" => book.is_triangular = choice(key, &words, &["square", "triangle"], 2)? == 1,
            "misere" => book.misere = choice(key, &words, &["no", "yes"], 2)? == 1,
            "look" => {
                let names = Look::ALL.map(Look::name);
                book.look = Some(Look::ALL[choice(key, &words, &names, names.len())?]);
            }
            "limit" => book.limit = Some(limit(&code)?),
            _ => (book.rule, book.seating) = machine(&words)?,
        }
        Ok(())
    }

    /// What follows `board:` on its own line: nothing, a size, or rows with `/` between them.
    fn board(&mut self, code: &str) -> Result<(), Problem> {
        let size = code.split_once(['x', '×', '*']).or_else(|| code.split_once("by"));
        let number = |text: &str| text.trim().parse::<usize>().ok().filter(|number| *number > 0);
        if let Some((rows, columns)) = size.and_then(|(a, b)| number(a).zip(number(b))) {
            check_size(rows, columns)?;
            self.book.board = vec![vec![Mark::Empty; columns]; rows];
            self.is_in_board = false;
            return Ok(());
        }
        code.split('/').filter(|row| !row.trim().is_empty()).try_for_each(|row| self.board_row(row))
    }

    fn board_row(&mut self, code: &str) -> Result<(), Problem> {
        let row = marks_of(code)
            .and_then(|row| if row.contains(&Mark::Any) { Err('?') } else { Ok(row) });
        let row = row.map_err(|unknown| {
            problem!(
                board_mark,
                "{text} cannot be on the board; draw it with X, O, . for an empty square, \
                 * for a stone and # for a wall, or give a size such as 'board: 3x4'",
                text = quoted(&unknown.to_string())
            )
        })?;
        let widest = self.book.board.iter().map(Vec::len).fold(row.len(), usize::max);
        check_size(self.book.board.len() + 1, widest)?;
        self.book.board.push(row);
        Ok(())
    }

    fn missing(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.book.squares_where(|mark| mark != Mark::Wall) == 0 {
            let problem = problem!(
                no_board,
                "there is no board; write 'board: 3x3', or 'board:' and its rows below"
            );
            problems.push(Problem { line: self.seen.get("board").copied(), ..problem });
        }
        if self.book.moves.is_empty() {
            problems.push(problem!(no_move, "there is no move; write one, such as 'move: . -> X'"));
        }
        problems
    }
}

/// In small letters, without quotes, and with what a word processor does to dots and dashes undone.
fn without_comment(line: &str) -> String {
    let code = line.split("//").next().unwrap_or_default().to_lowercase().replace('…', "...");
    code.replace(['–', '—', '−'], "-").replace(is_quote, "").trim().to_owned()
}

/// A note needs a space before its `//` here, so that a web address can stand in the text.
fn prose(typed: &str) -> String {
    let text = plain_text(typed);
    plain_text(format!(" {text}").split(" //").next().unwrap_or_default())
}

fn starts_with_key(code: &str) -> bool {
    KEYS.iter().any(|key| code.starts_with(key))
}

/// Reads `move`, `moves` or `X moves`.
fn key_of(typed: &str) -> Result<(&'static str, Option<Seat>), Problem> {
    let text = without_comment(typed).replace('è', "e");
    let (word, seat) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["x", word] => (word, Some(Seat::First)),
        ["o" | "0", word] => (word, Some(Seat::Second)),
        _ => (text.as_str(), None),
    };
    let key = KEYS.into_iter().find(|key| key.trim_end_matches('s') == word.trim_end_matches('s'));
    match key {
        Some(key) if seat.is_none() || matches!(key, "move" | "win" | "lose") => Ok((key, seat)),
        _ => Err(problem!(
            unknown_key,
            "a line cannot start with {text}; use one of {words}",
            text = quoted(typed.trim()),
            words = KEYS.join(", ")
        )),
    }
}

fn limited(text: String, most: usize, key: &str) -> Result<String, Problem> {
    let fits = text.chars().count() <= most;
    if fits {
        Ok(text)
    } else {
        Err(problem!(
            text_too_long,
            "the text after '{key}:' is too long; keep it to {most} letters",
            key = key,
            most = most
        ))
    }
}

/// Which of `count` choices the one word is. Further `names` are other spellings, in the same order.
fn choice(key: &str, words: &[&str], names: &[&str], count: usize) -> Result<usize, Problem> {
    let found = names.iter().position(|name| words == [*name]).map(|place| place % count);
    found.ok_or_else(|| {
        problem!(
            choice,
            "after '{key}:' write one of {words}",
            key = key,
            words = names[..count].join(", ")
        )
    })
}

fn stuck(words: &[&str]) -> Result<Stuck, Problem> {
    match words.strip_prefix(&["you"]).unwrap_or(words) {
        ["lose" | "loses" | "loss"] => Ok(Stuck::Lose),
        ["win" | "wins"] => Ok(Stuck::Win),
        ["draw" | "draws" | "tie"] => Ok(Stuck::Draw),
        ["count"] => Ok(Stuck::Count),
        _ => Err(problem!(
            stuck,
            "after 'stuck:' write what happens to a player who cannot move: {words}",
            words = Stuck::NAMES.join(", ")
        )),
    }
}

fn limit(code: &str) -> Result<u16, Problem> {
    let moves = code.trim_end_matches("moves").trim().parse().ok();
    moves.filter(|moves| (1..=MAX_LENGTH).contains(moves)).ok_or_else(|| {
        problem!(
            limit,
            "after 'limit:' write the moves after which it is a draw, from 1 to {most}",
            most = MAX_LENGTH
        )
    })
}

fn machine(words: &[&str]) -> Result<(Option<Rule>, Option<Seating>), Problem> {
    let (mut rule, mut seating) = (None, None);
    for word in words {
        match (word.parse(), word.parse()) {
            (Ok(named), _) if rule.is_none() => rule = Some(named),
            (_, Ok(named)) if seating.is_none() => seating = Some(named),
            _ => {
                return Err(problem!(
                    machine,
                    "after 'machine:' write how it learns ({words}), where it sits \
                     (first, second or alternate), or both",
                    words = Rule::NAMES.join(", ")
                ));
            }
        }
    }
    Ok((rule, seating))
}
