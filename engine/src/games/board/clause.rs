//! Reads what follows `move:`, `win:` and `lose:`. The text is in small letters.

use super::direction::{Direction, Word};
use super::grid::MAX_COLUMNS;
use super::rulebook::{Mark, MoveRule, Pattern, Target};
use crate::game::quoted;
use crate::games::problem::{Problem, problem};

const MAX_DIRECTIONS: usize = 16;
/// Words that people put around a direction, and that change nothing.
const FILLERS: [&str; 9] =
    ["way", "ways", "direction", "directions", "in", "to", "the", "a", "like"];

/// The marks of a text, or the first character that is none.
pub(super) fn marks_of(text: &str) -> Result<Vec<Mark>, char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| Mark::parse(c).ok_or(c)).collect()
}

pub(super) fn move_rule(code: &str) -> Result<MoveRule, Problem> {
    let arrows = ["-->", "->", "- >", "=>", "→", "➔", "becomes", ">"];
    let (left, right) = arrows.iter().find_map(|arrow| code.split_once(arrow)).ok_or_else(||
        problem!(no_arrow, "a move needs an arrow between the squares before and after, as in 'X . -> . X forward'"),
    )?;
    let (before, stray) = pattern(left)?;
    if let Some(word) = stray.first() {
        return Err(not_a_mark(word));
    }
    let (after, mut words) = pattern(right)?;
    let mut take =
        |names: &[&str]| words.extract_if(.., |w| names.contains(&w.as_str())).count() > 0;
    let (slides, falls) = (take(&["sliding", "slides"]), take(&["falling", "falls"]));
    let clearing = words.iter().position(|word| word == "clearing" || word == "clears");
    let clears = clearing.map(|place| directions(&words.split_off(place)[1..])).transpose()?;
    if clears.as_ref().is_some_and(Vec::is_empty) {
        return Err(problem!(clearing, "say which way it clears, as in 'clearing right, down'"));
    }
    let directions = directions_for(&before, &words)?;
    let rule =
        MoveRule { before, after, directions, slides, falls, clears: clears.unwrap_or_default() };
    check(&rule).map(|()| rule)
}

fn check(rule: &MoveRule) -> Result<(), Problem> {
    let (before, after) = (rule.before.concat(), rule.after.concat());
    let is_fixed = |mark: &Mark| matches!(mark, Mark::Wall | Mark::Any);
    if !rule.before.iter().map(Vec::len).eq(rule.after.iter().map(Vec::len)) {
        Err(problem!(
            unequal_sides,
            "both sides of the arrow need the same number of squares, as in 'X . -> . X'"
        ))
    } else if before == after {
        Err(problem!(
            no_change,
            "this move changes nothing; show after the arrow what the squares become"
        ))
    } else if before.iter().zip(&after).any(|(a, b)| a != b && (is_fixed(a) || is_fixed(b))) {
        Err(problem!(
            fixed_square,
            "an edge or a ? must be the same on both sides of the arrow; \
             write one move for each thing that a square may hold"
        ))
    } else if rule.slides && (rule.before.len() > 1 || before.len() < 2) {
        Err(problem!(
            sliding,
            "'sliding' needs one row of two squares or more, as in 'X . -> . X straight sliding'"
        ))
    } else if rule.falls && before.len() > 1 {
        Err(problem!(falling, "only one square can be 'falling', as in '. -> X falling'"))
    } else {
        Ok(())
    }
}

pub(super) fn target(code: &str) -> Result<Target, Problem> {
    let words: Vec<&str> = code.split_whitespace().collect();
    let (count, piece) = match words.strip_suffix(&["left"]).unwrap_or(&words) {
        ["no", piece] => (Some(0), *piece),
        ["only", "one", piece] => (Some(1), *piece),
        ["only", count, piece] => (count.parse().ok().filter(|count| *count <= 64), *piece),
        ["no" | "only", ..] => (None, ""),
        [.., "in", "a", "row" | "line"] if code.starts_with(|c: char| c.is_ascii_digit()) => {
            return Err(problem!(in_a_row, "draw the row itself; three in a row is 'X X X'"));
        }
        _ => {
            let (pattern, words) = pattern(code)?;
            if pattern.concat().iter().all(|mark| matches!(mark, Mark::Wall | Mark::Any)) {
                return Err(problem!(
                    always_true,
                    "this is true of every position; put a piece in it"
                ));
            }
            return directions_for(&pattern, &words).map(|ways| Target::Pattern(pattern, ways));
        }
    };
    match (count, marks_of(piece).as_deref()) {
        (Some(count), Ok([Mark::Piece(piece)])) => Ok(Target::Count(*piece, count)),
        _ => Err(problem!(counting, "to count pieces, write 'no O' or 'only 1 *'")),
    }
}

