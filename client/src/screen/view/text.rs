//! Fitting lines to a width. Everything is measured in the columns that it fills.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::{Ink, Line, Look, Span};

/// Breaks a line at spaces, or within a word that is too long. Further rows are indented.
pub fn wrap(line: &Line, width: usize, indent: usize) -> Vec<Line> {
    if line.width() <= width {
        return vec![line.clone()];
    }
    let mut letters = &letters_of(line)[..];
    let mut rows = Vec::new();
    while !letters.is_empty() {
        let margin = if rows.is_empty() { 0 } else { indent };
        let fitting = fitting(letters, width.saturating_sub(margin)).max(1);
        let is_space = |(letter, _): &(&str, Ink)| *letter == " ";
        let last_space = letters.get(..=fitting).and_then(|row| row.iter().rposition(is_space));
        let (row, rest) =
            letters.split_at(last_space.filter(|space| *space > 0).unwrap_or(fitting));
        rows.push(join(Line::plain(" ".repeat(margin)), row));
        letters = &rest[rest.iter().take_while(|letter| is_space(letter)).count()..];
    }
    rows
}

/// The line, ending in dots if it had to be cut.
pub fn cut(line: &Line, width: usize, look: Look) -> Line {
    if line.width() <= width {
        return line.clone();
    }
    let (letters, dots) = (letters_of(line), look.symbol("…", "~"));
    join(Line::default(), &letters[..fitting(&letters, width.saturating_sub(1))])
        .with(dots, Ink::Faint)
}

/// As much of the end of a text as fits.
pub fn tail(text: &str, width: usize) -> &str {
    let mut ends = text.grapheme_indices(true).map(|(start, _)| &text[start..]);
    ends.find(|end| end.width() <= width).unwrap_or_default()
}

/// The text in ASCII, at the same width.
pub fn in_ascii(text: &str) -> String {
    let stand_in = |letter: &str| {
        if letter.is_ascii() { letter.to_owned() } else { "?".repeat(letter.width()) }
    };
    text.graphemes(true).map(stand_in).collect()
}

fn letters_of(line: &Line) -> Vec<(&str, Ink)> {
    line.0
        .iter()
        .flat_map(|span| span.text.graphemes(true).map(|letter| (letter, span.ink)))
        .collect()
}

fn fitting(letters: &[(&str, Ink)], width: usize) -> usize {
    let ends = letters.iter().scan(0, |filled, (letter, _)| {
        *filled += letter.width();
        Some(*filled)
    });
    ends.take_while(|end| *end <= width).count()
}

fn join(mut line: Line, letters: &[(&str, Ink)]) -> Line {
    line.0.extend(letters.chunk_by(|one, next| one.1 == next.1).map(|run| Span {
        text: run.iter().map(|(letter, _)| *letter).collect(),
        ink: run[0].1,
        target: None,
    }));
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, width: usize) -> Vec<String> {
        wrap(&Line::plain(text), width, 1).iter().map(|row| row.render(Look::BARE)).collect()
    }

    #[test]
    fn lines_break_at_spaces_and_never_inside_a_wide_letter() {
        assert_eq!(wrapped("take one or two", 8), ["take one", " or two"]);
        assert_eq!(wrapped("日本語です", 5), ["日本", " 語で", " す"]);
        assert_eq!(cut(&Line::plain("日本語です"), 6, Look::BARE).render(Look::BARE), "日本~");
        assert_eq!([tail("a日本", 3), &in_ascii("é日")], ["本", "???"]);
    }
}