/// The pattern that a text starts with, and the words after it. A comma is a word.
fn pattern(text: &str) -> Result<(Pattern, Vec<String>), Problem> {
    let spaced = text.replace('/', " / ").replace([',', ';'], " , ").replace(['(', ')'], " ");
    let mut words = spaced.split_whitespace().peekable();
    let (mut rows, mut last_word) = (vec![Vec::new()], "");
    let marks = |word: &str| match word {
        "edge" | "wall" => Some(vec![Mark::Wall]),
        "empty" => Some(vec![Mark::Empty]),
        _ => marks_of(word).ok(),
    };
    while let Some(word) = words.next_if(|word| *word == "/" || marks(word).is_some()) {
        match (marks(word), rows.last_mut()) {
            (Some(marks), Some(row)) => row.extend(marks),
            _ => rows.push(Vec::new()),
        }
        last_word = word;
    }
    let all = rows.concat();
    if rows.iter().any(Vec::is_empty) {
        return Err(words
            .peek()
            .map_or(problem!(empty_row, "a row of squares is missing"), |w| not_a_mark(w)));
    } else if all.contains(&Mark::Poison) {
        return Err(problem!(poison, "! is only for the board; in a pattern, * stands for it too"));
    } else if all.len() > MAX_COLUMNS {
        return Err(problem!(
            long_pattern,
            "a pattern has at most {most} squares",
            most = MAX_COLUMNS
        ));
    } else if all.len() > 2 && last_word.len() == 2 && last_word.ends_with('.') {
        return Err(problem!(
            last_dot,
            "is the last . an empty square? Put a space before it, or remove it"
        ));
    }
    let words = words.flat_map(|word| word.split('-')).map(|word| word.trim_end_matches('.'));
    Ok((rows, words.filter(|word| !word.is_empty()).map(str::to_owned).collect()))
}

fn not_a_mark(word: &str) -> Problem {
    problem!(
        not_a_square,
        "{text} is not a square; use X for your piece, O for the other player's, * for a stone, \
         . for an empty square, ? for any square, or edge",
        text = quoted(word)
    )
}

/// With none named, a row may lie any way, and a block of rows any way but diagonally.
fn directions_for(pattern: &Pattern, words: &[String]) -> Result<Vec<Direction>, Problem> {
    let named = directions(words)?;
    match (named.is_empty(), pattern.concat().len()) {
        (false, 1) => Err(problem!(
            one_square,
            "one square has no direction; add the square next to it, \
                           as in 'X edge forward', or leave the direction out"
        )),
        (false, _) => Ok(named),
        (true, _) => {
            Ok(vec![Direction(vec![if pattern.len() > 1 { Word::Straight } else { Word::Any }])])
        }
    }
}

fn directions(words: &[String]) -> Result<Vec<Direction>, Problem> {
    let mut directions = Vec::new();
    for phrase in words.split(|word| matches!(word.as_str(), "," | "or" | "and")) {
        let named = phrase.iter().filter(|word| !FILLERS.contains(&word.as_str())).map(|word| {
            Word::parse(word).ok_or_else(|| {
                problem!(not_a_direction, "{text} is not a square or a direction; the squares are X, O, *, ., ? and edge, \
                     and the directions are {words}", text = quoted(word), words = Word::names().join(", "))
            })
        });
        let mut named: Vec<Word> = named.collect::<Result<_, _>>()?;
        named.sort_unstable();
        named.dedup();
        directions.extend((!named.is_empty()).then_some(Direction(named)));
    }
    if directions.len() > MAX_DIRECTIONS {
        return Err(problem!(
            many_directions,
            "a line has at most {most} directions",
            most = MAX_DIRECTIONS
        ));
    }
    Ok(directions)
}
